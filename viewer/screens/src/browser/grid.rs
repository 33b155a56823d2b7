//! The cells of a sweep, laid out in rows and columns.

use std::collections::HashMap;

use plyground::CellSummary;

/// An axis with more values than this runs down the side instead.
const MAX_COLUMNS: usize = 12;

/// The cells with one axis across, and the others down the side.
pub struct Grid {
    pub across: String,
    pub columns: Vec<String>,
    /// Each row's name, and the place among the summary's cells for each column.
    pub rows: Vec<(String, Vec<Option<usize>>)>,
}

pub fn describe(settings: impl Iterator<Item = (impl AsRef<str>, String)>) -> String {
    settings.map(|(key, value)| format!("{} = {value}", key.as_ref())).collect::<Vec<_>>().join(",  ")
}

impl Grid {
    pub fn of(cells: &[CellSummary]) -> Self {
        let values = |axis: usize| {
            let mut seen = Vec::new();
            for (_, value) in cells.iter().filter_map(|cell| cell.settings().nth(axis)) {
                if seen.len() <= MAX_COLUMNS && !seen.contains(&value) {
                    seen.push(value);
                }
            }
            seen
        };
        let keys: Vec<&str> =
            cells.iter().take(1).flat_map(|cell| cell.settings().map(|(key, _)| key)).collect();
        let fits = |(_, values): &(&str, Vec<String>)| {
            values.len() <= MAX_COLUMNS && values.iter().all(|value| value.len() <= 12)
        };
        let (across, columns) = keys
            .iter()
            .enumerate()
            .map(|(axis, &key)| (key, values(axis)))
            .filter(fits)
            .max_by_key(|(_, values)| values.len())
            .unwrap_or(("", vec![String::new()]));
        let (mut rows, mut places) = (Vec::new(), HashMap::new());
        for (position, cell) in cells.iter().enumerate() {
            let row = *places
                .entry(describe(cell.settings().filter(|&(key, _)| key != across)))
                .or_insert_with_key(|name| {
                    rows.push((name.clone(), vec![None; columns.len()]));
                    rows.len() - 1
                });
            let own =
                cell.settings().find(|&(key, _)| key == across).map(|(_, value)| value).unwrap_or_default();
            rows[row].1[columns.iter().position(|value| *value == own).unwrap_or(0)] = Some(position);
        }
        Self { across: across.to_owned(), columns, rows }
    }
}
