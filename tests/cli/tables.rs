//! `table`

use crate::figures::forged;
use crate::sandbox::assert_has;

const TABLE: &str = "table out --metric score --rows d --columns agent --where k=2";

#[test]
fn each_format_has_the_same_figures() {
    let sandbox = forged();
    let printed = |flags: &str| sandbox.run(&format!("{TABLE} {flags}")).out;
    assert_has(&printed(""), &["| steady | lookahead |", "| 6 | -50.0 | 10.0 |"]);
    assert_has(&sandbox.run(TABLE).err, &["A mean gets an interval from 10 trials"]);
    assert_has(&sandbox.run(&TABLE.replace("score", "win")).out, &["| 24 | 100 [51, 100] | 0 [0, 49] |"]);
    assert_has(
        &printed("--format latex --no-intervals"),
        &["\\toprule", "6 & $-$50.0 & 10.0 \\\\", "\\bottomrule"],
    );
    assert_eq!(
        printed("--format csv --no-intervals"),
        "d,steady,lookahead\n6,-50,10\n12,-30,30\n24,-10,50\n"
    );
    assert_eq!(sandbox.json(TABLE)["rows"][2]["values"][1]["mean"], 50.0);
}

#[test]
fn an_axis_that_is_not_named_gives_rows_and_is_never_averaged() {
    let table = forged().json("table out --metric score --rows d --columns agent");
    assert_eq!(table["rows"].as_array().unwrap().len(), 6);
    assert_eq!(table["rows"][1]["params"], serde_json::json!({"d": 6, "k": 3}));
}

#[test]
fn unknown_names_are_refused() {
    let sandbox = forged();
    sandbox.refuses("table out --metric scor", &["--metric", "score"]);
    sandbox.refuses("table out --metric win --rows agnet", &["--rows", "agent"]);
}
