//! What the audit draws from: textbook distributions, and trials of the real games.

use std::sync::{Arc, LazyLock};

use rand::RngExt;
use serde_json::{Value, json};

use super::effort;
use crate::sweep::{Results, Sweep};
use crate::{
    Conclusions, Description, Game, Inputs, Metric, Metrics, Recording, Registry, Result, Rng, Seed, Summary,
    Trial, games,
};
use plyground_core::input::tree::Table;
use plyground_stats::Sample;

pub fn bell(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0
}

pub fn exponential(rng: &mut Rng) -> f64 {
    -libm::log(1.0 - rng.random::<f64>())
}

/// The trials of some cells on the same seeds. They are the whole population, so their means are the truth.
pub struct Population {
    pub description: Description,
    /// Each cell's axis values, and its metrics by seed.
    pub cells: Vec<(Table, Vec<Metrics>)>,
}

impl Population {
    /// `experiment` lacks `trials`, of which the full audit has five times as many.
    pub fn played(mut experiment: Value, trials: u32) -> Self {
        experiment["trials"] = (trials * effort(5)).into();
        let results = sweep(&games::registry(), experiment);
        let cell = |cell: &crate::CellSummary| {
            let trials =
                results.trials().of(cell.number).map(|line| line.unwrap().metrics.unwrap()).collect();
            (cell.params.clone(), trials)
        };
        Self {
            cells: Summary::of(&results).unwrap().cells.iter().map(cell).collect(),
            description: results.description.clone(),
        }
    }

    /// Of two cells. `draw` is given the cell, the chance that both share, and its own.
    fn textbook(description: Description, draw: impl Fn(usize, &mut Rng, &mut Rng) -> Metrics) -> Self {
        let trial = |cell: usize, seed: Seed| draw(cell, &mut seed.rng(), &mut seed.nth(cell as u64).rng());
        let trials = |cell| (0..20_000).map(|number| trial(cell, Seed::new(1).nth(number))).collect();
        Self {
            description,
            cells: (0..2)
                .map(|cell| (Table::from_iter([("cell".to_owned(), cell.into())]), trials(cell)))
                .collect(),
        }
    }

    pub fn mean(&self, cell: usize, metric: &str) -> f64 {
        Sample::from_iter(self.cells[cell].1.iter().filter_map(|metrics| metrics.get(metric))).mean()
    }

    /// A game whose trial is one of the population's seeds, drawn at random.
    pub fn resampled(self: &Arc<Self>) -> Registry {
        let own = Arc::clone(self);
        made_up(self.description.clone(), move |params, seed| {
            let is_asked = |(axes, _): &&(Table, _)| {
                axes.iter().all(|(axis, value)| params.get(axis).is_none_or(|own| own == value))
            };
            let (_, trials) = own.cells.iter().find(is_asked).unwrap();
            trials[seed.rng().random_range(0..trials.len())].clone()
        })
    }
}

/// Skew, ties and rare events, in a game with no wins.
pub static SHAPES: LazyLock<Arc<Population>> = LazyLock::new(|| {
    let description = Description::new("shapes", "")
        .metric(Metric::mean("bell", "", "").objective())
        .metric(Metric::mean("exponential", "", ""))
        .metric(Metric::mean("rare", "", "").at_least(0.0))
        .metric(Metric::mean("nearly whole", "", "").at_least(0.0).at_most(1.0));
    Arc::new(Population::textbook(description, |cell, shared, own| {
        let scale = 1.0 + cell as f64;
        Metrics::new()
            .with("bell", 1000.0 + 10.0 * bell(shared) + scale * bell(own))
            .with("flat", scale * own.random::<f64>())
            .with("exponential", scale * exponential(own))
            .with("lognormal", scale * libm::exp(bell(own)))
            .with("die", (shared.random_range(1..=6) + cell as u32 * own.random_range(0..=1)) as f64)
            .with("rare", 7.0 * f64::from(own.random_bool(0.02 * scale)))
            .with("nearly whole", if own.random_bool(0.04 * scale) { own.random() } else { 1.0 })
    }))
});

