//! The grid that a board game is played on, as a learner needs to know it.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, in_range};

/// A way to turn or mirror a position that leaves its value as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symmetry {
    /// The order of the columns is reversed.
    LeftRight,
    /// The order of the rows is reversed.
    UpDown,
    /// Rows become columns. With either of the above, that gives all eight of a square.
    Diagonal,
    /// Both orders are reversed at once.
    HalfTurn,
}

/// A grid whose squares hold small whole numbers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) kinds: u8,
    symmetries: Vec<Symmetry>,
}

impl Board {
    /// Each square holds a number below `kinds`. A larger one counts as the last. Any combination of the
    /// `symmetries` is one too.
    pub fn new(rows: usize, columns: usize, kinds: u8, symmetries: &[Symmetry]) -> Self {
        Self { rows, columns, kinds, symmetries: symmetries.to_vec() }
    }

    pub(crate) fn squares(&self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    pub(crate) fn check(&self) -> Result<()> {
        in_range("squares", self.squares(), 1..=1024)?;
        in_range("kinds", self.kinds, 2..=64)?;
        if self.symmetries.contains(&Symmetry::Diagonal) && self.rows != self.columns {
            return Err(Error::input("only a square board can be symmetric about its diagonal"));
        }
        Ok(())
    }

    /// For each combination of the symmetries, where each square goes. The first changes nothing.
    pub(crate) fn images(&self) -> Vec<Vec<usize>> {
        let (last_row, last_column) = (self.rows - 1, self.columns - 1);
        let moved = |symmetry, square: usize| {
            let (row, column) = (square / self.columns, square % self.columns);
            let (row, column) = match symmetry {
                Symmetry::LeftRight => (row, last_column - column),
                Symmetry::UpDown => (last_row - row, column),
                Symmetry::Diagonal => (column, row),
                Symmetry::HalfTurn => (last_row - row, last_column - column),
            };
            row * self.columns + column
        };
        let (mut all, mut done) = (indexmap::IndexSet::from([Vec::from_iter(0..self.squares())]), 0);
        while let Some(image) = all.get_index(done).cloned() {
            all.extend(
                self.symmetries.iter().map(|&own| image.iter().map(|&square| moved(own, square)).collect()),
            );
            done += 1;
        }
        Vec::from_iter(all)
    }

    /// The squares that touch `square` at a side or a corner.
    pub(crate) fn neighbours(&self, square: usize) -> impl Iterator<Item = usize> {
        let (row, column, columns) = (square / self.columns, square % self.columns, self.columns);
        let near = |place: usize, count: usize| place.saturating_sub(1)..(place + 2).min(count);
        let all = near(row, self.rows)
            .flat_map(move |row| near(column, columns).map(move |own| row * columns + own));
        all.filter(move |&other| other != square)
    }
}
