//! The values that a metric can take, which decide its kind of interval.

use super::{Estimate, Sample};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Domain {
    pub low: f64,
    pub high: f64,
    /// Whether it is a proportion, so that a trial usually gives `low` or `high`.
    pub is_rate: bool,
}

impl Domain {
    pub const RATE: Self = Self { low: 0.0, high: 1.0, is_rate: true };
    pub const UNBOUNDED: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, is_rate: false };

    /// Allows for rounding.
    pub fn contains(self, value: f64) -> bool {
        let slack = 1e-9 * value.abs().max(1.0);
        (self.low - slack..=self.high + slack).contains(&value)
    }

    /// Falls back to an unbounded domain if `mean` lies outside the one that the game declared.
    pub(super) fn checked_against(self, mean: f64) -> Self {
        if self.contains(mean) { self } else { Self::UNBOUNDED }
    }

    pub(super) fn ends(self) -> [f64; 2] {
        [self.low, self.high]
    }

    pub(super) fn width(self) -> f64 {
        self.high - self.low
    }

    /// The mean of single trials: with Wilson's interval for a rate, and otherwise Student's.
    pub fn estimate(self, sample: &Sample) -> Estimate {
        let domain = self.checked_against(sample.mean());
        let found = if domain.is_rate {
            let successes = (sample.sum() - sample.count() as f64 * domain.low) / domain.width();
            Estimate::wilson(successes, sample.count()).map(|rate| domain.low + rate * domain.width())
        } else {
            sample.as_mean()
        };
        found.within(sample.mean(), domain.ends())
    }
}
