//! One cell's metrics with their intervals.

use std::sync::Arc;

use crate::sweep::{Grouping, JournalLine, Results, TrialReader, UnitAssigner};
use crate::{Description, Metric, Metrics, Result};
use plyground_core::game::MetricKind;
use plyground_core::input::tree::Table;
use plyground_core::wording::format::grouped;
use plyground_stats::{Domain, Estimate, MIN_UNITS, Observations, Sample};

/// A metric as the journal names it, with what the game declares of it.
#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub name: String,
    pub metric: Metric,
}

impl Column {
    pub fn of(description: &Description, name: &str) -> Self {
        Self { name: name.to_owned(), metric: description.metric_of(name) }
    }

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
    pub(crate) planned: u32,
    /// The trials that have a result.
    pub(crate) trials: u32,
    /// The trials that do not repeat a deterministic run.
    pub(crate) distinct: u32,
    pub(crate) failed: u32,
    /// If the world is the unit, how many have a result.
    pub(crate) worlds: Option<u32>,
    /// Whether it has played every run that a deterministic agent can have.
    pub(crate) is_exact: bool,
    /// By column.
    pub(crate) estimates: Vec<Option<Estimate>>,
    pub(crate) columns: Arc<[Column]>,
}

impl CellSummary {
    /// The number that the journal knows the cell by.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Each axis with its value.
    pub fn axes(&self) -> &Table {
        &self.params
    }

