//! An experiment with its axes spelled out.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Contest, Objective, Unit};
use crate::bots::OnBotError;
use crate::error::Result;
use crate::input::tree;
use crate::input::tree::Table;
use crate::limits;

/// The manifest stores this as it is, and it reads back as an experiment file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub game: String,
    pub seed: u64,
    /// For each cell. Unset, each cell has a number that suits its worlds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trials: Option<u32>,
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
    /// The values of each axis, by dotted key.
    pub sweep: IndexMap<String, Vec<Value>>,
}

impl Experiment {
    /// How many combinations of axis values there are. Refuses too many.
    pub(super) fn combinations(&self) -> Result<usize> {
        limits::cells(
            "the sweep has",
            self.sweep.values().map(|values| values.len() as f64).product(),
            "cells",
        )
    }

    /// The axis values of every cell, the first axis changing slowest.
    pub fn grid(&self) -> Result<impl Iterator<Item = Table>> {
        let count = self.combinations()?;
        let all = (0..count).map(move |position| {
            let mut stride = count;
            let pick = |(key, values): (&String, &Vec<Value>)| {
                stride /= values.len();
                (key.clone(), values[position / stride % values.len()].clone())
            };
            self.sweep.iter().map(pick).collect()
        });
        Ok(all.filter(|cell| !self.contest.as_ref().is_some_and(|contest| contest.is_self_play(cell))))
    }

    /// The axis that `key` is a part of, and the rest of `key`.
    pub(super) fn whole_of<'k>(&self, key: &'k str) -> Option<(&'k str, &'k str)> {
        let whole = tree::key_and_parents(key).skip(1).find(|&whole| self.sweep.contains_key(whole))?;
        Some((whole, &key[whole.len() + 1..]))
    }

    /// The parameters that all cells start from.
    pub fn base(&self, defaults: &Table) -> Value {
        with_values(&defaults.clone().into(), &self.params)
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
