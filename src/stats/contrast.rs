//! The test that suits the difference between two sets of observations.

use statrs::function::factorial::ln_binomial;

use super::distributions::{binomial_p, normal_quantile, t_p, t_quantile};
use super::proportions::{Outcomes, PairedOutcomes, newcombe, newcombe_p};
use super::{Domain, Estimate, Goal, Observations, Sample};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Method {
    McNemar,
    Binomial,
    PairedT,
    BonettPrice,
    Sign,
    Newcombe,
    Welch,
    AgrestiCaffo,
    CrawfordHowell,
    Permutation,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::McNemar => "McNemar's score test with Tango's interval",
            Self::Binomial => "the exact binomial test",
            Self::PairedT => "the paired t-test",
            Self::BonettPrice => "the paired t-test with the Bonett–Price adjustment",
            Self::Sign => "the sign test",
            Self::Newcombe => "Newcombe's hybrid score method",
            Self::Welch => "Welch's t-test",
            Self::AgrestiCaffo => "Welch's t-test with the Agresti–Caffo adjustment",
            Self::CrawfordHowell => "the Crawford–Howell t-test of one run against a sample",
            Self::Permutation => "the exact permutation test",
        }
    }

    pub fn is_paired(self) -> bool {
        matches!(self, Self::McNemar | Self::Binomial | Self::PairedT | Self::BonettPrice | Self::Sign)
    }
}

/// All that a method needs to give a p-value, and an interval at any level.
#[derive(Debug, Clone, Copy)]
enum Statistic {
    /// With the value of one success, which scales the interval.
    Tango(PairedOutcomes, f64),
    Newcombe([Outcomes; 2]),
    Student {
        centre: f64,
        standard_error: f64,
        degrees_of_freedom: f64,
    },
    /// A p-value alone.
    Exact(f64),
    /// The variance is zero, so there is no t-test. `chance` is the exact p-value of a sign or permutation
    /// test.
    Constant {
        difference: f64,
        chance: f64,
    },
}

impl Statistic {
    fn p(self) -> f64 {
        match self {
            Self::Tango(outcomes, _) => outcomes.p(),
            Self::Newcombe(sides) => newcombe_p(sides),
            Self::Student { centre, standard_error, degrees_of_freedom } => {
                t_p(centre / standard_error, degrees_of_freedom)
            }
            Self::Exact(p) => p,
            Self::Constant { chance, .. } => chance.min(1.0),
        }
    }

    fn interval(self, alpha: f64) -> Option<[f64; 2]> {
        match self {
            Self::Tango(outcomes, scale) => {
                Some(outcomes.interval(normal_quantile(alpha)).map(|end| end * scale))
            }
            Self::Newcombe(sides) => Some(newcombe(sides, normal_quantile(alpha))),
            Self::Student { centre, standard_error, degrees_of_freedom } => {
                let margin = t_quantile(alpha, degrees_of_freedom) * standard_error;
                Some([centre - margin, centre + margin])
            }
            Self::Exact(_) => None,
            Self::Constant { difference, chance } => (chance < alpha).then_some([difference; 2]),
        }
    }
}

/// The first side's mean less the second's. Swapping the sides changes only signs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Contrast {
    pub means: [f64; 2],
    pub units: [u64; 2],
    pub method: Method,
    /// Two-sided, and not yet adjusted for other comparisons.
    pub p: f64,
    pub(super) goal: Goal,
    statistic: Statistic,
    /// The least and the most that the difference can be.
    range: [f64; 2],
}

impl Contrast {
    /// Paired if both sides met the same worlds. `None` if either is empty.
    pub fn of(sides: [&Observations; 2], goal: Goal) -> Option<Self> {
        let samples = sides.map(|side| side.values().collect::<Sample>());
        if samples.iter().any(|sample| sample.count() == 0) {
            return None;
        }
        let domains = [0, 1].map(|side| sides[side].domain().checked_against(samples[side].mean()));
        let range = [domains[0].low - domains[1].high, domains[0].high - domains[1].low];
        let (method, statistic) = if sides[0].pairs_with(sides[1]) {
            paired(sides, domains, range)
        } else {
            unpaired(sides, domains, samples)
        };
        let (means, units) = (samples.map(|sample| sample.mean()), samples.map(|sample| sample.count()));
        // In a small sample, pseudo-observations can reverse the sign of the difference, which is no
        // evidence.
        let has_flipped_sign =
            matches!(statistic, Statistic::Student { centre, .. } if centre * (means[0] - means[1]) <= 0.0);
        let is_tie = goal.utility(means[0]) == goal.utility(means[1]);
        let mut p = if has_flipped_sign || is_tie { 1.0 } else { statistic.p() };
        if let Goal::Target(target) = goal {
            // Intersection–union test: to be nearer or farther, the first side must differ from the
            // second and from the second's mirror image.
            p = p.max(Self::of([sides[0], &sides[1].mirrored(target)], Goal::Maximise)?.p);
        }
        Some(Self { means, units, method, p, goal, statistic, range })
    }

