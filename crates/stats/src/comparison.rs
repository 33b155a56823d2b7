//! Verdicts on contrasts, corrected for multiple comparisons.

use serde::Serialize;

use super::distributions::ALPHA;
use super::{Contrast, Estimate, Method};

/// How the first side of a contrast stands to the second. It serialises as the stored word, and
/// displays as people should read it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Worse,
    /// The difference is not significant, which is no proof that the two are equal.
    #[serde(rename = "level")]
    Inconclusive,
    Better,
}

impl Verdict {
    pub fn stored(self) -> &'static str {
        match self {
            Self::Worse => "worse",
            Self::Inconclusive => "level",
            Self::Better => "better",
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(if *self == Self::Inconclusive { "no clear difference" } else { self.stored() })
    }
}

/// A tested difference. The interval excludes 0, and `p_adjusted` is below 0.05, exactly when the verdict is
/// better or worse.
#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    pub difference: Estimate,
    pub p: f64,
    pub p_adjusted: f64,
    pub verdict: Verdict,
    pub method: Method,
    /// The sample size of each side.
    pub units: [u64; 2],
    /// 0 if the sides are not paired.
    pub pairs: u64,
    /// How many units it would take to show a difference, if these are too few to show even the largest.
    pub units_needed: Option<u64>,
}

impl Contrast {
    /// Tests it as one of `comparisons`, with Bonferroni's correction.
    pub fn bonferroni(&self, comparisons: usize) -> Comparison {
        let comparisons = comparisons as f64;
        self.conclude(self.p * comparisons, comparisons, comparisons)
    }

    /// Its interval allows for so many `comparisons`, and its advice on units for the `most` there can be.
    fn conclude(&self, p_adjusted: f64, comparisons: f64, most: f64) -> Comparison {
        let mut difference = self.difference(ALPHA / comparisons);
        let excludes_zero = difference.interval().is_none_or(|(low, high)| low > 0.0 || high < 0.0);
        let mut p_adjusted = p_adjusted.min(1.0);
        let verdict = if p_adjusted < ALPHA && excludes_zero {
            let [first, second] = self.means.map(|mean| self.goal.utility(mean));
            if first > second { Verdict::Better } else { Verdict::Worse }
        } else {
            // The test can be stricter than the interval: it may be exact, or concern the distance to a target.
            difference.low = difference.low.map(|low| low.min(0.0));
            difference.high = difference.high.map(|high| high.max(0.0));
            p_adjusted = p_adjusted.max(ALPHA);
            Verdict::Inconclusive
        };
        Comparison {
            difference,
            p: self.p,
            p_adjusted,
            verdict,
            method: self.method,
            units: self.units,
            pairs: if self.is_paired { self.units[0] } else { 0 },
            units_needed: (verdict == Verdict::Inconclusive).then(|| self.units_needed(most)).flatten(),
        }
    }
}

/// The hypotheses that a step-down test has not yet rejected.
pub(super) trait Family {
    /// How many comparisons a contrast with this p-value must allow for. At 1 it is the most.
    fn comparisons(&self, p: f64) -> f64;

    /// Takes out the contrast with this index.
    fn reject(&mut self, index: usize);
}

/// Holm's family is just a count.
impl Family for usize {
    fn comparisons(&self, _p: f64) -> f64 {
        *self as f64
    }

    fn reject(&mut self, _index: usize) {
        *self -= 1;
    }
}

/// Holm's method.
pub fn holm(contrasts: &[Contrast]) -> Vec<Comparison> {
    step_down(contrasts, contrasts.len(), |rank| (contrasts.len() - rank) as f64)
}

/// Tests the contrasts from the smallest p-value up, until one is not clear. Each interval has the level at
/// which its contrast is tested. `beyond` gives the factor of the p-value at a rank after that.
pub(super) fn step_down(
    contrasts: &[Contrast],
    mut family: impl Family,
    beyond: impl Fn(usize) -> f64,
) -> Vec<Comparison> {
    let mut order: Vec<usize> = (0..contrasts.len()).collect();
    order.sort_by(|&one, &other| contrasts[one].p.total_cmp(&contrasts[other].p));
    let most = family.comparisons(1.0);
    let (mut p_adjusted, mut comparisons, mut concluded) = (0.0_f64, most, Vec::new());
    for tied in order.chunk_by(|&one, &other| contrasts[one].p == contrasts[other].p) {
        let p = contrasts[tied[0]].p;
        let factor = if p_adjusted < ALPHA {
            comparisons = family.comparisons(p);
            comparisons
        } else {
            comparisons.min(beyond(concluded.len()))
        };
        p_adjusted = p_adjusted.max(p * factor);
        for &index in tied {
            concluded.push((index, contrasts[index].conclude(p_adjusted, comparisons, most)));
            if p_adjusted < ALPHA {
                family.reject(index);
            }
        }
    }
    concluded.sort_by_key(|&(index, _)| index);
    concluded.into_iter().map(|(_, comparison)| comparison).collect()
}
