//! An experiment with its axes spelled out.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::design::{self, Grid};
use super::{Contest, Objective, Sampling, Unit};
use crate::bots::OnBotError;
use crate::input::tree;
use crate::input::tree::Table;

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
    /// The parameters that all cells start from.
    pub fn base(&self, defaults: &Table) -> Value {
        with_values(&defaults.clone().into(), &self.params)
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
