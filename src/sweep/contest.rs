//! What makes a sweep a contest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Experiment;
use crate::input::tree::Table;

/// A sweep in which the same entries are the values of an axis for each seat. Nobody meets itself, and
/// entries may come, go and change while the others' results stay.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contest {
    /// The keys of those axes.
    pub seats: Vec<String>,
    pub title: String,
    /// What the bots may use, in words, by the flag that sets it. Other limits give other forfeits.
    pub limits: BTreeMap<String, String>,
    /// The entries that cannot start, each with the cause.
    pub unstartable: BTreeMap<String, String>,
}

impl Contest {
    /// What the sweep of a contest in `game` is called.
    pub fn name(game: &str) -> String {
        format!("contest-{game}")
    }

    /// Whether the cell with these axis values has one entry in two seats.
    pub(super) fn is_self_play(&self, cell: &Table) -> bool {
        matches!(&self.seats[..], [first, second] if cell.get(first) == cell.get(second))
    }
}

impl Experiment {
    /// The axes that hold a contest's entries. Any other sweep has none.
    pub fn seats(&self) -> &[String] {
        self.contest.as_ref().map_or(&[], |contest| &contest.seats)
    }

    /// The names of a contest's entries.
    pub fn entries(&self) -> Vec<&str> {
        let values = self.seats().first().and_then(|seat| self.axes.get(seat));
        values.into_iter().flatten().filter_map(|value| value.as_str()).collect()
    }

    /// Whether there are one or two seats, with the same entries. A manifest is untrusted input.
    pub(super) fn is_valid_contest(&self) -> bool {
        let entries = self.entries();
        let has_them = |seat| self.axes.get(seat).is_some_and(|values| *values == entries);
        (1..=2).contains(&self.seats().len()) && self.seats().iter().all(has_them)
    }
}