/// A score that falls with a loss, at several chances of that. Half of the losses come from the seed.
pub static LOSSES: LazyLock<Vec<Arc<Population>>> = LazyLock::new(|| {
    let description = Description::new("losses", "")
        .metric(Metric::rate("win", "").objective())
        .metric(Metric::mean("score", "", "").objective());
    let at = |chance: f64| {
        Arc::new(Population::textbook(description.clone(), |cell, shared, own| {
            let is_won =
                !shared.random_bool(chance / 2.0) && !own.random_bool(chance / (2 + 2 * cell) as f64);
            let whole = 1000.0 + 20.0 * bell(shared) + 5.0 * bell(own);
            Metrics::new()
                .with("win", is_won)
                .with("score", if is_won { whole } else { whole * own.random::<f64>() })
        }))
    };
    [0.005, 0.02, 0.06, 0.15, 0.3, 0.6].map(at).into()
});

/// The first has strong agents that rarely lose.
pub static GAMES: LazyLock<Vec<Arc<Population>>> = LazyLock::new(|| {
    let agents = ["lookahead", "steady"];
    let experiments = [
        (
            json!({"game": "platformer", "params": {"d": 24, "k": 12, "difficulty": 6}, "sweep": {"agent": agents}}),
            600,
        ),
        (json!({"game": "platformer", "params": {"k": 6}, "sweep": {"d": [6, 12]}}), 600),
        (
            json!({"game": "platformer", "params": {"length": 60, "d": 12}, "sweep": {"agent": ["random", "steady"]}}),
            600,
        ),
        (
            json!({"game": "classic", "params": {"d": 8, "k": 8, "length": 50, "seconds": 8}, "sweep": {"agent": agents}}),
            200,
        ),
        (
            json!({"game": "shuffleboard", "params": {"b": "draw", "target": 7}, "sweep": {"a": ["knock", "random"]}}),
            600,
        ),
        (
            json!({"game": "rps-pairing", "params": {"b": "copy", "throws": 20}, "sweep": {"a": ["smart", "random"]}}),
            600,
        ),
    ];
    experiments.map(|(experiment, trials)| Arc::new(Population::played(experiment, trials))).into()
});

struct MadeUp<F>(Description, F);

impl<F: Fn(&Table, Seed) -> Metrics + Send + Sync + 'static> Game for MadeUp<F> {
    type Params = Table;
    type Setup = Table;

    fn describe(&self) -> Description {
        self.0.clone()
    }

    fn prepare(&self, params: Table, _inputs: &mut Inputs) -> Result<Table> {
        Ok(params)
    }

    fn play(&self, params: &Table, trial: &mut Trial) -> Result<Metrics> {
        Ok(self.1(params, trial.seed()))
    }

    fn replay(&self, _recording: &Recording) -> Result<Metrics> {
        Ok(Metrics::new())
    }
}

/// A game that takes any parameters.
pub fn made_up(
    description: Description,
    play: impl Fn(&Table, Seed) -> Metrics + Send + Sync + 'static,
) -> Registry {
    Registry::default().with(MadeUp(description, play))
}

pub fn sweep(registry: &Registry, experiment: Value) -> Results {
    Sweep::parse("audit", &experiment.to_string()).unwrap().run(registry).unwrap()
}

/// `experiment` with these trials and this seed.
pub fn at(mut experiment: Value, trials: u32, seed: u64) -> Value {
    (experiment["trials"], experiment["seed"]) = (trials.into(), seed.into());
    experiment
}

pub fn conclude(results: &Results) -> (Summary, Conclusions) {
    let summary = Summary::of(results).unwrap();
    let conclusions = Conclusions::of(results, &summary).unwrap();
    (summary, conclusions)
}
