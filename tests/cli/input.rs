//! Files as people and their tools really write them.

use serde_json::json;

use crate::sandbox::{SMALL, Sandbox, assert_has};

const LEVELS: [&str; 2] = ["M---g---F\nXXXXXXXXX\n", "-----xxx----\nxxxxx---xxxx\nXXXXXX-XXXXX\n"];

#[test]
fn a_folder_a_pattern_and_a_file_of_several_levels_play_alike() {
    let sandbox = Sandbox::without_plots();
    for (number, level) in LEVELS.iter().enumerate() {
        sandbox.write(&format!("lv/{number}.txt"), level);
    }
    sandbox.write("all.txt", LEVELS.join(";\n"));
    let play = |level: &str, out: &str| {
        let printed =
            sandbox.run(&format!("sweep small.toml --set 'level={level}' --set trials=2 --out {out}"));
        sandbox.run(&format!("replay {out} --cell 1 --trial 1"));
        let lines = sandbox.read_lines(&format!("{out}/trials.jsonl"));
        (
            lines.iter().map(|line| line["metrics"].clone()).collect::<Vec<_>>(),
            lines[1]["world"].clone(),
            printed.err,
        )
    };
    let (clean, _, usual_notices) = play("lv", "clean");
    assert!(usual_notices.lines().all(|notice| notice.contains("has no effect")), "{usual_notices}");
    assert_eq!(play("all.txt", "file"), (clean.clone(), json!("all.txt#2"), usual_notices.clone()));

    sandbox.write("lv/README.txt", "Like:\nM-------------F\nXXXXXXXXXXXXXXX");
    sandbox.write("lv/about these.txt", "They were made on a rainy day.");
    let (metrics, _, notices) = play("lv", "folder");
    assert_eq!(metrics, clean);
    assert_has(&notices, &["Passed over", "README.txt", "about these.txt"]);
    assert_eq!(play("lv/?.txt", "pattern"), (clean, json!("1.txt"), usual_notices));

    sandbox.refuses("platformer play lv/README.txt", &["unknown symbol"]);
    sandbox.refuses("platformer play 'lv/*.lvl'", &["no file matches"]);
    sandbox.refuses("platformer play 'lv/R*'", &["holds only README.txt"]);
}

#[test]
fn a_range_never_loses_its_end_in_silence() {
    let sandbox = Sandbox::without_plots();
    let with = |range: &str| {
        sandbox.write("a.toml", format!("game = 'shuffleboard'\n[sweep]\nfriction = {range}"));
        "sweep a.toml --dry-run"
    };
    sandbox.refuses(with("{ from = 0.04, to = 0.08 }"), &["line 3", "`step` or a `count`"]);
    assert_eq!(
        sandbox.json(with("{ from = 0.04, to = 0.08, count = 3 }"))["experiment"]["sweep"]["friction"],
        json!([0.04, 0.06, 0.08])
    );
    assert_has(
        &sandbox.run(with("{ from = 0.04, to = 0.08, step = 0.1 }")).err,
        &["`friction` stops at 0.04"],
    );
    assert_eq!(sandbox.run(with("{ from = 0.04, to = 0.08, step = 0.02 }")).err, "");
    sandbox.refuses("sweep a.toml --set 'noise={from=0,to=0.5}'", &["--set noise", "`step` or a `count`"]);
}

#[test]
fn a_roster_hides_no_player_in_a_name_or_a_title() {
    let sandbox = Sandbox::without_plots();
    for (roster, words) in [
        ("2 Al 1 Simple Bea 2 Smart", "line 1: it holds several players"),
        ("cy 3 copy\nAl,1,Beat Last,Bea,2,Smart", "line 2: it holds several players"),
        ("cy,3,copy\nname,id,kind\nAl,1,simple", "line 1: this player stands above the header"),
    ] {
        sandbox.write("roster.txt", roster);
        sandbox.refuses("rps tournament roster.txt", &["roster.txt", words]);
    }
    sandbox.write("roster.txt", "2 Al 1 Simple\nBea 2 Smart");
    assert_has(&sandbox.run("rps tournament roster.txt").err, &["is called `2 Al`"]);
    sandbox.write("clean.csv", "name,id,kind\nAl,1,simple\nBea,2,smart");
    sandbox.write("titled.csv", "Spring 2026 cup,,\n,,\n".to_owned() + &sandbox.read("clean.csv"));
    assert_eq!(sandbox.json("rps tournament titled.csv"), sandbox.json("rps tournament clean.csv"));
}

