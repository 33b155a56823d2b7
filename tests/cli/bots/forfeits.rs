//! A replay shows the result that counted.

use serde_json::json;

use super::{Protocol, executable};
use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_bot_that_leads_and_then_crashes_loses_in_every_replay() {
    let sandbox = Sandbox::new();
    executable(
        &sandbox,
        "class/eve.sh",
        &Protocol::Words.script("move=paper; for n in $(seq 9); do answer; done; exit 3"),
    );
    sandbox.run(
        "contest rps --bots class --no-sandbox --seed 1 --with rock --trials 1 --set throws=20 --out out",
    );
    let line = sandbox
        .read_lines("out/trials.jsonl")
        .into_iter()
        .find(|line| line["faults"][0]["seat"] == 0)
        .unwrap();
    let replay = format!("replay out --cell {} --trial 0", line["cell"]);
    assert_has(&sandbox.run(&format!("{replay} --out run.json")).out, &["forfeit", "payoff -1, win 0"]);
    assert_eq!(sandbox.json("replay run.json")["metrics"], line["metrics"]);
    assert_has(&sandbox.run("replay run.json --out run.html").out, &["`eve` forfeits", "win 0"]);
    assert_has(&sandbox.read("run.html"), &["eve forfeits, so rock wins"]);

    // Without its fault, the file would claim a loss that its moves do not show.
    let mut file = sandbox.read_json("run.json");
    file["faults"] = json!([]);
    sandbox.write("run.json", file.to_string());
    sandbox.refuses("replay run.json", &["does not end as recorded"]);
}

#[test]
fn a_match_saves_the_game_that_counted() {
    let shot = r#"{"x": 0, "speed": 1, "aim": 0, "spin": 0}"#;
    let sandbox =
        Protocol::Json.with_bot(&format!("echo $$ >>starts; move='{shot}'; while answer; do :; done"));
    sandbox.run("shuffleboard match mine draw --games 1 --set target=1 --bot mine=bot.sh --bot-fresh --record game.json");
    assert_eq!(sandbox.read("starts").lines().count(), 1);
    assert_eq!(sandbox.json("replay game.json")["metrics"]["win"], 0);
}
