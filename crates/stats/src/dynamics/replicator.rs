//! The replicator equation, dxᵢ/dt = xᵢ((Ax)ᵢ − xᵀAx).
//!
//! It is solved for the logarithms of the shares, which keeps a rare kind exact and never negative, by
//! Gragg–Bulirsch–Stoer extrapolation with an adaptive step.

use super::{Payoffs, add_scaled, dot, softmax};
use plyground_core::{Error, Result, limits};

/// The error allowed in the log shares in one step.
const TOLERANCE: f64 = 1e-10;

/// The columns of the extrapolation table, each of which adds two to the order.
const MAX_COLUMNS: usize = 6;

/// A population on its way.
pub(super) struct Trajectory {
    game: Payoffs,
    logits: Vec<f64>,
    now: f64,
    step: f64,
    longest_step: f64,
}

impl Trajectory {
    pub fn new(payoffs: &Payoffs, start: &[f64]) -> Result<Self> {
        let (logits, spread) = (payoffs.mix(start)?.into_iter().map(libm::log).collect(), payoffs.spread());
        // Taking the first row off every row changes no rate, and saves digits where all payoffs share a large part.
        let values =
            payoffs.rows().flat_map(|row| add_scaled(row, &payoffs.values[..payoffs.kinds], -1.0)).collect();
        // No step is so long that a rare kind could rise and fall within it unseen.
        Ok(Self {
            game: Payoffs { values, ..*payoffs },
            logits,
            now: 0.0,
            step: 1.0 / spread,
            longest_step: 20.0 / spread,
        })
    }

    /// Goes on to `time`.
    pub fn mix_at(&mut self, time: f64) -> Vec<f64> {
        while self.now < time {
            let (is_last, step) = (self.step >= time - self.now, self.step.min(time - self.now));
            let Some((change, columns)) = self.game.extrapolate(&self.logits, step) else {
                self.step = step / 2.0;
                continue;
            };
            self.logits = add_scaled(&self.logits, &change, 1.0);
            self.now = if is_last { time } else { self.now + step };
            if columns < MAX_COLUMNS && !is_last {
                self.step = (1.5 * step).min(self.longest_step);
            }
        }
        softmax(&self.logits).0
    }
}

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

        let mut trajectory = Trajectory::new(self, start)?;
        Ok(times.iter().map(|&time| trajectory.mix_at(time)).collect())
    }

    /// Each kind's fitness less the mean.
    #[doc(hidden)]
    pub fn growth_rates(&self, mix: &[f64]) -> Vec<f64> {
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
