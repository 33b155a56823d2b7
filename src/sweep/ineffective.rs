//! Notices of settings that change nothing, which would otherwise pass for findings.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::Experiment;
use super::design::Grid;
use plyground_core::input::ParamUse;
use plyground_core::input::tree::{self, Table, label};
use plyground_core::wording::format::listed;

pub(super) struct IneffectiveSettings<'e> {
    experiment: &'e Experiment,
    fixed: Value,
    cells: usize,
    /// For each parameter that the experiment sets, where it has no effect.
    ignored: IndexMap<String, Ignored>,
    /// The first value of an axis that was rounded to these bits.
    rounded: HashMap<(&'static str, u64), Value>,
    collisions: IndexMap<&'static str, String>,
}

#[derive(Default)]
struct Ignored {
    cells: usize,
    is_varied: bool,
    causes: IndexSet<String>,
}

impl<'e> IneffectiveSettings<'e> {
    pub fn new(experiment: &'e Experiment) -> Self {
        let fixed = experiment.params.clone().into();
        Self {
            experiment,
            fixed,
            cells: 0,
            ignored: IndexMap::new(),
            rounded: HashMap::new(),
            collisions: IndexMap::new(),
        }
    }

    /// `uses` is what the game said of the `cell` of `grid`.
    pub fn add(&mut self, grid: &Grid, cell: &Table, uses: Vec<ParamUse>) {
        self.cells += 1;
        for param_use in uses {
            match param_use {
                ParamUse::Ignored { key, cause } => {
                    let is_varied = grid.get(&key).is_some_and(|values| values.len() > 1)
                        || self.experiment.is_sampled(&key);
                    if is_varied || tree::get(&self.fixed, &key).is_some() {
                        let ignored = self.ignored.entry(key).or_default();
                        ignored.cells += 1;
                        ignored.is_varied |= is_varied;
                        ignored.causes.insert(cause);
                    }
                }
                ParamUse::Rounded { key, to } if grid.contains_key(key) => {
                    let first = self.rounded.entry((key, to.to_bits())).or_insert_with(|| cell[key].clone());
                    if *first != cell[key] {
                        let (first, own) = (label(first), label(&cell[key]));
                        let notice =
                            || format!("The game rounds `{key}`, so that {own} plays just as {first} does.");
                        self.collisions.entry(key).or_insert_with(notice);
                    }
                }
                ParamUse::Rounded { .. } => {}
            }
        }
    }

    /// A parameter that is not swept gets a notice only if no cell uses it.
    pub fn notices(self) -> impl Iterator<Item = String> {
        let mut by_cause = IndexMap::<String, Vec<String>>::new();
        for (key, ignored) in
            self.ignored.into_iter().filter(|(_, found)| found.is_varied || found.cells == self.cells)
        {
            by_cause.entry(listed(&Vec::from_iter(ignored.causes))).or_default().push(format!("`{key}`"));
        }
        let notice = |(cause, keys): (String, Vec<String>)| {
            format!(
                "{} {} no effect with {cause}.",
                listed(&keys),
                if keys.len() == 1 { "has" } else { "have" }
            )
        };
        by_cause.into_iter().map(notice).chain(self.collisions.into_values())
    }
}
