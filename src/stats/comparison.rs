//! Verdicts on contrasts, corrected for multiple comparisons.

use serde::Serialize;

use super::estimate::ALPHA;
use super::{Contrast, Estimate, Method};

/// How the first side of a contrast stands to the second. It serialises as the stored word, and
/// displays as people should read it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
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
pub(crate) struct Comparison {
    pub difference: Estimate,
    pub p: f64,
    pub p_adjusted: f64,
    pub verdict: Verdict,
    pub method: Method,
    /// The sample size of each side.
    pub units: [u64; 2],
}

impl Comparison {
    /// 0 if the sides are not paired.
    pub fn pairs(&self) -> u64 {
        if self.method.is_paired() { self.units[0] } else { 0 }
    }
}

impl Contrast {
    /// Tests it as one of `comparisons`, with Bonferroni's correction.
    pub fn bonferroni(&self, comparisons: usize) -> Comparison {
        self.conclude(self.p * comparisons as f64, comparisons)
    }

    fn conclude(&self, p_adjusted: f64, comparisons: usize) -> Comparison {
        let mut difference = self.difference(ALPHA / comparisons as f64);
        let excludes_zero = difference.interval().is_none_or(|(low, high)| low > 0.0 || high < 0.0);
        let mut p_adjusted = p_adjusted.min(1.0);
        let verdict = if p_adjusted < ALPHA && excludes_zero {
            let [first, second] = self.means.map(|mean| self.goal.utility(mean));
            if first > second { Verdict::Better } else { Verdict::Worse }
        } else {
            // This matters where the means lie on either side of a target; otherwise it only mends rounding.
            difference.low = difference.low.map(|low| low.min(0.0));
            difference.high = difference.high.map(|high| high.max(0.0));
            p_adjusted = p_adjusted.max(ALPHA);
            Verdict::Inconclusive
        };
        Comparison { difference, p: self.p, p_adjusted, verdict, method: self.method, units: self.units }
    }
}

/// Holm's step-down method. Each interval has the level at which the method tests its contrast.
pub(crate) fn holm(contrasts: &[Contrast]) -> Vec<Comparison> {
    let mut order: Vec<usize> = (0..contrasts.len()).collect();
    order.sort_by(|&one, &other| contrasts[one].p.total_cmp(&contrasts[other].p));
    let (mut p_adjusted, mut unrejected) = (0.0_f64, contrasts.len());
    let mut concluded = Vec::new();
    for (rank, &index) in order.iter().enumerate() {
        p_adjusted = p_adjusted.max(contrasts[index].p * (contrasts.len() - rank) as f64);
        concluded.push((index, contrasts[index].conclude(p_adjusted, unrejected)));
        unrejected -= usize::from(p_adjusted < ALPHA);
    }
    concluded.sort_by_key(|&(index, _)| index);
    concluded.into_iter().map(|(_, comparison)| comparison).collect()
}
