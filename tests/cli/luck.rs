//! Seeds on which luck looks like a finding. The library's audit measures how often that happens.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

/// Over 3,000 trials it wins 94%, with a score of 3,214 and a progress of 0.967.
const RARE: &str = "game = 'platformer'\nparams = { d = 24, k = 12, difficulty = 6 }";

/// Every cell's true payoff is 0.
pub const NULL: &str = "game = 'rps-pairing'
params = { b = 'random', throws = 20 }
sweep.a = ['simple', 'random', 'smart', 'cycle', 'copy', 'beat-last', 'frequency', 'markov', 'ensemble', 'rock', 'paper', 'scissors', 'outguess']";

#[track_caller]
fn assert_holds(estimate: &Value, truth: f64) {
    assert!(
        estimate["low"].as_f64().unwrap() <= truth && truth <= estimate["high"].as_f64().unwrap(),
        "{estimate}"
    );
}

fn one_line(sandbox: &Sandbox, command: &str) -> String {
    Vec::from_iter(sandbox.run(command).out.split_whitespace()).join(" ")
}

#[test]
fn a_sample_without_a_loss_allows_for_one_and_does_not_stop_early() {
    let sandbox = Sandbox::new();
    sandbox.write("rare.toml", RARE);
    let metrics = sandbox.json("sweep rare.toml --no-plots --seed 16")["cells"][0]["metrics"].take();
    assert_eq!(metrics["win"]["mean"], 1.0);
    assert_holds(&metrics["score"], 3214.0);
    assert_holds(&metrics["progress"], 0.967);
    let precise = "--set objective=score --set precision=25 --set trials=400 --seed 17 --out precise";
    let cell = sandbox.json(&format!("sweep rare.toml --no-plots {precise}"))["cells"][0].take();
    assert_eq!(cell["trials"], 400);
    assert_holds(&cell["metrics"]["score"], 3214.0);
}

#[test]
fn no_cell_among_equal_ones_is_worse_and_the_best_is_not_above_the_truth() {
    let sandbox = Sandbox::new();
    sandbox.write("null.toml", NULL);
    let printed = one_line(&sandbox, "sweep null.toml --no-plots --seed 3");
    assert_has(
        &printed,
        &["0 worse, 12 with no clear difference", "any false verdict in the table is at most 5%"],
    );
    let best = printed.split_once("Best: ").unwrap().1;
    assert!(best.split_once('[').unwrap().1.starts_with('-'), "{best}");
}

#[test]
fn ten_trials_of_many_cells_say_how_many_would_do_and_what_the_score_shows() {
    let sandbox = Sandbox::new();
    let printed = one_line(&sandbox, "sweep depth --no-plots --set trials=10 --set d=3,6,12,18,24");
    assert_has(
        &printed,
        &["no difference in win rate could be shown", "17 could show one", "Against the best on score"],
    );
    assert!(!printed.contains(" 0 worse"), "{printed}");
}

#[test]
fn groups_that_never_met_are_rated_apart() {
    let sandbox = Sandbox::new();
    let grid = |kinds: &str| format!("[[sweep]]\na = {kinds}\nb = {kinds}\n");
    sandbox.write(
        "e.toml",
        format!("game = 'rps-pairing'\n{}{}", grid("['rock', 'paper']"), grid("['markov', 'outguess']")),
    );
    assert_has(
        &one_line(&sandbox, "sweep e.toml --out out"),
        &["of group 1: paper", "of group 2: outguess", "never met"],
    );
    let rows = sandbox.read_rows("out/ratings.csv");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["group"])), ["1", "1", "2", "2"]);
    assert_has(&sandbox.read("out/plots/ratings.svg"), &["never met"]);
}

#[test]
fn nothing_takes_over_from_random_play() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep mixes --set trials=10 --seed 7 --no-plots --out out");
    let found = sandbox.json("dynamics out --no-plots --generations 50");
    assert!(!found["headline"].to_string().contains("takes over"), "{}", found["headline"]);
    assert_eq!(found["kinds"], json!(["random", "simple", "smart"]));
    assert!((found["nash"]["mixture"][0].as_f64().unwrap() - 0.5).abs() < 1e-6, "{}", found["nash"]);
}

#[test]
fn three_trials_give_dynamics_no_interval_no_verdict_and_no_nash_mixture() {
    let sandbox = Sandbox::new();
    let mix = "mix = { copy = 1, cycle = 1, frequency = 1, markov = 1 }";
    sandbox
        .write("e.toml", format!("game = 'rps'\ntrials = 3\nparams = {{ noise = 1, throws = 30, {mix} }}"));
    sandbox.run("sweep e.toml --no-plots --out out");
    let found = sandbox.json("dynamics out --generations 50");
    assert_eq!([&found["low"], &found["nash"]], [&Value::Null; 2]);
    assert_has(&found["headline"].to_string(), &["More trials are needed", "need 10", "no Nash mixture"]);
}
