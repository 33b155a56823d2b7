//! One trial of one or two cells of a results folder, and the way to the next.

use std::sync::Arc;

use plyground::{Replay, Result, Results};

use crate::worker::Job;

#[derive(Clone)]
pub struct Selection {
    pub results: Arc<Results>,
    /// Each cell's number, and its settings in words.
    pub cells: Vec<(u32, String)>,
    /// Those that all the cells have, in the order that they are stepped through.
    pub trials: Vec<u32>,
    pub trial: u32,
}

/// A selection, and its trial played again in each cell.
pub type Replaying = Job<Result<(Selection, Vec<Replay>)>>;

impl Selection {
    /// The same cells, so many trials further on, if there is one.
    pub fn shifted(&self, by: isize) -> Option<u32> {
        let place = self.trials.iter().position(|&trial| trial == self.trial)?;
        self.trials.get(place.checked_add_signed(by)?).copied()
    }

    pub fn replays(self) -> Result<(Self, Vec<Replay>)> {
        let replays = self.cells.iter().map(|&(cell, _)| self.results.replay(cell, self.trial));
        let replays = replays.collect::<Result<_>>()?;
        Ok((self, replays))
    }

    /// Of each cell, if there are two.
    pub fn captions(&self) -> Vec<String> {
        self.cells
            .iter()
            .filter(|_| self.cells.len() > 1)
            .map(|(cell, settings)| format!("Cell {cell}:  {settings}"))
            .collect()
    }

    /// Whether it has two cells, which meet the same world.
    pub fn has_one_world(&self) -> bool {
        matches!(self.cells[..], [(one, _), (other, _)] if self.results.have_same_worlds([one, other]))
    }

    pub fn title(&self) -> String {
        match self.cells[..] {
            [(cell, _)] => format!("cell {cell}, trial {}", self.trial),
            _ if self.has_one_world() => format!("Trial {} of two cells, in the same world", self.trial),
            _ => format!("Trial {} of two cells, in different worlds", self.trial),
        }
    }
}
