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

/// The first summaries have intervals that reach past what their metrics can be.
fn cut_to_range(game: &str, cells: &Value) -> Value {
    let mut cells = cells.clone();
    for (name, estimate) in
        cells.as_array_mut().unwrap().iter_mut().flat_map(|cell| cell["metrics"].as_object_mut().unwrap())
    {
        let (least, most) = match (game, name.split('.').next().unwrap()) {
            ("platformer" | "shuffleboard", "score") | ("rps", "net") => continue,
            ("platformer", "progress") => (0.0, 1.0),
            ("rps", "score") => (0.0, 3.0),
            ("rps", "payoff") => (-1.0, 1.0),
            ("shuffleboard", "rounds") => (1.0, f64::MAX),
            _ => (0.0, f64::MAX),
        };
        for end in ["low", "high"] {
            estimate[end] = estimate[end].as_f64().map(|end| end.clamp(least, most)).into();
        }
    }
    cells
}

#[test]
fn a_stored_folder_of_exact_shuffleboard_goes_on_under_its_own_rules() {
    let (sandbox, folder) = (with_fixtures(), "shuffleboard-exact");
    sandbox.run(&format!("sweep {folder} --out again"));
    assert_eq!(sandbox.read("again/trials.jsonl"), sandbox.read(&format!("{folder}/trials.jsonl")));
    sandbox.run(&format!("sweep {folder}.toml --reuse {folder} --out reused"));
    sandbox.assert_same(["again", "reused"], &["trials.jsonl"]);
    sandbox.run(&format!("sweep {folder}.toml --set trials=6 --out {folder}"));
    sandbox.run(&format!("sweep {folder}.toml --set trials=6 --out new"));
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
    let sandbox = with_fixtures();
    let stored = sandbox.json("report platformer-laps")["cells"].clone();
    assert_eq!(stored[0]["worlds"], 3);
    assert_eq!(stored, sandbox.json("sweep platformer-laps.toml --out new")["cells"]);
}

#[test]
fn stored_folders_report_replay_and_resume() {
    let sandbox = with_fixtures();
    for game in GAMES {
        let stored = sandbox.read_json(&format!("{game}/summary.json"));
        assert_eq!(
            sandbox.json(&format!("report {game}"))["cells"],
            cut_to_range(game, &stored["cells"]),
            "{game}"
        );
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

#[test]
fn extending_a_folder_of_an_earlier_version_warns_of_its_costs() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/fixtures/v1/platformer", "old");
    let notices = sandbox.run("sweep old --out old --set trials=3 --no-plots").err;
    assert_has(&notices, &["begun by version 0.1.0", "`updates`"]);
}
