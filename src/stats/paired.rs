//! Differences between two cells over the trials that both played.

use serde::Serialize;

use super::estimate::ALPHA;
use super::{Estimate, Sample};

/// The differences within pairs. What a pair shares, such as a hard level, cancels out.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Paired {
    differences: Sample,
}

impl Paired {
    pub fn add(&mut self, own: f64, baseline: f64) {
        self.differences.add(own - baseline);
    }

    pub fn pairs(&self) -> u64 {
        self.differences.count()
    }

    /// The mean difference, with a t interval so wide that `comparisons` of them all hold together
    /// 95% of the time (Bonferroni).
    ///
    /// Rates often agree in every pair, and would claim no error at all. One imagined pair that
    /// goes each way is added to theirs, as Bonett and Price (2012) do.
    pub fn estimate(&self, is_rate: bool, comparisons: f64) -> Option<Estimate> {
        if self.pairs() == 0 {
            return None;
        }
        let (mean, mut sample) = (self.differences.mean(), self.differences);
        if is_rate {
            sample.add(1.0);
            sample.add(-1.0);
        }
        let limit = if is_rate { 1.0 } else { f64::INFINITY };
        Some(match sample.interval_missing(ALPHA / comparisons.max(1.0)).interval() {
            Some((low, high)) => {
                Estimate::between(low.max(-limit).min(mean), mean, high.min(limit).max(mean))
            }
            None => Estimate::bare(mean),
        })
    }
}

/// What the interval of a difference allows one to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Worse,
    /// The trials do not tell the two apart.
    Level,
    Better,
}

impl Verdict {
    pub fn of(difference: Estimate) -> Self {
        match difference.interval() {
            Some((_, high)) if high < 0.0 => Self::Worse,
            Some((low, _)) if low > 0.0 => Self::Better,
            _ => Self::Level,
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}
