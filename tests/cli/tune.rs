//! `tune`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn tune_ends_level_with_the_best_on_a_quarter_of_the_trials_and_prefers_the_cheap() {
    let sandbox = Sandbox::new();
    let mut savings = Vec::new();
    for seed in 1..=3 {
        let grid =
            format!("depth --set d=3,6,12,24,35 --set k=6,8,12 --set length=80 --seed {seed} --out {seed}");
        let tuned = sandbox.json(&format!("tune {grid}"));
        assert!(sandbox.read_lines(&format!("{seed}/trials.jsonl")).len() <= 30 * 40 / 4);
        assert_has(&sandbox.read(&format!("{seed}/plots/tune.svg")), &["against search cost", "chosen"]);
        let whole = sandbox.json(&format!("sweep {grid}"));
        let cell = |number: &Value| &whole["cells"][number.as_u64().unwrap() as usize]["metrics"];
        let (chosen, best) = (cell(&tuned["best"]["cell"]), cell(&whole["best"]["cell"]));
        assert!(
            chosen["win"]["high"].as_f64().unwrap() >= best["win"]["low"].as_f64().unwrap()
                && chosen["win"]["mean"].as_f64().unwrap() > 0.8,
            "seed {seed}: {chosen}"
        );
        savings.push(best["updates"]["mean"].as_f64().unwrap() - chosen["updates"]["mean"].as_f64().unwrap());
        assert_eq!(
            sandbox.json(&format!("tune {grid}"))["best"]["cell"],
            tuned["best"]["cell"],
            "more trials in the folder changed the race"
        );
    }
    assert!(
        savings.iter().all(|&saved| saved >= 0.0) && savings.iter().any(|&saved| saved > 0.0),
        "{savings:?}"
    );
}

const GRID: &str = "small.toml --set agent=steady --set d=3,24 --set difficulty=0,9 --set trials=12";

#[test]
fn it_averages_over_conditions_and_picks_none() {
    let sandbox = Sandbox::new();
    let tuned = sandbox.json(&format!("tune {GRID} --out out"));
    assert_eq!(tuned["best"]["params"], json!({"agent": "steady", "d": 24, "difficulty": [0, 9]}));
    assert_eq!((&tuned["best"]["cells"], &tuned["conditions"]), (&json!([2, 3]), &json!(["difficulty"])));
    let cells = sandbox.read_json("out/summary.json")["cells"].clone();
    let score = |cell: &Value| cell["metrics"]["score"]["mean"].as_f64().unwrap();
    assert!((score(&tuned["finalists"][0]) - (score(&cells[2]) + score(&cells[3])) / 2.0).abs() < 1e-9);
    let printed = sandbox.run(&format!("tune {GRID} --out out")).out;
    assert_has(&printed, &["Best: agent=steady, d=24:", "averages over difficulty"]);
    assert!(!printed.contains("difficulty="), "{printed}");
    assert_has(&sandbox.read("out/report.html"), &["Best: agent=steady, d=24:"]);

    assert_has(&sandbox.run(&format!("tune {GRID} --set d=24 --out one")).out, &["nothing to choose"]);
    let raced = sandbox.json(&format!("tune {GRID} --set 'conditions=[]' --out out"));
    assert!(raced["best"]["params"]["difficulty"].is_number());
}

#[test]
fn it_follows_the_objectives_direction_and_counts_worlds() {
    let sandbox = Sandbox::without_plots();
    sandbox.write_levels("lv", 4);
    let experiment = "small.toml --set agent=mcts --set d=6,12,24 --set level=lv --set trials=20";
    sandbox.forge(
        experiment,
        "out",
        |cell, _| json!({"win": 0, "score": 0, "died": u8::from(cell == 2), "jumps": cell}),
    );
    for (objective, d) in [("-died", 6), ("died", 24), ("'{metric=\"jumps\",target=1.2}'", 12)] {
        let tuned = sandbox.json(&format!("tune {experiment} --set objective={objective} --out out"));
        assert_eq!(tuned["best"]["params"]["d"], d, "{objective}");
        // Wilson's upper end for none of four levels, and not of twenty trials.
        assert!(tuned["best"]["metrics"]["win"]["high"].as_f64().unwrap() > 0.48);
    }
}

#[test]
fn it_does_not_choose_on_the_survivors_of_failed_trials() {
    let sandbox = Sandbox::for_example("dice");
    // Failing on a 1 lifts the mean of what is left.
    sandbox.write("dice.toml", "game = 'dice'\ntrials = 50\n[sweep]\npanic_on = [1, 7]");
    let tuned: Value = serde_json::from_str(&sandbox.exits(1, "tune dice.toml --json").out).unwrap();
    assert_eq!(tuned["best"]["params"]["panic_on"], 7);
}

#[test]
fn it_samples_the_whole_of_a_folder_of_levels() {
    let sandbox = Sandbox::without_plots();
    sandbox.write_levels("lv", 60);
    sandbox.write("a.toml", "game = 'platformer'\nparams.level = 'lv'\nsweep.d = [6, 12]");
    sandbox.run("tune a.toml --max-trials 20 --out out");
    let lines = sandbox.read_lines("out/trials.jsonl");
    let fifths: std::collections::BTreeSet<u64> =
        lines.iter().map(|line| line["trial"].as_u64().unwrap() / 12).collect();
    assert_eq!((lines.len(), fifths.len()), (20, 5));
    sandbox.run("sweep a.toml --out out");
    sandbox.run("sweep a.toml --out clean");
    sandbox.assert_same(["out", "clean"], &["trials.jsonl"]);
}

#[test]
fn the_figure_is_from_fresh_seeds_beside_the_default_and_the_printed_experiment_gives_it_again() {
    let sandbox = Sandbox::new();
    sandbox.write("null.toml", crate::luck::NULL);
    let tuned = sandbox.json("tune null.toml --seed 10 --out out");
    let payoff = |entry: &Value, end: &str| entry["metrics"]["payoff"][end].as_f64();
    assert!(payoff(&tuned["leader"], "mean") > Some(0.1) && payoff(&tuned["leader"], "low").is_none());
    assert!(
        payoff(&tuned["best"], "low") < Some(0.0) && payoff(&tuned["default"], "low") < Some(0.0),
        "{tuned}"
    );
    assert_eq!(
        (&tuned["default"]["verdict"], &sandbox.read_json("out/tune.json")),
        (&json!("level"), &tuned)
    );

    let printed = sandbox.run("tune null.toml --seed 10 --out out").out;
    let (_, experiment) = printed.split_once("plays the choice again:").unwrap();
    sandbox.write("again.toml", experiment.split_once("Quality against").unwrap().0);
    assert_eq!(sandbox.json("sweep again.toml --no-plots")["cells"][0]["metrics"], tuned["best"]["metrics"]);
    assert_has(&sandbox.read("out/report.html"), &["on fresh seeds", "The default settings have"]);
    assert_eq!(
        sandbox.json("tune null.toml --set a=smart,rock --set b=rock --out own")["default"],
        Value::Null
    );
}

#[test]
fn the_printed_experiment_finds_its_levels_from_the_working_folder() {
    let sandbox = Sandbox::without_plots();
    sandbox.write_levels("study/lv", 2);
    sandbox.write("study/a.toml", "game = 'platformer'\nparams.level = 'lv'\nsweep.d = [6, 12]");
    sandbox.write("again.toml", sandbox.json("tune study/a.toml")["experiment"].as_str().unwrap());
    assert_eq!(sandbox.json("sweep again.toml --no-plots")["cells"][0]["trials"], 2);
}
