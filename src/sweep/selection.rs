//! Choosing cells by their settings, as in `d>=35,k=6`.

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexSet;
use serde_json::Value;

use super::Experiment;
use crate::input::flags::{parse_value, split_list};
use crate::{Error, Result};
use plyground_core::input::tree::{self, Table, label};
use plyground_core::wording::suggest::{self, excerpt};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Relation {
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
}

/// Longer operators come first, so that `<=` is not read as `<`.
const SIGNS: [(&str, Relation); 6] = [
    ("!=", Relation::IsNot),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Below),
    (">", Relation::Above),
    ("=", Relation::Is),
];

impl Relation {
    pub fn sign(self) -> &'static str {
        SIGNS.into_iter().find(|&(_, relation)| relation == self).map_or("", |(sign, _)| sign)
    }
}

/// A condition on one key, such as `d>=35`.
#[derive(Debug, Clone)]
pub(crate) struct Clause<'t> {
    pub key: &'t str,
    pub relation: Relation,
    pub values: Vec<Value>,
}

impl<'t> Clause<'t> {
    /// Reads `d>=35,k=6`. More values may follow `=` or `!=`, as in `k=4,6`.
    pub fn parse_all(text: &'t str) -> Result<Vec<Self>> {
        let (mut clauses, mut last) = (Vec::<Self>::new(), None);
        for item in split_list(text) {
            let sign_at = |(at, _)| {
                let (sign, relation) = SIGNS.into_iter().find(|(sign, _)| item[at..].starts_with(sign))?;
                Some((item[..at].trim(), relation, &item[at + sign.len()..]))
            };
            let signed = item.char_indices().find_map(sign_at).filter(|_| !item.starts_with(['{', '"']));
            let further = last.map(|(key, relation)| (key, relation, item));
            let expected = || Error::input(format!("expected KEY=VALUE, not `{}`", excerpt(item)));
            let (key, relation, value) = signed.or(further).ok_or_else(expected)?;
            tree::check_key(key)?;
            let (value, is_list) = (parse_value(value)?, matches!(relation, Relation::Is | Relation::IsNot));
            if !is_list && !value.is_number() {
                return Err(Error::input(format!("`{}` must compare with a number", excerpt(item))));
            }
            last = is_list.then_some((key, relation));
            match clauses
                .iter_mut()
                .find(|earlier| is_list && (earlier.key, earlier.relation) == (key, relation))
            {
                Some(earlier) => earlier.values.push(value),
                None => clauses.push(Self { key, relation, values: vec![value] }),
            }
        }
        Ok(clauses)
    }

    /// The values after `=` or `!=`. Each must exist, or it is reported as a typo.
    fn named_values(&self) -> &[Value] {
        if matches!(self.relation, Relation::Is | Relation::IsNot) { &self.values } else { &[] }
    }

    pub fn admits(&self, own: &Setting) -> bool {
        let number = if let Setting::Value(value) = own { value.as_f64() } else { None };
        let order = number.zip(self.values[0].as_f64()).and_then(|(own, given)| own.partial_cmp(&given));
        match self.relation {
            Relation::Is => self.values.iter().any(|value| own.is_called(value)),
            Relation::IsNot => !self.values.iter().any(|value| own.is_called(value)),
            Relation::Below => order.is_some_and(|order| order.is_lt()),
            Relation::AtMost => order.is_some_and(|order| order.is_le()),
            Relation::Above => order.is_some_and(|order| order.is_gt()),
            Relation::AtLeast => order.is_some_and(|order| order.is_ge()),
        }
    }

    /// The first value that it names, and that none of `all` has.
    pub fn unknown_among(&self, all: &[Setting]) -> Option<&Value> {
        self.named_values().iter().find(|given| !all.iter().any(|own| own.is_called(given)))
    }

    /// Refuses a value that none of `all` has, and a clause that leaves none of them.
    pub fn check(&self, all: &[Setting]) -> Result<()> {
        if let Some(unknown) = self.unknown_among(all) {
            let known: IndexSet<_> = all.iter().map(Setting::label).collect();
            return Err(suggest::unknown("value", &label(unknown), known).in_param(self.key));
        }
        let leaves_any = all.iter().any(|own| self.admits(own));
        leaves_any.then_some(()).ok_or_else(|| Error::param(self.key, "no cell has such a value"))
    }
}

/// What a cell, a folder or a trial has for the key of a clause.
pub(crate) enum Setting {
    /// It may be given as the tables and plots show it, and a player by its kind.
    Value(Value),
    /// It may be given by its last parts, and without its ending.
    Path(String),
}

impl Setting {
    fn label(&self) -> String {
        match self {
            Self::Value(value) => label(value),
            Self::Path(path) => path.clone(),
        }
    }

