//! Each cell's metrics with their intervals.

use std::collections::HashSet;
use std::sync::Arc;

use crate::error::Result;
use crate::format::{compact, with_unit};
use crate::game::{Metric, MetricKind, Role};
use crate::input::tree::Table;
use crate::stats::{Estimate, Sample};
use crate::sweep::{JournalLine, Results};

/// The cells of a sweep in the experiment's order. It serialises as `summary.json`.
#[derive(Debug, Clone)]
pub struct Summary {
    pub(crate) cells: Vec<CellSummary>,
    pub(crate) columns: Arc<[Column]>,
    /// The parameters that all cells share.
    pub(super) fixed: Table,
    /// The columns that rank cells, the weightiest first.
    pub(crate) objectives: Vec<usize>,
    pub(crate) cost: Option<usize>,
    pub(crate) first_failure: Option<JournalLine>,
}

/// A metric as the journal names it, with what the game declares of it.
#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub name: String,
    pub metric: Metric,
}

impl Column {
    /// `win rate`, or `title rate of smart`.
    pub fn label(&self) -> String {
        match self.metric.member(&self.name) {
            Some("") | None => self.metric.label.clone(),
            Some(member) => format!("{} of {member}", self.metric.label),
        }
    }

    pub fn show(&self, estimate: Estimate) -> String {
        estimate.show(|value| self.metric.show(value))
    }
}

/// What the trials of one cell came to.
#[derive(Debug, Clone)]
pub struct CellSummary {
    pub(crate) number: u32,
    pub(crate) params: Table,
    pub(super) planned: u32,
    /// Those with a result.
    pub(crate) trials: u32,
    /// Those that are no repeat of another.
    pub(crate) distinct: u32,
    pub(crate) failed: u32,
    /// By column.
    pub(crate) estimates: Vec<Option<Estimate>>,
    columns: Arc<[Column]>,
}

impl CellSummary {
    /// The number that the journal knows the cell by.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Each axis with its value in words.
    pub fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        self.params.iter().map(|(key, value)| (key.as_str(), crate::format::label(value)))
    }

    /// The trials that have a result.
    pub fn trials(&self) -> u32 {
        self.trials
    }

    /// The mean and interval of the metric with this name.
    pub fn metric(&self, name: &str) -> Option<Estimate> {
        self.estimates[self.columns.iter().position(|column| column.name == name)?]
    }

    fn conclude(&mut self, samples: &[Sample]) {
        let sample = |name: &str| Some(&samples[self.columns.iter().position(|column| column.name == name)?]);
        let estimate = |(column, own): (&Column, &Sample)| match &column.metric.kind {
            _ if own.count() == 0 => None,
            MetricKind::Rate if (0.0..=1.0).contains(&own.mean()) => Some(own.as_rate()),
            MetricKind::RateOver { rate, divisor } => {
                let member = &column.name[column.metric.name.len()..];
                let parts = sample(&format!("{rate}{member}")).zip(sample(&format!("{divisor}{member}")));
                let parts = parts.filter(|(rate, divisor)| rate.count() > 0 && divisor.mean() > 0.0);
                Some(parts.map_or_else(
                    || own.as_mean(),
                    |(rate, divisor)| rate.as_rate().map(|rate| rate / divisor.mean()),
                ))
            }
            _ => Some(own.as_mean()),
        };
        self.estimates = self.columns.iter().zip(samples).map(estimate).collect();
    }
}

impl Summary {
    /// Reads the journal of `results` once, holding one trial at a time.
    pub fn of(results: &Results) -> Result<Self> {
        Self::visiting(results, |_, _| Ok(()))
    }

    /// Also shows `visit` each entry, with its metrics by column.
    pub(super) fn visiting(
        results: &Results,
        mut visit: impl FnMut(&JournalLine, &[Option<f64>]) -> Result<()>,
    ) -> Result<Self> {
        let mut summary = Self::empty(results);
        let columns = Arc::clone(&summary.columns);
        let places: rustc_hash::FxHashMap<&str, usize> =
            columns.iter().map(|column| column.name.as_str()).zip(0..).collect();
        let (mut samples, mut values) = (vec![Sample::default(); columns.len()], vec![None; columns.len()]);
        let (mut current, mut runs_seen) = (0, HashSet::new());
        results.each_entry(&results.numbers, |position, entry| {
            if position != current {
                summary.cells[current].conclude(&samples);
                samples.fill(Sample::default());
                runs_seen.clear();
                current = position;
            }
            values.fill(None);
            let named = entry.metrics.iter().flat_map(|metrics| metrics.iter());
            for (place, value) in named.filter_map(|(name, value)| Some((*places.get(name)?, value))) {
                values[place] = Some(value);
            }
            visit(&entry, &values)?;
            let cell = &mut summary.cells[position];
            if entry.error.is_some() {
                cell.failed += 1;
                summary.first_failure.get_or_insert(entry);
                return Ok(());
            }
            cell.trials += 1;
            let distinct = results.manifest.cells[entry.cell as usize].distinct;
            if distinct.is_none_or(|runs| runs_seen.insert(entry.trial % runs.max(1))) {
                cell.distinct += 1;
                for (sample, &value) in samples.iter_mut().zip(&values) {
                    if let Some(value) = value {
                        sample.add(value);
                    }
                }
            }
            Ok(())
        })?;
        if let Some(cell) = summary.cells.get_mut(current) {
            cell.conclude(&samples);
        }
        summary.objectives = summary.choose_objectives(results);
        Ok(summary)
    }

    fn empty(results: &Results) -> Self {
        let column =
            |name: &String| Column { name: name.clone(), metric: results.description.metric_of(name) };
        let columns: Arc<[Column]> = results.metric_names.iter().map(column).collect();
        let cell = |&number: &u32| CellSummary {
            number,
            params: results.manifest.cells[number as usize].params.clone(),
            planned: results.manifest.cells[number as usize].trials,
            trials: 0,
            distinct: 0,
            failed: 0,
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
        self.objectives.iter().map(|&column| self.columns[column].name.as_str())
    }

    pub(crate) fn trials(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.trials)).sum()
    }

    pub(crate) fn failed(&self) -> u64 {
        self.cells.iter().map(|cell| u64::from(cell.failed)).sum()
    }
}
