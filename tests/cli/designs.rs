//! Designs that are no full grid.

use std::f64::consts::PI;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

const START: &str = "game = \"platformer\"\ntrials = 4\nparams.length = 40\n";

const UNION: &str = r#"
[[sweep]]
agent = "steady"
d = [6, 12]
k = [3, 6]

[[sweep]]
agent = ["steady", "random"]
d = 12
"#;

const EXCLUDING: &str = r#"
exclude = [{ agent = "reference", d = [24, 600] }]
sweep = { agent = ["reference", "steady"], d = [6, 24, 600] }
"#;

const RANGES: &str = r#"
[sweep]
d = { from = 3, to = 12, factor = 2 }
physics.gravity = { from = 1, to = 4, count = 3, log = true }
"#;

const SAMPLE: &str = r#"
sweep.agent = ["steady", "lookahead"]

[sample]
count = 6
d = { from = 4, to = 24 }
k = [4, 8]
physics.jump = { from = 12, to = 18 }
"#;

const PRECISION: &str = r#"
precision = 0.12
sweep.d = [10, 2, 24]
"#;

fn sandbox_with(design: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let start = if design.contains("precision") {
        START.replace("trials = 4", "trials = 200")
    } else {
        START.to_owned()
    };
    sandbox.write("e.toml", start + design);
    sandbox
}

/// One field of each cell of a sweep.
fn column(sandbox: &Sandbox, arguments: &str, field: &str) -> Vec<Value> {
    let printed = sandbox.json(&format!("sweep e.toml --no-plots {arguments}"));
    printed["cells"].as_array().unwrap().iter().map(|cell| cell[field].clone()).collect()
}

/// The values of each cell's parameters, without the fixed one that comes first.
fn cells(design: &str) -> Value {
    let values = |params: Value| Value::from_iter(params.as_object().unwrap().values().skip(1).cloned());
    column(&sandbox_with(design), "--set trials=1", "params").into_iter().map(values).collect()
}

#[test]
fn each_design_has_the_cells_that_it_spells() {
    let steady = |d: u32, k: u32| json!(["steady", d, k]);
    assert_eq!(
        cells(UNION),
        json!([steady(6, 3), steady(6, 6), steady(12, 3), steady(12, 6), ["random", 12, 6]])
    );
    // The cell that is left out would have been refused for its size.
    assert_eq!(cells(EXCLUDING), json!([["reference", 6], ["steady", 6], ["steady", 24], ["steady", 600]]));
    assert_eq!(
        cells(RANGES),
        Value::from_iter([3, 6, 12].iter().flat_map(|d| [1, 2, 4].map(|gravity| json!([d, gravity]))))
    );
}

#[test]
fn a_larger_sample_keeps_the_earlier_points_and_whole_numbers_stay_whole() {
    let sandbox = sandbox_with(SAMPLE);
    let few = column(&sandbox, "--set agent=steady --out few", "params");
    let more = column(&sandbox, "--set agent=steady --set sample.count=16 --out more", "params");
    assert_eq!((few.len(), more.len()), (6, 16));
    assert_eq!(few, more[..6]);
    assert!(
        more.iter().all(|params| params["d"].as_u64().is_some_and(|d| (4..=24).contains(&d))),
        "{more:?}"
    );
    assert!(more.iter().any(|params| !params["physics.jump"].is_u64()));
}

#[test]
fn a_cell_stops_at_the_first_check_that_is_precise_enough() {
    let sandbox = sandbox_with(PRECISION);
    let trials = column(&sandbox, "--out out", "trials");
    assert_eq!(trials[2], 32);
    assert!(trials[1].as_u64() > Some(32) && trials[1].as_u64() < Some(200), "{trials:?}");
    for row in sandbox.read_rows("out/summary.csv") {
        let [low, mean, high] = ["win_low", "win", "win_high"].map(|name| row[name].parse::<f64>().unwrap());
        assert!((high - mean).max(mean - low) <= 0.12, "{row:?}");
    }
    assert_eq!(column(&sandbox, "--set trials=40 --out capped", "trials")[1], 40);
}

