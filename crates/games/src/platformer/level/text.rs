//! The text format of the Mario AI Framework and the Video Game Level Corpus.

use std::fmt;
use std::str::FromStr;

use super::{Level, MAX_COLUMNS, Square, Tile};
use crate::platforming::level_file::{self, Line};
use plyground_core::input::Collected;
use plyground_core::wording::format::printable;
use plyground_core::{Error, Result, limits};

/// Symbols whose original behaviour the game does not have: other enemies, plants and cannons.
const SIMPLIFIED: &str = "GkKrRyYTBb*";

#[derive(Clone, Copy)]
enum Symbol {
    Tile(Tile),
    Goomba,
    Start,
    Goal,
}

const fn read_symbol(symbol: char) -> Option<Symbol> {
    Some(match symbol {
        '-' | '|' | 'x' | 'o' | '1' | '2' | ' ' | '\u{a0}' => Symbol::Tile(Tile::Empty),
        'X' => Symbol::Tile(Tile::Ground),
        'S' | 'C' | 'U' | 'L' => Symbol::Tile(Tile::Brick),
        '#' | 'D' | '?' | '@' | 'Q' | '!' | 'B' | 'b' | '*' => Symbol::Tile(Tile::Block),
        't' | 'T' | '<' | '>' | '[' | ']' => Symbol::Tile(Tile::Tube),
        '%' => Symbol::Tile(Tile::Platform),
        'E' | 'g' | 'G' | 'k' | 'K' | 'r' | 'R' | 'y' | 'Y' => Symbol::Goomba,
        'M' => Symbol::Start,
        'F' => Symbol::Goal,
        _ => return None,
    })
}

