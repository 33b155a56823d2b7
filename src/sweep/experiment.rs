//! An experiment with its axes spelled out.

use indexmap::IndexSet;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::design::Grid;
use super::{Contest, DuelTerms, Objective, Sampling, Unit, design};
use crate::bots::OnBotError;
use crate::{Registry, Result, Seed, Trial};
use plyground_core::game::{AnyGame, POSITIONS};
use plyground_core::input::tree::{self, Table};
use plyground_stats::MIN_UNITS;

/// The manifest stores this as it is, and it reads back as an experiment file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub game: String,
    pub seed: u64,
    /// For each cell. Unset, each cell has a number that suits its worlds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trials: Option<u32>,
    /// A cell stops short of `trials` once its interval reaches no further than this on either side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// The metric that ranks cells, in place of the game's own choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<Objective>,
    /// The axis values of the cell that the others are compared with, in place of the best.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Table>,
    /// The parameters that set the task, in place of those that the game declares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conditions: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
    /// Unset, a trial fails. A game may have a parameter of this name instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_bot_error: Option<OnBotError>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    /// Players who rotate through the seats. The grids have them on an axis for each seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub league: Option<Vec<Value>>,
    /// The key whose values are the rungs: an axis, or a key of the league's players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ladder: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duel: Option<DuelTerms>,
    pub params: Table,
    /// The cells are their union. All have the same keys; among several, null leaves a parameter unset.
    #[serde(rename = "sweep", with = "design::one_or_several")]
    pub grids: Vec<Grid>,
    /// Its points are crossed with the grids.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sampling>,
    /// A cell that lies in any of these is left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<Grid>,
    /// Every value of every axis, sampled ones included. It follows from the fields above.
    #[serde(skip)]
    pub axes: Grid,
}

impl Experiment {
    /// Its game, whose trials are single decisions if it has test positions.
    pub(super) fn game_in<'r>(&self, registry: &'r Registry) -> Result<&'r AnyGame> {
        registry.get_with(&self.game, self.sets(POSITIONS))
    }

    /// The trial with this number, in any cell.
    pub(super) fn trial(&self, number: u32) -> Trial {
        Trial::new(self.seed, number).on_bot_error(self.on_bot_error.unwrap_or_default())
    }

    /// The parameters that all cells start from.
    pub fn base(&self, defaults: &Table) -> Value {
        with_values(&defaults.clone().into(), &self.params)
    }

    /// As an experiment file.
    pub fn as_text(&self) -> String {
        // TOML has no null.
        let text = toml::to_string(self).or_else(|_| serde_json::to_string_pretty(self)).unwrap_or_default();
        text.trim_end().trim_end_matches("[sweep]").trim_end().to_owned()
    }

    /// The experiment that plays the axis values `choice` in each of the `tasks`, on seeds that this one has not
    /// used. The other axes keep their defaults, and sampled conditions are drawn anew.
    pub fn afresh(&self, choice: &Table, tasks: &[Table]) -> Self {
        let is_set = |(_, value): &(&String, &Value)| !value.is_null();
        let mut params = Value::from(self.params.clone());
        let fixed =
            self.axes.iter().filter(|(_, values)| values.len() == 1).map(|(axis, values)| (axis, &values[0]));
        let given = fixed.chain(choice).filter(is_set).map(|(axis, value)| (axis.clone(), value.clone()));
        tree::set_all(&mut params, &given.collect());

        let mut sample = self.sample.clone();
        sample.iter_mut().for_each(|sample| sample.spans.retain(|axis, _| tasks[0].contains_key(axis)));
        let crossed = |task| {
            Vec::from_iter(Table::iter(task).filter(is_set).filter(|(axis, _)| !self.is_sampled(axis)))
        };
        let tasks = IndexSet::<_>::from_iter(tasks.iter().map(crossed));
        let mut whole = Grid::new();
        for &(axis, value) in tasks.iter().flatten() {
            let values = whole.entry(axis.clone()).or_default();
            values.extend((!values.contains(value)).then(|| value.clone()));
        }
        let is_whole =
            design::size(&whole) == tasks.len() as f64 && tasks.iter().all(|task| task.len() == whole.len());
        let grid = |task: &Vec<(&String, &Value)>| {
            task.iter().map(|&(axis, value)| (axis.clone(), vec![value.clone()])).collect()
        };
        Self {
            seed: Seed::new(self.seed).named("afresh").rng().random_range(1_000_000..10_000_000),
            trials: self.trials.map(|trials| trials.max(MIN_UNITS as u32)),
            precision: None,
            baseline: None,
            conditions: None,
            league: None,
            ladder: None,
            duel: None,
            params: params.as_object_mut().map(std::mem::take).unwrap_or_default(),
            grids: if is_whole { vec![whole] } else { tasks.iter().map(grid).collect() },
            sample: sample.filter(|sample| !sample.spans.is_empty()),
            exclude: Vec::new(),
            axes: Grid::new(),
            ..self.clone()
        }
    }

    /// Whether it gives the parameter `key`, or a part of it, a value.
    pub(super) fn sets(&self, key: &str) -> bool {
        self.params.get(key).is_some_and(|value| !value.is_null())
            || self.axes.keys().any(|axis| tree::is_within(axis, key))
    }

    /// All the parameters of the cell with these axis values.
    pub(super) fn params_of(&self, base: &Value, cell: &Table) -> Value {
        if self.grids.len() == 1 {
            return with_values(base, cell);
        }
        with_values(base, &cell.clone().into_iter().filter(|(_, value)| !value.is_null()).collect())
    }
}

/// `table` with its dotted keys turned into tables.
pub(super) fn nested(table: &Table) -> Table {
    with_values(&Table::new().into(), table).as_object_mut().map(std::mem::take).unwrap_or_default()
}

/// `base` with `values` laid over it.
pub(super) fn with_values(base: &Value, values: &Table) -> Value {
    let mut params = base.clone();
    tree::set_all(&mut params, values);
    params
}
