//! `shuffleboard shot`, `shuffleboard match` and leagues.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

/// Shots with their outcomes from an independent numerical integrator.
const CASES: &str = include_str!("../fixtures/shots.jsonl");

#[test]
fn the_stored_shots_agree_within_a_twentieth_of_a_millimetre() {
    let sandbox = Sandbox::new();
    let rows: Vec<Value> = CASES.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    sandbox
        .write("shots.jsonl", rows.iter().map(|row| format!("{}\r\n\r\n", row["case"])).collect::<String>());
    sandbox.write("answers.jsonl", sandbox.run("shuffleboard shot shots.jsonl --json").out);
    let answers = sandbox.read_lines("answers.jsonl");
    assert_eq!(answers.len(), 64);
    for (mut answer, row) in answers.into_iter().zip(&rows) {
        for (found, expected) in answer["weights"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .zip(row["expected"]["weights"].as_array().unwrap())
        {
            let [across, along] = ["x", "y"].map(|axis| {
                std::mem::replace(&mut found[axis], expected[axis].clone()).as_f64().unwrap()
                    - expected[axis].as_f64().unwrap()
            });
            assert!(across.hypot(along) < 5e-5, "{row}");
        }
        assert_eq!(answer, row["expected"]);
    }
}

#[test]
fn a_bad_shot_names_its_line_and_cause() {
    let sandbox = Sandbox::new();
    let good = r#"{"table":"home","friction":0.06,"weights":[{"team":"b","x":0.1,"y":2}],"shot":{"team":"a","x":0,"speed":1.5,"aim":0,"spin":0}}"#;
    for (old, new, words) in [
        ("1.5", "NaN", "NaN"),
        ("1.5", "1e999", "out of range"),
        ("1.5", "6.1", "`shot.speed`: 6.1 is out of range"),
        (r#""spin":0"#, r#""spin":-2"#, "`shot.spin`"),
        ("0.06", "0", "`friction`"),
        ("home", "hom", "did you mean `home`"),
        ("aim", "aimm", "did you mean `shot.aim`"),
        (r#""y":2"#, r#""y":2.5"#, "off the table"),
        (r#""y":2}"#, r#""y":2},{"team":"a","x":0.1,"y":2.05}"#, "`weights[1]`: it overlaps `weights[0]`"),
        (r#""x":0.1,"y":2"#, r#""x":0,"y":0.2"#, "`shot`: it overlaps `weights[0]`"),
    ] {
        sandbox.write("shots.jsonl", format!("{good}\n\n{}", good.replace(old, new)));
        sandbox.refuses("shuffleboard shot shots.jsonl", &["shots.jsonl: line 3", words]);
    }
}

#[test]
fn a_match_alternates_the_first_hammer_and_replays() {
    let sandbox = Sandbox::new();
    // Without noise, whoever has the hammer wins a one-round game between two `knock`s.
    let result =
        sandbox.json("shuffleboard match knock knock --games 7 --noise 0 --set target=1 --record game.json");
    let a_starts = result["first_hammer"] == "a";
    assert_eq!(
        (&result["games"], &result["wins"]),
        (&json!(7), &if a_starts { json!([4, 3]) } else { json!([3, 4]) })
    );
    assert!(result["win_rate"]["low"].as_f64().unwrap() < 0.1, "repeats narrowed {result}");
    assert_eq!(sandbox.json("replay game.json")["metrics"]["win"], u8::from(a_starts));
}

#[test]
fn a_match_is_the_same_on_any_threads_and_takes_a_table_for_a_player() {
    let sandbox = Sandbox::new();
    let play = |threads| {
        sandbox.json(&format!(
            "shuffleboard match '{{kind=\"lookahead\",d=1}}' draw --games 9 --threads {threads}"
        ))
    };
    assert_eq!(play(1), play(3));
    let printed =
        sandbox.run("shuffleboard match kr-uct draw --games 1 --budget 40 --set a.options.full_budget=true");
    assert_has(&printed.out, &["kr-uct options=(full_budget=true)"]);
    sandbox.refuses("shuffleboard match nock draw", &["`a`", "did you mean `knock`"]);
    sandbox.refuses("shuffleboard match knock draw --noise NaN", &["noise"]);
}

#[test]
fn a_league_gets_a_matrix_and_ratings_in_order() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("sweep shuffleboard-league --set a=random,draw,knock --set b=random,draw,knock --set trials=30 --out out");
    assert_has(&printed.out, &["Elo ratings: knock"]);
    let players: Vec<_> = sandbox
        .read("out/ratings.csv")
        .lines()
        .map(|row| row.split(',').next().unwrap().to_owned())
        .collect();
    assert_eq!(players, ["player", "knock", "draw", "random"]);
    ["win-heatmap", "score-heatmap", "ratings"]
        .iter()
        .for_each(|plot| assert_has(&sandbox.read(&format!("out/plots/{plot}.svg")), &["knock"]));
}
