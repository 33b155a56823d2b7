//! Levels: a grid of tiles with a start, a goal and goombas.

mod text;

pub(super) const MAX_COLUMNS: usize = 100_000;

/// What fills one square of a level. The solid kinds differ only in how they are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Air.
    Empty,
    /// Solid from above only.
    Platform,
    /// Solid earth.
    Ground,
    /// Solid masonry.
    Brick,
    /// Any other solid.
    Block,
    /// Part of a tube, which is solid.
    Tube,
}

impl Tile {
    pub(super) fn is_solid(self) -> bool {
        !matches!(self, Self::Empty | Self::Platform)
    }

    pub(super) fn is_floor(self) -> bool {
        self != Self::Empty
    }
}

/// A square of a level. Columns count from the left and rows from the bottom, both from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Square {
    pub column: i32,
    pub row: i32,
}

/// A grid of tiles with a start, a goal and sleeping goombas. Parse one from text; it displays as
/// that text again.
#[derive(Debug, Clone, PartialEq)]
pub struct Level {
    columns: u32,
    rows: u32,
    /// Column by column, since a body spans few columns and moves along them.
    tiles: Vec<Tile>,
    pub(super) start: Square,
    goal_column: u32,
    /// From left to right, which is the order they wake in.
    pub(super) goombas: Vec<Square>,
    /// Whether it has enemies, plants or cannons that are played as something simpler.
    pub(super) is_simplified: bool,
    text: String,
}

impl Level {
    /// Whether it looks like several levels with only blank lines between them.
    pub(super) fn seems_stacked(&self) -> bool {
        self.text.contains("\n\n") || self.text.matches('M').count() > 1
    }

    /// The width in tiles.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The height in tiles. The sky above is open.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The column whose left edge the runner has to reach.
    pub fn goal_column(&self) -> u32 {
        self.goal_column
    }

    /// The column and row of each goomba before it wakes, from left to right.
    pub fn goombas(&self) -> impl Iterator<Item = (i32, i32)> {
        self.goombas.iter().map(|square| (square.column, square.row))
    }

    /// Every tile, column by column from the bottom up.
    pub(super) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tile in `column` from the left and `row` from the bottom; empty outside the level.
    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        // Negative numbers wrap to large ones, so one comparison checks both ends.
        if row as u32 >= self.rows {
            return Tile::Empty;
        }
        let index = u64::from(column as u32) * u64::from(self.rows) + row as u64;
        usize::try_from(index).ok().and_then(|index| self.tiles.get(index)).copied().unwrap_or(Tile::Empty)
    }
}
