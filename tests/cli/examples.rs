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
