//! Level files in the text format of the Mario AI Framework and the Video Game Level Corpus. Each game gives
//! the symbols its own meaning.

use plyground_core::input::{Collected, text};
use plyground_core::{Error, Result};

pub const MAX_ROWS: usize = 256;

/// A line of a file, with its number.
pub type Line<'t> = (usize, &'t str);

pub fn is_symbol(symbol: char) -> bool {
    const ASCII: u128 = {
        let (mut set, mut rest) = (0, b"-|x oXS#DCUL?@Q!12Bb*tT<>[]%EgGkKrRyYMF".as_slice());
        while let [first, others @ ..] = rest {
            (set, rest) = (set | 1 << *first, others);
        }
        set
    };
    if symbol.is_ascii() { ASCII >> symbol as u32 & 1 == 1 } else { symbol == '\u{a0}' }
}

/// Over half of the letters in prose are no symbols, and a level with a slip has hardly any such.
pub fn is_other_text(text: &str) -> bool {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    3 * symbols.clone().filter(|&symbol| !is_symbol(symbol)).count() > symbols.count()
}

/// Has `read` make a level of the rows of each one in `text`.
pub fn parse_all<Level>(text: &str, read: impl Fn(&[Line]) -> Result<Level>) -> Result<Vec<Level>> {
    let levels = split_levels(text).map(|rows| read(&rows?)).collect::<Result<Vec<_>>>()?;
    if levels.is_empty() { Err(Error::input("the level is empty")) } else { Ok(levels) }
}

pub fn parse_one<Level: Collected>(source: &str) -> Result<Level> {
    let levels = Level::parse_all(&text::normalise(source))?;
    let several = |levels: Vec<_>| Error::input(format!("expected one level, not {}", levels.len()));
    <[Level; 1]>::try_from(levels).map(|[level]| level).map_err(several)
}

/// The rows of each level in `source`, less the blank lines around them. A line that holds only `;`
/// stands between levels.
fn split_levels(source: &str) -> impl Iterator<Item = Result<Vec<Line<'_>>>> {
    let mut lines = (1..).zip(source.lines().map(str::trim_end)).peekable();
    let is_separator = |line: &str| line.trim_start() == ";";
    std::iter::from_fn(move || {
        while lines.next_if(|&(_, line)| line.is_empty() || is_separator(line)).is_some() {}
        let (first, _) = *lines.peek()?;
        let (mut rows, mut height) = (Vec::new(), 0);
        while let Some((number, line)) = lines.next_if(|&(_, line)| !is_separator(line)) {
            if !line.is_empty() {
                height = number - first + 1;
            }
            if height > MAX_ROWS {
                let error = Error::input(format!("the level has more than the limit of {MAX_ROWS} rows"));
                return Some(Err(error.at(format!("line {first}"))));
            }
            if rows.len() < MAX_ROWS {
                rows.push((number, line));
            }
        }
        rows.truncate(height);
        Some(Ok(rows))
    })
}