    fn is_called(&self, given: &Value) -> bool {
        match self {
            Self::Value(own) => {
                is_same(own, given) || tree::name_of(own).is_some_and(|kind| is_same(kind, given))
            }
            Self::Path(path) => [Path::new(path), &Path::new(path).with_extension("")]
                .iter()
                .any(|own| own.ends_with(label(given))),
        }
    }
}

fn is_same(own: &Value, given: &Value) -> bool {
    own == given || label(own) == label(given)
}

/// The values that some axes must have.
#[derive(Debug, Clone, Default)]
pub(crate) struct CellSelection {
    wanted: Vec<(String, HashSet<Value>)>,
}

impl CellSelection {
    pub fn of(clauses: &[Clause], experiment: &Experiment) -> Result<Self> {
        let mut wanted = Vec::new();
        for clause in clauses {
            wanted.extend(
                Self::matching(clause, experiment)?
                    .map(|(axis, values)| (axis, values.into_iter().collect())),
            );
        }
        Ok(Self { wanted })
    }

    pub fn of_table(table: &Table, experiment: &Experiment) -> Result<Self> {
        let settings = settings_of(table, experiment);
        let clauses = settings.iter().map(|(key, value)| Clause {
            key,
            relation: Relation::Is,
            values: vec![value.clone()],
        });
        Self::of(&Vec::from_iter(clauses), experiment)
    }

    /// The axis that `clause` speaks of, and the values of it that it admits. `None` if it holds of a fixed parameter.
    pub(super) fn matching(clause: &Clause, experiment: &Experiment) -> Result<Option<(String, Vec<Value>)>> {
        let (key, params) = (clause.key, experiment.params.clone().into());
        // A part of an axis counts too: `mix.smart` of `mix`.
        let Some(axis) = tree::key_and_parents(key).find(|&axis| experiment.axes.contains_key(axis)) else {
            return match tree::get(&params, key) {
                Some(fixed) if clause.admits(&Setting::Value(fixed.clone())) => Ok(None),
                Some(fixed) => {
                    Err(Error::input(format!("`{key}` is {} in every cell", excerpt(&label(fixed)))))
                }
                None => Err(suggest::unknown("axis", key, experiment.axes.keys())),
            };
        };
        let part = |whole| if axis == key { Some(whole) } else { tree::get(whole, &key[axis.len() + 1..]) };
        let values = &experiment.axes[axis];
        let settings = Vec::from_iter(
            values.iter().map(|whole| Setting::Value(part(whole).cloned().unwrap_or_default())),
        );
        clause.check(&settings)?;
        let admitted = values.iter().zip(&settings).filter(|(_, own)| clause.admits(own));
        let mut found = Vec::from_iter(admitted.map(|(whole, _)| whole.clone()));
        // A baseline must be able to name a player beside others of its kind.
        if clause.relation == Relation::Is && clause.values.iter().all(|given| found.contains(given)) {
            found.retain(|whole| clause.values.contains(whole));
        }
        Ok(Some((axis.to_owned(), found)))
    }

    /// Whether the cell with these axis values is chosen.
    pub fn contains(&self, cell: &Table) -> bool {
        self.wanted.iter().all(|(axis, values)| cell.get(axis).is_some_and(|value| values.contains(value)))
    }

    /// The place in the experiment's order of the one cell that is chosen.
    pub fn only_cell(&self, experiment: &Experiment) -> Result<usize> {
        self.check_only_differ_in(&[], experiment)
    }

    /// Fails unless the chosen cells agree in all but `axes`. Returns the place of the first.
    pub fn check_only_differ_in(&self, axes: &[&str], experiment: &Experiment) -> Result<usize> {
        let mut chosen = experiment.cells()?.enumerate().filter(|(_, cell)| self.contains(cell));
        let (position, first) = chosen.next().ok_or_else(|| Error::input("no cell has these values"))?;
        let open = chosen.find_map(|(_, other)| {
            first.keys().find(|&key| other[key] != first[key] && !axes.contains(&key.as_str()))
        });
        open.map_or(Ok(position), |key| Err(Error::input(format!("several cells match; give `{key}` too"))))
    }

    /// Whether it narrows this axis down to one value.
    pub fn fixes(&self, axis: &str, experiment: &Experiment) -> bool {
        let wanted: Vec<_> = self.wanted.iter().filter(|(key, _)| key == axis).collect();
        let is_wanted = |value: &&Value| wanted.iter().all(|(_, values)| values.contains(value));
        experiment.axes[axis].iter().filter(is_wanted).count() == 1
    }
}

/// `table` by dotted keys, except within the value of an axis.
pub(super) fn settings_of(table: &Table, experiment: &Experiment) -> Table {
    let mut settings = Table::new();
    for (key, value) in table {
        match value {
            Value::Object(inner) if !experiment.axes.contains_key(key) => {
                settings.extend(
                    tree::leaves(inner).into_iter().map(|(rest, value)| (tree::child_key(key, &rest), value)),
                );
            }
            _ => {
                settings.insert(key.clone(), value.clone());
            }
        }
    }
    settings
}