/// `smaller` is a flag that makes a design which this one extends.
fn assert_ends_the_same_however_it_is_run(design: &str, smaller: &str) {
    let sandbox = sandbox_with(design);
    let sweep = |arguments: &str| sandbox.run(&format!("sweep --no-plots {arguments}"));
    sweep("e.toml --out clean --threads 1");

    let as_json = toml::from_str::<Value>(&sandbox.read("e.toml")).unwrap();
    sandbox.write("e.json", as_json.to_string());
    sweep("e.json --out json");
    sweep("clean --out again");

    // What a kill leaves: some lines in any order, and a torn one.
    sweep("e.toml --out killed");
    let journal = sandbox.read("killed/trials.jsonl");
    let kept = String::from_iter(journal.split_inclusive('\n').rev().step_by(3));
    sandbox.write("killed/trials.jsonl", kept + &journal[..20]);
    std::fs::remove_file(sandbox.path("killed/summary.json")).unwrap();
    sweep("e.toml --out killed");

    sweep(&format!("e.toml --out extended {smaller}"));
    sweep("e.toml --out extended");

    for shard in 1..=3 {
        sweep(&format!("e.toml --out part{shard} --shard {shard}/3"));
    }
    sandbox.run("merge part1 part2 part3 --out sharded");

    for folder in ["json", "again", "killed", "extended", "sharded"] {
        sandbox.assert_same(["clean", folder], &["summary.json"]);
    }
    sandbox.run("replay extended --cell 2 --trial 1 --out run.json");
    sandbox.run("replay run.json");
    sandbox.run("report clean");
    assert_has(&sandbox.read("clean/report.html"), &["<svg"]);
    sandbox.run("tune e.toml --out tuned --max-trials 200");
}

#[test]
fn a_union_survives_a_kill_an_extension_and_shards() {
    assert_ends_the_same_however_it_is_run(UNION, "--set agent=steady");
}

#[test]
fn exclusions_survive_them() {
    assert_ends_the_same_however_it_is_run(&EXCLUDING.replace("600", "36"), "--set d=6,24");
}

#[test]
fn ranges_survive_them() {
    assert_ends_the_same_however_it_is_run(RANGES, "--set d.to=6");
}

#[test]
fn a_sample_survives_them() {
    assert_ends_the_same_however_it_is_run(SAMPLE, "--set sample.count=3");
}

#[test]
fn precision_survives_them() {
    assert_ends_the_same_however_it_is_run(PRECISION, "--set precision=0.3");
}

#[test]
fn compare_says_where_one_side_lacks_a_cell() {
    let sandbox = sandbox_with(EXCLUDING);
    sandbox.forge("e.toml", "out", |cell, _| json!({"win": 1, "score": 10 + cell}));
    let question = "compare out --a agent=steady --b agent=reference --metric score";
    assert_has(&sandbox.run(question).err, &["The sides also differ in d"]);
    assert_has(&sandbox.run(&format!("{question} --by d")).err, &["Left out", "d=24", "d=600"]);
    let rows = &sandbox.json(&format!("{question} --by d"))["rows"];
    assert_eq!((rows.as_array().unwrap().len(), &rows[0]["difference"]), (1, &json!(1.0)));
}

/// Ishigami and Homma's function with a = 7 and b = 0.1, whose shares are known in closed form.
#[test]
fn a_sample_recovers_known_main_effects() {
    let keys = ["weights.jumps", "weights.stomped", "weights.torched"];
    let spans = String::from_iter(keys.map(|key| format!("{key} = {{ from = 0, to = 1000 }}\n")));
    let sandbox = sandbox_with(&format!("objective = \"score\"\n[sample]\ncount = 1024\n{spans}"));
    sandbox.edit("e.toml", "trials = 4", "trials = 1");
    sandbox.run("slurm e.toml --shards 1 --out plan");
    let manifest = sandbox.read_json("plan/manifest.json");
    sandbox.forge("e.toml", "out", |cell, _| {
        let [x, y, z] =
            keys.map(|key| (manifest["cells"][cell]["params"][key].as_f64().unwrap() / 500.0 - 1.0) * PI);
        json!({"score": x.sin() + 7.0 * y.sin().powi(2) + 0.1 * z.powi(4) * x.sin()})
    });
    assert_has(&sandbox.run("report out").out, &["Shares of the variance"]);
    let rows = sandbox.read_rows("out/effects.csv");
    for (key, truth) in keys.into_iter().zip([0.3139, 0.4424, 0.0]) {
        let row = rows.iter().find(|row| row["parameter"] == key && row["metric"] == "score").unwrap();
        let [low, share, high] = ["low", "share", "high"].map(|name| row[name].parse::<f64>().unwrap());
        assert!((share - truth).abs() < 0.02, "{row:?}");
        assert!((low..=high).contains(&truth), "{row:?}");
    }
    assert!(sandbox.path("out/plots/score-shares.png").exists());
}