    /// The exact binomial test between two players, at most one of whom wins each of the `games`. Nearly all
    /// pairs are then discordant, where McNemar's score test is least accurate. It has no interval.
    pub fn of_wins(wins: [u64; 2], games: u64) -> Self {
        let p = binomial_p(wins);
        Self {
            means: wins.map(|wins| wins as f64 / games as f64),
            units: [games; 2],
            method: Method::Binomial,
            p,
            goal: Goal::Maximise,
            statistic: Statistic::Exact(p),
            range: [-1.0, 1.0],
        }
    }

    /// The difference of the means, with a confidence interval at level 1 − `alpha`.
    pub(super) fn difference(&self, alpha: f64) -> Estimate {
        let mean = self.means[0] - self.means[1];
        let interval = self.statistic.interval(alpha);
        interval.map_or(Estimate::bare(mean), |[low, high]| {
            Estimate::between(low, mean, high).within(mean, self.range)
        })
    }
}

fn paired(sides: [&Observations; 2], domains: [Domain; 2], range: [f64; 2]) -> (Method, Statistic) {
    let differences = || sides[0].values().zip(sides[1].values()).map(|(first, second)| first - second);
    let sample: Sample = differences().collect();
    let pairs = sample.count() as f64;
    let are_rates = domains.iter().all(|domain| domain.is_rate);
    if are_rates && domains[0] == domains[1] && sides.iter().all(|side| side.is_binary()) {
        let scale = domains[0].width();
        let discordant =
            [1.0, -1.0].map(|sign| differences().filter(|gap| sign * gap > scale / 2.0).count() as f64);
        return (Method::McNemar, Statistic::Tango(PairedOutcomes { discordant, pairs }, scale));
    }
    if !are_rates && is_constant(&sample) {
        return (
            Method::Sign,
            Statistic::Constant { difference: sample.mean(), chance: libm::exp2(1.0 - pairs) },
        );
    }
    // Bonett–Price adjustment: one wholly discordant pair is added in each direction, so that a
    // sample which misses the few worlds where the sides differ does not claim too much.
    let (method, sample) =
        if are_rates { (Method::BonettPrice, sample.with(range)) } else { (Method::PairedT, sample) };
    let count = sample.count() as f64;
    (
        method,
        Statistic::Student {
            centre: sample.mean(),
            standard_error: (sample.variance() / count).sqrt(),
            degrees_of_freedom: count - 1.0,
        },
    )
}

fn unpaired(sides: [&Observations; 2], domains: [Domain; 2], samples: [Sample; 2]) -> (Method, Statistic) {
    if domains.iter().all(|domain| domain.is_rate) {
        if !sides.iter().all(|side| side.is_binary()) {
            return (
                Method::AgrestiCaffo,
                welch([0, 1].map(|side| samples[side].with(domains[side].ends()))),
            );
        }
        let outcomes = |side: usize| {
            let (low, width, trials) =
                (domains[side].low, domains[side].width(), samples[side].count() as f64);
            Outcomes {
                successes: ((samples[side].mean() - low) / width * trials).round(),
                trials,
                low,
                width,
            }
        };
        return (Method::Newcombe, Statistic::Newcombe([0, 1].map(outcomes)));
    }
    let (centre, [first, second]) =
        (samples[0].mean() - samples[1].mean(), samples.map(|sample| sample.count()));
    if samples.iter().all(is_constant) {
        let chance = 2.0 * libm::exp(-ln_binomial(first + second, first.min(second)));
        return (Method::Permutation, Statistic::Constant { difference: centre, chance });
    }
    if first.min(second) == 1 {
        // The single run is assumed to have the other sample's variance.
        let (variance, count) = (samples[0].variance() + samples[1].variance(), first.max(second) as f64);
        let standard_error = (variance * (1.0 + 1.0 / count)).sqrt();
        return (
            Method::CrawfordHowell,
            Statistic::Student { centre, standard_error, degrees_of_freedom: count - 1.0 },
        );
    }
    (Method::Welch, welch(samples))
}

/// With the Welch–Satterthwaite degrees of freedom.
fn welch(samples: [Sample; 2]) -> Statistic {
    let variances = samples.map(|sample| sample.variance() / sample.count() as f64);
    let total = variances[0] + variances[1];
    let term = |side: usize| (variances[side] / total).powi(2) / (samples[side].count() - 1) as f64;
    Statistic::Student {
        centre: samples[0].mean() - samples[1].mean(),
        standard_error: total.sqrt(),
        // A sum too large for a float leaves NaN here, which `max` drops.
        degrees_of_freedom: (1.0 / (term(0) + term(1))).max(1.0),
    }
}

fn is_constant(sample: &Sample) -> bool {
    sample.variance().sqrt() <= 1e-12 * sample.mean().abs()
}
