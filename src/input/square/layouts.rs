//! The ways to lay a table of pairs out, each turned into named columns and named rows.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::numbers::{is_blank, is_number};
use crate::{Error, Result};
use plyground_core::wording::format::counted;
use plyground_core::wording::suggest::excerpt;

/// The header must be within this many non-empty rows of the top.
const MAX_TITLES: usize = 30;

#[derive(Clone)]
pub(super) struct CsvRow {
    pub line: u64,
    pub fields: Vec<String>,
}

pub(super) struct Layout {
    /// The names of the columns.
    pub header: CsvRow,
    /// Each starts with its name.
    pub body: Vec<CsvRow>,
    /// How it was read, if that is not plain from the file.
    pub notice: Option<&'static str>,
}

/// Without the empty rows, and the empty fields to the right and to the left of the table.
pub(super) fn rows(text: &str, delimiter: u8) -> Vec<CsvRow> {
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
    drop_row_numbers(&mut rows);
    // NumPy writes its header as a comment.
    if let Some(first) = rows.first_mut().map(|row| &mut row.fields[0]) {
        *first = first.strip_prefix("# ").unwrap_or(first).to_owned();
    }
    let indent = |row: &CsvRow| row.fields.iter().take_while(|field| field.is_empty()).count();
    let margin = rows.iter().filter(|row| row.fields.len() > indent(row) + 2).map(indent).min().unwrap_or(0);
    for row in &mut rows {
        row.fields.drain(..margin.min(indent(row)));
    }
    rows
}

/// pandas numbers the rows from 0 and R from 1, in a column that has no name.
fn drop_row_numbers(rows: &mut [CsvRow]) {
    let Some((header, body)) = rows.split_first().filter(|(_, body)| body.len() > 1) else { return };
    let counts_from = |first: usize| {
        body.iter().zip(first..).all(|(row, nth)| row.fields.len() > 1 && row.fields[0] == nth.to_string())
    };
    let has_names = header.fields[0].is_empty() && header.fields[1..].iter().all(|field| is_name(field));
    if has_names && (counts_from(0) || counts_from(1)) {
        rows.iter_mut().for_each(|row| drop(row.fields.remove(0)));
    }
}

/// The same names in the first row and the first column. Also returns how many match, which is at least one.
pub(super) fn named(rows: &[CsvRow]) -> Option<(usize, Layout)> {
    let matches = |place: usize| {
        let own = HashSet::<_>::from_iter(rows[place].fields.iter().filter(|field| !field.is_empty()));
        rows[place + 1..].iter().filter(|row| row.fields.len() > 1 && own.contains(&row.fields[0])).count()
    };
    // A title may list the names too, so of equals the last is taken.
    let (matches, place) = (0..rows.len().min(MAX_TITLES)).map(|place| (matches(place), place)).max()?;
    let (mut header, body) = (rows[place].clone(), &rows[place + 1..]);
    // R leaves out the corner, so that the first name stands above the rows' names.
    let lacks_corner = body
        .iter()
        .any(|row| row.fields[0] == header.fields[0] && row.fields.len() == header.fields.len() + 1)
        && !header.fields[1..].contains(&header.fields[0]);
    if matches == 0 || (!lacks_corner && header.fields.iter().all(|field| is_number(field))) {
        return None;
    }
    header.fields.drain(..usize::from(!lacks_corner));
    // Drop the rows that are only notes: they have no numbers, and name no column.
    let is_data = |row: &&CsvRow| has_values(row) || header.fields.contains(&row.fields[0]);
    Some((matches, Layout { body: body.iter().filter(is_data).cloned().collect(), header, notice: None }))
}

fn has_values(row: &CsvRow) -> bool {
    row.fields[1..].iter().any(|field| is_number(field))
}

fn is_name(field: &str) -> bool {
    !is_blank(field) && !is_number(field)
}

