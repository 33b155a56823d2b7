//! The flags of `plot` that fit a figure for print, and the default plots of awkward sweeps.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

/// A folder `out` whose score is 10 × (cell − 5), and whose cost is 0.
pub fn forged() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "e.toml",
        "game = 'platformer'\ntrials = 4\n[sweep]\nagent = ['steady', 'lookahead']\nd = [6, 12, 24]\nk = [2, 3]",
    );
    let metrics = |cell: usize, trial: usize| {
        let score = 10.0 * (cell as f64 - 5.0) + [-1.0, 1.0][trial % 2];
        json!({"win": u8::from(trial < cell % 5), "score": score, "frames": 1 + cell, "updates": 0})
    };
    sandbox.forge("e.toml", "out", metrics);
    sandbox
}

fn texts(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let svg = sandbox.read(file);
    let text = |element: &str| Some(element.split_once("</text>")?.0.split_once('>')?.1.trim().to_owned());
    svg.split("<text").skip(1).filter_map(text).collect()
}

fn plot(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    sandbox.run(&format!("plot out {flags} --out p.svg --data p.csv"));
    texts(sandbox, "p.svg")
}

fn count(texts: &[String], text: &str) -> usize {
    texts.iter().filter(|own| *own == text).count()
}

#[test]
fn panels_form_rows_and_columns_with_shared_labels() {
    let texts = plot(
        &forged(),
        "--x k --y score --rows agent --columns d --x-label 'a<b' --y-label points --title ''",
    );
    for once in ["a&lt;b", "points", "agent = steady", "agent = lookahead", "d = 6", "d = 24"] {
        assert_eq!(count(&texts, once), 1, "{once} in {texts:?}");
    }
    assert!(!texts.iter().any(|text| text.contains("Score by")), "{texts:?}");
}

#[test]
fn the_data_are_what_was_plotted() {
    let sandbox = forged();
    let plotted = |flags: &str, columns: [&str; 2]| {
        plot(&sandbox, flags);
        Vec::from_iter(
            sandbox.read_rows("p.csv").iter().map(|row| columns.map(|column| row[column].as_str()).join(" ")),
        )
    };
    let steady = "--y score --where agent=steady,k=2";
    assert_eq!(plotted(&format!("--x d {steady}"), ["d", "score"]), ["6 -50", "12 -30", "24 -10"]);
    assert_eq!(plotted(&format!("--x frames {steady}"), ["frames", "score"]), ["1 -50", "3 -30", "5 -10"]);
    for (clause, depths) in
        [("d<24", [6, 12]), ("d<=12", [6, 12]), ("d>6", [12, 24]), ("d>=12", [12, 24]), ("d!=12", [6, 24])]
    {
        let found = plotted(&format!("--x d {steady} --where '{clause}'"), ["d", "d"]);
        assert_eq!(found, depths.map(|d| format!("{d} {d}")), "{clause}");
    }
}

#[test]
fn sorted_bars_put_the_highest_first() {
    let texts = plot(&forged(), "--x agent --y score --where d=6,k=2 --sort");
    let place = |name| texts.iter().position(|text| text == name).unwrap();
    assert!(place("lookahead") < place("steady"), "{texts:?}");
}

#[test]
fn every_kind_is_drawn_at_the_size_asked_for() {
    let sandbox = forged();
    for kind in ["curves", "bars", "heatmap", "scatter"] {
        let flags = format!("plot out --x d --by k --y frames --where agent=steady --kind {kind} --log-y");
        sandbox.run(&format!("{flags} --size 3.3x2.4in --font-size 8 --out p.pdf"));
        let pdf = std::fs::read(sandbox.path("p.pdf")).unwrap();
        assert_has(&String::from_utf8_lossy(&pdf), &["/MediaBox [0 0 237.6 172.8", "/ToUnicode"]);
        sandbox.run(&format!("{flags} --size 600x400px --out p.png"));
        let png = std::fs::read(sandbox.path("p.png")).unwrap();
        assert_eq!(png[16..24], [600u32.to_be_bytes(), 400u32.to_be_bytes()].concat());
    }
}

#[test]
fn a_plot_that_cannot_be_drawn_is_refused_with_its_flag() {
    let sandbox = forged();
    let cases: [(&str, &[&str]); 10] = [
        ("--y win --size 3.3x2.4mm", &["do not fit"]),
        ("--y win --size 3.3x2.4in --font-size 36", &["do not fit"]),
        ("--y score --log-y", &["--log-y", "below 0"]),
        ("--y win --y-range 50,100", &["--y-range", "50%,100%"]),
        ("--y win --y-range 1,0", &["--y-range", "rising"]),
        ("--y win --size 3x2", &["--size", "in"]),
        ("--y win --size 1x1in --font-size 20", &["--size", "do not fit"]),
        ("--y win --rows d", &["only one of"]),
        ("--y win --where 'agent<3'", &["--where"]),
        ("--y win --kind heatmap --where agent=steady,k=2", &["--kind", "--by"]),
    ];
    for (flags, words) in cases {
        sandbox.refuses(&format!("plot out --x d {flags} --out p.pdf"), words);
    }
    assert!(!sandbox.path("p.pdf").exists());
}

#[test]
fn a_timing_can_be_plotted() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep small.toml --no-plots --out out");
    plot(&sandbox, "--x d --y cpu_seconds_per_decision --by agent");
    let rows = sandbox.read_rows("p.csv");
    assert_eq!(rows.len(), 4);
    assert!(rows.iter().all(|row| row["cpu_seconds_per_decision"].parse::<f64>().unwrap() >= 0.0));
}

#[test]
fn a_curve_says_what_else_its_points_differ_in() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", "game = 'platformer'\ntrials = 1\nsweep = [{ d = 4, k = 2 }, { d = 8, k = 4 }]");
    sandbox.run("sweep e.toml --no-plots --out out");
    assert_has(&plot(&sandbox, "--x d --y score").join(" "), &["also differ in k"]);
}

#[test]
fn a_metric_that_is_zero_everywhere_is_named_and_not_drawn() {
    let sandbox = forged();
    sandbox.run("report out");
    let plots = std::fs::read_dir(sandbox.path("out/plots")).unwrap();
    let names = String::from_iter(plots.map(|plot| plot.unwrap().file_name().into_string().unwrap()));
    assert_has(&names, &["score-heatmap"]);
    assert!(!names.contains("updates") && !names.contains("cost"), "{names}");
    assert_has(&sandbox.read("out/report.html"), &["Not drawn, since it is 0 in every cell"]);
}

#[test]
fn a_large_league_keeps_its_ratings_and_names_what_is_left_out() {
    let sandbox = Sandbox::new();
    let players = serde_json::Value::from_iter((1..=70).map(|d| json!({"kind": "lookahead", "d": d})));
    let sweep = json!({"a": players, "b": players});
    sandbox.write("e.json", json!({"game": "shuffleboard", "trials": 2, "sweep": sweep}).to_string());
    sandbox.forge("e.json", "out", |cell, trial| json!({"win": u8::from(cell / 70 + trial > cell % 70)}));
    assert_has(&sandbox.run("report out").err, &["no heat map", "70 values"]);
    assert_has(&sandbox.read("out/report.html"), &["no heat map"]);
    assert_eq!(sandbox.read_rows("out/ratings.csv").len(), 70);
}
