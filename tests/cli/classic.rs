use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// They were recorded from the Mario AI Framework 0.8.0.
#[test]
fn every_recorded_case_matches_to_the_bit() {
    let sandbox = Sandbox::new();
    sandbox.write("cases.jsonl", include_str!("../fixtures/classic.jsonl"));
    let (cases, answers) =
        (sandbox.read_lines("cases.jsonl"), lines(&sandbox.run("classic simulate cases.jsonl --json").out));
    assert_eq!((cases.len(), answers.len()), (194, 194));
    for (case, answer) in cases.iter().zip(&answers) {
        for field in ["frames", "sprites", "end"] {
            assert_eq!(answer[field], case[field], "`{field}` of {}", case["name"]);
        }
    }
}

#[test]
fn a_bad_case_names_its_line_and_field() {
    let sandbox = Sandbox::new();
    for (case, cause) in [
        (r#"{"level": ["M-F", "XXX"], "actions": [2, 32]}"#, "`actions[1]`: 32 is no sum"),
        (r#"{"level": ["M-F", "XXX"], "actions": [], "mode": 3}"#, "`mode`"),
        (r#"{"level": "M-F", "actions": []}"#, "two or more rows"),
        ("[1]", "one JSON object"),
    ] {
        sandbox.write("bad.jsonl", format!("\n{case}"));
        sandbox.refuses("classic simulate bad.jsonl", &["line 2", cause]);
    }
}

const EASY: &str = "----------\n----------\nM--g--t--F\nXXXXXXXXXX\n";

fn with_levels() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("levels/1.txt", EASY);
    sandbox.write("levels/2.txt", format!("\u{feff}{}", EASY.replace('\n', " \r\n")));
    sandbox.write("levels/10.txt", "-X----\nXMX--F\nXXXXXX");
    sandbox.write("levels/more/=pair.txt", format!("{EASY};\n{0}\nM{0}F\nX{0}X", "-".repeat(30)));
    sandbox.write("levels/notes.txt", "These words are no level.\nNor are these.");
    sandbox.write("levels/odd.txt", [0, 159, 146, 150]);
    sandbox
}

#[test]
fn a_check_lists_every_file_and_its_wins_are_confirmed_by_simulate() {
    let sandbox = with_levels();
    let checked = sandbox.json("classic check levels --budget 5000 --threads 1");
    assert_eq!(checked, sandbox.json("classic check levels --budget 5000 --threads 3"));
    let levels = checked["levels"].as_array().unwrap();
    let results = Value::from_iter(levels.iter().map(|level| json!([level["name"], level["result"]])));
    let expected = json!([
        ["1.txt", "won"],
        ["2.txt", "won"],
        ["10.txt", "impossible"],
        ["more/=pair.txt#1", "won"],
        ["more/=pair.txt#2", "unknown"],
        ["notes.txt", "not_a_level"],
        ["odd.txt", "not_a_level"],
    ]);
    assert_eq!(results, expected);
    assert_eq!(levels[0]["actions"], levels[1]["actions"]);

    sandbox.write("route.jsonl", json!({"level": EASY, "actions": levels[0]["actions"]}).to_string());
    let end = &sandbox.json("classic simulate route.jsonl")["end"];
    assert_eq!((&end["status"], &end["frames"]), (&json!("win"), &levels[0]["frames"]));
    let played = &sandbox.json("play classic --set level=levels/1.txt --set agent=astar")["metrics"];
    assert_eq!((&played["frames"], &played["updates"]), (&levels[0]["frames"], &levels[0]["updates"]));
    sandbox.refuses("classic check levels missing.txt", &["missing.txt"]);
}

#[test]
fn a_check_says_why_it_gave_up_and_what_is_odd_about_a_level() {
    let (sandbox, long) = (Sandbox::new(), format!("{0}--\nM{0}F\nX{0}X", "-".repeat(30)));
    let first = |text: &str, flags: &str| {
        sandbox.write("odd.txt", text);
        sandbox.json(&format!("classic check odd.txt {flags}"))["levels"][0].take()
    };
    let road = format!("M{}F\n{}", "-".repeat(30), "X".repeat(32));
    for (text, flags, cause) in
        [(&road, "--budget 5", "budget"), (&road, "--seconds 1", "clock"), (&long, "", "nothing left")]
    {
        assert_has(first(text, flags)["cause"].as_str().unwrap(), &[cause]);
    }
    let stacked = format!("{EASY}\n{EASY}");
    for (text, warning) in
        [("F--M\nXXXX", "exit"), ("M-Z-\nXXXX", "`Z`"), ("M--\n---", "no floor"), (&stacked, "`;`")]
    {
        assert_has(first(text, "")["warning"].as_str().unwrap(), &[warning]);
    }
    assert_eq!(first(EASY, "")["warning"], Value::Null);
}

#[cfg(unix)]
#[test]
fn a_broken_link_among_the_levels_stops_no_check() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/1.txt", EASY);
    std::os::unix::fs::symlink("nowhere", sandbox.path("levels/2.txt")).unwrap();
    assert_has(&sandbox.run("classic check levels").out, &["1 won and 1 not a level"]);
    sandbox.refuses("play classic --set level=levels", &["2.txt"]);
}

#[test]
fn a_check_writes_a_table_and_as_many_pages_as_it_needs() {
    let sandbox = with_levels();
    sandbox.write("many.txt", format!("{EASY};\n").repeat(200));
    let printed = sandbox.run("classic check levels many.txt --budget 5000 --out out").out;
    assert_has(&printed, &["Of 207 levels: 203 won, 1 unknown, 1 impossible", "levels/10.txt", "check.html"]);
    assert_eq!(sandbox.read_rows("out/levels.csv").len(), 207);
    assert_eq!(sandbox.read("out/check-2.html").matches("<article").count(), 7);

    sandbox.run("classic check levels/more --budget 5000 --out out");
    assert!(!sandbox.path("out/check-2.html").exists());
    assert_has(&sandbox.read("out/levels.csv"), &["\n'=pair.txt#1,won,1,"]);
}

#[test]
fn a_bot_plays_it_and_enters_a_contest() {
    let sandbox = Sandbox::new();
    sandbox.write("entries/leaper.py", include_str!("../../examples/bots/leaper.py"));
    let contest = sandbox
        .json("contest classic --bots entries --no-sandbox --seed 1 --with astar --trials 2 --set length=40 --set seconds=10");
    let [best, bot] = [0, 1].map(|place| &contest["leaderboard"][place]);
    assert_eq!((&best["mean"], &bot["faults"], &best["faults"]), (&json!(1.0), &json!(0), &json!(0)));
}

#[test]
fn a_result_that_may_hang_on_unknown_symbols_is_no_win_until_they_are_mapped() {
    let sandbox = Sandbox::new();
    let (air, floor) = ("------------\n", "XXXXXXXXXXXX\n");
    sandbox.write("lv/coin.txt", format!("--c---------\n{}M----------F\n{floor}", air.repeat(8)));
    sandbox.write(
        "lv/pipe.txt",
        format!("--c---------\n{}{}M----pp----F\n{floor}", air.repeat(3), "-----pp-----\n".repeat(5)),
    );
    let results = |flags: &str| {
        let levels = sandbox.json(&format!("classic check lv {flags}"))["levels"].take();
        json!([levels[0]["result"], levels[1]["result"], levels[1]["warning"]])
    };
    assert_eq!(results(""), json!(["won", "unknown", "the unknown symbols `c` and `p` are taken for empty"]));
    assert_eq!(results("--symbols c=o,p=t"), json!(["won", "impossible", null]));
    let printed = sandbox.run("classic check lv --out out").out;
    for text in [printed, sandbox.read("out/check.html")] {
        assert_has(&text, &["won with unknown symbols", "in doubt for unknown symbols", "--symbols"]);
    }
    sandbox.refuses("classic check lv --symbols c=coin", &["c=o,p=t"]);
    sandbox.refuses("classic check lv --symbols o=c", &["`c` is no symbol of ours"]);
    sandbox.write("odd.txt", "F-Z-M\n-----");
    assert_has(&sandbox.run("classic check odd.txt").out, &["`Z`", "exit", "no floor"]);
}
