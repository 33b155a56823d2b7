//! Figures and tables of a league's players, of several games and of several metrics.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, assert_near};

const LEAGUE: &str = "game = 'connect-four'\ntrials = 10\nleague = [{ kind = 'lookahead', d = 1 }, { kind = 'lookahead', d = 3 }, { kind = 'mcts', d = 3, budget = 50 }]";

#[test]
fn a_leagues_players_have_ratings_and_costs_against_their_keys() {
    let sandbox = Sandbox::new();
    sandbox.write("league.toml", LEAGUE);
    sandbox.run("sweep league.toml --out league --no-plots");
    sandbox.run("plot league --x d --y rating --by agent --out rating.svg --data rating.csv");
    let (plotted, rated) = (sandbox.read_rows("rating.csv"), sandbox.read_rows("league/ratings.csv"));
    assert_eq!(plotted.len(), 3);
    for row in &plotted {
        let name = format!("{} d={}", row["agent"], row["d"]);
        assert_eq!(
            row["rating"],
            rated.iter().find(|own| own["player"].starts_with(&name)).unwrap()["rating"]
        );
    }
    let table = sandbox.json(
        "table league --metric rating,updates_per_decision --rows player --where agent=mcts,lookahead,d=3",
    );
    assert_eq!(table["rows"][1]["params"]["player"], "mcts d=3 budget=50");
    assert!((Some(40.0)..=Some(50.0)).contains(&table["rows"][1]["values"][1]["mean"].as_f64()));
    sandbox.run("plot league --x updates_per_decision --y rating --out cost.svg");
    sandbox.run("plot league --x a.d --y rating --where agent=lookahead --out long.svg");
    sandbox.refuses("plot league --x d --y rating,win --out both.svg", &["`rating` sums up", "`win`"]);

    sandbox.run("report league --size 3.3x2in");
    assert_has(&sandbox.read("league/plots/ratings.svg"), &[r#"width="316.8""#]);
    assert_has(&sandbox.run("report league --size 1x0.5in").err, &["ratings", "usual size"]);
    sandbox.run("dynamics league --generations 100 --size 3.3x2.8in");
    for name in ["shares", "alpha-rank", "invasions", "flow", "payoff"] {
        assert_has(&sandbox.read(&format!("league/dynamics/plots/{name}.svg")), &[r#"width="316.8""#]);
        assert!(sandbox.path(&format!("league/dynamics/plots/{name}.pdf")).is_file());
    }
    assert!(sandbox.path("league/plots/ratings.pdf").is_file());
}

#[test]
fn one_figure_or_table_spans_games_and_metrics() {
    let sandbox = Sandbox::without_plots();
    sandbox.write("discs.toml", "game = 'connect-four'\ntrials = 10\nsweep.'a.d' = [1, 2]");
    sandbox.write("runs.toml", "game = 'platformer'\ntrials = 10\nparams.length = 40\nsweep.d = [2, 12]");
    let [discs, _] = ["discs", "runs"].map(|name| sandbox.json(&format!("sweep {name}.toml --out {name}")));

    sandbox.run(
        "plot discs runs --x d --y win,updates --out all.svg --data all.csv --rename platformer=Running",
    );
    assert_has(
        &sandbox.read("all.svg"),
        &["Connect Four", "Running", "win rate", "updates a game", "updates per run"],
    );
    let rows = sandbox.read_rows("all.csv");
    let is_wanted = |row: &&crate::sandbox::Row| {
        [&row["game"], &row["metric"], &row["d"]] == ["connect-four", "updates", "2"]
    };
    assert_eq!(rows.len(), 8);
    assert_near(
        &discs["cells"][1]["metrics"]["updates"]["mean"],
        rows.iter().find(is_wanted).unwrap()["value"].parse().unwrap(),
    );

    let table = sandbox.json("table discs runs --y win,updates --rows game --where d=2");
    assert_eq!(table["columns"], json!({"axis": "metric", "values": ["win", "updates"]}));
    assert_eq!(table["rows"][0]["values"][0], discs["cells"][1]["metrics"]["win"]);
    assert_has(
        &sandbox.run("table runs --metric win,score --rename 12=deep").out,
        &["| win rate (%) | score (points) |", "| deep |"],
    );
    assert_has(&sandbox.run("table discs runs --metric score").err, &["discs has no `score`"]);
    sandbox.refuses("plot runs --x d --y win --rename stedy=Ours --out x.svg", &["--rename", "stedy"]);
    sandbox.refuses("plot runs --x d --y win,score --kind heatmap --out x.svg", &["one metric"]);
}

#[test]
fn a_contrast_for_a_paper_has_its_sizes_and_no_raw_keys() {
    let sandbox = Sandbox::without_plots();
    sandbox.run("sweep depth --set d=18,60 --set k=12 --set trials=20 --out depth");
    let latex =
        sandbox.run("compare depth --a agent=steady --b agent=lookahead,k=12 --by d --format latex").out;
    assert_has(
        &latex,
        &["With steady against lookahead with k = 12", "higher at d = 60 (", "percentage points"],
    );
    assert!(latex.matches("adjusted $p$").count() == 2 && !latex.contains("agent"), "{latex}");
}

#[test]
fn the_platformers_search_has_weights_that_leave_the_score_alone() {
    let sandbox = Sandbox::without_plots();
    let means = |settings: &str, out: &str| {
        let found = sandbox.json(&format!(
            "sweep depth --set agent=steady --set d=24 --set k=4 --set trials=3 {settings} --out {out}"
        ));
        ["score", "position", "torched", "fireballs", "jumps"]
            .map(|name| found["cells"][0]["metrics"][name]["mean"].as_f64().unwrap())
    };
    let (usual, steered) = (means("", "usual"), means("--set options.weights.torched=0", "steered"));
    assert_eq!(steered[1..], means("--set weights.torched=0", "rescored")[1..]);
    assert!(usual[2] > 0.0 && steered[2] == 0.0);
    let [score, position, torched, fireballs, jumps] =
        means("--set options.weights.torched=500 --set options.weights.position=2", "keen");
    assert_near(&score.into(), position + 20.0 * torched - fireballs - jumps);
    sandbox.run("replay keen --out keen.json");
    sandbox.run("replay keen.json");
    sandbox.refuses("play platformer --set options.weights.torchd=1", &["options.weights", "torched"]);
}
