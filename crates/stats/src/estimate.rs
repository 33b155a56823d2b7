//! A mean with its confidence interval.

use serde::Serialize;

/// A mean with its 95% interval. It has no bounds where the trials are too few for a sound one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean over the trials.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Estimate {
    /// The interval cut to `least` and `most`, and then stretched if need be to hold `mean`.
    pub(super) fn within(self, mean: f64, [least, most]: [f64; 2]) -> Self {
        Self {
            mean,
            low: self.low.map(|low| low.max(least).min(mean)),
            high: self.high.map(|high| high.min(most).max(mean)),
        }
    }
}

#[doc(hidden)]
impl Estimate {
    pub fn bare(mean: f64) -> Self {
        Self { mean, low: None, high: None }
    }

    pub fn between(low: f64, mean: f64, high: f64) -> Self {
        Self { mean, low: Some(low), high: Some(high) }
    }

    pub fn interval(self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }

    /// The lower end of the interval, or the mean if there is none.
    pub fn lower(self) -> f64 {
        self.low.unwrap_or(self.mean)
    }

    /// The upper end of the interval, or the mean if there is none.
    pub fn upper(self) -> f64 {
        self.high.unwrap_or(self.mean)
    }

    /// Applies an increasing function to the mean and both ends.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { mean: change(self.mean), low: self.low.map(&change), high: self.high.map(&change) }
    }

    pub fn subtracted_from(self, whole: f64) -> Self {
        Self { low: self.high, high: self.low, ..self }.map(|value| whole - value)
    }

    /// `97% [88%, 99%]`.
    pub fn show(self, show: impl Fn(f64) -> String) -> String {
        let interval = self.interval().map(|(low, high)| format!(" [{}, {}]", show(low), show(high)));
        show(self.mean) + &interval.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The worked examples in Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    #[test]
    fn wilson_matches_the_published_examples() {
        for (successes, trials, low, high) in [
            (81, 263, 0.2553, 0.3662),
            (15, 148, 0.0624, 0.1605),
            (0, 20, 0.0, 0.1611),
            // Its lower end is ours, for few successes.
            (1, 29, 0.05 / 29.0, 0.1718),
        ] {
            let found = Estimate::of_rate(successes, trials).interval().unwrap();
            assert!((found.0 - low).abs() < 5e-5, "{successes}/{trials}: {found:?}");
            assert!((found.1 - high).abs() < 5e-5, "{successes}/{trials}: {found:?}");
        }
    }
}
