//! Main effects, and their shares of the variance: first-order Sobol indices.
//!
//! An additive model with a step for each bin of each factor is fitted by backfitting (Buja, Hastie and
//! Tibshirani, 1989), so that factors that happen to go together in a small sample do not take each other's credit.
//!
//! Two kinds of chance enter: which points were sampled, and which seeds were played. All points share their seeds,
//! so the second does not average out over them. The jackknife over seeds measures it, and removes its bias.

use super::distributions::{ALPHA, bisect, critical_value};
use super::spread::Spread;
use super::{Domain, Estimate, MIN_UNITS, Observations, Sample, Shape};

const MAX_BINS: usize = 32;

/// The jackknife leaves out each of this many groups of units in turn.
const FOLDS: usize = MIN_UNITS as usize;

/// One parameter of a design.
#[derive(Debug, Clone)]
pub struct Factor {
    /// For each point, its value or the place of its name in a list.
    pub values: Vec<f64>,
    /// Whether it is numeric, so that neighbouring values may share a bin.
    pub is_ordered: bool,
}

#[derive(Debug, Clone)]
pub struct Effect {
    pub share: Estimate,
    /// Whether its share is clearly above 0, with Bonferroni's correction for all the factors.
    pub is_clear: bool,
    /// Each bin's mean value of the factor, and its mean response with the other factors' effects taken out.
    pub curve: Vec<(f64, Estimate)>,
}

/// One metric's mean at each point.
#[derive(Debug, Clone, Default)]
pub struct Responses {
    means: Vec<f64>,
    /// For each point, its mean without each fold.
    without: Vec<[f64; FOLDS]>,
    /// The most that a point has.
    pub units: u64,
    /// Whether a point's units differ.
    is_noisy: bool,
}

impl Responses {
    /// Returns whether the point has any observation, and so is added.
    pub fn add(&mut self, point: &Observations) -> bool {
        let sample = Sample::from_iter(point.values());
        if sample.count() == 0 {
            return false;
        }
        let (mut folds, mean, count) = ([(0.0, 0.0); FOLDS], sample.mean(), sample.count() as f64);
        for (unit, observed) in point.by_unit().filter(|_| point.domain().shape != Shape::Known) {
            let (surplus, size) =
                &mut folds[(unit.series.wrapping_add(unit.index.into()) % FOLDS as u64) as usize];
            (*surplus, *size) = (*surplus + observed.value - mean, *size + 1.0);
        }
        self.means.push(mean);
        self.without.push(folds.map(|(surplus, size)| mean - surplus / (count - size).max(1.0)));
        self.units = self.units.max(sample.count());
        self.is_noisy |= sample.exceptions() > 0 && point.domain().shape != Shape::Known;
        true
    }

    /// Whether the units differ, and are too few to tell by how much.
    pub fn are_too_few(&self) -> bool {
        self.is_noisy && self.units < MIN_UNITS
    }
}

/// The points that share a step of a factor's curve.
type Bin = Vec<usize>;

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
                    bins[last].extend(points)
                }
                _ => bins.push(points.to_vec()),
            }
            placed += points.len();
        }
        bins
    }
}

/// The additive model of one set of responses.
struct Fit {
    /// The sum of squares about the mean.
    total: f64,
    /// For each factor, what it explains of that beyond what its bins would by chance.
    explained: Vec<f64>,
    /// For each factor and bin.
    steps: Vec<Vec<f64>>,
    /// 0 unless the points are a sample.
    residual_variance: f64,
}

impl Fit {
    /// `residual_degrees` is infinite if the points are all there are.
    fn of(
        all_bins: &[Vec<Bin>],
        responses: impl Iterator<Item = f64> + Clone,
        residual_degrees: f64,
    ) -> Self {
        let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
        let mean = Sample::from_iter(responses.clone()).mean();
        let mut residuals = Vec::from_iter(responses.map(|response| response - mean));
        let (total, mut steps) =
            (squares(&residuals), Vec::from_iter(all_bins.iter().map(|bins| vec![mean; bins.len()])));
        for _ in 0..200 {
            let before = squares(&residuals);
            for (bin, step) in all_bins.iter().flatten().zip(steps.iter_mut().flatten()) {
                let shift = bin.iter().map(|&point| residuals[point]).sum::<f64>() / bin.len() as f64;
                *step += shift;
                bin.iter().for_each(|&point| residuals[point] -= shift);
            }
            if before - squares(&residuals) <= 1e-12 * total {
                break;
            }
        }
        let residual_variance = squares(&residuals) / residual_degrees;
        let explained = |(bins, steps): (&Vec<Bin>, &Vec<f64>)| {
            let squares = bins.iter().zip(steps).map(|(bin, step)| bin.len() as f64 * (step - mean).powi(2));
            squares.sum::<f64>() - (bins.len() - 1) as f64 * residual_variance
        };
        Self {
            total,
            explained: all_bins.iter().zip(&steps).map(explained).collect(),
            steps,
            residual_variance,
        }
    }
}

