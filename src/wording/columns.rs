//! Text in aligned columns, also where characters are wide or the terminal is narrow.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use plyground_core::wording::format::printable;

const GAP: &str = "  ";

/// A column is never wrapped narrower than the first, and a terminal narrower than the second is ignored.
const MIN_WRAP_WIDTH: usize = 20;
const MIN_TERMINAL_WIDTH: usize = 30;

/// A table for the terminal. A column that holds only numbers is aligned to the right.
#[derive(Debug)]
pub(crate) struct Columns {
    rows: Vec<Vec<String>>,
    /// How many leading columns identify a row. They are repeated if the table is split.
    keys: usize,
}

impl Columns {
    pub fn new(headings: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut columns = Self { rows: Vec::new(), keys: 1 };
        columns.row(headings);
        columns
    }

    pub fn with_key_columns(self, keys: usize) -> Self {
        Self { keys, ..self }
    }

    pub fn row(&mut self, fields: impl IntoIterator<Item = impl fmt::Display>) {
        self.rows.push(fields.into_iter().map(|field| printable(&field.to_string())).collect());
    }
}

fn is_numeric(field: &str) -> bool {
    field.trim_start_matches(['-', '+', '~', '–']).chars().next().is_none_or(|first| first.is_ascii_digit())
}

/// `COLUMNS`, or the width of the terminal that standard output goes to. A file or a pipe has none.
fn terminal_width() -> Option<usize> {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(measured).filter(|&width| width >= MIN_TERMINAL_WIDTH)
}

/// `sentence` broken at spaces to fit the terminal.
pub(crate) fn wrapped(sentence: &str) -> String {
    terminal_width().map_or_else(
        || sentence.to_owned(),
        |width| textwrap::fill(sentence, wrapping(width).subsequent_indent("    ")),
    )
}

fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

fn total(widths: impl IntoIterator<Item = usize>) -> usize {
    widths.into_iter().map(|width| width + GAP.len()).sum::<usize>().saturating_sub(GAP.len())
}

impl Columns {
    /// Whether each row fits on one line of the terminal.
    pub fn fits(&self) -> bool {
        terminal_width().is_none_or(|max_width| total(self.widths()) <= max_width)
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &String> {
        self.rows.iter().filter_map(move |row| row.get(index))
    }

    fn widths(&self) -> Vec<usize> {
        let count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        (0..count).map(|index| self.column(index).map(|field| field.width()).max().unwrap_or(0)).collect()
    }

    /// Nothing is cut off. Long text wraps within its column if that is enough, and otherwise the
    /// columns go on in another block, which repeats the key columns.
    fn within(&self, max_width: usize) -> String {
        let natural = self.widths();
        let capped = |most: usize| natural.iter().map(move |&width| width.min(most));
        let widest = natural.iter().copied().max().unwrap_or(0).min(max_width);
        let fitting =
            (MIN_WRAP_WIDTH.min(widest)..=widest).rev().find(|&most| total(capped(most)) <= max_width);
        let widths: Vec<usize> = capped(fitting.unwrap_or((max_width - GAP.len()) / 2)).collect();
        let mut blocks = vec![Vec::new()];
        for index in 0..widths.len() {
            let last = blocks.len() - 1;
            if total(blocks[last].iter().chain([&index]).map(|&index| widths[index])) > max_width {
                let keys = (0..self.keys.min(index)).chain([index]);
                let has_room = total(keys.clone().map(|index| widths[index])) <= max_width;
                blocks.push(if has_room { keys.collect() } else { vec![0, index] });
            } else {
                blocks[last].push(index);
            }
        }
        blocks.iter().map(|columns| self.block(columns, &widths)).collect::<Vec<_>>().join("\n")
    }

    fn block(&self, columns: &[usize], widths: &[usize]) -> String {
        let is_right_aligned = |&index: &usize| {
            self.column(index).skip(1).all(|field| is_numeric(field) && !field.ends_with(']'))
        };
        let to_the_right: Vec<bool> = columns.iter().map(is_right_aligned).collect();
        let mut text = String::new();
        for row in &self.rows {
            let lines_of = |&index: &usize| match row.get(index).map_or("", String::as_str) {
                field if field.width() > widths[index] => textwrap::wrap(field, wrapping(widths[index])),
                field => vec![field.into()],
            };
            let fields: Vec<_> = columns.iter().map(lines_of).collect();
            for line in 0..fields.iter().map(Vec::len).max().unwrap_or(0) {
                let padded = (0..columns.len()).map(|nth| {
                    let field = fields[nth].get(line).map_or("", AsRef::as_ref);
                    let padding = " ".repeat(widths[columns[nth]].saturating_sub(field.width()));
                    if to_the_right[nth] { padding + field } else { format!("{field}{padding}") }
                });
                text += padded.collect::<Vec<_>>().join(GAP).trim_end();
                text.push('\n');
            }
        }
        text
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.within(terminal_width().unwrap_or(usize::MAX)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_places() {
        let mut columns = Columns::new(["name", "wins"]);
        columns.row(["山田太郎", "7"]);
        columns.row(["bo", "12"]);
        assert_eq!(columns.within(80), "name      wins\n山田太郎     7\nbo          12\n");
    }

    #[test]
    fn a_narrow_terminal_wraps_text_and_then_splits_the_table() {
        let mut columns = Columns::new(["cell", "mix", "win.smart"]);
        columns.row(["0", "simple=1 random=2 smart=3", "50%"]);
        assert_eq!(
            columns.within(38),
            "cell  mix                    win.smart\n   0  simple=1 random=2            50%\n      smart=3\n"
        );
        assert_eq!(
            columns.within(30),
            "cell  mix\n   0  simple=1\n      random=2\n      smart=3\n\ncell  win.smart\n   0        50%\n"
        );
    }
}
