//! What whole sweeps conclude: tables of verdicts, the best cell, `precision`, `tune`, ratings and main effects.

use std::sync::Arc;

use rand::RngExt;
use serde_json::{Value, json};

use super::populations::{GAMES, LOSSES, Population, SHAPES, at, bell, conclude, made_up, sweep};
use super::{Promise, audit, audit_at, interval};
use crate::tuning::Tuning;
use crate::{Description, Metric, Metrics, Registry, Seed, Summary, Sweep, games};
use plyground_core::input::tree::Table;

/// Cells whose true payoff is 0.
fn against_random() -> Value {
    let kinds = "simple random smart cycle copy beat-last frequency markov rock paper scissors";
    json!({"game": "rps-pairing", "params": {"b": "random", "throws": 20}, "sweep": {"a": Vec::from_iter(kinds.split(' '))}})
}

/// A game whose cells are all equal. A loss is the seed's doing or the cell's own, and the `odds` are of either.
fn equal_cells(odds: f64) -> Registry {
    made_up(LOSSES[0].description.clone(), move |params, seed| {
        let (shared, own) =
            (&mut seed.rng(), &mut seed.named(&Value::from(params.clone()).to_string()).rng());
        let is_won = !shared.random_bool(odds / 2.0) && !own.random_bool(odds);
        let score =
            (1000.0 + 20.0 * bell(shared) + 5.0 * bell(own)) * if is_won { 1.0 } else { own.random() };
        Metrics::new().with("win", is_won).with("score", score)
    })
}