#[test]
fn a_bad_design_is_refused_with_its_line() {
    let cases: [(&str, &[&str]); 13] = [
        ("[sweep]\nseed = [1, 2]", &["line 5", "trials"]),
        ("[[sweep]]\nd = 3\n[[sweep]]\nd = [4, 0]", &["line 7", "`d`"]),
        ("[[sweep]]\nd = 3\n[[sweep]]\ndepht = 4", &["line 7", "depht"]),
        ("sweep.d = [3, 4]\nexclude = [\n{ d = 3 },\n{ d = 5 },\n]", &["line 7", "5"]),
        ("sweep.d = [3, 4]\nexclude = [{ d = [3, 4] }]", &["line 5", "no cell"]),
        ("sweep.d = { from = 0, to = 8, factor = 2 }", &["line 4", "geometric"]),
        ("sweep.d = { from = 1, to = 8, factor = 2, count = 3 }", &["line 4", "only one"]),
        ("[sample]\nd = { from = 1, to = 8 }", &["line 4", "`count` is missing"]),
        ("[sample]\ncount = 8\nd = { from = 8, to = 1 }", &["line 6", "less than"]),
        ("[sample]\ncount = 8\nphysics.gravity = { from = -3, to = 1 }", &["line 6", "gravity"]),
        ("sweep.d = [1, 2]\n[sample]\ncount = 8\nd = [3, 4]", &["line 7", "twice"]),
        ("precision = 2", &["line 4", "0.02"]),
        ("precision = 0", &["line 4", "above 0"]),
    ];
    for (design, words) in cases {
        let sandbox = sandbox_with(design);
        sandbox.refuses("sweep e.toml --out out", words);
        assert!(!sandbox.path("out").exists(), "{design}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_design_is_refused_before_it_is_spelled_out() {
    let grid = "[[sweep]]\nd = { from = 1, to = 900 }\nk = { from = 1, to = 900 }\n";
    let sample =
        "sweep.d = { from = 1, to = 9000 }\n[sample]\ncount = 60000\nphysics.run = { from = 1, to = 9 }";
    for design in [&grid.repeat(200), sample, "sweep.physics.run = { from = 1, to = 9, count = 4000000000 }"]
    {
        let output = sandbox_with(design).limited("ulimit -v 1000000", "sweep e.toml --threads 1");
        assert_eq!(output.status.code(), Some(2));
        assert_has(str::from_utf8(&output.stderr).unwrap(), &["1,000,000"]);
    }
}

#[test]
fn settings_that_change_nothing_get_a_notice() {
    let notices = |design: &str| sandbox_with(design).run("sweep e.toml --dry-run").err;
    assert_has(
        &notices("sweep = { agent = [\"steady\", \"random\"], d = [6, 12] }"),
        &["`d` has no effect", "random"],
    );
    assert_has(
        &notices("sweep.d = { from = 1, to = 4, count = 7, log = true }"),
        &["round to their neighbours", "4 values"],
    );
    assert_has(&notices("sweep.physics.run = [6, 6.0001]"), &["rounds `physics.run`"]);
    assert_eq!(notices(RANGES), "");
}

#[test]
fn an_axis_of_tables_gets_a_column_for_each_field() {
    let sandbox = sandbox_with("sweep.physics = [{ run = 5, jump = 14 }, { run = 7 }]");
    sandbox.run("sweep e.toml --no-plots --out out");
    for file in ["out/summary.csv", "out/trials.csv"] {
        let rows = sandbox.read_rows(file);
        let fields =
            [&rows[0], &rows[rows.len() - 1]].map(|row| [row["physics.run"].as_str(), &row["physics.jump"]]);
        assert_eq!(fields, [["5", "14"], ["7", ""]], "{file}");
    }
}
