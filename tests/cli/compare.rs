//! `compare`. The expected figures are from SciPy 1.17 and statsmodels 0.15; each test names the calls.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, assert_near};

/// By cell: `steady` at d=6 and d=24, and then `random` at both. Neither they nor their differences are skewed, so
/// their tests are the plain ones.
const SCORES: [[f64; 10]; 4] = [
    [101.0, 103.0, 104.0, 106.0, 107.0, 109.0, 110.0, 112.0, 113.0, 115.0],
    [108.0, 118.0, 111.0, 115.0, 104.0, 120.0, 109.0, 113.0, 106.0, 116.0],
    [101.0, 98.0, 105.0, 102.0, 107.0, 105.0, 110.0, 107.0, 114.0, 111.0],
    [110.5, 115.5, 107.5, 116.5, 106.5, 118.5, 108.5, 117.5, 109.5, 114.5],
];

/// `out` has wins, and `out-scores` has scores alone, which so cannot jump with a loss.
fn forged(sandbox: &Sandbox, changes: &str, out: &str) {
    sandbox.forge(&format!("small.toml --set trials=40 {changes}"), out, |cell, trial| {
        let win = u8::from([0..22, 12..25][cell / 2].contains(&trial));
        json!({"win": win, "died": 1 - win})
    });
    let experiment = format!("small.toml --set trials=10 {changes}");
    sandbox.forge(&experiment, &format!("{out}-scores"), |cell, trial| json!({"score": SCORES[cell][trial]}));
}

fn with_folder() -> Sandbox {
    let sandbox = Sandbox::without_plots();
    forged(&sandbox, "", "out");
    sandbox
}

const SCORED: &str = "compare out-scores --a agent=steady --b agent=random";
const AGENTS: &str = "compare out --a agent=steady --b agent=random";

#[track_caller]
fn assert_figures(row: &Value, expected: [f64; 4]) {
    for (field, expected) in ["difference", "low", "high", "p"].into_iter().zip(expected) {
        assert_near(&row[field], expected);
    }
}

/// `ttest_rel`, with `confidence_interval(0.975)` as neither row is rejected, and `multipletests(method="holm")`.
#[test]
fn rows_are_adjusted_together() {
    let sandbox = with_folder();
    let rows = &sandbox.json(&format!("{SCORED} --metric score --by d"))["rows"];
    assert_figures(&rows[0], [2.0, -0.1923022, 4.192302, 0.0367875]);
    assert_near(&rows[0]["p_adjusted"], 0.073575);
    assert_near(&rows[1]["p_adjusted"], 0.5792347);
    let plain: Value =
        ["by", "metric", "a", "b", "paired", "units", "verdict"].map(|field| rows[0][field].clone()).into();
    assert_eq!(plain, json!([{"d": 6}, "score", 108.0, 106.0, true, 10, "level"]));
    assert_has(
        &sandbox.run(&format!("{SCORED} --metric score --by d")).out,
        &["the paired t-test", "Holm's method for 2"],
    );

    let alone = &sandbox.json(&format!("{SCORED} --metric score --where d=6"))["rows"][0];
    assert_figures(alone, [2.0, 0.1529564, 3.847044, 0.0367875]);
    assert_eq!(alone["verdict"], "better");
    assert_has(
        &sandbox.run(&format!("{SCORED} --metric score --where d=6")).out,
        &[
            "Score is higher with agent=steady than with agent=random: 108 against 106",
            "10 paired trials; p = 0.037",
        ],
    );
}

/// `ttest_rel` of the means over d.
#[test]
fn axes_that_are_not_named_are_averaged_within_each_world_first() {
    let row = &with_folder().json(&format!("{SCORED} --metric score"))["rows"][0];
    assert_figures(row, [0.75, -0.6607028, 2.160703, 0.2597861]);
    assert_eq!(row["units"], 10);
}

/// `mcnemar(exact=False, correction=False)`, and `brentq` on Tango's score statistic.
#[test]
fn the_usual_metric_is_the_first_objective_and_a_rate_is_tested_on_its_discordant_pairs() {
    let row = &with_folder().json(AGENTS)["rows"][0];
    assert_eq!(row["metric"], "win");
    assert_figures(row, [0.225, 0.038883, 0.401809, 0.0201368]);
}

