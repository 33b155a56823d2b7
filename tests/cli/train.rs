//! `train`, and its checkpoints as inputs.

use std::fs;

use crate::sandbox::{Sandbox, assert_has};

const SMALL: &str = "train connect-four --tuples 12 --length 5";

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

#[test]
fn threads_an_odd_stop_and_a_kill_change_no_byte_and_the_page_shows_the_gain() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("known.jsonl", include_str!("../../examples/threats.jsonl"));
    let found =
        sandbox.json(&format!("{SMALL} --games 1200 --out whole --threads 3 --positions known.jsonl"));
    let games =
        Vec::from_iter(found["checkpoints"].as_array().unwrap().iter().map(|own| own["games"].clone()));
    assert_eq!(games, [100, 300, 1000, 1200]);
    assert!(
        found["checkpoints"][3]["strength"]["low"].as_f64() > found["built_in"]["random"]["high"].as_f64()
    );
    assert_has(
        &sandbox.read("whole/report.html"),
        &["Rating against training", "Wrong decisions against training"],
    );

    sandbox.run(&format!("{SMALL} --games 250 --out parts --threads 1"));
    let early = bytes(&sandbox, "parts/learner.bin");
    sandbox.run(&format!("{SMALL} --games 300 --out parts"));
    // A killed run has checkpoints beyond its last save.
    sandbox.write("parts/learner.bin", early);
    assert_has(&sandbox.run(&format!("{SMALL} --games 1200 --out parts")).err, &["goes on from 200 games"]);
    for file in ["checkpoints/300.checkpoint", "checkpoints/1200.checkpoint", "learner.bin"] {
        assert!(
            bytes(&sandbox, &format!("whole/{file}")) == bytes(&sandbox, &format!("parts/{file}")),
            "{file}"
        );
    }
    sandbox.refuses(&format!("{SMALL} --games 500 --out parts"), &["1,200 games already"]);
    sandbox.refuses(&format!("{SMALL} --lambda 0 --out parts"), &["`settings.lambda` was 0.8"]);

    fs::remove_file(sandbox.path("parts/checkpoints/1200.checkpoint")).unwrap();
    assert_eq!(sandbox.json(&format!("{SMALL} --games 1200 --out parts"))["games"], 1200);
    sandbox.run(&format!("{SMALL} --games 100 --seed 2 --out other"));
    sandbox.write("parts/learner.bin", bytes(&sandbox, "other/learner.bin"));
    sandbox.refuses(&format!("{SMALL} --games 1400 --out parts"), &["learner.bin", "another training"]);

    let trade = sandbox.json("ladder connect-four --checkpoints whole --over d=1,2 --trials 10");
    assert_eq!(trade["series"].as_array().unwrap().len(), 4);
    assert!(trade["training"]["per_tenfold"]["low"].is_number());
    assert_has(trade["headline"][0].as_str().unwrap(), &["Ten times the training buys"]);
}

#[test]
fn a_checkpoint_is_an_input_of_every_search_and_is_kept_with_the_results() {
    let sandbox = Sandbox::without_plots();
    sandbox.run(&format!("{SMALL} --games 100 --out learnt"));
    let experiment = "game = 'connect-four'\ntrials = 4\nparams.a = { d = 3, budget = 100000, options = { evaluation = 'learnt' } }";
    sandbox.write(
        "own.toml",
        format!("{experiment}\nsweep.a.kind = ['reference', 'lookahead', 'steady', 'parallel']"),
    );
    let cells = sandbox.json("sweep own.toml --out out")["cells"].clone();
    assert!((1..4).all(|cell| cells[cell]["metrics"]["discs"] == cells[0]["metrics"]["discs"]));
    let trace = sandbox.json("play connect-four --set a.options.evaluation=learnt --trace");
    assert!(
        trace["trace"][0]["values"]
            .as_array()
            .unwrap()
            .iter()
            .all(|own| own[1].as_f64().unwrap().fract() != 0.0)
    );

    let by_mcts = |more: &str| {
        let seat = "--set a=mcts --set a.budget=50 --set a.options.evaluation=learnt";
        sandbox.json(&format!("play connect-four {seat} {more}"))["actions"].take()
    };
    assert_eq!(by_mcts(""), by_mcts("--set a.options.playout=0"));

    let mut damaged = bytes(&sandbox, "learnt/checkpoints/100.checkpoint");
    sandbox.refuses("play othello --set a.options.evaluation=learnt", &["trained on `connect-four`"]);
    sandbox.refuses("play pig --set a.options.evaluation=learnt", &["no board"]);
    *damaged.iter_mut().nth_back(99).unwrap() ^= 1;
    sandbox.write("learnt/checkpoints/100.checkpoint", damaged);
    sandbox
        .refuses("play connect-four --set a.options.evaluation=learnt", &["a.options.evaluation", "damaged"]);
    sandbox.run("sweep out --out again");
    sandbox.assert_same(["out", "again"], &["trials.jsonl"]);
}

#[test]
fn a_ladder_of_checkpoints_plays_the_game_that_they_were_trained_on() {
    let sandbox = Sandbox::without_plots();
    sandbox.run(&format!("{SMALL} --games 300 --set opening=7 --out learnt"));
    let opening = |more: &str| {
        let ladder = format!("ladder connect-four --checkpoints learnt --over d=1,2 --dry-run {more}");
        sandbox.json(&ladder)["experiment"]["params"]["opening"].take()
    };
    assert_eq!([opening(""), opening("--set opening=2")], [7, 2]);
}

#[test]
fn what_cannot_be_trained_is_refused_before_any_file_is_written() {
    let sandbox = Sandbox::without_plots();
    sandbox.refuses("train platformer", &["no board", "Gymnasium"]);
    sandbox.refuses("train othello --length 30", &["weights"]);
    sandbox.refuses("train othello --set a.d=4", &["sets an agent"]);
    sandbox.refuses("train othello --lambda 2", &["lambda"]);
    sandbox.refuses("train othello --positions missing.jsonl", &["missing.jsonl"]);
    assert!(!sandbox.path("results").exists());
    sandbox.write("mine/notes.txt", "");
    sandbox.refuses("train othello --out mine", &["holds other files"]);
}
