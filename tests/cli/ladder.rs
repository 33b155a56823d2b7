//! `ladder`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

fn each(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn rungs_meet_their_neighbours_and_share_a_scale_that_starts_at_the_first() {
    let sandbox = Sandbox::new();
    let command = "ladder connect-four --over d=4,1,2,6 --trials 30 --size 3.3x2.4in";
    let found = sandbox.json(command);
    assert_eq!(each(&found["rungs"], "/params/d"), [1, 2, 4, 6]);
    assert_eq!(found["rungs"][0]["strength"], json!({"mean": 0.0, "low": 0.0, "high": 0.0}));
    assert!(found["rungs"][3]["strength"]["low"].as_f64() > Some(200.0));
    let updates = Vec::from_iter(each(&found["rungs"], "/updates_per_decision").iter().map(Value::as_f64));
    assert!(updates.is_sorted() && (Some(5.0)..=Some(7.0)).contains(&updates[0]), "{updates:?}");
    assert!(found["series"][0]["per_doubling"]["low"].as_f64() > Some(0.0));
    assert_eq!(
        (&found["series"][0]["reversals"], found["cells"].as_array().unwrap().len()),
        (&json!([]), 10)
    );

    let folder = "results/ladder-connect-four-d";
    for name in ["ladder", "ladder-updates", "ladder-time"] {
        assert_has(
            &sandbox.read(&format!("{folder}/plots/{name}.svg")),
            &[r#"width="316.8""#, "rating (Elo points)"],
        );
        assert!(sandbox.path(&format!("{folder}/plots/{name}.pdf")).is_file());
    }
    assert_has(
        &sandbox.read(&format!("{folder}/report.html")),
        &["A doubling of the updates", "CPU time a decision"],
    );
    let table = sandbox.json(&format!("table {folder} --metric rating --rows d"));
    assert_eq!(each(&table["rows"], "/values/0"), each(&found["rungs"], "/strength"));
}

#[test]
fn it_is_the_same_in_shards_on_one_thread_and_from_its_folder() {
    let (sandbox, command) = (
        Sandbox::without_plots(),
        "ladder othello --over budget=20,80 --set agent=lookahead,mcts --set d=60 --trials 10",
    );
    let whole = sandbox.json(&format!("{command} --out whole"));
    assert_eq!(each(&whole["series"], "/params/agent"), ["lookahead", "mcts"]);
    for shard in 1..=2 {
        sandbox.run(&format!("{command} --shard {shard}/2 --out part{shard} --threads 1"));
    }
    for again in ["merge part1 part2 --out joined", "sweep whole --out again"] {
        let found = sandbox.json(again);
        assert_eq!([&found["rungs"], &found["series"]], [&whole["rungs"], &whole["series"]]);
    }
    sandbox.assert_same(["whole", "joined"], &["ladder.csv", "trials.jsonl"]);
    sandbox.refuses("compare whole --a agent=mcts --b agent=lookahead --by budget", &["different opponents"]);
    sandbox.refuses(
        "plot whole --x budget --y strength,updates_per_decision --by metric --out both.svg",
        &["share an axis"],
    );
}

#[test]
fn it_finds_where_deeper_is_worse() {
    let sandbox = Sandbox::without_plots();
    let pathology = sandbox.json("ladder p-game --over d=1,9 --set height=11 --trials 2000");
    assert_eq!(pathology["series"][0]["reversals"], json!([[1, 9]]));

    let decline =
        sandbox.json("ladder platformer --over d=18,60 --set agent=lookahead,steady --set k=12 --trials 40");
    assert_eq!(each(&decline["series"], "/reversals"), [json!([[18, 60]]), json!([])]);
    assert_has(
        decline["headline"][0].as_str().unwrap(),
        &["lookahead:", "pathology", "d=60 is", "behind d=18"],
    );
}

#[test]
fn no_slope_is_taken_against_compute_that_does_not_grow() {
    let sandbox = Sandbox::without_plots();
    let level =
        sandbox.json("ladder platformer --over options.weights.jumps=-20,-10,-5 --set d=12 --trials 10");
    assert!(level["series"][0]["per_doubling"].is_null() && level["series"][0]["diminishes"].is_null());
    // Beyond the height of the tree, depth costs nothing more.
    let capped = sandbox.json("ladder p-game --over d=1,2,5,6,7 --set height=5 --trials 20");
    assert!(capped["series"][0]["per_doubling"].is_object() && capped["series"][0]["diminishes"].is_null());
}

#[test]
fn every_game_has_a_ladder_of_its_own() {
    let sandbox = Sandbox::without_plots();
    for game in plyground::games::registry().iter().map(|game| game.describe().name().to_owned()) {
        let planned = sandbox.json(&format!("ladder {game} --dry-run"));
        assert!(
            planned["experiment"]["ladder"].is_string() && planned["trials"].as_u64() > Some(100),
            "{game}"
        );
    }
    for (arguments, strength) in [
        ("pig --over d=1,2 --set players=4 --set target=20", "rating (Elo points)"),
        ("pig --over d=1,2 --set players=4 --set target=20 --set b=random", "win rate of a"),
        ("kuhn --over budget=8,32 --set agent=mcts --set players=3", "rating (chips a hand)"),
        ("shuffleboard --over budget=5,20 --set b=knock --set target=3", "win rate of a"),
        (
            "rps-pairing --over throws=2,20 --set agent=smart --set b=rock",
            "payoff of a (wins minus losses a game)",
        ),
    ] {
        let found = sandbox.json(&format!("ladder {arguments} --trials 10"));
        assert_eq!(found["strength"], strength, "{arguments}");
        assert!(found["series"][0]["per_doubling"]["mean"].is_number(), "{arguments}");
    }
}

#[test]
fn another_experiment_gets_another_folder_and_more_trials_extend_the_same() {
    let sandbox = Sandbox::without_plots();
    let folder =
        |more: &str| sandbox.json(&format!("ladder connect-four --over d=1,2 {more}"))["folder"].clone();
    assert_eq!(folder("--trials 2"), folder("--trials 3"));
    assert!(folder("--trials 3 --set opening=6").as_str().unwrap().ends_with("ladder-connect-four-d-2"));
}

#[test]
fn deterministic_play_has_no_intervals_so_picked_rungs_use_chance() {
    let sandbox = Sandbox::without_plots();
    let found = sandbox.json("ladder connect-four --over d=1,2,3 --set opening=0");
    assert!(found["series"][0]["per_doubling"]["low"].is_null() && found["cells"][0]["trials"] == 1);
    // No rung is quick enough for so many trials, so it takes the least that make a ladder.
    let picked = &sandbox.json("ladder connect-four --set opening=0 --trials 5000000 --dry-run")["experiment"]
        ["league"];
    assert_eq!(*picked, json!([{"kind": "mcts", "budget": 100}, {"kind": "mcts", "budget": 200}]));
}

#[test]
fn what_is_no_ladder_is_refused() {
    let sandbox = Sandbox::without_plots();
    sandbox.refuses("ladder othello --over d=3", &["--over d=3", "two numbers"]);
    sandbox.refuses("ladder othello --over agent=mcts,random", &["two numbers"]);
    sandbox.refuses("ladder othello --over dd=1,2", &["--over dd=1,2", "unknown key"]);
    sandbox.refuses("ladder othello --over depth=1,2", &["a player's keys are"]);
    sandbox.refuses("ladder small.toml", &["`sweep` runs"]);
    sandbox.refuses("ladder othello --set d=3", &["--set d=3", "climbs"]);
    sandbox.refuses("ladder othello --set opening=2 --shard 1/2", &["--shard", "--over"]);
    sandbox.refuses("sweep small.toml --set ladder=agent", &["ladder", "numbers"]);
    assert!(!sandbox.path("results").exists());
}
