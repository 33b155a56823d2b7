//! The replicator equation, dxᵢ/dt = xᵢ((Ax)ᵢ − xᵀAx).
//!
//! It is solved for the logarithms of the shares, which keeps a rare kind exact and never negative, by
//! Gragg–Bulirsch–Stoer extrapolation with an adaptive step.

use super::{Payoffs, add_scaled, dot, softmax};
use crate::error::{Error, Result};
use crate::limits;

/// The error allowed in the log shares in one step.
const TOLERANCE: f64 = 1e-10;

/// The columns of the extrapolation table, each of which adds two to the order.
const MAX_COLUMNS: usize = 6;

impl Payoffs {
    /// The mix at each of `times`, which must not fall, in an infinite population that is `start` at time 0.
    pub fn replicator(&self, start: &[f64], times: &[f64]) -> Result<Vec<Vec<f64>>> {
        if !times.is_sorted() || times.iter().any(|time| !(0.0..).contains(time)) {
            return Err(Error::param("times", "they must be 0 or more, and in rising order"));
        }
        let (spread, end) = (self.spread(), times.last().copied().unwrap_or(0.0));
        let most = (1e10 / self.values.len() as f64).min(1e6) / spread;
        limits::at_most(most, "with these payoffs, it runs for", end, "units of time")
            .map_err(|error| error.in_param("times"))?;

        let mut logits = Vec::from_iter(self.mix(start)?.into_iter().map(libm::log));
        // Taking the first row off every row changes no rate, and saves digits where all payoffs share a large part.
        let values = self.rows().flat_map(|row| add_scaled(row, &self.values[..self.kinds], -1.0)).collect();
        let centred = Self { values, ..*self };
        let (mut now, mut step, mut states) = (0.0, 1.0 / spread, Vec::new());
        for &time in times {
            while now < time {
                let is_last = step >= time - now;
                let Some((change, columns)) = centred.extrapolate(&logits, step.min(time - now)) else {
                    step = step.min(time - now) / 2.0;
                    continue;
                };
                logits = add_scaled(&logits, &change, 1.0);
                now = if is_last { time } else { now + step };
                // No step is so long that a rare kind could rise and fall within it unseen.
                if columns < MAX_COLUMNS && !is_last {
                    step = (1.5 * step).min(20.0 / spread);
                }
            }
            states.push(softmax(&logits).0);
        }
        Ok(states)
    }

    /// Each kind's fitness less the mean.
    pub(crate) fn growth_rates(&self, mix: &[f64]) -> Vec<f64> {
        let fitness = self.fitness(mix);
        let mean = dot(&fitness, mix);
        fitness.into_iter().map(|own| own - mean).collect()
    }

    /// The change in the `logits` over one `step`, and the columns that it took. `None` if the step is too long.
    fn extrapolate(&self, logits: &[f64], step: f64) -> Option<(Vec<f64>, usize)> {
        let rates = |change: &[f64]| self.growth_rates(&softmax(&add_scaled(logits, change, 1.0)).0);
        let (none, mut row) = (vec![0.0; self.kinds], Vec::<Vec<f64>>::new());
        let first_rates = rates(&none);
        for column in 1..=MAX_COLUMNS {
            // The modified midpoint rule.
            let part = step / (2 * column) as f64;
            let (mut before, mut change) = (none.clone(), add_scaled(&none, &first_rates, part));
            for _ in 1..2 * column {
                let next = add_scaled(&before, &rates(&change), 2.0 * part);
                before = std::mem::replace(&mut change, next);
            }
            let mut error = f64::INFINITY;
            for (back, earlier) in (1..).zip(&mut row) {
                let weight = 1.0 / ((column as f64 / (column - back) as f64).powi(2) - 1.0);
                let gap = add_scaled(&change, earlier, -1.0);
                error = weight * gap.iter().fold(0.0, |most: f64, gap| most.max(gap.abs()));
                let better = add_scaled(&change, &gap, weight);
                *earlier = std::mem::replace(&mut change, better);
            }
            if error <= TOLERANCE && column > 2 {
                return Some((change, column));
            }
            row.push(change);
        }
        None
    }
}
