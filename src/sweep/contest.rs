//! What makes a sweep a contest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Experiment;
use plyground_core::game::seat_key;
use plyground_core::model::MAX_SEATS;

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
}

impl Experiment {
    /// The axes that hold a contest's entries. Any other sweep has none.
    pub fn seats(&self) -> &[String] {
        self.contest.as_ref().map_or(&[], |contest| &contest.seats)
    }

    /// The axes through which the players of a contest or a `league` rotate.
    pub(super) fn rotated_seats(&self) -> Vec<String> {
        let Some(players) = &self.league else { return self.seats().to_vec() };
        let has_them = |seat: &String| self.grids.iter().all(|grid| grid.get(seat) == Some(players));
        (0..MAX_SEATS).map(seat_key).take_while(has_them).collect()
    }

    /// The names of a contest's entries.
    pub fn entries(&self) -> Vec<&str> {
        let values = self.seats().first().and_then(|seat| self.axes.get(seat));
        values.into_iter().flatten().filter_map(|value| value.as_str()).collect()
    }

    /// Whether there are one to eight seats, with the same entries. A manifest is untrusted input.
    pub(super) fn is_valid_contest(&self) -> bool {
        let entries = self.entries();
        let has_them = |seat| self.axes.get(seat).is_some_and(|values| *values == entries);
        (1..=MAX_SEATS).contains(&self.seats().len()) && self.seats().iter().all(has_them)
    }
}
