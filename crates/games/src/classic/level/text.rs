//! What the symbols of a level file mean under the classic rules.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexSet;

use super::{Cell, Level, Spawner, Square};
use crate::classic::Kind;
use crate::platforming::level_file::{self, MAX_ROWS};
use plyground_core::input::Collected;
use plyground_core::limits::at_most;
use plyground_core::wording::format::{listed, printable};
use plyground_core::{Error, Result};

pub const MAX_COLUMNS: usize = 10_000;

/// The most cells that can change, since each takes a bit in every state.
const MAX_CHANGEABLE: usize = 1 << 16;

/// A start or an exit that is not marked stands on one of these.
const FLOOR_SYMBOLS: &[u8] = b"X#DB<>[]tT%SQ!C?@U";

const POLE_HEIGHT: i32 = 12;

fn cell(symbol: u8) -> Cell {
    match symbol {
        b'X' => Cell::Ground,
        b'#' | b'D' => Cell::Block,
        b't' | b'T' | b'<' | b'>' | b'[' | b']' => Cell::Pipe,
        b'B' | b'*' => Cell::Cannon,
        b'b' => Cell::Mount,
        b'%' => Cell::Platform,
        b'S' => Cell::Brick,
        b'Q' | b'!' | b'C' => Cell::CoinBlock,
        b'?' | b'@' | b'U' => Cell::PowerUpBlock,
        b'L' => Cell::LifeBlock,
        b'2' => Cell::HiddenCoin,
        b'1' => Cell::HiddenLife,
        b'o' => Cell::Coin,
        _ => Cell::Empty,
    }
}

/// The walker that spawns at `symbol`, and whether it has wings.
fn walker(symbol: u8) -> Option<(Kind, bool)> {
    let kind = match symbol {
        b'E' => return Some((Kind::Goomba, false)),
        b'g' | b'G' => Kind::Goomba,
        b'k' | b'K' => Kind::GreenKoopa,
        b'r' | b'R' => Kind::RedKoopa,
        b'y' | b'Y' => Kind::Spiky,
        _ => return None,
    };
    Some((kind, symbol.is_ascii_uppercase()))
}

/// A level's symbols, row by row.
struct Symbols(Vec<Vec<u8>>);

impl Symbols {
    fn at(&self, column: i32, row: i32) -> u8 {
        self.0.get(row as usize).and_then(|line| line.get(column as usize)).copied().unwrap_or(b'-')
    }

    fn is_pipe(&self, column: i32, row: i32) -> bool {
        matches!(self.at(column, row), b't' | b'T')
    }

    /// The last `mark` in reading order, or else the place above the lowest floor of `column`.
    fn marked(&self, mark: u8, column: i32) -> Square {
        let rows = (0..self.0.len() as i32).rev();
        let found = rows.clone().find_map(|row| {
            let column = self.0[row as usize].iter().rposition(|&symbol| symbol == mark)?;
            Some(Square { column: column as i32, row })
        });
        let is_floor = |row: &i32| FLOOR_SYMBOLS.contains(&self.at(column, *row));
        let above_floor = || rows.skip_while(|row| !is_floor(row)).find(|row| !is_floor(row));
        found.unwrap_or_else(|| Square { column, row: above_floor().unwrap_or(-1) })
    }
}

impl Level {
    /// From its rows, top first. A short row ends in empty cells, and any unknown symbol is one.
    pub fn of_rows(lines: &[impl AsRef<str>]) -> Result<Self> {
        let lines: Vec<String> = lines.iter().map(|line| line.as_ref().to_owned()).collect();
        let columns = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        if lines.len() < 2 || columns == 0 {
            return Err(Error::input("a level needs two or more rows"));
        }
        at_most(MAX_ROWS as f64, "the level has", lines.len() as f64, "rows")?;
        at_most(MAX_COLUMNS as f64, "the level has", columns as f64, "columns")?;
        let bytes = |line: &String| line.chars().map(|symbol| u8::try_from(symbol).unwrap_or(b'-')).collect();
        let (symbols, columns, rows) =
            (Symbols(lines.iter().map(bytes).collect()), columns as i32, lines.len() as i32);
        let mut level = Self {
            columns,
            rows,
            cells: Vec::with_capacity((columns * rows) as usize),
            numbers: Vec::with_capacity((columns * rows) as usize),
            changeable: 0,
            start: symbols.marked(b'M', 0),
            exit: symbols.marked(b'F', columns - 1),
            spawners: Vec::new(),
            first_spawners: vec![0],
            lines,
        };
        // By row: whether the cell in the last column is the left half of a pipe.
        let mut left_halves = vec![false; rows as usize];
        for column in 0..columns {
            for (row, is_left_half) in (0..).zip(&mut left_halves) {
                level.add_cell(&symbols, Square { column, row }, is_left_half);
            }
            level.first_spawners.push(level.spawners.len() as u32);
        }
        at_most(
            MAX_CHANGEABLE as f64,
            "the level has",
            level.changeable as f64,
            "coins, bricks and prize blocks",
        )?;
        Ok(level)
    }

