//! `timings.csv`: CPU time, kept apart from the results because it varies from run to run.

use std::path::Path;

use super::Cell;
use crate::error::Result;
use crate::spreadsheet;

pub(super) const FILE: &str = "timings.csv";

/// The trials of one cell that have been timed. A killed sweep loses the timings of its last run.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Timing {
    pub trials: u64,
    pub decisions: f64,
    pub seconds: f64,
}

impl std::ops::AddAssign for Timing {
    fn add_assign(&mut self, other: Self) {
        self.trials += other.trials;
        self.decisions += other.decisions;
        self.seconds += other.seconds;
    }
}

const COLUMNS: [&str; 5] =
    ["timed_trials", "decisions", "cpu_seconds", "cpu_seconds_per_trial", "cpu_seconds_per_decision"];

/// By cell number. Whatever cannot be read counts as not timed.
pub(super) fn read(folder: &Path, cells: usize) -> Vec<Timing> {
    let mut timings = vec![Timing::default(); cells];
    let rows = csv::Reader::from_path(folder.join(FILE)).into_iter().flat_map(csv::Reader::into_records);
    let parse = |row: csv::StringRecord| {
        let first = row.len().checked_sub(COLUMNS.len())?;
        let timing = Timing {
            trials: row[first].parse().ok()?,
            decisions: row[first + 1].parse().ok()?,
            seconds: row[first + 2].parse().ok()?,
        };
        Some((row[0].parse::<usize>().ok()?, timing))
    };
    for (cell, timing) in
        rows.map_while(std::result::Result::ok).filter_map(parse).filter(|&(cell, _)| cell < cells)
    {
        timings[cell] = timing;
    }
    timings
}

pub(super) fn write(folder: &Path, cells: &[Cell], timings: &[Timing]) -> Result<()> {
    let axes: Vec<&str> =
        cells.iter().take(1).flat_map(|cell| cell.params.keys()).map(String::as_str).collect();
    spreadsheet::write(&folder.join(FILE), ["cell"].iter().chain(&axes).chain(&COLUMNS), |sheet| {
        for (number, (cell, timing)) in cells.iter().zip(timings).enumerate() {
            sheet.number(number as f64)?;
            axes.iter().try_for_each(|&axis| sheet.value(cell.params.get(axis)))?;
            let per = |count: f64| (count > 0.0).then(|| timing.seconds / count);
            [timing.trials as f64, timing.decisions, timing.seconds]
                .into_iter()
                .try_for_each(|value| sheet.number(value))?;
            sheet.number(per(timing.trials as f64))?;
            sheet.number(per(timing.decisions))?;
            sheet.end_row()?;
        }
        Ok(())
    })
}
