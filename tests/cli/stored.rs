//! Damaged manifests and replays, the drafts of killed runs, and timings.

use serde_json::{Value, json};

use crate::sandbox::{Row, Sandbox, assert_has};

#[test]
fn a_manifest_that_no_sweep_could_have_written_is_refused_by_every_command() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    let (sound, journal) = (sandbox.read_json("out/manifest.json"), sandbox.read("out/trials.jsonl"));
    let deep = vec!["a"; 30_000].join(".");
    for changes in [
        json!({"/experiment/params": {"level": "lv"}, "/inputs": {"lv": []}}),
        json!({"/cells": [], "/experiment/sweep/d": []}),
        json!({"/cells/0/trials": 4_000_000_000_u32}),
        json!({"/cells/0/trials": 0}),
        json!({"/cells/1": {"params": sound["cells"][1]["params"], "trials": 3, "distinct": 0}}),
        json!({"/cells/1": {"params": sound["cells"][1]["params"], "trials": 3, "worlds": 0}}),
        json!({"/cells/1": sound["cells"][0]}),
        json!({"/cells/1/params": {}}),
        json!({"/experiment/params": {&deep: 1}}),
        json!({"/defaults/physics": {&deep: 1}}),
    ] {
        let mut manifest = sound.clone();
        for (pointer, value) in changes.as_object().unwrap() {
            *manifest.pointer_mut(pointer).unwrap() = value.clone();
        }
        sandbox.write("out/manifest.json", manifest.to_string());
        for command in [
            "replay out",
            "report out",
            "sweep small.toml --out out",
            "sweep out --out new",
            "merge out --out new",
            "compare out --a d=6 --b d=24",
        ] {
            sandbox.refuses(command, &["manifest.json", "damaged"]);
        }
        assert_eq!(sandbox.read("out/trials.jsonl"), journal);
    }
}

#[test]
fn trials_that_an_older_manifest_does_not_know_are_kept() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    let older = sandbox.read("out/manifest.json");
    sandbox.run("sweep small.toml --set trials=5 --out out");
    let journal = sandbox.read("out/trials.jsonl");
    sandbox.write("out/manifest.json", older);
    assert_has(&sandbox.run("sweep small.toml --out out").err, &["Skipped 8"]);
    assert_has(&sandbox.run("sweep small.toml --set trials=5 --out out").err, &["holds 20 trials"]);
    assert_eq!(sandbox.read("out/trials.jsonl"), journal);
}

#[test]
fn a_record_without_its_outcome_proves_nothing_and_is_refused() {
    let sandbox = Sandbox::without_plots();
    sandbox.copy("tests/fixtures/v1", "");
    for game in ["platformer", "rps", "shuffleboard"] {
        let sound = sandbox.read_json(&format!("{game}.json"));
        let mut unscored = sound["metrics"].clone();
        unscored.as_object_mut().unwrap().retain(|name, _| !name.starts_with("score"));
        for metrics in [json!({}), json!({"updates": 0}), unscored] {
            let mut replay = sound.clone();
            replay["metrics"] = metrics;
            sandbox.write("run.json", replay.to_string());
            sandbox.refuses("replay run.json", &["does not end as recorded"]);
        }
        sandbox.write(&format!("{game}/trials.jsonl"), r#"{"cell":0,"trial":0,"metrics":{}}"#);
        assert_has(
            &sandbox.exits(1, &format!("replay {game} --cell 0 --trial 0")).err,
            &["was not recorded"],
        );
    }
}

#[test]
fn the_drafts_of_a_killed_run_are_cleared_and_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep small.toml --out out");
    let drafts =
        ["out/.trials.csv.4242.draft", "out/plots/.win-curves.png.7.draft", "out/inputs/.0a.txt.7.draft"];
    let others = ["out/paper.draft", "out/.paper.first.draft"];
    for file in drafts.iter().chain(&others) {
        sandbox.write(file, "half");
    }
    sandbox.run("sweep small.toml --out out");
    assert_eq!(drafts.map(|file| sandbox.path(file).exists()), [false; 3]);
    assert_eq!(others.map(|file| sandbox.path(file).exists()), [true; 2]);
}

fn total(rows: &[Row], heading: &str) -> f64 {
    rows.iter().map(|row| row[heading].parse::<f64>().unwrap()).sum()
}

#[test]
fn partial_merges_keep_each_shards_timings_once() {
    let sandbox = Sandbox::without_plots();
    for number in [1, 2] {
        sandbox.run(&format!("sweep small.toml --shard {number}/2 --out {number}"));
    }
    for shards in ["1 --partial", "2 --partial", "1 2"] {
        sandbox.run(&format!("merge {shards} --out out"));
    }
    let [first, second, merged] =
        ["1", "2", "out"].map(|folder| sandbox.read_rows(&format!("{folder}/timings.csv")));
    for heading in ["timed_trials", "decisions", "cpu_seconds"] {
        assert!(
            (total(&merged, heading) - total(&first, heading) - total(&second, heading)).abs() < 1e-9,
            "{heading}"
        );
    }
}

#[test]
fn timings_count_each_cells_trials_and_decisions_also_after_it_is_extended() {
    let sandbox = Sandbox::without_plots();
    for trials in [3, 5] {
        sandbox.run(&format!("sweep small.toml --set trials={trials} --out out"));
    }
    let journal = sandbox.read_lines("out/trials.jsonl");
    for (cell, row) in sandbox.read_rows("out/timings.csv").iter().enumerate() {
        let frames = |line: &Value| line["metrics"]["frames"].as_f64().unwrap();
        let decisions: f64 = journal.iter().filter(|line| line["cell"] == cell).map(frames).sum();
        let figure = |heading: &str| row[heading].parse::<f64>().unwrap();
        let seconds = figure("cpu_seconds");
        assert_eq!(
            ["timed_trials", "decisions", "cpu_seconds_per_trial", "cpu_seconds_per_decision"].map(figure),
            [5.0, decisions, seconds / 5.0, seconds / decisions]
        );
    }
}

#[test]
fn a_folder_from_later_rules_is_not_played_and_impossible_figures_are_named() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    sandbox.edit("out/trials.jsonl", r#""win":1"#, r#""win":7"#);
    assert_has(&sandbox.run("report out").err, &["`win`", "may have been edited"]);
    sandbox.edit("out/manifest.json", r#""rules": 1"#, r#""rules": 9"#);
    for command in ["sweep out --out again", "sweep small.toml --out out", "replay out"] {
        sandbox.refuses(command, &["platformer rules 9", "newer"]);
    }
}