/// One for each factor. `None` if the points are too few, or differ no more than chance would make them.
///
/// If the points are a sample of a larger space, a share's error from that is a noncentral chi-square's.
pub fn main_effects(
    factors: &[Factor],
    responses: &Responses,
    domain: Domain,
    is_sample: bool,
) -> Option<Vec<Effect>> {
    let (means, count) = (&responses.means, responses.means.len());
    let max_bins = if is_sample {
        count.isqrt().min(count / (2 * factors.len().max(1))).clamp(2, MAX_BINS)
    } else {
        count
    };
    let all_bins = Vec::from_iter(factors.iter().map(|factor| factor.bins(max_bins)));
    let fitted: usize = all_bins.iter().map(|bins| bins.len().saturating_sub(1)).sum();
    let residual_degrees = count.checked_sub(fitted + 1).filter(|&residual_degrees| residual_degrees > 1)?;
    let residual_degrees = if is_sample { residual_degrees as f64 } else { f64::INFINITY };
    let fit = Fit::of(&all_bins, means.iter().copied(), residual_degrees);
    let folds = (0..FOLDS).filter(|_| responses.is_noisy && !responses.are_too_few());
    let folds = Vec::from_iter(
        folds.map(|fold| Fit::of(&all_bins, responses.without.iter().map(|own| own[fold]), residual_degrees)),
    );
    let pseudo_values = |figure: &dyn Fn(&Fit) -> f64| {
        Sample::from_iter(
            folds.iter().map(|fold| figure(&fit) + (FOLDS - 1) as f64 * (figure(&fit) - figure(fold))),
        )
    };
    let unbiased = |figure: &dyn Fn(&Fit) -> f64| {
        if folds.is_empty() { figure(&fit) } else { pseudo_values(figure).mean() }
    };
    let total = unbiased(&|fit| fit.total);
    if means.iter().all(|&mean| mean == means[0]) || total <= 0.0 {
        return None;
    }

    let has_intervals = !responses.are_too_few() && (is_sample || !folds.is_empty());
    // `variance` comes from the choice of points, and `seeds` from that of the seeds.
    let around = |mean: f64, variance: f64, seeds: Spread, alpha: f64| {
        let by_points = critical_value(alpha, residual_degrees) * variance.sqrt();
        let by_seeds = if folds.is_empty() {
            [0.0; 2]
        } else {
            seeds.margins(critical_value(alpha, (FOLDS - 1) as f64))
        };
        let [below, above] = by_seeds.map(|margin| libm::hypot(margin, by_points));
        if has_intervals { Estimate::between(mean - below, mean, mean + above) } else { Estimate::bare(mean) }
    };
    let effect = |(place, (factor, bins)): (usize, (&Factor, &Vec<Bin>))| {
        let share = (unbiased(&|fit| fit.explained[place]) / total).clamp(0.0, 1.0);
        let residual = fit.residual_variance / total;
        let chance = (bins.len() - 1) as f64 * residual;
        let variance = 2.0 * residual * (chance + 2.0 * share);
        // Fieller's interval: a share is plausible if what it leaves unexplained may be 0. Where the total itself
        // may be 0, every share is.
        let is_plausible = |other: f64, alpha: f64| {
            // Sums of squares are too skewed for the jackknife, and their roots are not.
            let root = |squares: f64| (squares + chance * total).max(0.0).sqrt();
            let roots = |fit: &Fit| [root(fit.explained[place]), root(other * fit.total)];
            let scale = roots(&fit).iter().sum::<f64>() / total;
            let errors = pseudo_values(&|fit| scale * (roots(fit)[0] - roots(fit)[1]));
            let Estimate { low, high, .. } =
                around(share, variance, Spread::of(&errors, Domain::UNBOUNDED, None), alpha);
            (low.unwrap_or(share)..=high.unwrap_or(share)).contains(&other)
        };
        let [low, high] = [0.0, 1.0].map(|end| {
            if is_plausible(end, ALPHA) {
                end
            } else {
                bisect(share, end, |other| is_plausible(other, ALPHA))
            }
        });
        let step = |(nth, bin): (usize, &Bin)| {
            let centre = Sample::from_iter(bin.iter().map(|&point| factor.values[point])).mean();
            let steps = pseudo_values(&|fit| fit.steps[place][nth]);
            let seeds = Spread::of(&steps, Domain { shape: Shape::Smooth, ..domain }, None)
                .divided_into(responses.units);
            let found = around(fit.steps[place][nth], fit.residual_variance / bin.len() as f64, seeds, ALPHA);
            (centre, found.map(|value| value.clamp(domain.low, domain.high)))
        };
        Effect {
            share: if has_intervals { Estimate::between(low, share, high) } else { Estimate::bare(share) },
            is_clear: !responses.are_too_few() && !is_plausible(0.0, ALPHA / factors.len() as f64),
            curve: bins.iter().enumerate().map(step).collect(),
        }
    };
    Some(factors.iter().zip(&all_bins).enumerate().map(effect).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::observed;

    fn effects_of(
        factors: &[Factor],
        means: impl IntoIterator<Item = f64>,
        is_sample: bool,
    ) -> Option<Vec<Effect>> {
        let mut responses = Responses::default();
        for mean in means {
            responses.add(&observed(Domain::UNBOUNDED, 0, [mean]));
        }
        main_effects(factors, &responses, Domain::UNBOUNDED, is_sample)
    }

    #[test]
    fn the_shares_of_a_full_grid_are_exact() {
        let bit = |bit: u32| Vec::from_iter((0..8).map(|point: u32| f64::from(point >> bit & 1)));
        let factors = [0, 1, 2].map(|own| Factor { values: bit(own), is_ordered: false });
        let sign = |own: usize, point: usize| 2.0 * factors[own].values[point] - 1.0;
        // The variances are 9 and 4 for two main effects, and 1 for an interaction.
        let response = |point| 3.0 * sign(0, point) + 2.0 * sign(1, point) + sign(0, point) * sign(2, point);
        let effects = effects_of(&factors, (0..8).map(response), false).unwrap();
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
        assert!(effects_of(&factor(3), [1.0, 2.0, 4.0], true).is_none());
        assert!(effects_of(&factor(30), [0.1; 30], true).is_none());
        assert!(effects_of(&factor(0), [], true).is_none());
    }
}