/// Each with the true mean of its first objective.
fn tables_of_equal_cells() -> [(&'static str, Registry, Value, f64); 3] {
    let table = json!({"game": "losses", "sweep": {"x": Vec::from_iter(0..20)}});
    [
        ("against random", games::registry(), against_random(), 0.0),
        ("rare losses", equal_cells(0.1), table.clone(), 0.95 * 0.9),
        ("even odds", equal_cells(0.4), table, 0.8 * 0.6),
    ]
}

#[test]
fn any_verdict_in_a_table_of_equal_cells() {
    let tables = tables_of_equal_cells();
    audit("anywhere in a table of equal cells", Promise::FalseVerdicts, 30, |trials, seed| {
        let of_table = |(name, registry, experiment, _): &(&str, Registry, Value, f64)| {
            let (summary, conclusions) = conclude(&sweep(registry, at(experiment.clone(), trials, seed)));
            let has_verdict = |objective| {
                let mut standings = (0..summary.cells.len())
                    .filter_map(|cell| conclusions.standing_on(&summary, cell, objective));
                standings.any(|standing| standing == "worse" || standing == "better")
            };
            Vec::from_iter(
                (0..summary.objectives.len())
                    .map(|objective| (format!("{name}, {objective}"), has_verdict(objective))),
            )
        };
        tables.iter().flat_map(of_table).collect()
    });
}

#[test]
fn the_best_cell_of_a_headline() {
    let tables = tables_of_equal_cells();
    audit("the best of equal cells, in a headline", Promise::Coverage, 20, |trials, seed| {
        let of_table = |(name, registry, experiment, truth): &(&str, Registry, Value, f64)| {
            let results = sweep(registry, at(experiment.clone(), trials, seed));
            let summary = Summary::of(&results).unwrap();
            let best = summary.as_chosen(&results, summary.best()?, summary.cells.len()).unwrap();
            interval(*name, best.estimates[summary.objectives[0].column]?, *truth)
        };
        tables.iter().filter_map(of_table).collect()
    });
}

#[test]
fn the_choice_of_tune() {
    let tables = tables_of_equal_cells();
    audit("the choice of `tune` among equal cells", Promise::Coverage, 20, |trials, seed| {
        let of_table = |(name, registry, experiment, truth): &(&str, Registry, Value, f64)| {
            let sweep = Sweep::parse("audit", &at(experiment.clone(), trials, seed).to_string()).unwrap();
            let out = tempfile::tempdir().unwrap();
            let (_, tuning) =
                Tuning::run(sweep.plan(registry).unwrap(), out.path(), None, registry, &()).unwrap();
            let fresh = &tuning.confirmation.summary;
            interval(*name, fresh.cells[0].estimates[fresh.objectives[0].column]?, *truth)
        };
        tables.iter().filter_map(of_table).collect()
    });
}

#[test]
fn a_cell_that_stops_at_a_precision() {
    let cases = [
        (&GAMES[0], "win", 0.05),
        (&GAMES[0], "score", 100.0),
        (&GAMES[0], "progress", 0.04),
        (&*SHAPES, "bell", 2.0),
        (&*SHAPES, "exponential", 0.2),
        (&*SHAPES, "rare", 0.2),
    ];
    let cases =
        cases.map(|(population, metric, precision)| (population, population.resampled(), metric, precision));
    audit_at(&[400], "a cell that stops at a `precision`", Promise::Coverage, 60, |trials, seed| {
        let of_case = |(population, registry, metric, precision): &(
            &Arc<Population>,
            Registry,
            &str,
            f64,
        )| {
            let experiment =
                json!({"game": population.description.name(), "objective": metric, "precision": precision});
            let summary = Summary::of(&sweep(registry, at(experiment, trials, seed))).unwrap();
            interval(*metric, summary.cells[0].metric(metric)?, population.mean(0, metric))
        };
        cases.iter().filter_map(of_case).collect()
    });
}

#[test]
fn ratings() {
    let budgets = [10, 20, 40].map(|budget| json!({"kind": "lookahead", "budget": budget}));
    let shuffleboard = Vec::from_iter([json!("knock")].into_iter().chain(budgets));
    let kinds = ["random", "frequency", "markov", "copy", "simple"];
    let leagues = [
        json!({"game": "shuffleboard", "params": {"target": 3}, "sweep": {"a": shuffleboard, "b": shuffleboard}}),
        json!({"game": "rps-pairing", "params": {"throws": 10}, "sweep": {"a": kinds, "b": kinds}}),
    ];
    let leagues = leagues.map(|experiment| {
        let population = Arc::new(Population::played(experiment.clone(), 200));
        // Players are named by their place, since the copy of the game knows no defaults.
        let count = population.cells.len().isqrt();
        let place = |cell: usize| {
            Table::from_iter([
                ("a".to_owned(), (cell / count).into()),
                ("b".to_owned(), (cell % count).into()),
            ])
        };
        let cells = population
            .cells
            .iter()
            .enumerate()
            .map(|(cell, (_, trials))| (place(cell), trials.clone()))
            .collect();
        let registry =
            Arc::new(Population { description: population.description.clone(), cells }).resampled();
        let players = Vec::from_iter(0..count);
        let experiment = json!({"game": experiment["game"], "sweep": {"a": players, "b": players}});
        let (_, truth) = conclude(&sweep(&registry, at(experiment.clone(), 1000 * super::effort(20), 0)));
        (registry, experiment, truth.ratings.unwrap())
    });
    audit("an Elo rating", Promise::Coverage, 30, |trials, seed| {
        let mut statements = Vec::new();
        for (registry, experiment, truth) in &leagues {
            let (_, conclusions) = conclude(&sweep(registry, at(experiment.clone(), trials, seed)));
            for (player, rating) in conclusions.ratings.unwrap().rated() {
                let (_, truth) = truth.rated().find(|&(other, _)| other == player).unwrap();
                statements.extend(interval(
                    format!("{player} of {}", experiment["game"]),
                    rating,
                    truth.mean,
                ));
            }
        }
        statements
    });
}

/// The mean of `score` is x + y ÷ 2 + xy, for `strength` 1. Each seed tilts it its own way, and adds noise.
fn tilted(strength: f64) -> Registry {
    made_up(
        Description::new("tilted", "").metric(Metric::mean("score", "score", "").objective()),
        move |params, seed: Seed| {
            let [x, y, z] = ["x", "y", "z"].map(|key| params[key].as_f64().unwrap());
            let (shared, own) =
                (&mut seed.rng(), &mut seed.named(&Value::from(params.clone()).to_string()).rng());
            let chance = bell(shared) + 0.7 * x * bell(shared) + 0.7 * z * bell(shared) + bell(own);
            Metrics::new().with("score", strength * (x + y / 2.0 + x * y) + chance)
        },
    )
}

fn designs() -> [(&'static str, Value, [f64; 3]); 2] {
    let (span, ends) = (json!({"from": -1, "to": 1}), [-1, 1]);
    let shares = |variance: f64| [1.0, 0.25, 0.0].map(|part| part / (1.25 + variance));
    [
        (
            "sample",
            json!({"game": "tilted", "sample": {"count": 64, "x": span, "y": span, "z": span}}),
            shares(1.0 / 3.0),
        ),
        (
            "grid",
            json!({"game": "tilted", "sweep": {"x": ends, "y": ends, "z": ends, "u": ends, "v": ends}}),
            shares(1.0),
        ),
    ]
}

#[test]
fn main_effects() {
    let registry = tilted(1.0);
    let values = json!({"d": [12, 18], "k": [6, 12], "agent": ["lookahead", "steady"], "physics.run": [5, 6], "difficulty": [4, 7]});
    let experiment = json!({"game": "platformer", "params": {"length": 40}, "sweep": values});
    let population = Population::played(experiment, 60);
    let renamed = |(axes, trials): &(Table, Vec<Metrics>)| {
        (axes.iter().map(|(axis, value)| (axis.replace('.', "-"), value.clone())).collect(), trials.clone())
    };
    let cells = population.cells.iter().map(renamed).collect();
    let real = Arc::new(Population { description: population.description.clone(), cells }).resampled();
    let experiment: Value = serde_json::from_str(
        &json!({"game": "platformer", "sweep": values}).to_string().replace("physics.", "physics-"),
    )
    .unwrap();
    let shares = |registry: &Registry, experiment: Value| {
        let (_, conclusions) = conclude(&sweep(registry, experiment));
        Vec::from_iter(conclusions.effects.unwrap().fits[0][0].effects.iter().map(|effect| effect.share))
    };
    let truths = Vec::from_iter(
        shares(&real, at(experiment.clone(), 500 * super::effort(20), 0)).iter().map(|share| share.mean),
    );
    audit("a main effect's share", Promise::Coverage, 20, |trials, seed| {
        let designs =
            designs().map(|(name, experiment, truths)| (name, &registry, experiment, truths.to_vec()));
        let of_design = |(name, registry, experiment, truths): (&str, &Registry, Value, Vec<f64>)| {
            let found = shares(registry, at(experiment, trials, seed)).into_iter().zip(truths).enumerate();
            Vec::from_iter(
                found.filter_map(|(place, (share, truth))| interval(format!("{name} {place}"), share, truth)),
            )
        };
        designs
            .into_iter()
            .chain([("platformer", &real, experiment.clone(), truths.clone())])
            .flat_map(of_design)
            .collect()
    });
}

#[test]
fn a_main_effect_among_equal_cells() {
    let registry = tilted(0.0);
    audit("a main effect named among equal cells", Promise::FalseVerdicts, 20, |trials, seed| {
        let of_design = |(name, experiment, _): (&str, Value, _)| {
            let (_, conclusions) = conclude(&sweep(&registry, at(experiment, trials, seed)));
            (name.to_owned(), conclusions.headline().any(|finding| finding.starts_with("Shares")))
        };
        designs().map(of_design).into()
    });
}
