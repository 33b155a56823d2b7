//! What a report concludes. Most journals here are made up, so that the right answer is known.

use serde_json::{Value, json};

use crate::sandbox::{Row, Sandbox, assert_has, assert_near};

fn won(win: bool) -> Value {
    json!({"win": u8::from(win), "score": 100 * u8::from(win)})
}

fn differences(sandbox: &Sandbox, metric: &str) -> Vec<Row> {
    sandbox.read_rows("out/differences.csv").into_iter().filter(|row| row["metric"] == metric).collect()
}

fn fields<'r>(rows: &'r [Row], heading: &str) -> Vec<&'r str> {
    rows.iter().map(|row| row[heading].as_str()).collect()
}

fn number(row: &Row, heading: &str) -> f64 {
    row[heading].parse().unwrap()
}

/// The best cell of `depth` wins every level, so the published means decide every verdict on `win`.
#[test]
fn depth_calls_every_cell_at_65_percent_or_less_worse_and_names_the_cheapest_that_always_wins() {
    let sandbox = Sandbox::new();
    sandbox.copy("results/published/depth", "published");
    let cells = sandbox.read_rows("published/summary.csv");
    let mean = |cell: usize, metric: &str| number(&cells[cell], metric);
    sandbox.forge("depth", "out", |cell, trial| {
        let win = (trial as f64) < (40.0 * mean(cell, "win")).round();
        json!({"win": u8::from(win), "score": mean(cell, "score"), "updates": mean(cell, "updates")})
    });
    let headline = [
        "Best: cell 76 (agent=steady, d=60, k=4)",
        "Cheapest that does as well on win rate: cell 63 (agent=steady, d=24, k=8)",
    ];
    assert_has(&sandbox.run("report out").out, &[headline[0], headline[1], "79 comparisons", "McNemar"]);
    assert_has(&sandbox.read("out/report.html"), &[headline[0], headline[1], "no clear difference"]);
    let rows = differences(&sandbox, "win");
    assert_eq!(rows.len(), 79);
    for row in rows {
        let rate = mean(number(&row, "cell") as usize, "win");
        assert_eq!(row["verdict"], if rate <= 0.7 { "worse" } else { "level" }, "{row:?}");
        assert!(number(&row, "p_adjusted") >= (79.0 * number(&row, "p")).min(1.0) * (1.0 - 1e-9));
    }
}

#[test]
fn a_cheaper_cell_is_offered_only_if_it_comes_close() {
    let sandbox = Sandbox::without_plots();
    // The cheapest never wins, though six trials cannot show that it is worse.
    sandbox.forge(
        "small.toml --set agent=steady --set d=6,12,24 --set trials=6",
        "out",
        |cell, trial| json!({"win": u8::from(trial < [0, 3, 4][cell]), "updates": cell}),
    );
    let printed = sandbox.run("report out").out;
    assert_has(
        &printed,
        &[
            "7 could show one",
            "Cheaper, with no clear difference on win rate: cell 1",
            "The difference is -17% [",
        ],
    );
}

#[test]
fn the_world_is_the_unit_unless_the_experiment_says_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.write_levels("lv", 15);
    let experiment = "small.toml --set level=lv --set agent=mcts --set trials=151";
    // The first cell always wins four levels, and the second always wins seven.
    sandbox.forge(experiment, "out", |cell, trial| won(trial % 15 < [4, 7][cell]));

    let by_world = sandbox.json("report out");
    assert_eq!(by_world["cells"][0]["worlds"], 15);
    let win = &by_world["cells"][0]["metrics"]["win"];
    // Wilson's for 4 of 15. The first level's extra trial gives it no more weight.
    [("mean", 4.0 / 15.0), ("low", 0.108975), ("high", 0.519504)]
        .iter()
        .for_each(|&(end, expected)| assert_near(&win[end], expected));
    let row = &differences(&sandbox, "win")[0];
    assert_eq!([&row["pairs"], &row["verdict"]], ["15", "level"]);
    assert_eq!(fields(&sandbox.read_rows("out/summary.csv"), "unit"), ["world"; 2]);
    assert_has(&sandbox.read("out/report.html"), &["The unit is the level", "averaged within each level"]);

    assert_has(
        &sandbox.run(&format!("sweep {experiment} --set unit=trial --out out")).out,
        &["The unit is the trial"],
    );
    assert_near(&sandbox.read_json("out/summary.json")["cells"][0]["metrics"]["win"]["mean"], 41.0 / 151.0);
    let row = &differences(&sandbox, "win")[0];
    assert_eq!([&row["pairs"], &row["verdict"]], ["151", "worse"]);
}

#[test]
fn a_deterministic_agent_pairs_by_level_with_one_that_uses_chance() {
    let sandbox = Sandbox::without_plots();
    sandbox.write_levels("lv", 5);
    sandbox.run("sweep small.toml --set level=lv --set d=6 --set trials=20 --out out");
    let row = &differences(&sandbox, "win")[0];
    assert_eq!([&row["pairs"], &row["paired"]], ["5", "true"]);
}

