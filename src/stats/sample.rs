//! The running mean and spread of a stream of numbers.

use std::cell::Cell;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Estimate;
use super::estimate::ALPHA;

/// Keeps no values. The spread follows Welford (1962), which loses no digits to a large mean.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sample {
    count: u64,
    sum: f64,
    squared_deviations: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        let before = if self.count == 0 { value } else { self.mean() };
        self.count += 1;
        self.sum += value;
        self.squared_deviations += (value - before) * (value - self.mean());
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    /// The values as successes, with a Wilson interval.
    pub fn as_rate(&self) -> Estimate {
        Estimate::wilson(self.sum, self.count)
    }

    /// The mean with a Student's t interval.
    pub fn as_mean(&self) -> Estimate {
        self.interval_missing(ALPHA)
    }

    /// The mean with a t interval that misses with probability `alpha`.
    pub(super) fn interval_missing(&self, alpha: f64) -> Estimate {
        if self.count < 2 {
            return Estimate::bare(self.mean());
        }
        let variance = self.squared_deviations.max(0.0) / (self.count - 1) as f64;
        let margin = t_quantile(alpha, self.count - 1) * (variance / self.count as f64).sqrt();
        Estimate::between(self.mean() - margin, self.mean(), self.mean() + margin)
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        for value in values {
            sample.add(value);
        }
        sample
    }
}

/// The two-sided critical value of Student's t.
fn t_quantile(alpha: f64, freedom: u64) -> f64 {
    thread_local! {
        /// The inverse is found by iteration, and cell after cell asks for the same one.
        static LATEST: Cell<(f64, u64, f64)> = const { Cell::new((0.0, 0, 0.0)) };
    }
    if let (known_alpha, known_freedom, quantile) = LATEST.get()
        && (known_alpha, known_freedom) == (alpha, freedom)
    {
        return quantile;
    }
    // Beyond this t is normal to five digits, and the iteration grows unsteady.
    let law = StudentsT::new(0.0, 1.0, freedom.min(100_000) as f64).expect("there is a degree of freedom");
    // The last digits come from the system's maths library, and summaries must not.
    let quantile = (-law.inverse_cdf(alpha / 2.0) * 1e6).round() / 1e6;
    LATEST.set((alpha, freedom, quantile));
    quantile
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_the_printed_table() {
        for (alpha, freedom, printed) in
            [(0.05, 1, 12.706), (0.05, 9, 2.262), (0.001, 30, 3.646), (0.05, 10_000_000, 1.960)]
        {
            assert!((t_quantile(alpha, freedom) - printed).abs() < 5e-4, "{freedom} at {alpha}");
        }
    }

    #[test]
    fn a_large_mean_does_not_swamp_the_spread() {
        let estimate =
            [4.0, 7.0, 13.0, 16.0].into_iter().map(|value| value + 1e9).collect::<Sample>().as_mean();
        // The variance is 30, and t with three degrees of freedom is 3.182446.
        assert!((estimate.high.unwrap() - 1e9 - 10.0 - 3.182446 * 7.5_f64.sqrt()).abs() < 1e-5);
    }

    #[test]
    fn one_value_has_no_interval() {
        assert_eq!([3.0].into_iter().collect::<Sample>().as_mean(), Estimate::bare(3.0));
    }
}
