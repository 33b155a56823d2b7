//! A square table of numbers with the names in its first row and column, as a spreadsheet saves it.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::error::{Error, Result};
use crate::wording::suggest::{self, excerpt};

/// The header must be within this many non-empty rows of the top.
const MAX_TITLES: usize = 30;

const NO_NAMES: &str =
    "expected a table with the same names, spelled alike, in its first row and its first column";

struct CsvRow {
    line: u64,
    fields: Vec<String>,
}

/// The rows by name, with the columns in the same order. `check_size` is given the number of columns.
pub(crate) fn parse(
    text: &str,
    check_size: impl Fn(usize) -> Result<()>,
) -> Result<IndexMap<String, Vec<f64>>> {
    let readings = [b'\t', b';', b','].map(|delimiter| {
        let rows = rows(text, delimiter);
        let (matches, header) = header(&rows);
        (matches, header, rows, delimiter)
    });
    let Some((1.., header, rows, delimiter)) = readings.into_iter().max_by_key(|&(matches, ..)| matches)
    else {
        return Err(Error::input(NO_NAMES));
    };
    let (header, body) = (&rows[header], &rows[header + 1..]);
    // R leaves out the corner, so that the first name stands above the rows' names.
    let lacks_corner = body
        .iter()
        .any(|row| row.fields[0] == header.fields[0] && row.fields.len() == header.fields.len() + 1)
        && !header.fields[1..].contains(&header.fields[0]);
    let names = &header.fields[usize::from(!lacks_corner)..];
    let is_number = |field: &String| ['.', ','].into_iter().any(|mark| number(field, Some(mark)).is_some());
    if !lacks_corner && header.fields.iter().all(is_number) {
        return Err(Error::input(NO_NAMES).at(format!("line {}", header.line)));
    }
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
    // Drop the rows that are only notes: they have no numbers, and name no column.
    let body = Vec::from_iter(
        body.iter()
            .filter(|row| row.fields[1..].iter().any(is_number) || columns.contains_key(&row.fields[0])),
    );
    if holds_pairs(&body, &columns) {
        return Err(Error::input("each cell has both players' payoffs; give only the row player's"));
    }
    let decimal = decimal_mark(body.iter().flat_map(|row| &row.fields[1..]), delimiter);
    let mut table = IndexMap::new();
    for CsvRow { line, fields } in body {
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
            number(written, decimal).ok_or_else(|| {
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
    Ok(table)
}

/// Without the empty rows, and the empty fields to the right and to the left of the table.
fn rows(text: &str, delimiter: u8) -> Vec<CsvRow> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let cleaned = |field: &str| {
            let field = field.trim();
            // A space after the delimiter hides a field's quotes from the reader.
            field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field).to_owned()
        };
        let mut fields = Vec::from_iter(record.iter().map(cleaned));
        fields.truncate(fields.iter().rposition(|field| !field.is_empty())? + 1);
        // The reader counts a record from before the blank lines above it.
        let start = record.position()?;
        let blank =
            text.as_bytes()[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        Some(CsvRow { line: start.line() + blank as u64, fields })
    };
    let mut rows = Vec::from_iter(reader.into_records().flatten().filter_map(row));
    let indent = |row: &CsvRow| row.fields.iter().take_while(|field| field.is_empty()).count();
    let margin = rows.iter().filter(|row| row.fields.len() > indent(row) + 2).map(indent).min().unwrap_or(0);
    for row in &mut rows {
        row.fields.drain(..margin.min(indent(row)));
    }
    rows
}

/// Finds the header: the row with the most fields that name a later row. Returns that count, and the row's
/// index.
fn header(rows: &[CsvRow]) -> (usize, usize) {
    let matches = |place: usize| {
        let own = HashSet::<_>::from_iter(rows[place].fields.iter().filter(|field| !field.is_empty()));
        rows[place + 1..].iter().filter(|row| row.fields.len() > 1 && own.contains(&row.fields[0])).count()
    };
    // A title may list the names too, so of equals the last is taken.
    (0..rows.len().min(MAX_TITLES)).map(|place| (matches(place), place)).max().unwrap_or_default()
}

/// Whether it is a bimatrix, with `3,0` across from `0,3`. Those would pass for decimal commas.
fn holds_pairs(body: &[&CsvRow], columns: &HashMap<&String, usize>) -> bool {
    let pair = |own: &CsvRow, other: &CsvRow| {
        let (first, second) = own.fields.get(columns.get(&other.fields[0])? + 1)?.split_once(',')?;
        Some([first, second].map(|part| part.trim_matches([' ', '(', ')']).to_owned()))
    };
    let is_mirrored = |own: &CsvRow, other: &CsvRow| {
        pair(own, other).is_some_and(|[first, second]| pair(other, own) == Some([second, first]))
    };
    body.len() > 1 && body.iter().all(|own| body.iter().all(|other| is_mirrored(own, other)))
}

/// Whether `mark` is a valid thousands separator in `written`.
fn is_grouped_by(written: &str, mark: char) -> bool {
    let mut groups = written.trim_start_matches(['-', '+', '−']).split(mark);
    let starts_well =
        groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    starts_well && groups.all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3)
}

/// The decimal separator of the whole table. `None` if its commas could mark either decimals or thousands.
fn decimal_mark<'f>(fields: impl Iterator<Item = &'f String> + Clone, delimiter: u8) -> Option<char> {
    let has = |mark: char| fields.clone().any(|field| field.contains(mark));
    let must_be =
        |mark: char| fields.clone().any(|field| field.contains(mark) && !is_grouped_by(field, mark));
    if must_be(',') {
        Some(',')
    } else if must_be('.') || !has(',') {
        Some('.')
    } else {
        (delimiter == b';' && !has('.')).then_some(',')
    }
}

fn number(written: &str, decimal: Option<char>) -> Option<f64> {
    let (written, scale) = written.strip_suffix('%').map_or((written, 1.0), |points| (points, 100.0));
    let grouping = if decimal == Some(',') { '.' } else { ',' };
    if written.contains(grouping) && (decimal.is_none() || !is_grouped_by(written, grouping)) {
        return None;
    }
    let plain = |symbol: char| match symbol {
        '−' | '–' => Some('-'),
        '\u{a0}' | '\u{202f}' => None,
        _ if symbol == grouping => None,
        ',' => Some('.'),
        _ => Some(symbol),
    };
    let value: f64 = String::from_iter(written.trim_end().chars().filter_map(plain)).parse().ok()?;
    value.is_finite().then_some(value / scale)
}