    /// Each axis with its value in words.
    pub fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        self.params.iter().map(|(key, value)| (key.as_str(), plyground_core::input::tree::label(value)))
    }

    /// The trials that have a result.
    pub fn trials(&self) -> u32 {
        self.trials
    }

    /// The trials that ended in an error. No figure counts them.
    pub fn failed(&self) -> u32 {
        self.failed
    }

    /// The mean and interval of the metric with this name.
    pub fn metric(&self, name: &str) -> Option<Estimate> {
        self.estimates[self.columns.iter().position(|column| column.name == name)?]
    }

    /// `40`, or `2 (+18 failed)`.
    pub(crate) fn trials_in_words(&self) -> String {
        let [trials, failed] = [self.trials, self.failed].map(|count| grouped(count.into()));
        if self.failed > 0 { format!("{trials} (+{failed} failed)") } else { trials }
    }

    /// What its intervals count as one observation: `trial` or `world`.
    pub fn unit(&self) -> &'static str {
        if self.worlds.is_some() { "world" } else { "trial" }
    }

    /// The independent observations behind its figures.
    pub fn units(&self) -> u32 {
        self.worlds.unwrap_or(self.distinct)
    }

    /// The planned trials that have not been played.
    pub(crate) fn missing(&self) -> u64 {
        u64::from(self.planned - self.trials - self.failed)
    }

    /// Whether it has results, and too few for a mean's interval.
    pub(crate) fn has_too_few_units(&self) -> bool {
        !self.is_exact && (1..MIN_UNITS).contains(&self.units().into())
    }

    /// The number of worlds, if several trials on one were averaged.
    pub(crate) fn averaged_worlds(&self) -> Option<u32> {
        self.worlds.filter(|&worlds| worlds < self.distinct)
    }

    /// The values that the metric with this name can take in this cell.
    pub(crate) fn domain(&self, name: &str) -> Option<Domain> {
        let column = self.columns.iter().find(|column| column.name == name)?;
        let scaled = |(_, divisor): (Estimate, f64)| Domain { high: 1.0 / divisor, ..Domain::RATE };
        Some(self.rate_and_divisor(column).map_or_else(|| Domain::of(&column.metric), scaled))
    }

    /// The rate and its divisor, if `column` is a scaled rate.
    fn rate_and_divisor(&self, column: &Column) -> Option<(Estimate, f64)> {
        let MetricKind::RateOver { rate, divisor } = &column.metric.kind else { return None };
        let part = |family| self.metric(&format!("{family}{}", &column.name[column.metric.name.len()..]));
        Some((part(rate)?, part(divisor)?.mean)).filter(|&(_, divisor)| divisor > 0.0)
    }

    /// Summarises the cell's trials, and calls `visit` with each trial and its metrics by column.
    pub(crate) fn read(&mut self, reading: &mut JournalPass<impl Visit>) -> Result<()> {
        let JournalPass { results, trials, places, visit } = reading;
        let (planned, columns) = (&results.manifest.cells[self.number as usize], Arc::clone(&self.columns));
        let grouping = Grouping::of(&results.manifest.experiment, planned);
        let (is_by_world, mut assigner) = (
            grouping == Grouping::World,
            UnitAssigner::new(&results.manifest.experiment, planned, 0, grouping),
        );
        // Single trials are summed as they come. Only a world's repeats have to be kept until the end.
        let has_repeats = is_by_world && planned.worlds.is_some_and(|worlds| planned.trials > worlds);
        let mut samples = vec![Sample::default(); columns.len()];
        let repeated = columns.iter().filter(|_| has_repeats);
        let mut by_world: Vec<_> =
            repeated.map(|column| Observations::new(Domain::of(&column.metric), 0)).collect();
        let (mut values, outcome) = (vec![None; columns.len()], results.description.outcome());
        let outcome = outcome.and_then(|outcome| Some((outcome, *places.get(outcome.name())?)));
        let mut entries = trials.of(self.number);
        while let Some(entry) = entries.lend()? {
            values.fill(None);
            for (name, value) in entry.metrics.iter().flat_map(Metrics::iter) {
                if let Some(&place) = places.get(name) {
                    values[place] = Some(value);
                }
            }
            visit(entry, &values)?;
            if entry.error.is_some() {
                self.failed += 1;
            } else {
                self.trials += 1;
            }
            let Some(unit) = assigner.unit_of(entry) else { continue };
            self.distinct += 1;
            let win = outcome.and_then(|(outcome, column)| Some(outcome.win_rate(values[column]?)));
            for (column, value) in
                values.iter().enumerate().filter_map(|(column, value)| Some((column, (*value)?)))
            {
                if has_repeats { by_world[column].add(unit, value, win) } else { samples[column].add(value) }
            }
        }
        self.is_exact = results.manifest.experiment.is_exact(planned, self.distinct.into());
        let win_rate = outcome.map(|(outcome, column)| outcome.win_rate(samples[column].mean()));
        let estimate = |(column, sample): (&Column, &Sample)| {
            (sample.count() > 0)
                .then(|| Domain::of(&column.metric).known_if(self.is_exact).estimate(sample, win_rate))
        };
        self.estimates = if has_repeats {
            by_world.iter().map(Observations::estimate).collect()
        } else {
            columns.iter().zip(&samples).map(estimate).collect()
        };
        self.worlds = is_by_world
            .then(|| by_world.iter().map(|world| world.units() as u32).max().unwrap_or(self.distinct));
        for (place, column) in columns.iter().enumerate() {
            if let Some((rate, divisor)) = self.estimates[place].and_then(|_| self.rate_and_divisor(column)) {
                self.estimates[place] = Some(rate.map(|rate| rate / divisor));
            }
        }
        Ok(())
    }
}

/// A callback for each journal entry, with its metrics by column.
pub(crate) trait Visit: FnMut(&JournalLine, &[Option<f64>]) -> Result<()> {}

impl<F: FnMut(&JournalLine, &[Option<f64>]) -> Result<()>> Visit for F {}

/// What one pass through a journal keeps from cell to cell.
pub(crate) struct JournalPass<'r, V> {
    pub results: &'r Results,
    pub trials: TrialReader<'r>,
    /// The column of each metric.
    pub places: rustc_hash::FxHashMap<&'r str, usize>,
    pub visit: V,
}
