//! `compare`. The expected figures are from SciPy 1.17 and statsmodels 0.15; each test names the calls.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, assert_near};

/// By cell: `steady` at d=6 and d=24, and then `random` at both.
const SCORES: [[f64; 8]; 4] = [
    [12.0, 15.0, 9.0, 20.0, 17.0, 11.0, 14.0, 18.0],
    [21.0, 17.0, 14.0, 20.0, 23.0, 12.0, 18.0, 15.0],
    [10.0, 14.0, 10.0, 15.0, 13.0, 11.0, 9.0, 16.0],
    [24.0, 13.5, 16.5, 19.5, 22.5, 15.0, 21.0, 15.0],
];

fn forged(sandbox: &Sandbox, changes: &str, out: &str) {
    sandbox.forge(&format!("small.toml --set trials=8 {changes}"), out, |cell, trial| {
        let win = u8::from(if cell < 2 { trial < 7 } else { trial >= 5 });
        json!({"win": win, "score": SCORES[cell][trial], "died": 1 - win})
    });
}

fn with_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    forged(&sandbox, "", "out");
    sandbox
}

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
    let rows = &sandbox.json(&format!("{AGENTS} --metric score --by d"))["rows"];
    assert_figures(&rows[0], [2.25, -0.0121882, 4.512188, 0.0255547]);
    assert_near(&rows[0]["p_adjusted"], 0.0511094);
    assert_near(&rows[1]["p_adjusted"], 0.334253);
    let plain: Value =
        ["by", "metric", "a", "b", "paired", "units", "verdict"].map(|field| rows[0][field].clone()).into();
    assert_eq!(plain, json!([{"d": 6}, "score", 14.5, 12.25, true, 8, "level"]));
    assert_has(
        &sandbox.run(&format!("{AGENTS} --metric score --by d")).out,
        &["the paired t-test", "Holm's method for 2"],
    );

    let alone = &sandbox.json(&format!("{AGENTS} --metric score --where d=6"))["rows"][0];
    assert_figures(alone, [2.25, 0.367295, 4.132705, 0.0255547]);
    assert_eq!(alone["verdict"], "better");
    assert_has(
        &sandbox.run(&format!("{AGENTS} --metric score --where d=6")).out,
        &[
            "Score is higher with agent=steady than with agent=random: 14.5 against 12.2",
            "8 paired trials; p = 0.026",
        ],
    );
}

/// `ttest_rel` of the means over d.
#[test]
fn axes_that_are_not_named_are_averaged_within_each_world_first() {
    let row = &with_folder().json(&format!("{AGENTS} --metric score"))["rows"][0];
    assert_figures(row, [0.6875, -0.776603, 2.151603, 0.303525]);
    assert_eq!(row["units"], 8);
}

/// `mcnemar(exact=False, correction=False)`, and `brentq` on Tango's score statistic.
#[test]
fn the_usual_metric_is_the_first_objective_and_a_rate_is_tested_on_its_discordant_pairs() {
    let row = &with_folder().json(AGENTS)["rows"][0];
    assert_eq!(row["metric"], "win");
    assert_figures(row, [0.5, -0.103431, 0.820732, 0.10247]);
}

/// `ttest_ind(equal_var=False)` and `confint_proportions_2indep(method="newcomb")`.
#[test]
fn folders_are_paired_only_if_they_met_the_same_worlds() {
    let sandbox = with_folder();
    forged(&sandbox, "--seed 2", "other");
    forged(&sandbox, "--set k=4", "same");
    let row = |metric: &str| {
        let sides = "--a folder=out,agent=steady --b folder=other,agent=random";
        sandbox.json(&format!("compare out other {sides} --where d=6 --metric {metric}"))["rows"][0].clone()
    };
    assert_figures(&row("score"), [2.25, -1.24666, 5.74666, 0.187063]);
    assert_figures(&row("win"), [0.5, 0.0292941, 0.759309, 0.0361369]);
    let died = row("died");
    assert_eq!(
        json!([died["difference"], died["verdict"], died["paired"], died["units"]]),
        json!([-0.5, "better", false, 16])
    );
    assert_eq!(sandbox.json("compare out same --a k=6 --b k=4")["rows"][0]["paired"], true);
    assert_eq!(sandbox.json("compare out other --a agent=steady --b agent=random")["rows"][0]["units"], 16);
}

#[test]
fn several_level_files_are_as_many_worlds() {
    let sandbox = Sandbox::new();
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
    let sandbox = Sandbox::new();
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
    let sandbox = Sandbox::new();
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
