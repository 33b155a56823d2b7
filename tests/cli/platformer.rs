//! `platformer play`, `platformer generate` and `depth`.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn play_reports_a_score_that_adds_up() {
    let run = Sandbox::new().json("platformer play showcase");
    let [position, torched, fireballs, jumps, score, frames] =
        ["position", "torched", "fireballs", "jumps", "score", "frames"]
            .map(|name| run[name].as_i64().unwrap());
    assert_eq!((run["outcome"].as_str(), score), (Some("won"), position + 20 * torched - fireballs - jumps));
    assert_eq!(run["actions"].as_str().unwrap().len() as i64, frames);
    assert!(run["updates"].as_u64().unwrap() > run["leaves"].as_u64().unwrap());
}

#[test]
fn a_frame_limit_only_cuts_the_run_short() {
    let sandbox = Sandbox::new();
    let (whole, cut) =
        (sandbox.json("platformer play showcase"), sandbox.json("platformer play showcase --max-frames 70"));
    assert_eq!(
        (cut["outcome"].as_str(), cut["actions"].as_str()),
        (Some("timeout"), Some(&whole["actions"].as_str().unwrap()[..70]))
    );
}

#[test]
fn a_trace_has_one_line_for_each_real_frame_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let play = "platformer play showcase --max-frames 40";
    let mut traced = sandbox.json(&format!("{play} --trace"));
    let trace = traced.as_object_mut().unwrap().remove("trace").unwrap();
    assert_eq!(traced, sandbox.json(play));
    let taken: String =
        trace.as_array().unwrap().iter().map(|frame| &frame["plan"].as_str().unwrap()[..1]).collect();
    assert_eq!(taken, traced["actions"]);
    assert_eq!(
        sandbox.run(&format!("{play} --trace")).out.lines().take_while(|line| !line.is_empty()).count(),
        41
    );
}

#[test]
fn a_printed_level_plays_as_the_generated_one() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", sandbox.run("platformer generate --seed 9").out);
    assert_eq!(sandbox.json("platformer play level.txt"), sandbox.json("platformer play generated --seed 9"));
}

#[test]
fn depth_measures_each_setting_and_skips_what_would_never_end() {
    let sandbox = Sandbox::new();
    let measured = sandbox.json("depth --agent reference,lookahead -d 12,200 -k 10 --states 3 --out out");
    assert_eq!(measured, sandbox.read_json("out/depth.json"));
    let rows = &measured["rows"];
    assert!(
        rows[0]["updates"].as_f64().unwrap() > rows[1]["updates"].as_f64().unwrap()
            && rows[1]["times_reference"].is_number()
    );
    assert_has(rows[2]["skipped"].as_str().unwrap(), &["e11 updates"]);
    assert_has(&sandbox.read("out/time.svg"), &["reference", "30 Hz"]);
    assert_eq!([&rows[0]["speedup_of"], &rows[1]["speedup_of"]], ["one_decision", "many_at_once"]);
    assert_has(&sandbox.read("out/speedup.svg"), &["reference: one decision", "lookahead: many at once"]);
    assert_has(&sandbox.run("depth --agent parallel -d 12 --states 3").out, &["×  one decision"]);
}

#[test]
fn depth_gives_astar_the_cost_of_its_search() {
    let sandbox = Sandbox::new();
    let command = "depth --agent astar -d 12 --level showcase --states 20";
    let row = &sandbox.json(command)["rows"][0];
    let whole_level = sandbox.json("platformer play showcase --agent astar")["updates"].as_f64().unwrap();
    // The states lie all along the level, so on average about half of the search is left.
    assert!((0.2..1.0).contains(&(row["updates"].as_f64().unwrap() / whole_level)), "{row}");
    assert_eq!(row["searches_once"], true);
}

#[test]
fn a_budget_that_starves_mcts_is_reported() {
    let sandbox = Sandbox::new();
    let play = "platformer play showcase --agent mcts";
    assert_has(&sandbox.run(&format!("{play} --budget 60")).err, &["ran out of --budget"]);
    assert!(sandbox.json(&format!("{play} --set budget=60"))["budget_hits"].as_u64().unwrap() > 0);
    assert_eq!(sandbox.json(play)["budget_hits"], 0);
}