#[test]
fn a_json_experiment_may_have_comments_and_its_errors_give_lines() {
    let sandbox = Sandbox::without_plots();
    let json = "// note\n{\"game\": \"platformer\", \"trials\": 3, /* few */ \"params\": {\"length\": 60},\n\"sweep\": {\"agent\": [\"steady\", \"random\"], \"d\": [6, 24],}}";
    sandbox.write("small.json", json);
    assert_eq!(sandbox.json("sweep small.json --dry-run"), sandbox.json("sweep small.toml --dry-run"));
    for (old, new, words) in [
        ("[6, 24]", "[6 24]", "line 3"),
        ("[6, 24]", "[0]", "line 3"),
        ("60", "\"long\"", "line 2"),
        ("\n{", "\n", "line 2"),
    ] {
        sandbox.write("bad.json", json.replace(old, new));
        sandbox.refuses("sweep bad.json", &[words]);
    }
    sandbox.write("null.json", json.replace("3,", "null,"));
    assert_has(&sandbox.run("sweep null.json --dry-run").err, &["`trials` is null"]);
}

#[test]
fn a_shot_with_a_null_is_refused() {
    let sandbox = Sandbox::without_plots();
    for key in ["table", "friction", "restitution", "hangers", "weights"] {
        sandbox.write("shot.jsonl", json!({key: null, "shot": {"team": "a", "speed": 2}}).to_string());
        sandbox.refuses("shuffleboard shot shot.jsonl", &["line 1", key, "null"]);
    }
}

#[test]
fn a_key_of_very_many_parts_is_refused_wherever_it_is_written() {
    let (sandbox, deep) = (Sandbox::without_plots(), vec!["a"; 5_000].join("."));
    let deeper = [deep.as_str(); 6].join(".");
    sandbox.write("a.json", json!({"game": "platformer", "params": {&deeper: 1}}).to_string());
    sandbox.write("b.json", json!({"game": "platformer", "sweep": {"physics": [{&deeper: 1}]}}).to_string());
    sandbox.write("c.toml", format!("{SMALL}'{deeper}' = [1]"));
    sandbox.run("sweep small.toml --out out");
    for command in [
        "sweep a.json".to_owned(),
        "sweep b.json".to_owned(),
        "sweep c.toml".to_owned(),
        format!("sweep small.toml --set {deep}=1"),
        format!("sweep small.toml --set 'physics={{\"{deep}\"=1}}'"),
        format!("platformer play showcase --set {deep}=1"),
        format!("replay out --where {deep}=1"),
    ] {
        sandbox.refuses(&command, &["limit of 32 parts"]);
    }
}

#[test]
fn what_may_have_been_meant_otherwise_is_refused_or_named() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("a.toml", "game = 'platformer'\n[params]\n'physics.run' = 5\nphysics.run = 7");
    sandbox.refuses("sweep a.toml", &["`physics.run`", "set twice"]);
    sandbox.write("two.txt", LEVELS.join("\n"));
    assert_has(&sandbox.run("platformer play two.txt").err, &["is played as one level", "`;`"]);
    sandbox.write("roster.txt", "Al 1 Simpel Bea 2 Smart\nCy 3 random");
    assert_has(&sandbox.run("rps tournament roster.txt").err, &["misspelt", "line 1"]);
    sandbox.write("shot.jsonl", "# one\n// shot\n{\"shot\": {\"team\": \"a\", \"speed\": 2}}");
    assert_has(&sandbox.run("shuffleboard shot shot.jsonl").out, &["line 3"]);
}
