//! A square table of numbers, as a spreadsheet or a program saves it.

mod layouts;
mod numbers;

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::{Error, Result};
use layouts::{CsvRow, Layout};
use numbers::{decimal_mark, is_blank, is_number, number};
use plyground_core::wording::suggest::{self, excerpt};

pub(crate) struct Square {
    /// By name, with the columns in the same order. A blank on the diagonal is NaN.
    pub rows: IndexMap<String, Vec<f64>>,
    /// How it was read, if that is not plain from the file.
    pub notice: Option<&'static str>,
}

/// `check_size` is given the number of columns.
pub(crate) fn parse(text: &str, check_size: impl Fn(usize) -> Result<()>) -> Result<Square> {
    // NumPy and R separate by spaces.
    let spaced =
        String::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join("\t") + "\n"));
    let readings = [(text, b'\t'), (text, b';'), (text, b','), (&spaced, b'\t')]
        .map(|(text, delimiter)| (layouts::rows(text, delimiter), delimiter));
    let read = |layout: Result<Layout>, delimiter: u8| {
        layout.and_then(|layout| values(layout, delimiter, &check_size))
    };
    let long = readings[..3]
        .iter()
        .find_map(|(rows, delimiter)| Some(read(layouts::long(rows, &check_size)?, *delimiter)));
    // Decimal commas can make the rows of a square look like pairs.
    match long {
        Some(long) => long.or_else(|error| square(&readings, read).map_err(|_| error)),
        None => square(&readings, read),
    }
}

/// `readings` has the rows by each delimiter, with the one by spaces last.
fn square(
    readings: &[(Vec<CsvRow>, u8); 4],
    read: impl Fn(Result<Layout>, u8) -> Result<Square>,
) -> Result<Square> {
    let in_order =
        || readings.iter().find_map(|(rows, delimiter)| Some(read(layouts::in_order(rows)?, *delimiter)));
    // Of equals the last is taken, and spaces should separate only where nothing else does.
    let named = readings[3..]
        .iter()
        .chain(&readings[..3])
        .filter_map(|(rows, delimiter)| Some((layouts::named(rows)?, *delimiter)));
    let Some(((_, layout), delimiter)) = named.max_by_key(|&((matches, _), _)| matches) else {
        return in_order().unwrap_or_else(|| Err(Error::input("expected a square table of numbers")));
    };
    // Where the names are numbers, they may rather be payoffs that happen to match.
    let may_be_values = layout.header.fields.iter().all(|name| is_blank(name) || is_number(name));
    read(Ok(layout), delimiter)
        .or_else(|error| in_order().filter(|other| may_be_values && other.is_ok()).unwrap_or(Err(error)))
}

fn values(
    Layout { header, body, notice }: Layout,
    delimiter: u8,
    check_size: impl Fn(usize) -> Result<()>,
) -> Result<Square> {
    let names = &header.fields;
    check_size(names.len())?;
    let (mut columns, at) =
        (HashMap::new(), |line: u64, cause: String| Error::input(cause).at(format!("line {line}")));
    for (column, name) in names.iter().enumerate() {
        if name.is_empty() {
            return Err(at(header.line, format!("column {} has no name", column + 2)));
        }
        if columns.insert(name, column).is_some() {
            return Err(at(header.line, format!("two columns are called `{}`", excerpt(name))));
        }
    }
    if holds_pairs(&body, &columns) {
        return Err(Error::input("each cell has both players' payoffs; give only the row player's"));
    }
    let decimal = decimal_mark(body.iter().flat_map(|row| &row.fields[1..]), delimiter);
    let mut table = IndexMap::new();
    for CsvRow { line, fields } in &body {
        let (name, values) = (&fields[0], &fields[1..]);
        if !columns.contains_key(name) {
            return Err(suggest::unknown("name", name, names)
                .unless_guessed("each row needs a column of its name")
                .at(format!("line {line}")));
        }
        if values.len() > names.len() {
            return Err(at(
                *line,
                format!(
                    "row `{}` has {} values, and there are {} columns",
                    excerpt(name),
                    values.len(),
                    names.len()
                ),
            ));
        }
        let value = |(column, other): (usize, &String)| {
            let written = values.get(column).map_or("", String::as_str);
            let unset = (other == name && is_blank(written)).then_some(f64::NAN);
            number(written, decimal).or(unset).ok_or_else(|| {
                let fault = match written {
                    "" => "has no value".to_owned(),
                    _ if decimal.is_none() && written.contains(',') => {
                        format!("has `{}`, whose comma may mark decimals or thousands", excerpt(written))
                    }
                    _ => format!("has `{}`, which is no number", excerpt(written)),
                };
                at(*line, format!("row `{}`, column `{}` {fault}", excerpt(name), excerpt(other)))
            })
        };
        if table
            .insert(name.clone(), names.iter().enumerate().map(value).collect::<Result<Vec<_>>>()?)
            .is_some()
        {
            return Err(at(*line, format!("two rows are called `{}`", excerpt(name))));
        }
    }
    if let Some(name) = names.iter().find(|&name| !table.contains_key(name)) {
        return Err(at(header.line, format!("column `{}` has no row of its name", excerpt(name))));
    }
    let order = Vec::from_iter(table.keys().map(|name| columns[name]));
    for row in table.values_mut() {
        *row = order.iter().map(|&column| row[column]).collect();
    }
    Ok(Square { rows: table, notice })
}

/// Whether it is a bimatrix, with `3,0` across from `0,3`. Those would pass for decimal commas.
fn holds_pairs(body: &[CsvRow], columns: &HashMap<&String, usize>) -> bool {
    let pair = |own: &CsvRow, other: &CsvRow| {
        let (first, second) = own.fields.get(columns.get(&other.fields[0])? + 1)?.split_once(',')?;
        Some([first, second].map(|part| part.trim_matches([' ', '(', ')']).to_owned()))
    };
    let is_mirrored = |own: &CsvRow, other: &CsvRow| {
        pair(own, other).is_some_and(|[first, second]| pair(other, own) == Some([second, first]))
    };
    body.len() > 1 && body.iter().all(|own| body.iter().all(|other| is_mirrored(own, other)))
}
