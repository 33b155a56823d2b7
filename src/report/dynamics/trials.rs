//! A table's payoffs trial by trial, to be resampled.

use indexmap::IndexMap;

use crate::dynamics::Payoffs;
use crate::error::Result;
use crate::report::Summary;
use crate::report::payoffs::PayoffTable;
use crate::sweep::Results;

/// A weighted sum over the cells in which a pair has met. Each cell weighs the same, however many trials it
/// has.
#[derive(Clone, Copy, Default)]
struct Weighted {
    sum: f64,
    weight: f64,
}

pub(super) struct TrialPayoffs {
    kinds: usize,
    is_zero_sum: bool,
    /// For each pair, by trial number. Where the sum is zero, a pair is here in one order only.
    pairs: IndexMap<[usize; 2], Vec<Weighted>>,
}

impl TrialPayoffs {
    pub fn read(table: &PayoffTable, results: &Results, summary: &Summary) -> Result<Self> {
        let (is_zero_sum, mut trials) = (table.is_zero_sum(), results.trials());
        let mut pairs = IndexMap::<_, Vec<Weighted>>::new();
        for entries in table.entries.chunk_by(|one, other| one.position == other.position) {
            let cell = &summary.cells[entries[0].position];
            for line in trials.of(cell.number) {
                let (line, weight) = (line?, 1.0 / f64::from(cell.trials));
                for entry in entries {
                    let in_trial = |metrics| entry.in_trial(&results.description, summary, metrics);
                    let (Some(payoff), [own, other]) = (line.metrics.as_ref().and_then(in_trial), entry.pair)
                    else {
                        continue;
                    };
                    let (pair, payoff) = if is_zero_sum && own > other {
                        ([other, own], -payoff)
                    } else {
                        (entry.pair, payoff)
                    };
                    let by_trial = pairs.entry(pair).or_default();
                    by_trial.resize(by_trial.len().max(line.trial as usize + 1), Weighted::default());
                    by_trial[line.trial as usize].sum += weight * payoff;
                    by_trial[line.trial as usize].weight += weight;
                }
            }
        }
        Ok(Self { kinds: table.kinds.len(), is_zero_sum, pairs })
    }

    /// How many trial numbers there are.
    pub fn count(&self) -> u32 {
        self.pairs.values().map(Vec::len).max().unwrap_or(0) as u32
    }

    /// The payoffs of a resample that draws each trial number this many `times`. A pair with none of those
    /// trials keeps its overall mean.
    pub fn payoffs(&self, times: &[f64]) -> Result<Payoffs> {
        let mut rows = vec![vec![0.0; self.kinds]; self.kinds];
        for (&[own, other], by_trial) in &self.pairs {
            let mean = |times: &dyn Fn(usize) -> f64| {
                let total = |part: fn(&Weighted) -> f64| {
                    by_trial.iter().enumerate().map(|(trial, own)| times(trial) * part(own)).sum::<f64>()
                };
                Some(total(|own| own.sum) / total(|own| own.weight) + 0.0).filter(|mean| !mean.is_nan())
            };
            rows[own][other] = mean(&|trial| times[trial]).or_else(|| mean(&|_| 1.0)).unwrap_or(0.0);
            if self.is_zero_sum {
                rows[other][own] = 0.0 - rows[own][other];
            }
        }
        Payoffs::new(&rows)
    }
}
