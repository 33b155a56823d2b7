//! An experiment with its axes spelled out.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::format::grouped;
use crate::input::document::Table;
use crate::input::tree;

pub(super) const MAX_CELLS: u64 = 1_000_000;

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
    pub objective: Option<String>,
    /// The axis values of the cell that the others are compared with, in place of the best.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Table>,
    pub params: Table,
    /// The values of each axis, by dotted key.
    pub sweep: IndexMap<String, Vec<Value>>,
}

impl Experiment {
    /// Every combination of axis values, the first axis changing slowest.
    pub fn grid(&self) -> Result<impl ExactSizeIterator<Item = Table>> {
        let count = self.sweep.values().map(|values| values.len() as f64).product::<f64>();
        if count > MAX_CELLS as f64 {
            let count = crate::format::number(count);
            return Err(Error::input(format!(
                "the sweep has {count} cells, and the limit is {}",
                grouped(MAX_CELLS)
            )));
        }
        Ok((0..count as usize).map(move |position| {
            let mut stride = count as usize;
            let pick = |(key, values): (&String, &Vec<Value>)| {
                stride /= values.len();
                (key.clone(), values[position / stride % values.len()].clone())
            };
            self.sweep.iter().map(pick).collect()
        }))
    }

    /// The parameters that all cells start from.
    pub fn base(&self, defaults: &Table) -> Value {
        with_values(&defaults.clone().into(), &self.params)
    }
}

/// `base` with `values` laid over it.
pub(super) fn with_values(base: &Value, values: &Table) -> Value {
    let mut params = base.clone();
    tree::set_all(&mut params, values);
    params
}
