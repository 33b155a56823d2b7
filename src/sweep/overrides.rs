//! What `--set` does to the parameters and axes of an experiment.

use serde_json::Value;

use super::axis::AxisReader;
use super::design::parent_axis;
use super::experiment::{Experiment, nested};
use crate::Result;
use plyground_core::input::tree::{self, Table};

/// Returns whether `key` is part of a range or a shorthand in any of the `tables`, and so has been set.
pub(super) fn set_in_shorthand<'t>(
    tables: impl Iterator<Item = &'t mut Table>,
    reader: &AxisReader,
    key: &str,
    value: &Value,
) -> bool {
    let Some((axis, part)) = key.rsplit_once('.') else { return false };
    let shorthands = tables
        .filter_map(|table| table.get_mut(axis))
        .filter(|written| reader.is_multi_valued(axis, written));
    let mut is_set = false;
    for slot in shorthands.filter_map(|written| written.get_mut(part)) {
        (*slot, is_set) = (value.clone(), true);
    }
    is_set
}

/// Replaces a parameter, or an axis in every grid. An axis that is given one value stays an axis.
pub(super) fn apply(
    experiment: &mut Experiment,
    reader: &mut AxisReader,
    key: &str,
    value: &Value,
) -> Result<()> {
    tree::remove(&mut experiment.params, key);
    if let Some(sample) = &mut experiment.sample {
        sample.spans.retain(|sampled, _| !tree::is_within(sampled, key));
    }
    experiment.sample.take_if(|sample| sample.spans.is_empty());
    reader.notices.retain(|axis, _| !tree::is_within(axis, key));
    let axes = if reader.is_multi_valued(key, value) {
        reader.axes(key, value)?
    } else if experiment.grids.iter().any(|grid| grid.contains_key(key)) {
        vec![(key.to_owned(), vec![value.clone()])]
    } else {
        experiment.params.insert(key.to_owned(), value.clone());
        experiment.params = nested(&experiment.params);
        Vec::new()
    };
    for grid in &mut experiment.grids {
        grid.retain(|axis, _| !tree::key_and_parents(axis).skip(1).any(|parent| parent == key));
        // Remove this key from the values of its parent axis, which would otherwise override it or be
        // mislabelled.
        if let Some((whole, part)) = parent_axis(grid, key) {
            let values = &mut grid[whole];
            for value in values.iter_mut().filter_map(Value::as_object_mut) {
                tree::remove(value, part);
            }
            *values = values.drain(..).collect::<indexmap::IndexSet<_>>().into_iter().collect();
        }
        grid.extend(axes.iter().cloned());
    }
    Ok(())
}
