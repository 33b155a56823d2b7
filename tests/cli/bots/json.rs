//! The JSON protocol, and the example bots.

use serde_json::{Value, json};

use super::{PLAYS_ON, Protocol, executable};
use crate::sandbox::{Sandbox, assert_has};

const PLAY: &str = "play platformer --set level=showcase --set agent=mine --bot mine=bot.sh";

fn with_examples(program: Option<&str>) -> Sandbox {
    let mut sandbox = Sandbox::without_plots();
    sandbox.copy("examples/bots", "bots");
    sandbox.use_program(program);
    sandbox
}

/// A bot that gives these `answers` in turn, and notes all that it is sent in `heard`.
fn scripted(answers: &[&str]) -> Sandbox {
    let sandbox = Sandbox::without_plots();
    sandbox.write("answers", answers.join("\n") + "\n");
    let script = "#!/bin/sh\nexec 3<answers\nwhile read -r line; do printf '%s\\n' \"$line\" >>heard; read -r answer <&3 && echo \"$answer\"; done";
    executable(&sandbox, "bot.sh", script);
    sandbox
}

const READY: &str = r#"{"ready": true, "mood": "fine"}"#;

#[test]
fn each_example_beats_chance_in_its_game_in_a_sweep_and_plays_the_same_trial_alone() {
    for (program, game, seat, bot, metric) in [
        (None, "platformer", "agent", "runner", "progress"),
        (None, "shuffleboard", "a", "slider", "win"),
        (Some("four_in_a_row"), "four", "a", "dropper", "win"),
    ] {
        let sandbox = with_examples(program);
        let opponent = if seat == "a" { "params.b = 'random'" } else { "" };
        sandbox.write(
            "mine.toml",
            format!("game = '{game}'\ntrials = 12\n{opponent}\nsweep.{seat} = ['{bot}', 'random']"),
        );
        let cells = sandbox.json("sweep mine.toml --bots bots --out out --no-plots")["cells"].take();
        let [own, chance] = [0, 1].map(|cell| cells[cell]["metrics"][metric]["mean"].as_f64().unwrap());
        assert!(own > chance + 0.15, "{bot}: {own} against {chance}");
        let opponent = if seat == "a" { "--set b=random" } else { "" };
        let alone = sandbox.json(&format!("play {game} --trial 7 --set {seat}={bot} {opponent} --bots bots"));
        assert_eq!(alone["metrics"], sandbox.json("replay out --cell 0 --trial 7")["metrics"]);
        assert_has(&sandbox.run("tune mine.toml --bots bots").out, &[bot]);
    }
}

#[test]
fn the_example_that_searches_wins_the_showcase() {
    let result = with_examples(None).json("platformer play showcase --agent planner --bots bots");
    assert_eq!(result["outcome"], "won");
    assert!(result["updates"].as_u64().unwrap() > 10_000);
}

