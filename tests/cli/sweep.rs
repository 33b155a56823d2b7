//! What a sweep writes.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_sweep_writes_every_file_and_prints_the_best_cell() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("sweep small.toml --set trials=10");
    assert_has(&printed.out, &["Best: cell 1 (agent=steady, d=24)", "replay results/small --cell 1 --trial"]);
    assert_eq!(printed.err, "note: `d` has no effect with `random`.\n");
    for plot in ["win-heatmap", "win-curves", "score-heatmap", "score-curves"] {
        assert_has(
            &sandbox.read(&format!("results/small/plots/{plot}.svg")),
            &["d (frames)", "95% interval"],
        );
        assert!(
            std::fs::read(sandbox.path(&format!("results/small/plots/{plot}.png")))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    for (table, rows) in [("summary.csv", 4), ("trials.csv", 40), ("timings.csv", 4), ("differences.csv", 6)]
    {
        let records =
            csv::Reader::from_path(sandbox.path(&format!("results/small/{table}"))).unwrap().into_records();
        assert_eq!(records.map(Result::unwrap).count(), rows, "{table}");
    }
    assert_eq!(sandbox.read_json("results/small/manifest.json")["cells"].as_array().unwrap().len(), 4);
}

#[test]
fn the_summary_is_the_mean_of_the_journal_with_intervals() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    let (journal, summary) = (sandbox.read_lines("out/trials.jsonl"), sandbox.read_json("out/summary.json"));
    let cell = &summary["cells"][1];
    assert_eq!(
        (&cell["params"], &cell["trials"]),
        (&json!({"length": 60, "agent": "steady", "d": 24}), &json!(3))
    );
    let scores: Vec<f64> = journal
        .iter()
        .filter(|line| line["cell"] == 1)
        .map(|line| line["metrics"]["score"].as_f64().unwrap())
        .collect();
    let mean = scores.iter().sum::<f64>() / 3.0;
    let near = |found: &Value, expected: f64| {
        assert!((found.as_f64().unwrap() - expected).abs() < 1e-3, "{found} is not {expected}")
    };
    near(&cell["metrics"]["score"]["mean"], mean);
    assert_eq!(cell["metrics"]["score"]["high"], Value::Null);
    // Three wins in a row have a chance of 5% at this rate.
    near(&cell["metrics"]["win"]["low"], 0.05_f64.cbrt());
}

#[test]
fn every_file_but_the_timings_is_the_same_for_any_thread_count() {
    let sandbox = Sandbox::new();
    for threads in [1, 2, 7] {
        sandbox.run(&format!(
            "sweep small.toml --set agent=reference,steady,random --threads {threads} --out {threads}"
        ));
        for file in ["summary.json", "trials.jsonl", "manifest.json", "trials.csv", "report.html"] {
            assert!(
                sandbox.read(&format!("{threads}/{file}")) == sandbox.read(&format!("1/{file}")),
                "{file} on {threads}"
            );
        }
    }
}

#[test]
fn a_trial_meets_the_same_world_whatever_its_cell_number() {
    let sandbox = Sandbox::without_plots();
    let whole = sandbox.json("sweep small.toml");
    let part = sandbox.json("sweep small.toml --set agent=random --set d=24 --out part");
    assert_eq!(part["cells"][0], whole["cells"][3]);
    assert_ne!(sandbox.json("sweep small.toml --seed 2 --out other")["cells"], whole["cells"]);
}