/// `ttest_ind(equal_var=False)` and `confint_proportions_2indep(method="newcomb")`.
#[test]
fn folders_are_paired_only_if_they_met_the_same_worlds() {
    let sandbox = with_folder();
    forged(&sandbox, "--seed 2", "other");
    forged(&sandbox, "--set k=4", "same");
    let row = |metric: &str| {
        let end = if metric == "score" { "-scores" } else { "" };
        let sides = format!("--a folder=out{end},agent=steady --b folder=other{end},agent=random");
        sandbox.json(&format!("compare out{end} other{end} {sides} --where d=6 --metric {metric}"))["rows"][0]
            .clone()
    };
    assert_figures(&row("score"), [2.0, -2.452349, 6.452349, 0.3577251]);
    assert_figures(&row("win"), [0.225, 0.008238232, 0.4143364, 0.04170739]);
    let died = row("died");
    assert_eq!(
        json!([died["difference"], died["verdict"], died["paired"], died["units"]]),
        json!([0.45 - 0.675, "better", false, 80])
    );
    assert_eq!(sandbox.json("compare out same --a k=6 --b k=4")["rows"][0]["paired"], true);
    assert_eq!(sandbox.json("compare out other --a agent=steady --b agent=random")["rows"][0]["units"], 80);
}

#[test]
fn several_level_files_are_as_many_worlds() {
    let sandbox = Sandbox::without_plots();
    sandbox.write_levels("lv", 3);
    sandbox.run("sweep small.toml --set level=lv/0.txt,lv/1.txt,lv/2.txt --set trials=10 --out out");
    let row = &sandbox.json(AGENTS)["rows"][0];
    assert_eq!(json!([row["units"], row["unit"], row["paired"]]), json!([3, "world", true]));
}

#[test]
fn a_contrast_that_cannot_be_made_is_refused() {
    let sandbox = with_folder();
    for (flags, words) in [
        ("--a agnet=steady --b agent=random", &["--a", "did you mean `agent`"][..]),
        ("--a agent=steady --b agent=randon", &["--b", "did you mean `random`"]),
        ("--a agent=steady --b d=6", &["cell 0 is on both sides"]),
        ("--a agent=steady --b agent=random --metric wins", &["--metric", "did you mean `win`"]),
        ("--a agent=steady --b agent=random --by depth", &["--by", "unknown axis"]),
        ("--a agent=steady --b agent=random --by agent", &["in any one row"]),
        ("--a agent=steady --b agent=random --where agent=steady", &["--b", "no chosen cell"]),
    ] {
        sandbox.refuses(&format!("compare out {flags}"), words);
    }
}

#[test]
fn an_average_uses_only_the_worlds_that_all_its_cells_have() {
    let sandbox = Sandbox::without_plots();
    // Both agents always lose at d=6 and always win at d=24, but `steady` has few results at d=6.
    let outcome = |cell: usize, trial| {
        if cell == 0 && trial >= 3 { json!("crashed") } else { json!({"win": cell % 2}) }
    };
    sandbox.forge("small.toml --set trials=40", "out", outcome);
    let row = &sandbox.json(AGENTS)["rows"][0];
    assert_eq!(json!([row["a"], row["b"], row["verdict"], row["failed"]]), json!([0.5, 0.5, "level", 37]));
    assert_has(&sandbox.run(AGENTS).err, &["Left out", "37 units"]);

    sandbox.forge(
        "small.toml",
        "none",
        |cell, _| if cell == 0 { json!("crashed") } else { json!({"win": cell % 2}) },
    );
    sandbox.refuses("compare none --a agent=steady --b agent=random", &["in all their cells"]);
}

