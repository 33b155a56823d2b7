//! `play`, and what `replay` and `depth` do for any game.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn play_gives_the_trial_of_a_sweep_in_every_game() {
    let sandbox = Sandbox::new();
    for (game, set) in [
        ("platformer", "length=60"),
        ("rps", "throws=3"),
        ("rps-pairing", "b=random"),
        ("shuffleboard", "target=3"),
    ] {
        sandbox.write("one.toml", format!("game = '{game}'\ntrials = 3"));
        sandbox.run(&format!("sweep one.toml --set {set} --seed 5 --no-plots --out {game}"));
        let played = sandbox.json(&format!("play {game} --set {set} --seed 5 --trial 2 --record run.json"));
        assert_eq!(
            played["metrics"],
            sandbox.read_lines(&format!("{game}/trials.jsonl"))[2]["metrics"],
            "{game}"
        );
        assert_eq!(played["actions"], sandbox.read_json("run.json")["actions"], "{game}");
        assert_eq!(sandbox.json("replay run.json")["metrics"], played["metrics"], "{game}");
    }
    assert_eq!(
        sandbox.json("play platformer")["actions"],
        sandbox.json("platformer play generated")["actions"]
    );
}

#[test]
fn a_trace_changes_nothing_and_shows_that_each_action_was_a_best_one() {
    let (sandbox, command) = (Sandbox::new(), "play shuffleboard --set target=2 --set b=lookahead");
    let traced = sandbox.json(&format!("{command} --trace"));
    assert_eq!(traced["metrics"], sandbox.json(command)["metrics"]);
    assert_eq!(json!(traced["trace"].as_array().unwrap().len()), traced["metrics"]["shots"]);
    for decision in traced["trace"].as_array().unwrap() {
        let values = decision["values"].as_array().unwrap();
        let taken = values.iter().find(|pair| pair[0] == decision["action"]).unwrap()[1].as_f64();
        assert!(values.iter().all(|pair| pair[1].as_f64() <= taken), "{decision}");
    }
    sandbox.refuses("play rps --trace", &["`rps-pairing`"]);
    sandbox.refuses("depth --game rps-pairing", &["cannot be searched"]);
}

#[test]
fn depth_times_shuffleboard_against_the_plain_search() {
    let sandbox = Sandbox::new();
    let rows = sandbox.json("depth --game shuffleboard -d 3 --states 4 --set target=1")["rows"].take();
    assert_eq!((&rows[0]["agent"], &rows[1]["agent"]), (&json!("reference"), &json!("lookahead")));
    assert!(rows[1]["updates"].as_f64() < rows[0]["updates"].as_f64(), "{rows}");
    assert_has(&sandbox.read("results/depth-shuffleboard/time.svg"), &["d (shots)", "shuffleboard"]);
}

#[test]
fn a_page_replaces_only_a_replays_page_and_a_report_has_runs_unless_plots_are_left_out() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep small.toml --no-plots --out small");
    assert!(!sandbox.read("small/report.html").contains("Runs to watch"));
    sandbox.run("report small");
    assert_has(&sandbox.read("small/report.html"), &["Runs to watch", "class=\"reel\""]);
    sandbox.run("replay small --out run.html");
    assert_has(&sandbox.run("replay small --pick worst --out run.html").err, &["Replacing run.html"]);
    sandbox.refuses("replay small --out small/report.html", &["not written by this command"]);
    sandbox.refuses("replay small --out run.html --at 3", &["--at"]);
    sandbox.refuses("replay small --out run.json --scale 2", &[".png"]);
}

#[test]
fn a_run_that_is_slow_to_play_again_is_left_out_of_the_report() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep small.toml --set d=24 --set agent=steady --no-plots --out small");
    let heading = sandbox.read("small/timings.csv").lines().next().unwrap().to_owned();
    let field = |name| match name {
        "timed_trials" => "3",
        "cpu_seconds" => "600",
        _ => "0",
    };
    let row: Vec<_> = heading.split(',').map(field).collect();
    sandbox.write("small/timings.csv", format!("{heading}\n{}\n", row.join(",")));
    sandbox.run("report small");
    assert_has(&sandbox.read("small/report.html"), &["It is left out: it would take about 3.33 min"]);
}
