//! Choosing cells of several folders by any of their parameters.

use indexmap::IndexSet;
use serde_json::Value;

use crate::summary::{CellSummary, Summary};
use crate::sweep::{Clause, Results, Setting};
use crate::{Error, Result};
use plyground_core::input::tree;
use plyground_core::wording::suggest;

/// The keys that tell folders apart, and their games.
pub(super) const FOLDER: &str = "folder";
pub(super) const GAME: &str = "game";

/// A summary of each of `folders`, which must hold the same game.
pub(super) fn summaries(folders: &[Results]) -> Result<Vec<Summary>> {
    let first = &folders[0];
    if let Some(other) = folders.iter().find(|other| other.description.name() != first.description.name()) {
        let [first, other] = [first, other].map(|results| results.path().display());
        return Err(Error::input(format!("{first} and {other} hold different games")));
    }
    folders.iter().map(Summary::of).collect()
}

/// A cell of one of the folders.
pub(crate) struct FolderCell<'r> {
    /// The index of its folder, and its place in that one's summary.
    pub place: (usize, usize),
    pub cell: &'r CellSummary,
    pub results: &'r Results,
}

impl<'r> FolderCell<'r> {
    pub fn all(folders: &'r [Results], summaries: &'r [Summary]) -> Vec<Self> {
        let of_folder = |(folder, summary): (usize, &'r Summary)| {
            let member =
                move |(position, cell)| Self { place: (folder, position), cell, results: &folders[folder] };
            summary.cells.iter().enumerate().map(member)
        };
        summaries.iter().enumerate().flat_map(of_folder).collect()
    }

    /// The value of an axis, of any other parameter, of `folder` or of `game`. A player's key may be short or in full.
    pub fn setting(&self, key: &str) -> Option<Value> {
        let (results, roles) = (self.results, self.results.roles());
        let spellings = [key.to_owned(), roles.in_short(key), roles.in_full(key)];
        let parameter = || {
            let all = results.manifest.params_of(&self.cell.params);
            let own = tree::get(&all, key).filter(|_| roles.seat_of(key).is_none());
            own.or_else(|| tree::get(&all, &spellings[2])).cloned()
        };
        let other = || match key {
            FOLDER => Some(results.path().display().to_string().into()),
            GAME => Some(results.description.name().into()),
            _ => None,
        };
        spellings.iter().find_map(|key| self.cell.params.get(key)).cloned().or_else(parameter).or_else(other)
    }

    pub fn seed(&self) -> u64 {
        self.results.manifest.experiment.seed
    }

    fn selectable(&self, key: &str) -> Setting {
        match self.setting(key).unwrap_or_default() {
            Value::String(path) if key == FOLDER => Setting::Path(path),
            value => Setting::Value(value),
        }
    }
}

/// Refuses a key that no cell has.
pub(super) fn check_key(key: &str, members: &[FolderCell]) -> Result<()> {
    tree::check_key(key)?;
    if members.iter().any(|member| member.setting(key).is_some()) {
        return Ok(());
    }
    let manifest = &members[0].results.manifest;
    let (axes, params) =
        (members[0].cell.params.keys().map(String::as_str), tree::leaves(&manifest.defaults));
    let meant =
        suggest::nearest(key, axes.clone().chain(params.keys().map(String::as_str)).chain([FOLDER, GAME]));
    Err(suggest::unknown("axis", key, axes.chain(meant).collect::<IndexSet<_>>()))
}

pub(crate) struct Filter<'t>(Vec<Clause<'t>>);

impl<'t> Filter<'t> {
    /// Reads `d>=35,k=4,6`.
    pub fn parse(text: &'t str, members: &[FolderCell]) -> Result<Self> {
        Self::of(Clause::parse_all(text)?, members)
    }

    /// Refuses a value that no cell has.
    pub fn of(clauses: Vec<Clause<'t>>, members: &[FolderCell]) -> Result<Self> {
        for clause in &clauses {
            check_key(clause.key, members)?;
            clause.check(&Vec::from_iter(members.iter().map(|member| member.selectable(clause.key))))?;
        }
        Ok(Self(clauses))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'t str> {
        self.0.iter().map(|clause| clause.key)
    }

    pub fn admits(&self, member: &FolderCell) -> bool {
        self.0.iter().all(|clause| clause.admits(&member.selectable(clause.key)))
    }
}