#[test]
fn a_bot_is_told_the_start_each_state_and_the_end() {
    let sandbox = scripted(&[READY, r#"{"action": "run_and_jump"}"#, r#"{"action": "run"}"#]);
    let result = sandbox.json(&format!("{PLAY} --set max_frames=2 --set options.nerve=0.5"));
    assert_eq!(result["actions"], "jr");
    let heard = sandbox.read_lines("heard");
    assert_eq!(
        Vec::from_iter(heard.iter().map(|line| line["type"].as_str().unwrap())),
        ["start", "act", "act", "end"]
    );
    let start = &heard[0];
    assert_eq!(
        json!([start["protocol"], start["game"], start["seat"], start["options"]]),
        json!([1, "platformer", 0, {"nerve": 0.5}])
    );
    assert!(start["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(start["actions"], json!(["run", "run_and_jump", "run_and_shoot"]));
    assert_eq!(start["params"]["physics"]["jump"], 15);
    assert_eq!(heard[2]["observation"]["grounded"], false);
    assert_eq!(heard[3]["metrics"], result["metrics"]);
}

#[test]
fn simulated_lines_lead_where_play_does_and_count_against_the_budget() {
    let sandbox = scripted(&[
        READY,
        r#"{"simulate": [["run_and_jump"], [], ["run", "run", "run"]]}"#,
        r#"{"simulate": [["run"], ["run"]]}"#,
        r#"{"action": "run_and_jump"}"#,
        r#"{"action": "run"}"#,
    ]);
    let metrics = sandbox.json(&format!("{PLAY} --set max_frames=2 --set budget=5"))["metrics"].take();
    let heard = sandbox.read_lines("heard");
    assert_eq!(heard[2]["results"][0]["observation"], heard[4]["observation"]);
    assert_eq!(heard[2]["results"][1]["observation"], heard[1]["observation"]);
    assert_eq!(heard[3]["results"].as_array().unwrap().len(), 1);
    assert_eq!([&metrics["updates"], &metrics["budget_hits"]], [5, 1]);
}

#[test]
fn a_simulated_shot_has_no_noise_and_its_value_is_the_bots_own_in_either_seat() {
    let shot = json!({"x": 0, "speed": 2.6, "aim": 0, "spin": 0});
    let (simulate, act) =
        (json!({"simulate": [[shot], [shot]]}).to_string(), json!({"action": shot}).to_string());
    for (seats, hammer) in [("--set a=mine --set b=draw", "b"), ("--set a=draw --set b=mine", "a")] {
        let sandbox = scripted(&[READY, &simulate, &act, "bye"]);
        sandbox.exits(1, &format!("play shuffleboard {seats} --set hammer={hammer} --bot mine=bot.sh"));
        let heard = sandbox.read_lines("heard");
        assert_eq!(heard[0]["actions"]["speed"], json!({"low": 0.0, "high": 6.0}));
        assert_eq!(heard[0]["params"]["a"], Value::Null);
        let results = &heard[2]["results"];
        assert_eq!(results[0], results[1]);
        assert_eq!(results[0]["observation"]["weights"][0]["x"], 0.0);
        assert_ne!(heard[3]["observation"]["weights"][0]["x"], 0.0);
        assert!(results[0]["value"].as_f64().unwrap() > 0.0, "{results}");
    }
}

#[test]
fn a_wrong_answer_is_a_fault_with_its_cause_and_the_play_up_to_it_is_saved() {
    let many = json!({"simulate": vec![[0; 0]; 10_001]}).to_string();
    for (answer, cause) in [
        ("thinking...", "belongs on standard error"),
        (r#"{"action": "fly"}"#, "is no action"),
        (r#"{"simulate": [["run", 7]]}"#, "in `simulate`"),
        (&many, "10,000 lines"),
    ] {
        let sandbox = scripted(&[READY, r#"{"action": "run"}"#, answer]);
        assert_has(&sandbox.exits(1, &format!("{PLAY} --record run.json")).err, &["`mine` failed", cause]);
        assert_eq!(sandbox.json("replay run.json")["metrics"]["frames"], 1);
    }
}

#[test]
fn a_bot_is_kept_between_trials_unless_it_is_to_be_fresh_or_ends_by_itself() {
    let once = "for n in $(seq 8); do answer; done";
    for (body, flag, starts) in [(PLAYS_ON, "", 1), (PLAYS_ON, "--bot-fresh", 4), (once, "", 4)] {
        let sandbox = Protocol::Json.with_bot(&format!("echo $$ >>pids; {body}"));
        sandbox
            .run(&format!("sweep bots.toml --set trials=4 --threads 1 --no-plots --bot mine=bot.sh {flag}"));
        assert_eq!(sandbox.read("pids").lines().count(), starts);
    }
}

#[test]
fn a_forfeit_loses_from_either_seat_and_two_are_no_win() {
    let sandbox = Protocol::Json.with_bot("if");
    sandbox.write("pairs.toml", "game = 'shuffleboard'\ntrials = 1\non_bot_error = 'forfeit'\nsweep = { a = ['mine', 'random'], b = ['mine', 'draw'] }");
    assert!(!sandbox.run("sweep pairs.toml --bot mine=bot.sh --out out --no-plots").err.contains("changed"));
    let outcome =
        |line: &Value| json!([line["metrics"]["win"], line["metrics"]["draw"], line["metrics"]["forfeits"]]);
    let outcomes: Value = sandbox.read_lines("out/trials.jsonl")[..3].iter().map(outcome).collect();
    assert_eq!(outcomes, json!([[0, 1, 2], [0, 0, 1], [1, 0, 1]]));
    assert_has(&sandbox.run("replay out --cell 2 --trial 0").out, &["stops at a fault", "as player b"]);
    sandbox.refuses(
        "sweep pairs.toml --bot mine=bot.sh --out out --on-bot-error fail",
        &["`on_bot_error` was forfeit"],
    );
}

#[test]
fn a_games_own_commands_take_bots_too() {
    let sandbox = with_examples(None);
    assert_eq!(sandbox.json("shuffleboard match slider random --games 2 --bots bots")["wins"][0], 2);
    assert_eq!(
        sandbox.json("depth --agent runner -d 6 --states 3 --bots bots")["rows"][0]["agent"],
        "runner"
    );
    let replaced = sandbox.run("platformer play showcase --bot 'steady=python3 bots/runner.py' --json");
    assert_has(&replaced.err, &["takes the place"]);
    assert_eq!(replaced.out, sandbox.run("platformer play showcase --agent runner --bots bots --json").out);
}

#[test]
#[ignore = "needs Slurm"]
fn a_bot_under_a_real_slurm_gives_the_local_run() {
    let sandbox = with_examples(None);
    let flags = "small.toml --set agent=runner,steady --bots bots --bot-memory 1G --bot-wrapper 'env A=1'";
    sandbox.run(&format!("slurm {flags} --shards 2 --out cluster --wait"));
    sandbox.run(&format!("sweep {flags} --out local"));
    sandbox.assert_same(["cluster", "local"], &["trials.jsonl", "summary.json"]);
}

#[test]
fn a_bot_that_nothing_names_is_pointed_out() {
    let sandbox = Sandbox::without_plots();
    assert_has(
        &sandbox.run("play platformer --set length=40 --bot mine=false").err,
        &["`mine` did not play"],
    );
}
