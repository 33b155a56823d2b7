//! The cells of a sweep, summed up.

mod cell;
mod file;
pub(crate) mod observations;
pub(crate) mod ranking;
pub(crate) mod scoring;
mod table;
mod words;

use std::sync::Arc;

pub use cell::CellSummary;
pub(crate) use cell::Column;
use cell::{JournalPass, Visit};
use ranking::ObjectiveColumn;
pub(crate) use table::TextColumn;
pub(crate) use words::unit;

use crate::Result;
use crate::sweep::{JournalLine, Results};
use plyground_core::game::Role;
use plyground_core::input::tree::Table;
use plyground_core::wording::format::{compact, with_unit};
use plyground_stats::Estimate;

/// The cells of a sweep in the experiment's order. It serialises as `summary.json`.
#[derive(Debug, Clone)]
pub struct Summary {
    pub(crate) cells: Vec<CellSummary>,
    pub(crate) columns: Arc<[Column]>,
    /// The parameters that all cells share.
    pub(crate) fixed: Table,
    /// What ranks cells, the weightiest first.
    pub(crate) objectives: Vec<ObjectiveColumn>,
    pub(crate) cost: Option<usize>,
    pub(crate) first_failure: Option<JournalLine>,
}

impl Summary {
    /// Reads the journal of `results` once, holding one trial at a time.
    pub fn of(results: &Results) -> Result<Self> {
        Self::visiting(results, |_: &JournalLine, _: &[Option<f64>]| Ok(()))
    }

    pub(crate) fn visiting(results: &Results, mut visit: impl Visit) -> Result<Self> {
        let (mut summary, mut first_failure) = (Self::empty(results), None);
        let mut reading = JournalPass {
            results,
            trials: results.trials(),
            places: results.metric_names.iter().map(String::as_str).zip(0..).collect(),
            visit: |entry: &JournalLine, values: &[Option<f64>]| {
                if entry.error.is_some() && first_failure.is_none() {
                    first_failure = Some(entry.clone());
                }
                visit(entry, values)
            },
        };
        summary.cells.iter_mut().try_for_each(|cell| cell.read(&mut reading))?;
        summary.first_failure = first_failure;
        summary.objectives = summary.choose_objectives(results);
        Ok(summary)
    }

    fn empty(results: &Results) -> Self {
        let column = |name: &String| Column::of(&results.description, name);
        let columns: Arc<[Column]> = results.metric_names.iter().map(column).collect();
        let cell = |&number: &u32| CellSummary {
            number,
            params: results.manifest.cells[number as usize].params.to_table(),
            planned: results.manifest.cells[number as usize].trials,
            trials: 0,
            distinct: 0,
            failed: 0,
            worlds: None,
            is_exact: false,
            estimates: vec![None; columns.len()],
            columns: Arc::clone(&columns),
        };
        Self {
            cells: results.numbers.iter().map(cell).collect(),
            fixed: results.manifest.experiment.params.clone(),
            objectives: Vec::new(),
            cost: columns.iter().position(|column| column.metric.role == Role::Cost),
            first_failure: None,
            columns,
        }
    }

    /// With other rows in the place of its cells. Each has the counts of its first cell.
    pub(crate) fn with_rows(
        self,
        columns: Arc<[Column]>,
        rows: impl Iterator<Item = (Table, Vec<Option<Estimate>>)>,
    ) -> Self {
        let usual = CellSummary { columns: Arc::clone(&columns), failed: 0, ..self.cells[0].clone() };
        let cells =
            rows.map(|(params, estimates)| CellSummary { params, estimates, ..usual.clone() }).collect();
        Self { cells, columns, objectives: Vec::new(), cost: None, ..self }
    }

    /// The cells, the first axis changing slowest.
    pub fn cells(&self) -> &[CellSummary] {
        &self.cells
    }

    /// The names of all the metrics.
    pub fn metrics(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// A value of the metric with this name as tables show it: a rate as a percentage.
    pub fn show(&self, metric: &str, value: f64) -> String {
        self.column(metric).map_or_else(|| value.to_string(), |column| column.metric.show(value))
    }

    /// As [`show`](Self::show), with a large value in thousands, millions or billions, as plots have it.
    pub fn show_briefly(&self, metric: &str, value: f64) -> String {
        if self.is_rate(metric) { self.show(metric, value) } else { compact(value) }
    }

    /// What the metric with this name is, in words and with its unit.
    pub fn label(&self, metric: &str) -> String {
        self.column(metric)
            .map_or_else(|| metric.to_owned(), |column| with_unit(&column.label(), &column.metric.unit))
    }

    /// Whether the metric with this name runs from 0 to 1.
    pub fn is_rate(&self, metric: &str) -> bool {
        self.column(metric).is_some_and(|column| column.metric.is_rate())
    }

    fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// The names of the metrics that rank cells, the weightiest first.
    pub fn objectives(&self) -> impl Iterator<Item = &str> {
        self.objectives.iter().map(|objective| self.columns[objective.column].name.as_str())
    }

    pub(crate) fn trials(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.trials)).sum()
    }

    pub(crate) fn failed(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.failed)).sum()
    }
}