#[test]
fn only_cells_that_met_the_same_worlds_are_paired() {
    let sandbox = Sandbox::new();
    sandbox.write_levels("a", 6);
    sandbox.write_levels("bb", 6);
    // The same files under another name.
    sandbox.write_levels("c", 6);
    sandbox.forge(
        "small.toml --set agent=steady --set d=6 --set level=a,bb,c --set trials=6",
        "out",
        |cell, trial| won(trial <= cell),
    );
    assert_has(&sandbox.run("report out --baseline level=a").out, &["(unpaired)", "Newcombe"]);
    let rows = differences(&sandbox, "win");
    assert_eq!([fields(&rows, "paired"), fields(&rows, "pairs")], [["false", "true"], ["0", "6"]]);
    assert_has(&sandbox.read("out/report.html"), &["(unpaired)", "Welch"]);
}

#[test]
fn a_difference_is_that_of_the_means_and_swapping_the_baseline_changes_only_its_sign() {
    let sandbox = Sandbox::without_plots();
    let cells =
        sandbox.json("sweep small.toml --set level=showcase --set d=24 --set trials=30 --out out")["cells"]
            .clone();
    for metric in ["win", "score"] {
        let [there, back] = ["random", "steady"].map(|agent| {
            sandbox.run(&format!("report out --baseline agent={agent}"));
            differences(&sandbox, metric).remove(0)
        });
        let [steady, random] = [0, 1].map(|cell| cells[cell]["metrics"][metric]["mean"].as_f64().unwrap());
        assert_eq!(
            [number(&there, "difference"), number(&back, "difference")],
            [steady - random, random - steady]
        );
        assert_eq!(
            [number(&there, "low"), number(&there, "p")],
            [-number(&back, "high"), number(&back, "p")]
        );
        assert_eq!([&there["verdict"], &back["verdict"]], ["better", "worse"]);
    }
}

