//! Which cells really differ from the best, or from a named baseline.

use super::Summary;
use crate::error::Result;
use crate::stats::{Estimate, Paired, Verdict};
use crate::sweep::{Results, Selection};

pub(crate) struct Differences {
    /// The baseline's place among the summary's cells.
    pub baseline: usize,
    pub is_named: bool,
    /// How many comparisons the intervals allow for.
    pub comparisons: u64,
    /// For each cell and each objective, the cell less the baseline.
    pub cells: Vec<Vec<Option<Difference>>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Difference {
    pub pairs: u64,
    pub estimate: Estimate,
}

impl Differences {
    /// `None` where there is nothing to compare.
    pub fn of(results: &Results, summary: &Summary) -> Result<Option<Self>> {
        let experiment = &results.manifest.experiment;
        let named = experiment
            .baseline
            .as_ref()
            .map(|table| Selection::of_table(table, experiment)?.only_cell(experiment))
            .transpose()?;
        let Some(baseline) =
            named.or(summary.best()).filter(|_| summary.cells.len() > 1 && !summary.objectives.is_empty())
        else {
            return Ok(None);
        };
        // The best cell was picked by these same trials, so every pair of cells was in effect compared.
        let cells = summary.cells.len() as u64;
        let comparisons = summary.objectives.len() as u64
            * if named.is_some() { cells - 1 } else { cells * (cells - 1) / 2 };
        let paired = pair_up(results, summary, baseline)?;
        let conclude = |(paired, &column): (&Paired, &usize)| {
            let estimate = paired.estimate(summary.columns[column].metric.is_rate(), comparisons as f64)?;
            Some(Difference { pairs: paired.pairs(), estimate })
        };
        let cells = paired
            .iter()
            .map(|paired| paired.iter().zip(&summary.objectives).map(conclude).collect())
            .collect();
        Ok(Some(Self { baseline, is_named: named.is_some(), comparisons, cells }))
    }

    /// On the first objective. The baseline has none.
    pub fn verdict(&self, position: usize) -> Option<Verdict> {
        self.cells[position][0].map(|difference| Verdict::of(difference.estimate))
    }
}

/// For each cell and each objective.
pub(super) fn pair_up(results: &Results, summary: &Summary, baseline: usize) -> Result<Vec<Vec<Paired>>> {
    let names: Vec<&str> = summary.objectives().collect();
    let planned = |position: usize| &results.manifest.cells[results.numbers[position] as usize];
    // By objective and trial; NaN where the baseline has no result.
    let mut theirs = vec![Vec::new(); names.len()];
    results.each_entry(&[results.numbers[baseline]], |_, entry| {
        for (values, name) in theirs.iter_mut().zip(&names) {
            values.resize(entry.trial as usize, f64::NAN);
            values.push(entry.metrics.as_ref().and_then(|metrics| metrics.get(name)).unwrap_or(f64::NAN));
        }
        Ok(())
    })?;
    let mut paired = vec![vec![Paired::default(); names.len()]; summary.cells.len()];
    results.each_entry(&results.numbers, |position, entry| {
        let (own_runs, their_runs) = (planned(position).distinct, planned(baseline).distinct);
        let is_repeat = own_runs.zip(their_runs).is_some_and(|(own, theirs)| entry.trial >= own.max(theirs));
        if position == baseline || is_repeat {
            return Ok(());
        }
        let their_trial = their_runs.map_or(entry.trial, |runs| entry.trial % runs.max(1)) as usize;
        for ((paired, values), name) in paired[position].iter_mut().zip(&theirs).zip(&names) {
            let own = entry.metrics.as_ref().and_then(|metrics| metrics.get(name));
            if let Some((own, &baseline)) = own.zip(values.get(their_trial).filter(|value| !value.is_nan())) {
                paired.add(own, baseline);
            }
        }
        Ok(())
    })?;
    Ok(paired)
}
