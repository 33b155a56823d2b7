//! `duel`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

const DEEPER: &str = "duel connect-four --a d=4 --b lookahead,d=3";

fn outcome(found: &Value) -> [Value; 5] {
    ["verdict", "llr", "pairs", "pentanomial", "elo"].map(|field| found[field].clone())
}

#[test]
fn two_players_meet_from_both_seats_until_the_ratio_reaches_a_bound() {
    let sandbox = Sandbox::new();
    let found = sandbox.json(&format!("{DEEPER} --size 3.3x2.4in"));
    assert_eq!(found["verdict"], "better");
    assert!(
        (19_f64.ln()..3.1).contains(&found["llr"].as_f64().unwrap())
            && found["elo"]["low"].as_f64() > Some(20.0)
    );
    let pairs: u64 = found["pentanomial"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
    assert_eq!(found["pairs"], pairs);
    assert_eq!(found["cells"][1]["trials"], pairs + found["repeats"].as_u64().unwrap());
    assert_eq!(found["cells"][0]["params"]["a"], found["cells"][1]["params"]["b"]);
    assert_has(&sandbox.read("results/duel-connect-four/report.html"), &["log-likelihood ratio", "Better:"]);
    assert!(sandbox.path("results/duel-connect-four/plots/duel.pdf").is_file());

    let reversed = sandbox.json("duel connect-four --a d=3 --b d=4 --no-plots");
    assert!(reversed["verdict"] == "not better" && reversed["folder"] != found["folder"]);
    sandbox.refuses(&format!("{DEEPER} --elo 0,5 --out results/duel-connect-four"), &["hypotheses"]);
    assert_eq!(sandbox.json("duel connect-four --a d=2 --b d=2 --no-plots")["verdict"], "not better");
}

#[test]
fn it_stops_at_the_same_trial_on_other_threads_and_after_a_kill() {
    let sandbox = Sandbox::without_plots();
    let whole = outcome(&sandbox.json(&format!("{DEEPER} --out whole --threads 3")));
    assert_eq!(outcome(&sandbox.json(&format!("{DEEPER} --out one --threads 1"))), whole);

    // A killed run has gaps, and a torn last line.
    let journal = sandbox.read("one/trials.jsonl");
    let kept =
        Vec::from_iter(journal.lines().enumerate().filter(|(line, _)| line % 7 != 6).map(|(_, text)| text))
            .join("\n");
    sandbox.write("one/trials.jsonl", &kept[..kept.len() - 9]);
    assert_eq!(sandbox.json("report one")["verdict"], "undecided");
    assert_eq!(outcome(&sandbox.json(&format!("{DEEPER} --out one"))), whole);
    sandbox.assert_same(["whole", "one"], &["summary.json", "trials.csv"]);

    let cut_short = sandbox.json(&format!("{DEEPER} --out more --max-trials 20"));
    assert_eq!((&cut_short["verdict"], &cut_short["pairs"]), (&json!("undecided"), &json!(10)));
    assert_eq!(outcome(&sandbox.json(&format!("{DEEPER} --out more"))), whole);
}

#[test]
fn other_games_compare_the_objective_seed_by_seed() {
    let sandbox = Sandbox::without_plots();
    let sides = "--a agent=steady --b agent=lookahead --set k=12 --set length=60";
    let found = sandbox.json(&format!("duel platformer {sides} --margin 0.05"));
    let [first, second] = [0, 1].map(|cell| found["cells"][cell]["metrics"]["win"]["mean"].as_f64().unwrap());
    assert!(found["verdict"] == "better" && found["pentanomial"].is_null());
    assert!((found["lead"]["mean"].as_f64().unwrap() - (first - second)).abs() < 1e-9);
    assert_eq!(
        sandbox.json(&format!("duel platformer {sides} --set objective=-stalled"))["verdict"],
        "better"
    );

    let at_a_table = sandbox.json("duel pig --a d=1 --b random --set players=3 --set target=30");
    assert_eq!(at_a_table["verdict"], "better");
    assert_eq!(at_a_table["cells"][0]["params"]["c"], json!({"kind": "random"}));
}

#[test]
fn no_repeat_counts_unless_play_has_chance_in_it() {
    let sandbox = Sandbox::without_plots();
    sandbox.refuses(&format!("{DEEPER} --set opening=0"), &["only repeat the same pair"]);
    assert!(!sandbox.path("results").exists());
    sandbox.refuses(&format!("{DEEPER} --set opening=1"), &["only repeat the same 7 pairs"]);
    let few = sandbox.json("duel connect-four --a d=2 --b d=1 --set opening=2 --elo 0,5");
    assert_eq!((&few["verdict"], &few["pairs"]), (&json!("undecided"), &json!(49)));

    sandbox.write_levels("levels", 12);
    let levels = sandbox.json("duel platformer --a d=12 --b d=11 --set level=levels");
    assert_eq!((&levels["verdict"], &levels["pairs"]), (&json!("undecided"), &json!(12)));

    let hands = sandbox.json("duel kuhn --a mcts,budget=50 --b random --margin 0.2");
    assert!(hands["verdict"] == "better" && hands["repeats"] == 0 && hands["pairs"].as_u64() > Some(20));
}

#[cfg(unix)]
#[test]
fn a_failed_trial_ends_it_and_is_not_passed_over() {
    let sandbox = Sandbox::without_plots();
    let printed = sandbox.exits(1, "duel connect-four --a broken --b random --bot broken=false");
    assert_has(&printed.out, &["Undecided", "trial 0 failed"]);
}

#[test]
fn what_is_no_duel_is_refused() {
    let sandbox = Sandbox::without_plots();
    sandbox.refuses(&format!("{DEEPER} --elo 20,0"), &["elo", "rising"]);
    sandbox.refuses(&format!("{DEEPER} --alpha 5"), &["alpha"]);
    sandbox.refuses(&format!("{DEEPER} --set opening=2,4"), &["--set opening=2,4", "one value"]);
    sandbox.refuses(&format!("{DEEPER} --shard 1/2"), &["no shards"]);
    sandbox.refuses("duel othello --a a.d=3 --b b.d=2", &["--b b.d=2", "one player"]);
    sandbox.refuses("duel othello --a mtcs --b random", &["--a agent=mtcs", "mcts"]);
    sandbox.refuses("duel 2048 --a d=2 --b d=1", &["--margin", "score"]);
    sandbox.refuses("duel platformer --a d=9 --b d=6 --elo 0,20", &["--elo", "--margin"]);
    sandbox.refuses("duel platformer --a d=9 --b d=6 --margin 5", &["0.05"]);
    sandbox.refuses("sweep small.toml --set duel={margin=0.1}", &["two cells"]);
    assert!(!sandbox.path("results").exists());
}
