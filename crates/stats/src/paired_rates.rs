//! The score test and interval for the difference of two rates on the same worlds.

use super::distributions::{binomial_p, bisect, least_rate, normal_p};

/// Pairs of outcomes, of which the discordant ones carry the evidence.
#[derive(Debug, Clone, Copy)]
pub(super) struct PairedOutcomes {
    /// The pairs in which only the first side succeeded, and only the second.
    pub discordant: [f64; 2],
    pub pairs: f64,
}

impl PairedOutcomes {
    /// McNemar's score test, without continuity correction.
    pub fn score_p(self) -> f64 {
        let [first, second] = self.discordant;
        if first == second { 1.0 } else { normal_p((first - second) / (first + second).sqrt()) }
    }

    /// The score test rejects too often where most pairs are discordant, so there the exact test must agree.
    pub fn p(self) -> f64 {
        let is_mostly_discordant = self.discordant[0] + self.discordant[1] > self.pairs / 2.0;
        let exact = is_mostly_discordant.then(|| binomial_p(self.discordant.map(|count| count as u64)));
        self.score_p().max(exact.unwrap_or(0.0))
    }

    /// The score interval of Tango (1998) for the first rate less the second. It leaves out 0
    /// only if the score test rejects.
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
        // Where nearly every pair is the second's alone, the few others are like a rate's few successes.
        let with_few = least_rate(pairs - second, pairs, z) - 1.0;
        let limit = bisect((first - second) / pairs, -1.0, is_plausible);
        if second > first { limit.min(with_few) } else { limit }
    }
}
