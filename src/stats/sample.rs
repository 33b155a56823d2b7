//! The running mean and spread of a stream of numbers.

use super::Estimate;
use super::distributions::t_quantile;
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

    pub(super) fn sum(&self) -> f64 {
        self.sum
    }

    /// With Bessel's correction, and 0 for one value.
    pub(super) fn variance(&self) -> f64 {
        self.squared_deviations.max(0.0) / (self.count.max(2) - 1) as f64
    }

    /// The sample with these values too.
    pub(super) fn with(mut self, values: [f64; 2]) -> Self {
        for value in values {
            self.add(value);
        }
        self
    }

    /// The mean with a Student's t interval.
    pub(super) fn as_mean(&self) -> Estimate {
        if self.count < 2 {
            return Estimate::bare(self.mean());
        }
        let margin =
            t_quantile(ALPHA, (self.count - 1) as f64) * (self.variance() / self.count as f64).sqrt();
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

#[cfg(test)]
mod tests {
    use super::*;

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
