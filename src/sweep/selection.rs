//! Choosing cells by their settings, as in `d=35,k=6`.

use serde_json::Value;

use super::Experiment;
use crate::error::{Error, Result};
use crate::input::flags::{parse_value, split_list};
use crate::input::tree;
use crate::input::tree::{Table, label};
use crate::wording::suggest;

/// The values that some axes must have.
#[derive(Debug, Clone, Default)]
pub(crate) struct Selection {
    wanted: Vec<(String, Vec<Value>)>,
}

impl Selection {
    /// Reads `d=35,k=6`. More values may follow a key, as in `k=4,6`.
    pub fn parse(text: &str, experiment: &Experiment) -> Result<Self> {
        let mut selection = Self::default();
        for (key, value) in parse_settings(text)? {
            selection.add(key, &value, experiment)?;
        }
        Ok(selection)
    }

    pub fn of_table(table: &Table, experiment: &Experiment) -> Result<Self> {
        let mut selection = Self::default();
        for (key, value) in table {
            match value {
                Value::Object(inner) if !experiment.sweep.contains_key(key) => {
                    let mut leaves = tree::leaves(inner).into_iter();
                    leaves.try_for_each(|(rest, value)| {
                        selection.add(&format!("{key}.{rest}"), &value, experiment)
                    })?;
                }
                _ => selection.add(key, value, experiment)?,
            }
        }
        Ok(selection)
    }

    fn add(&mut self, key: &str, value: &Value, experiment: &Experiment) -> Result<()> {
        let params = experiment.params.clone().into();
        // A part of an axis counts too: `mix.smart` of `mix`.
        let Some(axis) = tree::key_and_parents(key).find(|&axis| experiment.sweep.contains_key(axis)) else {
            return match tree::get(&params, key) {
                Some(fixed) if is_same(fixed, value) => Ok(()),
                Some(fixed) => {
                    Err(Error::input(format!("`{key}` is {} in every cell", suggest::excerpt(&label(fixed)))))
                }
                None => Err(suggest::unknown("axis", key, experiment.sweep.keys())),
            };
        };
        let part = |whole| if axis == key { Some(whole) } else { tree::get(whole, &key[axis.len() + 1..]) };
        let values = &experiment.sweep[axis];
        let found = values.iter().filter(|&whole| part(whole).is_some_and(|own| is_same(own, value)));
        let found: Vec<_> = found.cloned().collect();
        if found.is_empty() {
            let known: indexmap::IndexSet<_> = values.iter().filter_map(part).map(label).collect();
            return Err(suggest::unknown("value", &label(value), known).in_param(key));
        }
        match self.wanted.iter_mut().find(|(earlier, _)| earlier == key) {
            Some((_, values)) => values.extend(found),
            None => self.wanted.push((key.to_owned(), found)),
        }
        Ok(())
    }

    /// Whether the cell with these axis values is chosen.
    pub fn contains(&self, cell: &Table) -> bool {
        let own = |key| tree::key_and_parents(key).find_map(|axis| cell.get(axis));
        self.wanted.iter().all(|(key, values)| own(key).is_some_and(|value| values.contains(value)))
    }

    /// The place in the grid of the one cell that is chosen.
    pub fn only_cell(&self, experiment: &Experiment) -> Result<usize> {
        self.check_only_differ_in(&[], experiment)
    }

    /// Fails unless the chosen cells agree in all but `axes`. Returns the place of the first.
    pub fn check_only_differ_in(&self, axes: &[&str], experiment: &Experiment) -> Result<usize> {
        let mut chosen = experiment.grid()?.enumerate().filter(|(_, cell)| self.contains(cell));
        let (position, first) = chosen.next().ok_or_else(|| Error::input("no cell has these values"))?;
        let open = chosen.find_map(|(_, other)| {
            first.keys().find(|&key| other[key] != first[key] && !axes.contains(&key.as_str()))
        });
        open.map_or(Ok(position), |key| Err(Error::input(format!("several cells match; give `{key}` too"))))
    }

    /// Whether it narrows this axis down to one value.
    pub fn fixes(&self, axis: &str, experiment: &Experiment) -> bool {
        let wanted: Vec<_> = self.wanted.iter().filter(|(key, _)| tree::is_within(key, axis)).collect();
        let is_wanted = |value: &&Value| wanted.iter().all(|(_, values)| values.contains(value));
        experiment.sweep[axis].iter().filter(is_wanted).count() == 1
    }
}

/// Each key with each of its values, from `d=35,k=4,6`.
pub(crate) fn parse_settings(text: &str) -> Result<Vec<(&str, Value)>> {
    let (mut settings, mut key) = (Vec::new(), None);
    for item in split_list(text) {
        let (named, value) = match item.split_once('=') {
            Some((name, value)) if !item.starts_with(['{', '"']) => (Some(name.trim()), value),
            _ => (key, item),
        };
        key = named;
        let key =
            key.ok_or_else(|| Error::input(format!("expected KEY=VALUE, not `{}`", suggest::excerpt(item))))?;
        tree::check_key(key)?;
        settings.push((key, parse_value(value)?));
    }
    Ok(settings)
}

/// A value may also be given as the tables and plots show it.
pub(crate) fn is_same(own: &Value, given: &Value) -> bool {
    own == given || label(own) == label(given)
}
