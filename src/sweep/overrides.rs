//! What `--set` does to the parameters and axes of an experiment.

use serde_json::Value;

use super::axis;
use super::experiment::{Experiment, nested};
use crate::error::Result;
use crate::input::tree;
use crate::input::tree::Table;
use crate::interface::AnyGame;

/// Returns whether `key` is part of a range or a shorthand, and so has been set.
pub(super) fn set_in_shorthand(sweep: &mut Table, game: &dyn AnyGame, key: &str, value: &Value) -> bool {
    let found = key.rsplit_once('.').and_then(|(axis, part)| {
        let written = sweep.get_mut(axis).filter(|written| axis::several(game, axis, written).is_some())?;
        written.as_object_mut()?.get_mut(part)
    });
    found.map(|slot| *slot = value.clone()).is_some()
}

/// Replaces a parameter or an axis. An axis that is given one value stays an axis.
pub(super) fn apply(experiment: &mut Experiment, game: &dyn AnyGame, key: &str, value: &Value) -> Result<()> {
    tree::remove(&mut experiment.params, key);
    experiment.sweep.retain(|axis, _| !tree::key_and_parents(axis).skip(1).any(|parent| parent == key));
    // Or the values of the whole would hide this part, or be labelled with one that they do not have.
    if let Some((whole, part)) = experiment.whole_of(key) {
        let values = &mut experiment.sweep[whole];
        for value in values.iter_mut().filter_map(Value::as_object_mut) {
            tree::remove(value, part);
        }
        *values = values.drain(..).collect::<indexmap::IndexSet<_>>().into_iter().collect();
    }
    if axis::several(game, key, value).is_some() {
        experiment.sweep.extend(axis::read(game, key, value)?);
    } else if let Some(values) = experiment.sweep.get_mut(key) {
        *values = vec![value.clone()];
    } else {
        experiment.params.insert(key.to_owned(), value.clone());
        experiment.params = nested(&experiment.params);
    }
    Ok(())
}
