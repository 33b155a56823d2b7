//! Paired differences, `plot`, the page, and `tune`.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has};

fn verdicts(sandbox: &Sandbox, metric: &str) -> Vec<String> {
    let table = sandbox.read("out/differences.csv");
    table
        .lines()
        .filter(|row| row.contains(&format!(",{metric},")))
        .map(|row| row.rsplit(',').next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_report_says_which_cells_really_differ_from_the_best_or_a_baseline() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run("sweep small.toml --set agent=steady --set d=3,35,36 --set trials=30 --out out").out,
        &["1 worse, 1 level"],
    );
    assert_eq!(verdicts(&sandbox, "win"), ["worse", "level"]);
    assert_has(&sandbox.run("report out --baseline d=3").out, &["Against cell 0", "2 better"]);
    assert_eq!(verdicts(&sandbox, "score"), ["better", "better"]);
    sandbox.refuses("sweep small.toml --set 'baseline={d=6}'", &["`baseline`", "give `agent` too"]);
}

#[test]
fn plot_draws_what_is_asked_also_across_folders() {
    let sandbox = Sandbox::new();
    [4, 6].iter().for_each(|k| drop(sandbox.run(&format!("sweep small.toml --set k={k} --out k{k}"))));
    sandbox.run("plot k4 k6 --x d --y progress --by k --where agent=steady --out one.svg");
    assert_has(&sandbox.read("one.svg"), &["covered by d and k", "k (frames)"]);
    sandbox.run("plot k4 --x agent --y died --out two.svg");
    assert_has(&sandbox.read("two.svg"), &["Death rate by agent", "d = 6", "d = 24"]);
    sandbox.refuses("plot k4 --x d --y wins --out x.svg", &["--y", "did you mean `win`"]);
    sandbox.refuses("plot k4 --x agnet --y win --out x.svg", &["--x", "did you mean `agent`"]);
    sandbox.refuses("plot k4 --x d --y win --out x.pdf", &[".svg or .png"]);
}

#[cfg(unix)]
#[test]
fn users_text_stays_text_in_the_page_the_plots_and_the_tables() {
    let sandbox = Sandbox::new();
    ["<b>", "=1+1", "a'b c"].iter().for_each(|name| sandbox.write(name, "M--F\nXXXX"));
    sandbox.write(
        "<i>&.toml",
        r#"game = "platformer"
sweep.level = ["<b>", "=1+1", "a'b c"]"#,
    );
    let printed = sandbox.json("sweep '<i>&.toml'");
    for file in
        ["report.html", "plots/win-bars.svg"].map(|file| sandbox.read(&format!("results/<i>&/{file}")))
    {
        assert!(
            !file.contains("<b>")
                && !file.contains("<i>")
                && !file.contains("src=")
                && !file.contains("href=\"http")
        );
        assert_has(&file, &["&lt;b&gt;", "&lt;i&gt;&amp;", "=1+1"]);
    }
    for table in ["summary.csv", "trials.csv", "timings.csv", "differences.csv"]
        .map(|file| sandbox.read(&format!("results/<i>&/{file}")))
    {
        assert!(table.contains(",'=1+1,") && !table.contains(",=") && table.contains(",a'b c,"), "{table}");
    }
    let pasted = std::process::Command::new("sh")
        .args(["-c", printed["best"]["replay"].as_str().unwrap()])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(pasted.status.success() && sandbox.path("replay.json").exists());
}

#[test]
fn tune_ends_level_with_the_best_on_a_quarter_of_the_trials_and_prefers_the_cheap() {
    let sandbox = Sandbox::new();
    let mut savings = Vec::new();
    for seed in 1..=3 {
        let grid =
            format!("depth --set d=3,6,12,24,35 --set k=6,8,12 --set length=80 --seed {seed} --out {seed}");
        let tuned = sandbox.json(&format!("tune {grid}"));
        assert!(sandbox.read_lines(&format!("{seed}/trials.jsonl")).len() <= 30 * 40 / 4);
        assert_has(&sandbox.read(&format!("{seed}/plots/tune.svg")), &["against search cost", "chosen"]);
        let whole = sandbox.json(&format!("sweep {grid}"));
        let cell = |number: &Value| &whole["cells"][number.as_u64().unwrap() as usize]["metrics"];
        let (chosen, best) = (cell(&tuned["best"]["cell"]), cell(&whole["best"]["cell"]));
        assert!(
            chosen["win"]["high"].as_f64() >= best["win"]["low"].as_f64()
                && chosen["win"]["mean"].as_f64() > Some(0.8),
            "seed {seed}: {chosen}"
        );
        savings.push(best["updates"]["mean"].as_f64().unwrap() - chosen["updates"]["mean"].as_f64().unwrap());
        assert_eq!(
            sandbox.json(&format!("tune {grid}"))["best"]["cell"],
            tuned["best"]["cell"],
            "more trials in the folder changed the race"
        );
    }
    assert!(
        savings.iter().all(|&saved| saved >= 0.0) && savings.iter().any(|&saved| saved > 0.0),
        "{savings:?}"
    );
}