#[test]
fn deterministic_cells_weigh_as_much_as_those_that_use_chance() {
    let sandbox = Sandbox::without_plots();
    sandbox.write_levels("lv", 4);
    // On fixed levels `steady` is deterministic. It always wins those, and never a generated one.
    for (out, levels, units) in [("one", "lv/0.txt", 30), ("four", "lv", 4)] {
        let experiment =
            format!("small.toml --set agent=steady --set level={levels},generated --set 'trials=30'");
        sandbox.forge(&experiment, out, |cell, _| json!({"win": 1 - cell % 2}));
        let row = &sandbox.json(&format!("compare {out} --a d=6 --b d=24"))["rows"][0];
        assert_eq!(
            json!([row["a"], row["b"], row["units"], row["paired"]]),
            json!([0.5, 0.5, units, true]),
            "{out}"
        );
    }
    // With no `trials`, a deterministic cell has one and the other thirty.
    sandbox.write(
        "a.toml",
        "game = 'platformer'\nparams.level = 'lv/0.txt'\n[sweep]\nagent = ['steady', 'mcts']\nd = [6, 24]",
    );
    sandbox.forge("a.toml", "agents", |cell, _| json!({"win": 1 - cell / 2}));
    let row = &sandbox.json("compare agents --a d=6 --b d=24")["rows"][0];
    assert_eq!(json!([row["a"], row["units"]]), json!([0.5, 30]));

    sandbox.run("sweep shuffleboard-league --set a=draw,knock --set b=random,draw --set noise=0 --set trials=20 --set target=3 --out exact");
    let cells = sandbox.read_json("exact/summary.json")["cells"].clone();
    let mean = |cell: usize| cells[cell]["metrics"]["win"]["mean"].as_f64().unwrap();
    let row = &sandbox.json("compare exact --a a=draw --b a=knock")["rows"][0];
    assert!((row["a"].as_f64().unwrap() - (mean(0) + mean(1)) / 2.0).abs() < 0.1, "{row}");
}

#[test]
fn a_target_does_not_change_the_question() {
    let sandbox = with_folder();
    forged(&sandbox, r#"--set 'objective={metric="win",target=0.625}'"#, "aimed");
    assert_eq!(sandbox.json(&AGENTS.replace("out", "aimed")), sandbox.json(AGENTS));
}

#[test]
fn a_deterministic_run_on_one_level_is_a_known_constant() {
    let sandbox = Sandbox::without_plots();
    let experiment =
        "small.toml --set level=showcase --set agent=steady,lookahead,mcts --set d=24 --set trials=200";
    sandbox.forge(experiment, "out", |cell, trial| json!({"win": u8::from([true, false, trial < 56][cell])}));
    let row = |other: &str| {
        sandbox.json(&format!("compare out --a agent=steady --b agent={other}"))["rows"][0].take()
    };
    // 1 less Wilson's interval for 56 of 200.
    assert_figures(&row("mcts"), [0.72, 0.654077, 0.7776311, 0.0]);
    assert_figures(&row("lookahead"), [1.0, 1.0, 1.0, 0.0]);
    assert_eq!([&row("mcts")["verdict"], &row("lookahead")["verdict"]], ["better"; 2]);
}

#[test]
fn too_few_trials_say_how_many_would_do() {
    let sandbox = Sandbox::without_plots();
    sandbox.forge(
        "small.toml",
        "out",
        |cell, trial| json!({"win": 1 - cell / 2, "score": 1000 / (1 + cell) + trial}),
    );
    for (metric, needed) in [("win", 6), ("score", 10)] {
        let found = sandbox.json(&format!("{AGENTS} --metric {metric}"));
        assert_eq!(
            json!([found["rows"][0]["verdict"], found["rows"][0]["units_needed"]]),
            json!(["level", needed])
        );
        assert_has(&found["sentences"].to_string(), &["is not tested", &format!("and {needed} could")]);
        assert!(!found["sentences"].to_string().contains("p ="));
    }
}

#[test]
fn deterministic_results_that_tie_are_equal_and_have_no_p_value() {
    let sandbox = Sandbox::without_plots();
    sandbox.write(
        "a.toml",
        "game = 'platformer'\nparams = { level = 'showcase', agent = 'steady' }\nsweep.d = [24, 36]",
    );
    sandbox.run("sweep a.toml --no-plots --out out");
    let sentences = sandbox.json("compare out --a d=24 --b d=36")["sentences"].to_string();
    assert!(sentences.contains("is the same with") && !sentences.contains("p ="), "{sentences}");
}
