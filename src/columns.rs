//! Text in aligned columns, also where characters are wide.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::format::printable;

/// A table for the terminal. A column that holds only numbers is aligned to the right.
#[derive(Debug, Default)]
pub(crate) struct Columns {
    rows: Vec<Vec<String>>,
}

impl Columns {
    pub fn new(headings: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut columns = Self::default();
        columns.row(headings);
        columns
    }

    pub fn row(&mut self, fields: impl IntoIterator<Item = impl fmt::Display>) {
        self.rows.push(fields.into_iter().map(|field| printable(&field.to_string())).collect());
    }
}

fn is_numeric(field: &str) -> bool {
    field.trim_start_matches(['-', '+', '~', '–']).chars().next().is_none_or(|first| first.is_ascii_digit())
}

impl fmt::Display for Columns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |index: usize| self.rows.iter().filter_map(move |row| row.get(index));
        let count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let layout = |index| {
            let to_the_right = column(index).skip(1).all(|field| is_numeric(field) && !field.ends_with(']'));
            (column(index).map(|field| field.width()).max().unwrap_or(0), to_the_right)
        };
        let layouts: Vec<_> = (0..count).map(layout).collect();
        for row in &self.rows {
            let padded = row.iter().zip(&layouts).map(|(field, &(width, to_the_right))| {
                let padding = " ".repeat(width - field.width());
                if to_the_right { padding + field } else { format!("{field}{padding}") }
            });
            writeln!(formatter, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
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
        assert_eq!(columns.to_string(), "name      wins\n山田太郎     7\nbo          12\n");
    }
}
