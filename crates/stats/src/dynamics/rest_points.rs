//! The rest points (fixed points) of the replicator equation for three kinds.

use super::Payoffs;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stability {
    /// All mixes nearby return to it.
    Stable,
    /// Some move away.
    Unstable,
    /// To the first order, none move away and some do not return, as around a centre.
    Neutral,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RestPoint {
    pub mix: [f64; 3],
    pub stability: Stability,
}

impl Payoffs {
    /// The isolated rest points: the corners, then any on the edges, then any inside. There must be three
    /// kinds.
    #[doc(hidden)]
    pub fn rest_points(&self) -> Vec<RestPoint> {
        let spread = self.spread();
        let payoff_difference = |own: usize, other: usize| {
            [0, 1, 2].map(|against| (self.get(own, against) - self.get(other, against)) / spread)
        };
        let corner = |kind: usize| [0, 1, 2].map(|own| f64::from(own == kind));
        // Each of these is at right angles to two vectors, and so makes two kinds equally fit, or one absent.
        let edges = [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
            .map(|(one, other, absent)| (cross(payoff_difference(one, other), corner(absent)), 2));
        let found = [0, 1, 2]
            .map(|kind| (corner(kind), 1))
            .into_iter()
            .chain(edges)
            .chain([(cross(payoff_difference(0, 1), payoff_difference(0, 2)), 3)]);
        let rest_point = |(weights, support): ([f64; 3], usize)| {
            let total = Some(weights.iter().sum::<f64>()).filter(|total| total.abs() > 1e-12)?;
            let mix = weights.map(|weight| weight / total + 0.0);
            let is_within = mix.iter().filter(|&&share| share > 1e-9).count() == support;
            is_within.then(|| RestPoint { mix, stability: self.stability(mix) })
        };
        found.filter_map(rest_point).collect()
    }

    /// By the eigenvalues of the Jacobian, with the last share as 1 less the others.
    fn stability(&self, mix: [f64; 3]) -> Stability {
        let (rates, fitness, spread) = (self.growth_rates(&mix), self.fitness(&mix), self.spread());
        let derivative = |own: usize, other: usize| {
            let of_mean = fitness[other] + (0..3).map(|kind| mix[kind] * self.get(kind, other)).sum::<f64>();
            (f64::from(own == other) * rates[own] + mix[own] * (self.get(own, other) - of_mean)) / spread
        };
        let [[a, b], [c, d]] =
            [0, 1].map(|own| [0, 1].map(|other| derivative(own, other) - derivative(own, 2)));
        let greatest_real_part = (a + d) / 2.0 + (((a - d) / 2.0).powi(2) + b * c).max(0.0).sqrt();
        match greatest_real_part {
            ..-1e-7 => Stability::Stable,
            1e-7.. => Stability::Unstable,
            _ => Stability::Neutral,
        }
    }
}

fn cross(one: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(next, last)| one[next] * other[last] - one[last] * other[next])
}

#[cfg(test)]
mod tests {
    use super::Stability::{Neutral, Stable, Unstable};
    use super::*;

    fn beyond_the_corners(rows: [[f64; 3]; 3]) -> Vec<([f64; 3], Stability)> {
        let found = Payoffs::new(&rows.map(Vec::from)).unwrap().rest_points();
        found[3..]
            .iter()
            .map(|point| (point.mix.map(|share| (share * 12.0).round()), point.stability))
            .collect()
    }

    #[test]
    fn a_cycle_spirals_in_if_a_win_pays_more_than_a_loss_costs() {
        for (win, stability) in [(2.0, Stable), (1.0, Neutral), (0.5, Unstable)] {
            assert_eq!(
                beyond_the_corners([[0.0, -1.0, win], [win, 0.0, -1.0], [-1.0, win, 0.0]]),
                [([4.0; 3], stability)]
            );
        }
    }

    #[test]
    fn hawks_and_doves_rest_on_their_edge() {
        assert_eq!(
            beyond_the_corners([[-2.0, 2.0, 9.0], [0.0, 1.0, 9.0], [-9.0, -9.0, 0.0]]),
            [([4.0, 8.0, 0.0], Stable)]
        );
    }
}
