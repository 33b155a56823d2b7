//! Score intervals for proportions and their differences, at the normal critical value `z`.

use super::distributions::{bisect, normal_p};

/// Wilson (1927).
pub(super) fn wilson(successes: f64, trials: f64, z: f64) -> [f64; 2] {
    let rate = successes / trials;
    let centre = (successes + z * z / 2.0) / (trials + z * z);
    let margin = z / (trials + z * z) * ((successes * (1.0 - rate)).max(0.0) + z * z / 4.0).sqrt();
    // Rounding must not leave the rate itself outside.
    [(centre - margin).max(0.0).min(rate), (centre + margin).min(1.0).max(rate)]
}

/// Pairs of outcomes, of which the discordant ones carry the evidence.
#[derive(Debug, Clone, Copy)]
pub(super) struct PairedOutcomes {
    /// The pairs in which only the first side succeeded, and only the second.
    pub discordant: [f64; 2],
    pub pairs: f64,
}

impl PairedOutcomes {
    /// McNemar's score test, without continuity correction.
    pub fn p(self) -> f64 {
        let [first, second] = self.discordant;
        if first == second { 1.0 } else { normal_p((first - second) / (first + second).sqrt()) }
    }

    /// The score interval of Tango (1998) for the first rate less the second. It leaves out 0
    /// exactly when McNemar's test rejects.
    pub fn interval(self, z: f64) -> [f64; 2] {
        let [first, second] = self.discordant;
        [self.lower_limit(z), -Self { discordant: [second, first], ..self }.lower_limit(z)]
    }

    fn lower_limit(self, z: f64) -> f64 {
        let Self { discordant: [first, second], pairs } = self;
        let is_plausible = |difference: f64| {
            // The constrained maximum-likelihood estimate of P(only the second succeeds) solves a quadratic.
            let linear = -first - second + (2.0 * pairs - first + second) * difference;
            let constant = -second * difference * (1.0 - difference);
            let root = (linear * linear - 8.0 * pairs * constant).max(0.0).sqrt();
            let only_second = (root - linear) / (4.0 * pairs);
            let variance = pairs * (2.0 * only_second + difference * (1.0 - difference));
            first - second - pairs * difference <= z * variance.max(0.0).sqrt()
        };
        bisect((first - second) / pairs, -1.0, is_plausible)
    }
}

/// Outcomes that are each `low` or `low + width`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outcomes {
    pub successes: f64,
    pub trials: f64,
    pub low: f64,
    pub width: f64,
}

impl Outcomes {
    fn mean(self) -> f64 {
        self.low + self.width * self.successes / self.trials
    }

    /// How far Wilson's interval reaches below the mean, and above it.
    fn margins(self, z: f64) -> [f64; 2] {
        wilson(self.successes, self.trials, z)
            .map(|end| self.width * (end - self.successes / self.trials).abs())
    }
}

/// The hybrid score interval of Newcombe (1998) for the first mean less the second.
pub(super) fn newcombe([first, second]: [Outcomes; 2], z: f64) -> [f64; 2] {
    let (difference, own, other) = (first.mean() - second.mean(), first.margins(z), second.margins(z));
    [difference - libm::hypot(own[0], other[1]), difference + libm::hypot(own[1], other[0])]
}

/// The p-value from inverting Newcombe's interval, so that the test and the interval always agree.
pub(super) fn newcombe_p(sides: [Outcomes; 2]) -> f64 {
    // The tail beyond this is too small for a float.
    const LARGEST_Z: f64 = 40.0;
    normal_p(bisect(0.0, LARGEST_Z, |z| matches!(newcombe(sides, z), [low, high] if low > 0.0 || high < 0.0)))
}
