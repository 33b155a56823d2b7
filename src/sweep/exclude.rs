//! `exclude`: from the entries as they are written to the axis values that they stand for.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::design::Grid;
use super::selection::{Clause, Relation, settings_of};
use super::{CellSelection, Experiment};
use crate::{Error, Result};
use plyground_core::input::tree::{self, Table};

/// `overridden` are the keys that flags have set. A value that they took away is no mistake.
pub(super) fn read(entries: &[Table], experiment: &Experiment, overridden: &[&str]) -> Result<Vec<Grid>> {
    let axes = experiment.axes.iter().filter(|_| !entries.is_empty());
    let known: HashMap<&str, HashSet<&Value>> =
        axes.map(|(key, values)| (key.as_str(), values.iter().collect())).collect();
    let read = |entry: &Table| {
        if entry.is_empty() {
            return Err(Error::input("an empty entry of `exclude` would leave out every cell"));
        }
        let mut grid = Grid::new();
        for (key, written) in settings_of(entry, experiment) {
            let is_known =
                |value: &Value| known.get(key.as_str()).is_some_and(|values| values.contains(value));
            let values =
                written.as_array().filter(|_| !is_known(&written)).cloned().unwrap_or_else(|| vec![written]);
            let (mut axis, mut found) = (None, Vec::new());
            for value in values {
                if is_known(&value) {
                    axis = Some(key.clone());
                    found.push(value);
                    continue;
                }
                let clause = Clause { key: &key, relation: Relation::Is, values: vec![value] };
                match CellSelection::matching(&clause, experiment) {
                    Ok(Some((own, values))) => {
                        axis = Some(own);
                        found.extend(values);
                    }
                    // A parameter that has this value in every cell.
                    Ok(None) => axis = Some(String::new()),
                    Err(_) if overridden.iter().any(|set| tree::overlaps(&key, set)) => {}
                    Err(error) => return Err(error.with_key(key)),
                }
            }
            let Some(axis) = axis else { return Ok(None) };
            if let Some(earlier) = grid.get_mut(&axis) {
                earlier.retain(|value| found.contains(value));
            } else if !axis.is_empty() {
                grid.insert(axis, found);
            }
        }
        Ok(Some(grid).filter(|grid| grid.values().all(|values| !values.is_empty())))
    };
    let in_entry =
        |(number, entry)| read(entry).map_err(|error| error.in_entry("exclude", number)).transpose();
    entries.iter().enumerate().filter_map(in_entry).collect()
}