#[test]
fn json_gives_what_toml_gives_and_ranges_and_nested_keys_are_axes() {
    let sandbox = Sandbox::without_plots();
    sandbox.write(
        "a.toml",
        "game = 'platformer'\n[sweep]\nk = { from = 2, to = 6, step = 2 }\nphysics.run = [5, 6.5]",
    );
    sandbox
        .write("a.json", r#"{"game": "platformer", "sweep": {"k": [2, 4, 6], "physics.run": [5.0, 6.5]}}"#);
    let plan = sandbox.json("sweep a.toml --dry-run");
    assert_eq!(plan, sandbox.json("sweep a.json --dry-run"));
    assert_eq!(plan["cells"][3]["params"], json!({"k": 4, "physics.run": 6.5}));
    assert!(!sandbox.path("results").exists());
}

#[test]
fn repeats_of_a_deterministic_run_are_named_and_narrow_no_interval() {
    let sandbox = Sandbox::without_plots();
    let once =
        sandbox.json("sweep small.toml --set level=showcase --set agent=steady --set trials=1 --out once");
    let printed = sandbox.run("sweep small.toml --set level=showcase --set agent=steady --out thrice");
    assert_has(&printed.err, &["only repeat"]);
    let thrice = sandbox.read_json("thrice/summary.json");
    assert_eq!(
        (&thrice["cells"][1]["metrics"], &thrice["cells"][1]["trials"]),
        (&once["cells"][1]["metrics"], &json!(3))
    );
}

#[test]
fn a_folder_of_levels_is_played_in_natural_order_relative_to_the_experiment() {
    let sandbox = Sandbox::without_plots();
    for (name, level) in [("10", "M--F\nXXXX"), ("2", "M--k-----F\nXXXXXXXXXX")] {
        sandbox.write(&format!("study/levels/{name}.txt"), level);
    }
    sandbox.write("study/all.toml", "game = 'platformer'\n[params]\nlevel = 'levels'");
    assert_has(&sandbox.run("sweep study/all.toml").err, &["simplified"]);
    assert_has(
        &sandbox.read("results/all/trials.csv"),
        &["cell,trial,level,win", "\n0,0,2.txt,", "\n0,1,10.txt,"],
    );
    assert_has(
        &sandbox.run("sweep study/all.toml --set trials=1 --dry-run --out new").err,
        &["first 1 of 2 levels"],
    );
}

#[test]
fn a_spent_budget_is_reported() {
    assert_has(
        &Sandbox::without_plots().run("sweep small.toml --set budget=30").err,
        &["ran out of `budget`"],
    );
}

#[test]
fn report_rebuilds_the_files_from_the_journal_also_of_a_partial_run() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --out out");
    let summary = sandbox.read("out/summary.json");
    std::fs::remove_file(sandbox.path("out/summary.json")).unwrap();
    sandbox.run("report out");
    assert_eq!(sandbox.read("out/summary.json"), summary);
    sandbox.write(
        "out/trials.jsonl",
        sandbox.read("out/trials.jsonl").lines().take(4).collect::<Vec<_>>().join("\n"),
    );
    assert_has(&sandbox.run("report out").err, &["partial: 4 of 12"]);
    let trials: Value = sandbox.read_json("out/summary.json")["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| cell["trials"].clone())
        .collect();
    assert_eq!(trials, json!([3, 1, 0, 0]));
}

#[test]
fn existing_results_are_never_overwritten() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml");
    let before = sandbox.read("results/small/summary.json");
    sandbox.refuses("sweep small.toml --set k=4", &["`k` was 6 and is now 4", "--out results/small-2"]);
    assert_eq!(sandbox.read("results/small/summary.json"), before);
    sandbox.write("mine/summary.csv", "my own");
    sandbox.refuses("sweep small.toml --out mine", &["summary.csv", "--out"]);
    assert_eq!(std::fs::read_dir(sandbox.path("mine")).unwrap().count(), 1);
}

#[test]
fn set_reaches_inside_the_values_of_an_axis_and_inside_a_shorthand() {
    let sandbox = Sandbox::without_plots();
    let summary = sandbox.json("sweep rps-length --set mix.smart=9 --set throws=1 --set trials=1");
    assert_eq!(summary["cells"][0]["metrics"]["share.smart"]["mean"], 9.0 / 16.0);
    assert_eq!(sandbox.json("sweep mixes --set mix.size=2 --dry-run")["cells"].as_array().unwrap().len(), 6);
    sandbox.write("twice.toml", "game = 'shuffleboard'\n[sweep]\na = [{ d = 1 }, { d = 3 }]\n'a.d' = [2, 4]");
    sandbox.refuses("sweep twice.toml", &["line 4", "also set"]);
}

#[test]
fn an_objective_that_cannot_rank_the_cells_is_named() {
    let sandbox = Sandbox::without_plots();
    sandbox.refuses("sweep small.toml --set objective=updates", &["`objective`", "a cost", "\"-updates\""]);
    sandbox.refuses("sweep mixes --set objective=win.smrat", &["did you mean `win.smart`"]);
    sandbox.refuses("sweep small.toml --set objective=win.steady", &["unknown metric `win.steady`"]);
    for impossible in ["win.", "win.smart.simple", "payoff.smart"] {
        sandbox.refuses(&format!("sweep mixes --set objective={impossible}"), &["unknown metric"]);
    }
    sandbox.run("sweep mixes --set objective=payoff.simple.smart --dry-run");
    // Only the trials show that a kind which exists is in no mix.
    assert_has(
        &sandbox.run("sweep mixes --set mix.size=2 --set trials=2 --set objective=win.copy").err,
        &["own objective ranks the cells"],
    );
}

#[test]
fn a_shard_and_no_plots_draw_none_and_leave_none_out_of_date() {
    let sandbox = Sandbox::new();
    for (flag, out) in [("--shard 1/2", "shard"), ("--no-plots", "out")] {
        sandbox.run(&format!("sweep small.toml {flag} --out {out}"));
        assert!(!sandbox.path(out).join("plots").exists(), "{flag}");
        assert_has(
            &sandbox.read(&format!("{out}/report.html")),
            &["plots were left out", "plyground report ."],
        );
    }
    sandbox.run("report out");
    assert!(sandbox.path("out/plots/win-curves.png").exists());
    sandbox.run("sweep small.toml --set trials=4 --no-plots --out out");
    assert!(!sandbox.path("out/plots/win-curves.png").exists());
}
