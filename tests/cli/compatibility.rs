//! What released versions stored must open, resume and replay for ever. Never edit or remake the
//! files in `fixtures/v1`: a new format gets a folder of its own beside them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has};

const GAMES: [&str; 3] = ["platformer", "rps", "shuffleboard"];

fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/v1", "");
    sandbox
}

#[test]
fn stored_replays_end_as_recorded() {
    let sandbox = with_fixtures();
    GAMES.iter().for_each(|game| assert_eq!(sandbox.json(&format!("replay {game}.json"))["game"], *game));
    sandbox.run("replay platformer-mcts.json");
}

#[test]
fn a_setting_from_a_later_version_is_never_passed_over() {
    let sandbox = with_fixtures();
    for game in GAMES {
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

#[test]
fn stored_folders_report_replay_and_resume() {
    let sandbox = with_fixtures();
    for game in GAMES {
        let stored = sandbox.read_json(&format!("{game}/summary.json"));
        assert_eq!(sandbox.json(&format!("report {game}"))["cells"], stored["cells"], "{game}");
        for line in sandbox.read_lines(&format!("{game}/trials.jsonl")) {
            sandbox.run(&format!("replay {game} --cell {} --trial {}", line["cell"], line["trial"]));
        }
        assert_has(&sandbox.run(&format!("sweep {game}.toml --out {game} --set trials=3")).err, &["already"]);
        assert_eq!(sandbox.read_json(&format!("{game}/summary.json"))["cells"][0]["trials"], 3);
    }
}

/// If a signature changes, stored trials no longer play as they did. Undo the change, or give the
/// new behaviour a new name or parameter.
#[test]
fn each_games_behaviour_has_its_pinned_signature() {
    let sandbox = Sandbox::new();
    let sweeps = [
        "depth --set agent=lookahead,steady,astar,mcts,random --set level=generated,showcase --set d=24 --set k=6",
        "mixes --set objective=win --set 'mix={simple=1,random=1,smart=1,cycle=1,copy=1,beat-last=1,frequency=1,markov=1,ensemble=1}' --set throws=50",
        "shuffleboard-league --set a=random,draw,knock,lookahead,kr-uct,expert --set b=knock --set budget=200 --set target=6",
    ];
    let signature = |sweep: &str| {
        let out = sweep.split(' ').next().unwrap();
        sandbox.run(&format!("sweep {sweep} --set trials=3 --out {out}"));
        let lines = sandbox.read_lines(&format!("{out}/trials.jsonl"));
        let outcomes = lines
            .iter()
            .flat_map(|line| line["metrics"].as_object().unwrap())
            .filter(|(name, _)| name.starts_with("win") || name.starts_with("score"));
        format!(
            "{:016x}",
            xxhash_rust::xxh3::xxh3_64(
                outcomes.map(|(name, value)| format!("{name}={value} ")).collect::<String>().as_bytes()
            )
        )
    };
    assert_eq!(sweeps.map(signature), ["75556f5216633044", "9861301db38fac4d", "e81895382df1ca65"]);
}

/// The dotted path of every field in `json`.
fn fields(json: &Value, path: &str, found: &mut BTreeSet<String>) {
    match json {
        Value::Array(items) => items.iter().for_each(|item| fields(item, path, found)),
        Value::Object(table) => {
            for (key, value) in table {
                let path = format!("{path}.{key}");
                fields(value, &path, found);
                found.insert(path);
            }
        }
        _ => {}
    }
}

/// Each line of the file is a command, its flags, and the fields of its JSON. There may be more of either.
#[test]
fn released_flags_and_json_fields_are_all_still_there() {
    let sandbox = with_fixtures();
    sandbox.write("shot.jsonl", r#"{"shot": {"team": "a", "speed": 2}}"#);
    for line in sandbox.read_lines("commands.jsonl") {
        let command = line["command"].as_str().unwrap();
        let help = sandbox.run(&format!("{command} --help")).out;
        let mut found: BTreeSet<_> = help.split([' ', ',', '\n']).map(str::to_owned).collect();
        fields(&sandbox.json(command), "", &mut found);
        for promised in ["flags", "fields"].iter().flat_map(|list| line[list].as_array().unwrap()) {
            assert!(found.contains(promised.as_str().unwrap()), "`{command}` has lost {promised}");
        }
    }
}
