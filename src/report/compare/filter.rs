//! Choosing cells of several folders by any of their parameters.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::error::Result;
use crate::input::tree;
use crate::input::tree::label;
use crate::report::custom::FOLDER;
use crate::report::{CellSummary, Summary};
use crate::sweep::{Results, is_same, parse_settings};
use crate::wording::suggest;

/// A cell of one of the folders.
pub(super) struct Member<'r> {
    /// The index of its folder, and its place in that one's summary.
    pub place: (usize, usize),
    pub cell: &'r CellSummary,
    results: &'r Results,
}

impl<'r> Member<'r> {
    pub fn all(folders: &'r [Results], summaries: &'r [Summary]) -> Vec<Self> {
        let of_folder = |(folder, summary): (usize, &'r Summary)| {
            let member =
                move |(position, cell)| Self { place: (folder, position), cell, results: &folders[folder] };
            summary.cells.iter().enumerate().map(member)
        };
        summaries.iter().enumerate().flat_map(of_folder).collect()
    }

    /// The value of an axis, of any other parameter, or of `folder`.
    pub fn setting(&self, key: &str) -> Option<Value> {
        let parameter = || tree::get(&self.results.manifest.params_of(&self.cell.params), key).cloned();
        let folder = || (key == FOLDER).then(|| self.results.path().display().to_string().into());
        self.cell.params.get(key).cloned().or_else(parameter).or_else(folder)
    }

    pub fn seed(&self) -> u64 {
        self.results.manifest.experiment.seed
    }

    fn has(&self, key: &str, wanted: &Value) -> bool {
        // A folder may be named by its last part, and a player by its kind.
        let is_folder = key == FOLDER && self.results.path().ends_with(label(wanted));
        is_folder
            || self
                .setting(key)
                .is_some_and(|own| is_same(&own, wanted) || tree::name_of(&own) == Some(wanted))
    }
}

/// Refuses a key that no cell has.
pub(super) fn check_key(key: &str, members: &[Member]) -> Result<()> {
    tree::check_key(key)?;
    if members.iter().any(|member| member.setting(key).is_some()) {
        return Ok(());
    }
    let manifest = &members[0].results.manifest;
    let (axes, params) =
        (manifest.experiment.sweep.keys().map(String::as_str), tree::leaves(&manifest.defaults));
    let meant = suggest::nearest(key, axes.clone().chain(params.keys().map(String::as_str)).chain([FOLDER]));
    Err(suggest::unknown("axis", key, axes.chain(meant).collect::<IndexSet<_>>()))
}

/// For each key, the values that it may have.
pub(super) struct Filter<'t>(IndexMap<&'t str, Vec<Value>>);

impl<'t> Filter<'t> {
    /// Reads `d=35,k=4,6`, and refuses a value that no cell has.
    pub fn parse(text: &'t str, members: &[Member]) -> Result<Self> {
        let mut wanted = IndexMap::<_, Vec<_>>::new();
        for (key, value) in parse_settings(text)? {
            check_key(key, members)?;
            if !members.iter().any(|member| member.has(key, &value)) {
                let known: IndexSet<_> =
                    members.iter().filter_map(|member| Some(label(&member.setting(key)?))).collect();
                return Err(suggest::unknown("value", &label(&value), known).in_param(key));
            }
            wanted.entry(key).or_default().push(value);
        }
        Ok(Self(wanted))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'t str> {
        self.0.keys().copied()
    }

    pub fn admits(&self, member: &Member) -> bool {
        self.0.iter().all(|(key, values)| values.iter().any(|value| member.has(key, value)))
    }
}
