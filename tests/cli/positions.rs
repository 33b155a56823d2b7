//! Test positions.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has};

const CASES: &str = include_str!("../fixtures/connect-four.jsonl");

/// The second seat must block column 0, and the first wins in column 6.
const TWO: &str = r#"{"actions": [0, 3, 0, 3, 0], "best": [0], "group": "block", "comment": "any"}

{"actions": [6, 0, 6, 0, 6, 0], "best": [6], "group": "win"}
"#;

fn with_positions(positions: &str, rest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tests/p.jsonl", positions);
    sandbox.write("tests/p.toml", format!("game = 'connect-four'\npositions = 'p.jsonl'\n{rest}"));
    sandbox
}

fn rates(report: &Value) -> Vec<f64> {
    report["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| cell["metrics"]["correct"]["mean"].as_f64().unwrap())
        .collect()
}

#[test]
fn the_searches_err_as_seldom_as_the_manual_says_and_groups_are_a_key() {
    let sandbox =
        with_positions(CASES, "params = { d = 42, budget = 10000 }\nsweep.agent = ['lookahead', 'random']");
    let report = sandbox.json("sweep tests/p.toml --no-plots --out out");
    let [lookahead, random] = rates(&report)[..] else { panic!() };
    assert!(lookahead > 0.95 && (random - 0.674).abs() < 0.03, "{lookahead} {random}");
    assert_eq!(report["cells"][0]["trials"], 1500);

    let right = |group: &str| {
        let lines = sandbox.read_lines("out/trials.jsonl").into_iter();
        let own =
            lines.filter(|line| line["cell"] == 0 && line["world"].as_str().unwrap().starts_with(group));
        own.map(|line| line["metrics"]["correct"].as_f64().unwrap()).sum::<f64>() / 250.0
    };
    let table =
        sandbox.run("table out --metric correct --rows group --where agent=lookahead --format csv").out;
    assert_eq!(table.lines().count(), 7, "{table}");
    assert_has(&table, &[&format!("early-long,{}", right("early-long"))]);
    let compared =
        sandbox.json("compare out --a agent=lookahead --b agent=random --by group --where group!=early-long");
    assert_eq!(compared["rows"].as_array().unwrap().len(), 5, "{compared}");
    sandbox.refuses("table out --metric correct --where group=erly-long", &["did you mean `early-long`"]);
}

#[test]
fn a_replay_shows_the_position_with_the_choice() {
    let sandbox = with_positions(TWO, "sweep.d = [1, 2]");
    assert_eq!(rates(&sandbox.json("sweep tests/p.toml --no-plots --out out")), [0.5, 1.0]);
    std::fs::remove_dir_all(sandbox.path("tests")).unwrap();
    sandbox.run("replay out --where d=1,group=block --out run.json");
    let replay = sandbox.read_json("run.json");
    assert_eq!((replay["actions"].as_array().unwrap().len(), &replay["metrics"]["correct"]), (6, &0.into()));
    sandbox.run("replay run.json --out run.html");
    assert_has(&sandbox.read("run.html"), &["3 is wrong; best: 0"]);
    sandbox.edit("run.json", r#""correct": 0"#, r#""correct": 1"#);
    sandbox.refuses("replay run.json", &["`correct` was 1"]);
    assert_eq!(rates(&sandbox.json("sweep out --no-plots --out again")), [0.5, 1.0]);
}

#[test]
fn a_position_may_have_chance_and_several_seats() {
    let sandbox = Sandbox::new();
    sandbox.write("p.jsonl", r#"{"actions": ["hold", "hold", "roll", "roll", "roll", "roll", "roll"], "chance": [6, 6, 6, 6, 6], "best": ["hold"]}"#);
    let played = sandbox.json("play pig --set positions=p.jsonl --set players=3");
    assert_eq!(played["metrics"]["correct"], 1);
    sandbox.edit("p.jsonl", "6, 6]", "6, 6, 6]");
    sandbox.refuses("play pig --set positions=p.jsonl", &["line 1", "more outcomes"]);
    sandbox.edit("p.jsonl", "6, 6, 6]", "6]");
    sandbox.refuses("play pig --set positions=p.jsonl", &["line 1", "too few outcomes"]);
}

#[cfg(unix)]
#[test]
fn a_bot_answers_from_its_own_seat_and_may_forfeit() {
    let sandbox = with_positions(TWO, "params.agent = 'edge'");
    let script = r#"while read -r line; do case $line in
        *'"start"'*) case $line in *'"seat":1'*) column=0 ;; *) column=$1 ;; esac; echo '{"ready": true}' ;;
        *'"act"'*) echo "{\"action\": $column}" ;; esac; done"#;
    sandbox.write("edge.sh", script);
    let sweep =
        |column| format!("sweep tests/p.toml --no-plots --bot 'edge=sh edge.sh {column}' --out out{column}");
    assert_eq!(rates(&sandbox.json(&sweep(6))), [1.0]);
    assert_has(&sandbox.exits(1, &sweep(7)).err, &["`edge` failed"]);
    assert_eq!(rates(&sandbox.json(&format!("{} --set on_bot_error=forfeit", sweep(8)))), [0.5]);
    sandbox.run("replay out8 --pick worst");
}

#[test]
fn a_bad_line_is_refused_with_its_number() {
    let faults = [
        (r#"{"actions": [0, 0, 0, 0, 0, 0, 0], "best": [1]}"#, "`actions[6]`"),
        (r#"{"actions": [9], "best": [1]}"#, "not allowed"),
        (r#"{"actions": ["left"], "best": [1]}"#, "expected a whole number"),
        (r#"{"actions": [0, 0, 0, 0, 0, 0], "best": [0]}"#, "`best[0]`"),
        (r#"{"actions": [0, 1, 0, 1, 0, 1, 0], "best": [1]}"#, "the game is over"),
        (r#"{"actions": []}"#, "`best` is missing"),
        ("[3, 3]", "no JSON object"),
    ];
    for (line, cause) in faults {
        with_positions(&format!("{TWO}{line}"), "")
            .refuses("sweep tests/p.toml", &["p.jsonl", "line 4", cause]);
    }
    let sandbox = with_positions(TWO, "");
    sandbox.refuses("sweep tests/p.toml --set opening=2", &["first state differs"]);
    sandbox.refuses("sweep tests/p.toml --set a=mcts", &["unknown key `a`"]);
    sandbox.refuses("sweep mixes --set positions=tests/p.jsonl", &["no test positions"]);
}