/// A row for each pair: two names, and then what the first earns. `None` if the rows are not like that.
pub(super) fn long(rows: &[CsvRow], check_size: &impl Fn(usize) -> Result<()>) -> Option<Result<Layout>> {
    let rows = Vec::from_iter(rows.iter().filter(|row| has_values(row)));
    let is_pair = |row: &&CsvRow| {
        row.fields.len() > 2 && row.fields[..2].iter().all(|field| is_name(field) || field == "x")
    };
    let has_names = rows.iter().all(is_pair) && rows.iter().any(|row| is_name(&row.fields[1]));
    // The names may be numbers, such as depths, if the rows are too many for a square.
    let column = |place: usize| HashSet::<_>::from_iter(rows.iter().map(|row| &row.fields[place]));
    let has_numbers =
        rows.len() > 3 && rows.iter().all(|row| row.fields.len() == 3) && column(0) == column(1);
    (has_names || has_numbers).then(|| {
        let names = IndexSet::<_>::from_iter(rows.iter().flat_map(|row| &row.fields[..2]));
        check_size(names.len())?;
        let mut payoffs = IndexMap::new();
        for CsvRow { line, fields } in &rows {
            let fault = if fields.len() > 3 {
                "this table is not square, and a list of pairs has three columns: two names and a payoff"
                    .to_owned()
            } else if payoffs.insert((&fields[0], &fields[1]), (*line, &fields[2])).is_some() {
                format!("`{}` against `{}` comes a second time", excerpt(&fields[0]), excerpt(&fields[1]))
            } else {
                continue;
            };
            return Err(Error::input(fault).at(format!("line {line}")));
        }
        let row = |&own: &&String| {
            let mut row = CsvRow { line: rows[0].line, fields: vec![own.clone()] };
            for &other in &names {
                let missing = || {
                    format!(
                        "there is no row for `{}` against `{}`; list each pair in both orders",
                        excerpt(own),
                        excerpt(other)
                    )
                };
                let (line, payoff) = match payoffs.get(&(own, other)) {
                    Some(&(line, payoff)) => (line, payoff.clone()),
                    None if own == other => (row.line, String::new()),
                    None => return Err(Error::input(missing())),
                };
                row.line = line;
                row.fields.push(payoff);
            }
            Ok(row)
        };
        let header = CsvRow { line: rows[0].line, fields: names.iter().copied().cloned().collect() };
        let notice = Some("Each row is read as two names, and what the first earns against the second.");
        Ok(Layout { body: names.iter().map(row).collect::<Result<_>>()?, header, notice })
    })
}

/// Names only above the columns, only beside the rows, or nowhere. `None` if no row has two fields and a number.
pub(super) fn in_order(rows: &[CsvRow]) -> Option<Result<Layout>> {
    let first = rows.iter().position(|row| row.fields.len() > 1 && has_values(row))?;
    let has_number = |row: &&CsvRow| row.fields.iter().any(|field| is_number(field));
    let (mut above, mut body) =
        (rows[..first].last().cloned(), Vec::from_iter(rows[first..].iter().filter(has_number).cloned()));
    let width = body.iter().map(|row| row.fields.len()).max()?;
    // pandas numbers the columns where they have no names.
    if body.len() == width + 1 && body[0].fields.iter().zip(0..).all(|(field, nth)| *field == nth.to_string())
    {
        above = Some(body.remove(0));
    }
    let beside = || Vec::from_iter(body.iter().map(|row| &row.fields[0]));
    let has_row_names = beside().into_iter().all(|field| is_name(field));
    let (line, columns) = (body[0].line, width - usize::from(has_row_names));
    if columns != body.len() {
        let [rows, columns] =
            [(body.len(), "row"), (columns, "column")].map(|(count, noun)| counted(count as u64, noun));
        return Some(Err(Error::input(format!(
            "the table is not square: it has {rows} and {columns} of payoffs"
        ))));
    }
    let fields = match above.filter(|above| (columns..=columns + 1).contains(&above.fields.len())) {
        Some(above) if has_row_names => {
            let unlike =
                "expected a table with the same names, spelled alike, in its first row and its first column";
            return Some(Err(Error::input(unlike).at(format!("line {}", above.line))));
        }
        Some(above) => above.fields[above.fields.len() - columns..].to_vec(),
        None if has_row_names => beside().into_iter().cloned().collect(),
        None => (0..columns).map(|nth| nth.to_string()).collect(),
    };
    for (row, name) in body.iter_mut().zip(&fields).filter(|_| !has_row_names) {
        row.fields.insert(0, name.clone());
    }
    let notice = Some(
        "The names are not on both sides of the table, so its columns are taken to be in the order of its rows.",
    );
    Some(Ok(Layout { header: CsvRow { line, fields }, body, notice }))
}
