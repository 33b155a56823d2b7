//! Results folders, and the experiments that made them. Each line of a release's `folders.jsonl` has a
//! `folder`, the `command` that made it, and an `extension`: a command that adds trials to it.

use std::collections::BTreeMap;
use std::fs;
use std::rc::Rc;

use serde_json::Value;

use super::{FIRST_GAMES, LATER_RELEASES, assert_kept, can_run, text, with_fixtures};
use crate::sandbox::{Sandbox, assert_has, without_sandbox};

/// These metrics may change from release to release.
const COSTS: [&str; 3] = ["updates", "leaves", "budget_hits"];

/// A folder's trials, by their cell and number.
fn journal(sandbox: &Sandbox, folder: &str) -> BTreeMap<[u64; 2], Value> {
    let lines = sandbox.read_lines(&format!("{folder}/trials.jsonl")).into_iter();
    lines.map(|line| (["cell", "trial"].map(|key| line[key].as_u64().unwrap()), line)).collect()
}

/// Each line of `folders.jsonl`, with the files of its release.
fn listed_folders() -> impl Iterator<Item = (Rc<Sandbox>, Value)> {
    let releases = LATER_RELEASES.into_iter().map(with_fixtures).map(Rc::new);
    releases
        .flat_map(|own| own.read_lines("folders.jsonl").into_iter().map(move |line| (Rc::clone(&own), line)))
}

/// The first few of each cell. `replay` fails unless a trial ends as the journal says.
fn assert_trials_replay(sandbox: &Sandbox, folder: &str) {
    for [cell, trial] in journal(sandbox, folder).into_keys().filter(|&[_, trial]| trial < 6) {
        sandbox.run(&format!("replay {folder} --cell {cell} --trial {trial}"));
    }
}

/// The journal of `folder` must have the `stored` trials and no others. Their costs, the wording of
/// their faults and the packing of their moves may differ.
fn assert_same_play(sandbox: &Sandbox, folder: &str, stored: &BTreeMap<[u64; 2], Value>) {
    let found = journal(sandbox, folder);
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(stored.keys()), "the trials of {folder}");
    for (place, trial) in stored {
        let mut trial = trial.clone();
        trial.as_object_mut().unwrap().retain(|key, _| !["note", "faults", "recording"].contains(&&**key));
        trial["metrics"].as_object_mut().unwrap().retain(|name, _| !COSTS.contains(&&**name));
        assert_kept(&trial, &found[place], &format!("{folder}{place:?}"));
    }
}

#[test]
fn the_listed_folders_report_and_replay_without_their_bots_or_agents() {
    for (sandbox, line) in listed_folders() {
        let folder = text(&line, "folder");
        let summary = format!("{folder}/summary.json");
        let stored = sandbox.read_json(&summary);
        fs::remove_file(sandbox.path(&summary)).unwrap();
        sandbox.run(&format!("report {folder}"));
        assert_kept(&stored["cells"], &sandbox.read_json(&summary)["cells"], folder);
        assert_trials_replay(&sandbox, folder);
    }
}

#[test]
fn the_listed_folders_resume_to_the_same_trials_and_extend() {
    for (sandbox, line) in listed_folders().filter(|(_, line)| can_run(line)) {
        let folder = text(&line, "folder");
        let stored = journal(&sandbox, folder);
        // A trial that was played again would lose this note.
        let mark = |trial: &Value| {
            let mut trial = trial.clone();
            trial["note"] = "kept".into();
            format!("{trial}\n")
        };
        let half = stored.len() / 2;
        sandbox.write(
            &format!("{folder}/trials.jsonl"),
            String::from_iter(stored.values().take(half).map(mark)),
        );
        let kept = || journal(&sandbox, folder).values().filter(|trial| trial["note"] == "kept").count();

        sandbox.run(&format!("{} --out {folder}", without_sandbox(text(&line, "command"))));
        assert_eq!(kept(), half, "the trials that resuming {folder} kept");
        assert_same_play(&sandbox, folder, &stored);

        sandbox.run(&format!("{} --out {folder}", without_sandbox(text(&line, "extension"))));
        assert_eq!(kept(), half, "the trials that extending {folder} kept");
        assert!(journal(&sandbox, folder).len() > stored.len(), "{folder} has no new trials");
    }
}

#[test]
fn the_sweeps_of_v0_2_run_again_from_their_folders_alone() {
    let sandbox = with_fixtures("v0.2");
    fs::remove_dir_all(sandbox.path("levels")).unwrap();
    fs::remove_file(sandbox.path("roster.txt")).unwrap();
    for folder in ["classic", "by-trial", "sample", "grids", "precise", "rules", "options"] {
        let again = format!("again/{folder}");
        sandbox.run(&format!("sweep {folder} --no-plots --out {again}"));
        assert_same_play(&sandbox, &again, &journal(&sandbox, folder));
    }
}

