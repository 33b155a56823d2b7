//! The seeded level generator.
//!
//! A level is a row of obstacles with flat ground between them. It is solvable under the default
//! physics by construction: each obstacle can be cleared with one jump from the ground before it,
//! and the ground after it is long enough to land on. A test checks this by exhaustive search.

use rand::RngExt;

use super::level::{Level, MAX_COLUMNS};
use plyground_core::error::in_range;
use plyground_core::{Result, Rng, Seed};

const ROWS: usize = 14;
const GROUND_ROWS: usize = 2;
const MIN_LENGTH: u32 = 40;

/// Columns at each end that stay clear.
const RUN_UP: usize = 12;
const RUN_OUT: usize = 6;

/// No obstacle is wider.
const MAX_OBSTACLE: usize = 12;

/// Makes levels of one difficulty and length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Generator {
    difficulty: f64,
    length: usize,
}

impl Generator {
    pub(super) const DEFAULT_DIFFICULTY: f64 = 5.0;
    pub(super) const DEFAULT_LENGTH: u32 = 200;

    /// `difficulty` runs from 0 to 10, and `length` from 40 to 100,000 columns.
    pub fn new(difficulty: f64, length: u32) -> Result<Self> {
        Ok(Self {
            difficulty: in_range("difficulty", difficulty, 0.0..=10.0)? / 10.0,
            length: in_range("length", length, MIN_LENGTH..=MAX_COLUMNS as u32)? as usize,
        })
    }

    /// The level that a trial with this seed plays.
    pub fn level(&self, seed: Seed) -> Level {
        let columns = Vec::with_capacity(self.length + 2 * MAX_OBSTACLE);
        let mut draft = Draft { rng: seed.named("level").rng(), difficulty: self.difficulty, columns };
        draft.ground(RUN_UP);
        draft.put(2, 0, b'M');
        while draft.columns.len() + MAX_OBSTACLE + RUN_OUT <= self.length {
            draft.obstacle();
            let rest = 5 + draft.rng.random_range(0..=3) + (4.0 * (1.0 - self.difficulty)) as usize;
            draft.ground(rest);
        }
        draft.columns.resize(self.length, ground_column());
        draft.put(self.length - 2, 0, b'F');
        Level::of_columns(&draft.columns)
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self { difficulty: Self::DEFAULT_DIFFICULTY / 10.0, length: Self::DEFAULT_LENGTH as usize }
    }
}

/// A column's symbols from the bottom up.
type Column = [u8; ROWS];

fn ground_column() -> Column {
    std::array::from_fn(|row| if row < GROUND_ROWS { b'X' } else { b'-' })
}

struct Draft {
    rng: Rng,
    /// From 0 to 1.
    difficulty: f64,
    columns: Vec<Column>,
}

impl Draft {
    fn obstacle(&mut self) {
        match self.rng.random_range(0..12) {
            0..=2 => self.tube(),
            3..=5 => self.pit(),
            6..=8 => self.goombas(),
            9 => self.pen(),
            10 => self.stairs(),
            _ => self.ledge(),
        }
    }

    /// A size from `easy` up to a limit that grows with difficulty and ends at `hard`.
    fn size(&mut self, easy: usize, hard: usize) -> usize {
        let limit = easy as f64 + (hard - easy) as f64 * (0.25 + 0.75 * self.difficulty);
        let whole = limit as usize + usize::from(self.rng.random_bool(limit.fract()));
        self.rng.random_range(easy..=whole)
    }

    /// Appends flat ground and returns its first column.
    fn ground(&mut self, width: usize) -> usize {
        let first = self.columns.len();
        self.columns.resize(first + width, ground_column());
        first
    }

    /// Sets the square `height` tiles above the ground.
    fn put(&mut self, column: usize, height: usize, symbol: u8) {
        self.columns[column][GROUND_ROWS + height] = symbol;
    }

    fn pillar(&mut self, height: usize, symbol: u8) {
        let column = self.ground(1);
        for level in 0..height {
            self.put(column, level, symbol);
        }
    }

    fn tube(&mut self) {
        let height = self.size(2, 4);
        self.pillar(height, b't');
        self.pillar(height, b't');
    }

    fn pit(&mut self) {
        let width = self.size(2, 6);
        self.columns.extend(std::iter::repeat_n([b'-'; ROWS], width));
    }

    fn goombas(&mut self) {
        let count = self.size(1, 4);
        let first = self.ground(2 * count + 2);
        for nth in 1..=count {
            self.put(first + 2 * nth, 0, b'g');
        }
    }

    /// A goomba pacing between two tubes.
    fn pen(&mut self) {
        self.tube();
        let width = self.rng.random_range(5..=8);
        let first = self.ground(width);
        self.put(first + width - 2, 0, b'g');
        self.tube();
    }

    /// Steps up to the edge of a pit.
    fn stairs(&mut self) {
        for height in 1..=self.size(2, 4) {
            self.pillar(height, b'#');
        }
        self.pit();
    }

    /// A goomba that walks off a ledge into the runner's path.
    fn ledge(&mut self) {
        let width = self.rng.random_range(3..=6);
        let first = self.ground(width);
        let symbol = if self.rng.random() { b'S' } else { b'%' };
        for column in first..first + width {
            self.put(column, 3, symbol);
        }
        self.put(first + 1, 4, b'g');
    }
}
