//! Differences, `plot` and the page.

use crate::sandbox::{Sandbox, assert_has};

fn verdicts(sandbox: &Sandbox, metric: &str) -> Vec<String> {
    let rows = sandbox.read_rows("out/differences.csv").into_iter();
    rows.filter(|row| row["metric"] == metric).map(|row| row["verdict"].clone()).collect()
}

#[test]
fn the_report_says_which_cells_really_differ_from_the_best_or_a_baseline() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.run("sweep small.toml --set agent=steady --set d=3,35,36 --set trials=30 --out out").out,
        &["1 worse, 1 with no clear difference"],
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
    sandbox.refuses("plot k4 --x d --y win --out x.jpg", &[".svg, .png or .pdf"]);
}

#[cfg(unix)]
#[test]
fn users_text_stays_text_in_the_page_the_plots_and_the_tables() {
    let sandbox = Sandbox::new();
    ["<b>", "=1+1", "a'b c"].iter().for_each(|name| sandbox.write(name, "M--F\nXXXX"));
    sandbox.write(
        "<i>&.toml",
        r#"game = "platformer"
conditions = []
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
fn no_label_is_cut_in_the_plots_of_the_built_in_experiments() {
    let sandbox = Sandbox::new();
    for sweep in [
        "depth --set length=80 --set d=3,48",
        "mixes",
        "rps-length --set throws=1,2",
        "shuffleboard-league --set a=draw,lookahead --set b=draw,knock --set target=1",
    ] {
        let out = sweep.split(' ').next().unwrap();
        sandbox.run(&format!("sweep {sweep} --set trials=2 --out {out}"));
        for plot in sandbox.read(&format!("{out}/plots/.drawn")).lines() {
            let svg = sandbox.read(&format!("{out}/plots/{plot}.svg"));
            assert_eq!(svg.lines().find(|line| line.contains('…')), None, "{out}: {plot}");
        }
    }
    assert_has(
        &sandbox.read("depth/plots/updates-heatmap.svg"),
        &["search cost (updates per run), log scale"],
    );
}