#[test]
fn cells_are_ranked_within_their_conditions() {
    let sandbox = Sandbox::without_plots();
    let experiment = "small.toml --set agent=steady --set difficulty=1,9 --set trials=40";
    // d=6 wins 40 and 2 levels, and d=24 wins 20 and 19.
    sandbox.forge(experiment, "out", |cell, trial| won(trial < [40, 2, 20, 19][cell]));
    let report = sandbox.json("report out");
    assert_eq!(report["best_by_condition"][1]["conditions"], json!({"difficulty": 9}));
    assert_has(
        &report["headline"].to_string(),
        &["Best at difficulty=1: cell 0 (agent=steady, d=6)", "Best at difficulty=9: cell 3"],
    );
    let against = |baseline: &str| {
        sandbox.run(&format!("report out {baseline}"));
        differences(&sandbox, "win")
            .iter()
            .map(|row| format!("{}-{}", row["cell"], row["baseline_cell"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(against(""), ["1-3", "2-0"]);
    assert_eq!(against("--baseline d=6"), ["2-0", "3-1"]);
    assert_eq!(against("--baseline d=6,difficulty=9"), ["0-1", "2-1", "3-1"]);
    sandbox.run(&format!("sweep {experiment} --set conditions=d --out out"));
    assert_eq!(against(""), ["1-0", "3-2"]);
    sandbox.refuses(
        "sweep small.toml --set conditions=dificulty",
        &["--set conditions", "did you mean `difficulty`"],
    );
}

#[test]
fn no_weight_no_opponent_and_no_mix_is_crowned() {
    let sandbox = Sandbox::without_plots();
    for (sweep, expected) in [
        (
            "small.toml --set agent=steady --set d=24 --set weights.torched=1,100",
            "differ only in the task: weights.torched",
        ),
        (
            "shuffleboard-league --set a=random,knock --set b=random,knock --set trials=6 --set noise=1,2",
            "Elo ratings at noise=2: knock",
        ),
        ("mixes --set mix.size=3 --set trials=200", "`smart` has the best title rate in"),
    ] {
        let printed = sandbox.run(&format!("sweep {sweep}")).out;
        assert_has(&printed, &[expected]);
        assert!(!printed.contains("Best"), "{printed}");
        assert_eq!(sandbox.json(&format!("sweep {sweep} --no-plots"))["best"], Value::Null);
    }
}

#[test]
fn an_objective_can_be_minimised_or_aimed_at() {
    let sandbox = Sandbox::without_plots();
    let experiment = "small.toml --set agent=steady --set d=6,12,24,35 --set trials=100";
    sandbox.forge(experiment, "out", |cell, trial| {
        let win = trial < [10, 35, 68, 100][cell];
        json!({"win": u8::from(win), "score": trial, "died": u8::from(!win), "updates": ([5, 2, 3, 4][cell] * 100 + trial)})
    });
    let rank_by =
        |objective: &str| sandbox.run(&format!("sweep {experiment} --set 'objective={objective}' --out out"));

    assert_has(&rank_by("-died").out, &["Best (lowest death rate): cell 3"]);
    assert_eq!(fields(&differences(&sandbox, "died"), "verdict"), ["worse"; 3]);
    assert_has(&rank_by("-updates").out, &["Best (lowest search cost): cell 1"]);
    let plain = rank_by("died");
    assert_has(&plain.out, &["Best: cell 0"]);
    assert_has(&plain.err, &["objective = \"-died\""]);

    assert_has(&rank_by(r#"{metric="win",target=0.5}"#).out, &["Best (win rate nearest to 50%): cell 1"]);
    // 68% differs clearly from 35%, but is not clearly farther from the target.
    assert_eq!(fields(&differences(&sandbox, "win"), "verdict"), ["worse", "level", "worse"]);
    sandbox.refuses(r#"sweep small.toml --set 'objective={metric="win",target=50}'"#, &["can never be 50"]);
}

#[test]
fn the_worst_trial_follows_the_objectives_direction() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep small.toml --set objective=-frames --out out");
    let frames =
        |pick| sandbox.json(&format!("replay out --pick {pick}"))["metrics"]["frames"].as_u64().unwrap();
    assert!(frames("best") < frames("worst"));
}

#[test]
fn intervals_stay_in_range_and_a_scaled_rate_is_a_rate() {
    let sandbox = Sandbox::without_plots();
    sandbox.forge(
        "small.toml --set trials=10",
        "means",
        |_, trial| json!({"stomped": u8::from(trial == 0), "progress": ([1.0, 1.0, 0.9][trial % 3])}),
    );
    let metrics = &sandbox.json("report means")["cells"][0]["metrics"];
    assert_eq!((&metrics["stomped"]["low"], &metrics["progress"]["high"]), (&json!(0.0), &json!(1.0)));

    let experiment =
        "mixes --set 'mix={smart=1,simple=3}' --set throws=1,2 --set trials=2 --set 'conditions=[]'";
    sandbox.forge(
        experiment,
        "out",
        |cell, _| json!({"win.smart": cell, "edge.smart": 4 * cell, "share.smart": 0.25}),
    );
    sandbox.run("report out");
    let row = &differences(&sandbox, "edge.smart")[0];
    assert_eq!([&row["difference"], &row["low"], &row["verdict"]], ["-4", "-4", "level"]);
    // Four times the upper end of Tango's interval for two pairs that are both lost.
    assert_near(&number(row, "high").into(), 4.0 * 0.315240);
}

#[test]
fn a_cell_with_failed_trials_is_flagged_and_not_crowned() {
    let sandbox = Sandbox::new();
    let experiment = "small.toml --set agent=steady --set trials=20";
    sandbox.forge(experiment, "out", |cell, trial| {
        if cell == 0 && trial >= 2 { json!("crashed") } else { won(trial < 12) }
    });
    assert_has(&sandbox.run("report out").out, &["Best: cell 1", "2 (+18 failed)", "(unpaired, 18 failed)"]);
    assert_has(&sandbox.read("out/report.html"), &["2 (+18 failed)", "(unpaired, 18 failed)"]);
    assert_eq!(fields(&differences(&sandbox, "win"), "failed"), ["18"]);
    assert_has(&sandbox.read("out/plots/win-curves.svg"), &["not counted: 18 in cell 0"]);

    sandbox.forge(experiment, "all", |_, trial| if trial == 0 { json!("crashed") } else { won(true) });
    let report = sandbox.json("report all");
    assert_eq!(report["best"], Value::Null);
    assert_has(&report["headline"].to_string(), &["No cell is named best"]);
}

#[test]
fn tables_fit_the_terminal() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep mixes --set trials=20 --out mixes");
    sandbox.run("sweep small.toml --out out");
    for command in [
        "report mixes",
        "report out",
        "list platformer",
        "compare out --a agent=steady --b agent=random --by d",
    ] {
        for width in [50, 80] {
            let printed = sandbox.command(command).env("COLUMNS", width.to_string()).output().unwrap().stdout;
            let printed = String::from_utf8(printed).unwrap();
            // Commands to paste stay whole.
            let widest = printed
                .lines()
                .filter(|line| !line.contains("plyground"))
                .map(|line| line.chars().count())
                .max();
            assert!(widest.unwrap() <= width, "{command} at {width}:\n{printed}");
        }
    }
}

#[test]
fn batches_of_tournaments_and_matches_say_what_is_clear() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("roster.txt", "ada 1 smart\nbo 2 frequency\ncy 3 simple");
    let batch = "rps tournament roster.txt --repeat 60";
    let verdicts: Value = sandbox.json(batch)["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player["verdict"].clone())
        .collect();
    assert_eq!(verdicts, json!([null, "level", "worse"]));
    assert_has(&sandbox.run(batch).out, &["comes first, with no clear difference from", "binomial"]);

    let won = sandbox.json("shuffleboard match knock random --games 9 --set target=3");
    assert_eq!((&won["wins"], &won["verdict"]), (&json!([9, 0]), &json!("better")));
    assert_near(&won["p"], 2.0 / 512.0);
    let repeated = "shuffleboard match knock draw --games 100 --noise 0";
    assert_has(&sandbox.run(repeated).out, &["no clear difference"]);
}
