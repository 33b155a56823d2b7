//! Efron's bootstrap, with percentile intervals.

use rand::RngExt;

use super::distributions::t_quantile;
use super::estimate::ALPHA;
use super::{Estimate, Sample};
use crate::model::Seed;

/// One resample with replacement, as the number of times that each of the `units` is drawn.
pub(crate) fn resample(units: u32, seed: Seed) -> Vec<f64> {
    let (mut counts, mut rng) = (vec![0.0; units as usize], seed.rng());
    for _ in 0..units {
        counts[rng.random_range(0..units) as usize] += 1.0;
    }
    counts
}

impl Estimate {
    /// With the middle 95% of the `replicates` as its interval, stretched if need be to hold `value`.
    pub(crate) fn by_percentiles(value: f64, mut replicates: Vec<f64>) -> Self {
        let Some(last) = replicates.len().checked_sub(1) else { return Self::bare(value) };
        replicates.sort_unstable_by(f64::total_cmp);
        let tail = (ALPHA / 2.0 * last as f64) as usize;
        Self::between(replicates[tail].min(value), value, replicates[last - tail].max(value))
    }
}

/// The half-width of a Student's t interval from the bootstrap standard error over `units` observations, with
/// Bonferroni's correction for `comparisons` tests.
pub(crate) fn bonferroni_margin(replicates: &Sample, units: u32, comparisons: usize) -> f64 {
    if replicates.count() < 2 {
        return 0.0;
    }
    let degrees_of_freedom = f64::from(units - 1);
    t_quantile(ALPHA / comparisons as f64, degrees_of_freedom)
        * (replicates.variance() * f64::from(units) / degrees_of_freedom).sqrt()
}
