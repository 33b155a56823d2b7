//! Main effects, and their shares of the variance: first-order Sobol indices.
//!
//! An additive model with a step for each bin of each factor is fitted by backfitting (Buja, Hastie and
//! Tibshirani, 1989), so that factors that happen to go together in a small sample do not take each other's credit.

use super::estimate::Z;
use super::{Estimate, Sample};

const MAX_BINS: usize = 32;

/// One parameter of a design.
#[derive(Debug, Clone)]
pub(crate) struct Factor {
    /// For each point, its value or the place of its name in a list.
    pub values: Vec<f64>,
    /// Whether it is numeric, so that neighbouring values may share a bin.
    pub is_ordered: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Effect {
    pub share: Estimate,
    /// Each bin's mean value of the factor, and its mean response with the other factors' effects taken out.
    pub curve: Vec<(f64, Estimate)>,
}

/// The points in each bin, and how far the bin's response lies from the overall mean.
struct Bin {
    points: Vec<usize>,
    effect: f64,
}

impl Factor {
    /// Quantile bins: they hold about equally many points, and equal values share a bin.
    fn bins(&self, max_bins: usize) -> Vec<Bin> {
        let mut order = Vec::from_iter(0..self.values.len());
        order.sort_by(|&one, &other| self.values[one].total_cmp(&self.values[other]));
        let equals = Vec::from_iter(order.chunk_by(|&one, &other| self.values[one] == self.values[other]));
        let may_share = self.is_ordered && equals.len() > max_bins.max(4);
        let (mut bins, mut placed) = (Vec::<Bin>::new(), 0);
        for points in equals {
            match bins.len().checked_sub(1) {
                Some(last) if may_share && placed * max_bins < bins.len() * order.len() => {
                    bins[last].points.extend(points)
                }
                _ => bins.push(Bin { points: points.to_vec(), effect: 0.0 }),
            }
            placed += points.len();
        }
        bins
    }
}

/// One for each factor. `None` if the responses are all equal, or too few.
///
/// If the points are a `sample` of a larger space, each share is corrected for what the bins would explain by chance, and
/// gets the normal interval of a noncentral chi-square. Otherwise they are all there is, and the shares are exact.
pub(crate) fn main_effects(factors: &[Factor], responses: &[f64], is_sample: bool) -> Option<Vec<Effect>> {
    let (count, mean) = (responses.len(), Sample::from_iter(responses.iter().copied()).mean());
    let max_bins = if is_sample {
        count.isqrt().min(count / (2 * factors.len().max(1))).clamp(2, MAX_BINS)
    } else {
        count
    };
    let mut all_bins = Vec::from_iter(factors.iter().map(|factor| factor.bins(max_bins)));
    let fitted: usize = all_bins.iter().map(|bins| bins.len().saturating_sub(1)).sum();
    let residual_degrees = count.checked_sub(fitted + 1).filter(|&residual_degrees| residual_degrees > 1)?;
    if responses.iter().all(|&response| response == responses[0]) {
        return None;
    }
    let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
    let mut residuals = Vec::from_iter(responses.iter().map(|response| response - mean));
    let total = squares(&residuals);
    for _ in 0..200 {
        let before = squares(&residuals);
        for bin in all_bins.iter_mut().flatten() {
            let shift =
                bin.points.iter().map(|&point| residuals[point]).sum::<f64>() / bin.points.len() as f64;
            bin.effect += shift;
            for &point in &bin.points {
                residuals[point] -= shift;
            }
        }
        if before - squares(&residuals) <= 1e-12 * total {
            break;
        }
    }
    let residual_variance = if is_sample { squares(&residuals) / residual_degrees as f64 } else { 0.0 };
    let around = |mean: f64, variance: f64| {
        let margin = Z * variance.sqrt();
        if is_sample { Estimate::between(mean - margin, mean, mean + margin) } else { Estimate::bare(mean) }
    };
    let effect = |(factor, bins): (&Factor, &Vec<Bin>)| {
        let expected_by_chance = (bins.len() - 1) as f64 * residual_variance;
        let explained = bins.iter().map(|bin| bin.points.len() as f64 * bin.effect * bin.effect).sum::<f64>();
        let explained = (explained - expected_by_chance).max(0.0);
        let share = around(explained, 2.0 * residual_variance * (expected_by_chance + 2.0 * explained))
            .map(|sum| (sum / total).clamp(0.0, 1.0));
        let step = |bin: &Bin| {
            let centre = Sample::from_iter(bin.points.iter().map(|&point| factor.values[point])).mean();
            (centre, around(mean + bin.effect, residual_variance / bin.points.len() as f64))
        };
        Effect { share, curve: bins.iter().map(step).collect() }
    };
    Some(factors.iter().zip(&all_bins).map(effect).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_of_a_full_grid_are_exact() {
        let bit = |bit: u32| Vec::from_iter((0..8).map(|point: u32| f64::from(point >> bit & 1)));
        let factors = [0, 1, 2].map(|own| Factor { values: bit(own), is_ordered: false });
        let sign = |own: usize, point: usize| 2.0 * factors[own].values[point] - 1.0;
        // The variances are 9 and 4 for two main effects, and 1 for an interaction.
        let response = |point| 3.0 * sign(0, point) + 2.0 * sign(1, point) + sign(0, point) * sign(2, point);
        let effects = main_effects(&factors, &Vec::from_iter((0..8).map(response)), false).unwrap();
        assert_eq!(
            Vec::from_iter(effects.iter().map(|effect| (effect.share.mean * 14.0).round())),
            [9.0, 4.0, 0.0]
        );
        assert_eq!(
            Vec::from_iter(effects[0].curve.iter().map(|(x, y)| (*x, y.mean.round()))),
            [(0.0, -3.0), (1.0, 3.0)]
        );
    }

    #[test]
    fn too_few_points_or_a_constant_give_none() {
        let factor = |count: u32| [Factor { values: (0..count).map(f64::from).collect(), is_ordered: true }];
        assert!(main_effects(&factor(3), &[1.0, 2.0, 4.0], true).is_none());
        assert!(main_effects(&factor(30), &[0.1; 30], true).is_none());
        assert!(main_effects(&factor(0), &[], true).is_none());
    }
}