    /// The symbols that the format does not know, in the order that they come. They are read as empty cells.
    pub(crate) fn unknown_symbols(&self) -> IndexSet<char> {
        self.lines
            .iter()
            .flat_map(|line| line.chars())
            .filter(|&symbol| !level_file::is_symbol(symbol))
            .collect()
    }

    /// The same level with a block for each of those.
    pub(crate) fn with_unknown_symbols_solid(&self) -> Result<Self> {
        Self::of_rows(&Vec::from_iter(
            self.lines.iter().map(|line| line.replace(|symbol| !level_file::is_symbol(symbol), "#")),
        ))
    }

    /// Every sign that it is not the level that its author meant.
    pub(crate) fn warning(&self) -> Option<String> {
        let starts: usize = self.lines.iter().map(|line| line.matches('M').count()).sum();
        let unknown = Vec::from_iter(
            self.unknown_symbols().into_iter().map(|symbol| format!("`{}`", printable(&symbol.to_string()))),
        );
        let (noun, verb) = if unknown.len() == 1 { ("symbol", "is") } else { ("symbols", "are") };
        let of_symbols = format!("the unknown {noun} {} {verb} taken for empty", listed(&unknown));
        let signs = [
            (!unknown.is_empty(), of_symbols.as_str()),
            (
                starts > 1 || self.lines.iter().any(String::is_empty),
                "a blank row or a second start does not begin another level, but a line of `;` does",
            ),
            (self.exit.column <= self.start.column, "the exit is not to the right of the start"),
            (!self.cells.iter().any(|cell| cell.is_floor()), "there is no floor"),
        ];
        let warnings =
            Vec::from_iter(signs.into_iter().filter_map(|(holds, warning)| holds.then_some(warning)));
        (!warnings.is_empty()).then(|| warnings.join("; "))
    }

    /// `is_left_half` is of the cell to the left, and becomes this one's.
    fn add_cell(&mut self, symbols: &Symbols, square: Square, is_left_half: &mut bool) {
        let Square { column, row } = square;
        let (symbol, is_pipe) =
            (symbols.at(column, row), |right, down| symbols.is_pipe(column + right, row + down));
        let is_narrow =
            is_pipe(0, 0) && column > 0 && column < self.columns - 1 && !is_pipe(-1, 0) && !is_pipe(1, 0);
        let follows_left_half = *is_left_half;
        *is_left_half = matches!(symbol, b'<' | b'[') || (is_pipe(0, 0) && !is_narrow && !follows_left_half);

        let pole_top = (self.exit.row + 1 - POLE_HEIGHT).max(1);
        let is_pole = column == self.exit.column && (pole_top..=self.exit.row.max(pole_top)).contains(&row);
        let cell = match symbol {
            _ if is_pole || (is_narrow && follows_left_half && is_pipe(0, -1)) => Cell::Empty,
            b'*' if [1, 2].into_iter().any(|up| symbols.at(column, row - up) == b'*') => Cell::Mount,
            _ => cell(symbol),
        };
        let spawner = match symbol {
            _ if cell == Cell::Cannon => Some((Kind::Bullet, false)),
            b'T' if *is_left_half && !is_pipe(0, -1) => Some((Kind::Plant, false)),
            _ => walker(symbol),
        };
        if let Some((kind, is_winged)) = spawner {
            self.spawners.push(Spawner { square, kind, is_winged });
        }
        self.cells.push(cell);
        self.numbers.push(self.changeable as u16);
        self.changeable += usize::from(cell.can_change());
    }
}

impl Collected for Level {
    fn parse_all(text: &str) -> Result<Vec<Self>> {
        if Self::is_other_text(text) {
            return Err(Error::input("this is no level: over a third of its symbols are unknown"));
        }
        level_file::parse_all(text, |lines| {
            let rows = Vec::from_iter(lines.iter().map(|&(_, line)| line));
            Self::of_rows(&rows).map_err(|error| error.at(format!("line {}", lines[0].0)))
        })
    }

    fn is_other_text(text: &str) -> bool {
        level_file::is_other_text(text)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        level_file::parse_one(text)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(formatter, "{line}"))
    }
}
