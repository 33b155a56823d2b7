//! The example programs, which `cargo test` builds beside the real one.

use crate::sandbox::{Sandbox, assert_has};

fn experiment(name: &str) -> String {
    format!("sweep '{}/examples/{name}.toml' --out {name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_game_of_ones_own_gets_sweeps_resume_plots_and_replays() {
    let sandbox = Sandbox::for_example("own_game");
    let sweep = experiment("road") + " --set rocks=0.1 --set d=1,5";
    sandbox.run(&format!("{sweep} --set trials=50"));
    let cells = sandbox.json(&sweep)["cells"].clone();
    assert!(
        cells[1]["trials"] == 200
            && cells[1]["metrics"]["score"]["low"].as_f64().unwrap()
                > cells[0]["metrics"]["score"]["high"].as_f64().unwrap()
    );
    assert_has(&sandbox.read("road/plots/win-curves.svg"), &["arrival rate", "d (rows)"]);
    sandbox.run("replay road --pick worst --out run.json");
    assert_eq!(sandbox.json("replay run.json")["metrics"]["win"], 0);
    sandbox.write("new.toml", sandbox.run("new road").out);
    sandbox.refuses("sweep new.toml --set rocks=2", &["--set rocks=2", "from 0 to 1"]);
}

#[test]
fn agents_of_ones_own_are_swept_against_ours() {
    let sandbox = Sandbox::for_example("own_agents");
    for (name, metric) in [("hopper", "progress"), ("stubborn", "win.stubborn"), ("sidewinder", "win")] {
        let summary = sandbox.json(&(experiment(name) + " --set trials=20"));
        assert!(summary["cells"][0]["metrics"][metric]["mean"].as_f64().unwrap() > 0.0, "{name}");
    }
    assert!(sandbox.json("platformer play showcase --agent hopper")["jumps"].as_u64().unwrap() > 0);
}

#[test]
fn a_panicking_trial_is_recorded_and_never_counted_and_the_sweep_goes_on() {
    let sandbox = Sandbox::for_example("dice");
    let printed = sandbox.exits(1, &(experiment("dice") + " --set trials=60 --set bonus=0 --set panic_on=6"));
    assert_has(&printed.err, &["trials failed", "panicked: rolled a 6"]);
    let (journal, cell) =
        (sandbox.read_lines("dice/trials.jsonl"), &sandbox.read_json("dice/summary.json")["cells"][0]);
    let failed = journal.iter().filter(|line| line["error"].is_string() && line["metrics"].is_null()).count();
    assert!(journal.len() == 60 && failed > 0 && cell["failed"] == failed && cell["trials"] == 60 - failed);
}

#[test]
fn a_game_for_two_gets_every_command_and_its_replays_open_without_it() {
    let mut sandbox = Sandbox::for_example("four_in_a_row");
    let players = "random,mcts,lookahead";
    sandbox.run(
        &(experiment("four")
            + &format!(
                " --set a={players} --set b={players} --set a.budget=60 --set b.budget=60 --set trials=8"
            )),
    );
    assert_eq!(sandbox.read_rows("four/ratings.csv").last().unwrap()["player"], "random budget=60");
    assert_has(&sandbox.read("four/report.html"), &["Runs to watch"]);
    for decision in sandbox.json("play four --set b=lookahead --trace")["trace"].as_array().unwrap() {
        let values = decision["values"].as_array().unwrap();
        let taken = values.iter().find(|pair| pair[0] == decision["action"]).unwrap()[1].as_f64();
        assert!(values.iter().all(|pair| pair[1].as_f64() <= taken), "values are the mover's: {decision}");
    }
    let rows = sandbox.json("depth --game four -d 2 --states 3")["rows"].take();
    assert!(rows[1]["updates"].as_f64() < rows[0]["updates"].as_f64(), "{rows}");
    assert_has(
        &sandbox.run("play four --trace --record run.json").out,
        &["a takes", "b takes", "values 3 →"],
    );
    sandbox.refuses("play four --set a=astar", &["unknown player `astar`"]);
    sandbox.refuses("play four --set a.dd=3", &["`a.d`"]);
    sandbox.run("replay run.json --out own.png --scale 0.25");

    sandbox.use_program(None);
    for (name, start) in [("run.png", &b"\x89PNG"[..]), ("run.gif", b"GIF89a")] {
        sandbox.run(&format!("replay run.json --out {name} --scale 0.25"));
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(start), "{name}");
    }
    let mut replay = sandbox.read_json("run.json");
    replay["scenes"] = replay["scenes"].as_str().unwrap()[..400].into();
    sandbox.write("cut.json", replay.to_string());
    sandbox.refuses("replay cut.json --out run.html", &["scenes are damaged"]);

    sandbox.use_program(Some("four_in_a_row"));
    replay["actions"][1] = 7.into();
    sandbox.write("edited.json", replay.to_string());
    sandbox.refuses("replay edited.json", &["actions[1]", "7 is not allowed"]);
}

#[test]
fn an_agent_sweeps_an_option_of_its_own_and_fails_a_trial_with_its_cause() {
    let sandbox = Sandbox::for_example("own_options");
    let sweep = experiment("shaky") + " --set trials=6 --set length=60 --no-plots";
    sandbox.refuses(&format!("{sweep} --set options.epsilon=0,2"), &["`options.epsilon`", "from 0 to 1"]);
    sandbox
        .refuses(&format!("{sweep} --set options.epsilom=1"), &["options.epsilom", "did you mean `epsilon`"]);
    let printed = sandbox.exits(1, &format!("{sweep} --set options.epsilon=0,0.5 --set options.max_slips=2"));
    assert_has(&printed.err, &["`shaky` failed: it slipped more than 2 times"]);
    let cells = sandbox.read_json("shaky/summary.json")["cells"].take();
    assert_eq!((&cells[0]["trials"], &cells[1]["failed"]), (&6.into(), &6.into()));
    sandbox.run("replay shaky --cell 0 --trial 0 --out run.json");
    assert_eq!(sandbox.read_json("run.json")["agents"][0]["options"]["max_slips"], 2);
    assert_has(
        &sandbox.run("play platformer --set options.epsilon=1 --set d=6").err,
        &["`steady` has no option `epsilon`"],
    );
}
