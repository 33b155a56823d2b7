//! From a journal line to a replay file, and back.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn every_trial_replays_to_its_journal_line() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    for line in sandbox.read_lines("out/trials.jsonl") {
        sandbox.run(&format!("replay out --cell {} --trial {} --out run.json", line["cell"], line["trial"]));
        assert_eq!(sandbox.json("replay run.json")["metrics"], line["metrics"]);
    }
}

#[test]
fn a_moved_folder_replays_and_runs_again_without_its_level_file() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("level.txt", "M----g----F\nXXXXXXXXXXX");
    sandbox.run("sweep small.toml --set level=level.txt --out out");
    std::fs::remove_file(sandbox.path("level.txt")).unwrap();
    std::fs::rename(sandbox.path("out"), sandbox.path("moved")).unwrap();
    sandbox.run("replay moved --cell 1 --trial 0 --out run.json");
    assert_eq!(sandbox.read_json("run.json")["start"]["level"][0], "M----g----F");
    sandbox.run("sweep moved --out again");
    assert_eq!(sandbox.read("again/summary.json"), sandbox.read("moved/summary.json"));
}

#[test]
fn where_and_pick_choose_without_numbers() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    let score = |line: &serde_json::Value| line["metrics"]["score"].as_i64().unwrap();
    let mut scores: Vec<_> =
        sandbox.read_lines("out/trials.jsonl").iter().filter(|line| line["cell"] == 1).map(score).collect();
    scores.sort_unstable();
    assert_eq!(
        scores,
        ["worst", "median", "best"]
            .map(|pick| score(&sandbox.json(&format!("replay out --where agent=steady,d=24 --pick {pick}"))))
    );
    sandbox.refuses("replay out --where d=7", &["--where", "`d`", "6, 24"]);
    sandbox.refuses("replay out --where d=6 --trial 0", &["give `agent` too"]);
    sandbox.refuses("replay out/summary.json", &["give the results folder"]);
    sandbox.refuses("replay .", &["such as", "out"]);
    sandbox.refuses("replay out --cell 4 --trial 0", &["no cell 4"]);
    sandbox.refuses("replay out --cell 0 --trial 3", &["no trial 3"]);
}

#[test]
fn a_different_outcome_fails_and_names_the_version_but_a_different_cost_does_not() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    sandbox.edit("out/trials.jsonl", r#""updates":"#, r#""updates":1e9,"leaves":"#);
    sandbox.run("replay out --cell 1 --trial 0");
    sandbox.edit("out/trials.jsonl", r#""win":1"#, r#""win":0"#);
    assert_has(
        &sandbox.exits(1, "replay out --cell 1 --trial 0 --out run.json").err,
        &["`win` was 0", env!("CARGO_PKG_VERSION")],
    );
    assert!(!sandbox.path("run.json").exists());
}

#[test]
fn a_changed_damaged_or_newer_replay_is_refused() {
    let sandbox = Sandbox::without_plots();
    for (old, new, advice) in [
        (r#""actions": "r"#, r#""actions": "sjs"#, "does not end as recorded"),
        (r#""format": 1"#, r#""format": 99"#, "newer"),
        ("}", "", "damaged"),
    ] {
        sandbox.run("platformer play showcase -d 6 --record run.json");
        sandbox.edit("run.json", old, new);
        sandbox.refuses("replay run.json", &["run.json", advice]);
        std::fs::remove_file(sandbox.path("run.json")).unwrap();
    }
    sandbox.refuses("platformer play showcase -d 6 --record small.toml", &["small.toml", "not overwritten"]);
}