impl Collected for Level {
    fn parse_all(text: &str) -> Result<Vec<Self>> {
        level_file::parse_all(text, Self::of_rows)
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

impl Level {
    fn of_rows(lines: &[Line]) -> Result<Self> {
        let here = |error: Error| error.at(format!("line {}", lines[0].0));
        let rows = lines.len();
        let columns = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
        limits::at_most(MAX_COLUMNS as f64, "the level has", columns as f64, "columns").map_err(here)?;

        let mut tiles = vec![Tile::Empty; columns * rows];
        let (mut goombas, mut starts, mut goal) = (Vec::new(), Vec::new(), None);
        for (&(number, line), row) in lines.iter().zip((0..rows).rev()) {
            for (column, symbol) in line.chars().enumerate() {
                let square = Square { column: column as i32, row: row as i32 };
                match read_symbol(symbol) {
                    Some(Symbol::Tile(tile)) => tiles[column * rows + row] = tile,
                    Some(Symbol::Goomba) => goombas.push(square),
                    Some(Symbol::Start) => starts.push(square),
                    Some(Symbol::Goal) => goal = goal.max(Some(column)),
                    None => {
                        let symbol = printable(&symbol.to_string());
                        return Err(Error::input(format!("unknown symbol `{symbol}`"))
                            .at(format!("line {number}, column {}", column + 1)));
                    }
                }
            }
        }
        goombas.sort_unstable();

        let mut level = Self {
            columns: columns as u32,
            rows: rows as u32,
            tiles,
            start: Square { column: 0, row: 0 },
            goal_column: goal.unwrap_or(columns - 1) as u32,
            goombas,
            is_simplified: lines.iter().any(|(_, line)| line.contains(|symbol| SIMPLIFIED.contains(symbol))),
            text: lines.iter().flat_map(|&(_, line)| [line, "\n"]).collect(),
        };
        let start = starts.into_iter().min().or_else(|| level.first_floor());
        level.start =
            start.ok_or_else(|| here(Error::input("the level has no floor to start on, and no `M`")))?;
        if level.goal_column as i32 <= level.start.column {
            let (goal, start) = (level.goal_column + 1, level.start.column + 1);
            return Err(here(Error::input(format!(
                "the goal (column {goal}) must lie to the right of the start (column {start})"
            ))));
        }
        Ok(level)
    }

    /// What parsing their text would give, in a fraction of the time: a learner meets a new level every
    /// hundred steps. The `columns` hold plain symbols from the bottom up, with one start and one goal.
    pub(in crate::platformer) fn of_columns<const ROWS: usize>(columns: &[[u8; ROWS]]) -> Self {
        const TILES: [Tile; 256] = {
            let (mut tiles, mut code) = ([Tile::Empty; 256], 0);
            while code < tiles.len() {
                if let Some(Symbol::Tile(tile)) = read_symbol(code as u8 as char) {
                    tiles[code] = tile;
                }
                code += 1;
            }
            tiles
        };
        let (symbols, mut text) = (columns.as_flattened(), Vec::with_capacity(ROWS * (columns.len() + 1)));
        for row in (0..ROWS).rev() {
            text.extend(columns.iter().map(|column| column[row]));
            text.push(b'\n');
        }
        let squares = |symbol| {
            let square = |index| Square { column: (index / ROWS) as i32, row: (index % ROWS) as i32 };
            memchr::memchr_iter(symbol, symbols).map(square)
        };
        let only = |symbol| squares(symbol).next().expect("there is a start and a goal");
        Self {
            columns: columns.len() as u32,
            rows: ROWS as u32,
            tiles: symbols.iter().map(|&symbol| TILES[usize::from(symbol)]).collect(),
            start: only(b'M'),
            goal_column: only(b'F').column as u32,
            goombas: squares(b'g').collect(),
            is_simplified: false,
            text: String::from_utf8(text).expect("the symbols are ASCII"),
        }
    }

    /// The lowest place to stand in the first column that has one.
    fn first_floor(&self) -> Option<Square> {
        let squares = (0..self.columns as i32)
            .flat_map(|column| (1..=self.rows as i32).map(move |row| Square { column, row }));
        squares.into_iter().find(|&Square { column, row }| {
            self.tile(column, row - 1).is_floor() && !self.tile(column, row).is_solid()
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "----%%--\n-M-g--tF\nXXXXXXXX\n";

    fn parse(text: &str) -> Level {
        text.parse().unwrap()
    }

    fn error(text: &str) -> String {
        text.parse::<Level>().unwrap_err().to_string()
    }

    #[test]
    fn every_symbol_reads_as_its_kind() {
        let tile_of = |symbol| parse(&format!("M{symbol}F")).tile(1, 0);
        assert!("-|xo12 ".chars().all(|symbol| tile_of(symbol) == Tile::Empty));
        assert!(
            "X#DSCUL?@Q!Bb*"
                .chars()
                .all(|symbol| tile_of(symbol).is_solid() && tile_of(symbol) != Tile::Tube)
        );
        assert!("tT<>[]".chars().all(|symbol| tile_of(symbol) == Tile::Tube));
        assert_eq!(tile_of('%'), Tile::Platform);
        assert!(('\0'..='ÿ').all(|symbol| level_file::is_symbol(symbol) == read_symbol(symbol).is_some()));
        assert_eq!(parse("MEgGkKrRyYF").goombas.len(), 9);
    }

    #[test]
    fn files_as_people_save_them_read_as_the_clean_one() {
        for saved in [
            CLEAN.replace('\n', "\r\n"),
            CLEAN.replace('\n', "\r"),
            CLEAN.replace('\n', " \t\n"),
            format!("\u{feff}{CLEAN}"),
            format!("\n  \n{CLEAN}\n \n"),
            CLEAN.trim_end().to_owned(),
        ] {
            assert_eq!(parse(&saved), parse(CLEAN), "{saved:?}");
        }
    }

    #[test]
    fn a_generated_level_is_what_its_text_parses_as() {
        for number in 0..300 {
            let generator = crate::platformer::Generator::new(f64::from(number % 11), 40 + number).unwrap();
            let level = generator.level(plyground_core::Seed::new(number.into()));
            assert_eq!(parse(&level.to_string()), level);
        }
    }

    #[test]
    fn a_marked_path_is_empty() {
        let marked = parse("-----xxx----\nxxxxx---xxxx\nXXXXXX-XXXXX");
        assert_eq!(marked.tiles, parse("------------\n------------\nXXXXXX-XXXXX").tiles);
    }

    #[test]
    fn a_line_with_a_semicolon_parts_levels_which_keep_the_files_line_numbers() {
        let many = format!("{}\n", format!("{CLEAN}\n ; \n").repeat(100));
        assert_eq!(Level::parse_all(&many).unwrap(), vec![parse(CLEAN); 100]);
        assert_eq!(error(&many), "expected one level, not 100");
        assert_eq!(error(&format!("{CLEAN};\nM-F\nXzX")), "line 6, column 2: unknown symbol `z`");
        assert!(error(&format!("{CLEAN};\n---\n---")).starts_with("line 5: the level has no floor"));
    }

    #[test]
    fn ragged_rows_end_in_air() {
        assert_eq!(parse("----%%\n-M-g--tF\nXXXXXXXX").tiles, parse(CLEAN).tiles);
    }

    #[test]
    fn without_marks_the_start_is_the_first_lowest_floor_and_the_goal_the_last_column() {
        let level = parse("-S---\n-----\n-%---\n-|XXX");
        assert_eq!((level.start, level.goal_column()), (Square { column: 1, row: 2 }, 4));
    }

    #[test]
    fn the_goal_can_be_mid_file() {
        assert_eq!(parse("M-F---\nXXXXXX").goal_column(), 2);
    }

    #[test]
    fn only_stand_ins_count_as_simplified() {
        assert!(!parse(CLEAN).is_simplified);
        assert!(["MkF", "MTF", "M*F"].into_iter().all(|text| parse(text).is_simplified));
    }

    #[test]
    fn bad_levels_name_the_place_and_cause() {
        assert_eq!(error("\n\nM--F\nXXzX"), "line 4, column 3: unknown symbol `z`");
        assert_eq!(error(" \n"), "the level is empty");
        assert!(error("----\n----").contains("no floor"));
        assert!(error("F-M\nXXX").contains("to the right of the start"));
        assert!(error(&"X".repeat(100_001)).contains("the limit is 100,000"));
        assert!(error(&"XX\n".repeat(257)).contains("limit of 256 rows"));
    }
}
