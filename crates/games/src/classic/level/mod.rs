//! Levels: a grid of cells with a start, an exit, and the places that enemies come from.

mod cell;
mod text;

pub(super) use cell::{Cell, SIDE, cell_of, edge_of};
pub(super) use text::MAX_COLUMNS;

use super::Kind;

/// A square of a level. Columns count from the left and rows from the top, both from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Square {
    pub column: i32,
    pub row: i32,
}

/// Where an enemy spawns, or a cannon, whose kind is that of its bullets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spawner {
    pub square: Square,
    pub kind: Kind,
    pub is_winged: bool,
}

/// A level of the classic platformer. Parse one from text; it displays as that text again.
#[derive(Debug, Clone, PartialEq)]
pub struct Level {
    pub(super) columns: i32,
    pub(super) rows: i32,
    /// Column by column.
    cells: Vec<Cell>,
    /// For each cell that can change, its number among those.
    numbers: Vec<u16>,
    pub(super) changeable: usize,
    pub(super) start: Square,
    pub(super) exit: Square,
    /// Column by column, each from the top.
    pub(super) spawners: Vec<Spawner>,
    /// Where each column's spawners begin, and then where the last column's end.
    first_spawners: Vec<u32>,
    pub(super) lines: Vec<String>,
}

impl Level {
    /// The width in cells.
    pub fn columns(&self) -> u32 {
        self.columns as u32
    }

    /// The height in cells.
    pub fn rows(&self) -> u32 {
        self.rows as u32
    }

    /// A column beyond either side reads as the nearest. Above and below there is none.
    #[inline(always)]
    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let column = column.max(0).min(self.columns - 1);
        ((row as u32) < self.rows as u32).then(|| (column * self.rows + row) as usize)
    }

    /// The cell as it is before any play.
    #[inline(always)]
    pub(super) fn cell(&self, column: i32, row: i32) -> Cell {
        self.index(column, row).map_or(Cell::Empty, |index| self.cells[index])
    }

    /// The number of a cell among those that can change.
    #[inline]
    pub(super) fn number(&self, column: i32, row: i32) -> usize {
        self.index(column, row).map_or(0, |index| self.numbers[index].into())
    }

    /// The numbers of the spawners in these columns, as far as the level has them.
    #[inline]
    pub(super) fn spawners_in(&self, first: i32, last: i32) -> std::ops::Range<usize> {
        let start = |column: i32| self.first_spawners[column.clamp(0, self.columns) as usize] as usize;
        start(first)..start(last + 1)
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = (Square, Cell)> {
        let square =
            |index: usize| Square { column: index as i32 / self.rows, row: index as i32 % self.rows };
        self.cells.iter().enumerate().map(move |(index, &cell)| (square(index), cell))
    }
}