#[test]
fn a_stored_training_goes_on_as_a_new_one_does() {
    let sandbox = with_fixtures("v0.3");
    let [stored, new] = ["training", "new"].map(|out| {
        let notices =
            sandbox.run(&format!("train connect-four --games 300 --tuples 4 --length 4 --out {out}")).err;
        (
            notices.contains("goes on from 200 games"),
            fs::read(sandbox.path(&format!("{out}/learner.bin"))).unwrap(),
        )
    });
    assert!(stored.0 && stored.1 == new.1);
}

#[test]
fn a_stored_tuning_run_makes_the_same_choice() {
    let sandbox = with_fixtures("v0.2");
    let mut stored = sandbox.read_json("tuned/tune.json");
    // The choice's figures now come from fresh seeds. Those of the race are still the finalists'.
    stored["best"].as_object_mut().unwrap().remove("metrics");
    assert_kept(&stored, &sandbox.json("tune tuned.toml --out tuned"), "tune.json");
}

#[test]
fn a_setting_from_a_later_version_is_never_passed_over() {
    let sandbox = with_fixtures("v1");
    for game in FIRST_GAMES {
        sandbox.edit(&format!("{game}.json"), r#""start": {"#, r#""start": {"wind": 3,"#);
        sandbox.refuses(&format!("replay {game}.json"), &["wind"]);
        let manifest = format!("{game}/manifest.json");
        sandbox.edit(&manifest, r#""defaults": {"#, r#""defaults": {"wind": 3,"#);
        sandbox.edit(&manifest, r#""program": "0.1.0""#, r#""program": "99.0.0""#);
        for command in [format!("replay {game}"), format!("sweep {game}.toml --out {game}")] {
            sandbox.refuses(&command, &["wind", "plyground 99.0.0"]);
        }
    }
}

/// Of a trial or a cell.
fn drop_newer_fields(row: &mut serde_json::Value) {
    row.as_object_mut().unwrap().remove("recording");
    row["metrics"].as_object_mut().unwrap().remove("updates_per_decision");
}

#[test]
fn a_stored_folder_of_exact_shuffleboard_goes_on_under_its_own_rules() {
    let (sandbox, folder) = (with_fixtures("v1"), "shuffleboard-exact");
    sandbox.run(&format!("sweep {folder} --no-plots --out again"));
    let mut again = sandbox.read_lines("again/trials.jsonl");
    again.iter_mut().for_each(drop_newer_fields);
    assert_eq!(again, sandbox.read_lines(&format!("{folder}/trials.jsonl")));
    sandbox.run("replay again --cell 0 --trial 1");
    sandbox.run(&format!("sweep {folder}.toml --no-plots --reuse {folder} --out reused"));
    sandbox.assert_same([folder, "reused"], &["trials.jsonl"]);
    sandbox.run(&format!("sweep {folder}.toml --no-plots --set trials=6 --out {folder}"));
    sandbox.run(&format!("sweep {folder}.toml --no-plots --set trials=6 --out new"));
    let hammers = |folder: &str, cell: u32| {
        let hammer = |trial| {
            sandbox.run(&format!("replay {folder} --cell {cell} --trial {trial} --out run.json"));
            sandbox.read_json("run.json")["start"]["hammer"].as_str().unwrap().to_owned()
        };
        (0..6).map(hammer).collect::<String>()
    };
    let tossed = hammers(folder, 1);
    assert_eq!([hammers(folder, 0), hammers("new", 0), hammers("new", 1)], ["ababab", &tossed, &tossed]);
    let exact = &sandbox.read_json("new/summary.json")["cells"][0];
    assert_eq!(
        (&exact["distinct"], &exact["metrics"]),
        (&2.into(), &sandbox.read_json("again/summary.json")["cells"][0]["metrics"])
    );
}

#[test]
fn a_stored_folder_that_went_round_its_levels_is_reported_by_level() {
    let sandbox = with_fixtures("v1");
    let stored = sandbox.json("report platformer-laps")["cells"].clone();
    assert_eq!(stored[0]["worlds"], 3);
    let mut again = sandbox.json("sweep platformer-laps.toml --out new")["cells"].take();
    again.as_array_mut().unwrap().iter_mut().for_each(drop_newer_fields);
    assert_eq!(stored, again);
}

#[test]
fn the_folders_of_v1_report_replay_and_resume() {
    let sandbox = with_fixtures("v1");
    for game in FIRST_GAMES {
        let stored = sandbox.read_json(&format!("{game}/summary.json"));
        assert_kept(&stored["cells"], &sandbox.json(&format!("report {game}"))["cells"], game);
        assert_trials_replay(&sandbox, game);
        assert_has(&sandbox.run(&format!("sweep {game}.toml --out {game} --set trials=3")).err, &["already"]);
        assert_eq!(sandbox.read_json(&format!("{game}/summary.json"))["cells"][0]["trials"], 3);
    }
}

#[test]
fn extending_a_folder_of_an_earlier_version_warns_of_its_costs() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/v1/platformer", "old");
    let notices = sandbox.run("sweep old --out old --set trials=3 --no-plots").err;
    assert_has(&notices, &["begun by version 0.1.0", "`updates`"]);
}
