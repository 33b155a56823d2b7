//! The test that suits the difference between two sets of observations.

use super::distributions::{ALPHA, binomial_p, bisect, critical_value, t_p};
use super::paired_rates::PairedOutcomes;
use super::spread::{Evidence, Spread, reach};
use super::{Domain, Estimate, Goal, MIN_UNITS, Observations, Sample, Shape};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    McNemar,
    Binomial,
    PairedT,
    Newcombe,
    Welch,
    OneSample,
    Exact,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::McNemar => "McNemar's test with Tango's interval",
            Self::Binomial => "the exact binomial test",
            Self::PairedT => "the paired t-test, allowing for skew and rare losses",
            Self::Newcombe => "Newcombe's hybrid score method",
            Self::Welch => "Welch's t-test, allowing for skew and rare losses",
            Self::OneSample => "the one-sample test against a deterministic result",
            Self::Exact => "the exact difference of deterministic results",
        }
    }

    /// Whether the two sides are samples that met different worlds.
    pub fn is_unpaired(self) -> bool {
        matches!(self, Self::Newcombe | Self::Welch)
    }
}

/// All that a method needs to give a p-value, and an interval at any level.
#[derive(Debug, Clone, Copy)]
enum Statistic {
    /// With the value of one success, which scales the interval.
    Tango(PairedOutcomes, f64),
    /// The differences within the pairs.
    Paired(Spread),
    /// The margins of the two sides are added in quadrature, as Newcombe (1998) does for rates.
    Unpaired([Spread; 2]),
    /// The exact binomial test of these wins, which has no interval.
    Wins([u64; 2]),
}

impl Statistic {
    /// `None` if it allows no interval.
    fn degrees_of_freedom(&self) -> Option<f64> {
        let spreads = match self {
            Self::Tango(..) => return Some(f64::INFINITY),
            Self::Paired(spread) => std::slice::from_ref(spread),
            Self::Unpaired(spreads) => spreads,
            Self::Wins(_) => return None,
        };
        let total: f64 = spreads.iter().map(Spread::squared_error).sum();
        // Welch and Satterthwaite's. A side with no spread still has an interval, so it cannot drop out.
        let terms =
            spreads.iter().map(|own| (own.squared_error() / total).powi(2) / own.degrees_of_freedom());
        let (welch, least) = (
            1.0 / terms.sum::<f64>(),
            spreads.iter().map(Spread::degrees_of_freedom).fold(f64::INFINITY, f64::min),
        );
        let is_welch = spreads.len() > 1 && spreads.iter().all(|own| own.squared_error().is_normal());
        spreads.iter().all(|own| own.evidence != Evidence::Lacking).then_some(if is_welch {
            welch
        } else {
            least
        })
    }

    fn interval(&self, critical: f64) -> [f64; 2] {
        let (difference, [below, above]) = match self {
            Self::Tango(outcomes, scale) => return outcomes.interval(critical).map(|end| end * scale),
            Self::Paired(spread) => (spread.mean, spread.margins(critical)),
            Self::Unpaired([first, second]) => {
                let (own, other) = (first.margins(critical), second.margins(critical));
                (first.mean - second.mean, [libm::hypot(own[0], other[1]), libm::hypot(own[1], other[0])])
            }
            Self::Wins(_) => (0.0, [f64::INFINITY; 2]),
        };
        [difference - below, difference + above]
    }

    fn p(&self) -> f64 {
        match (self, self.degrees_of_freedom()) {
            (Self::Tango(outcomes, _), _) => outcomes.p(),
            (Self::Wins(wins), _) => binomial_p(*wins),
            (_, None) => 1.0,
            // Inverting the interval makes the two agree. The search is over t ÷ (1 + t), which is bounded.
            (_, Some(degrees_of_freedom)) => {
                let critical = |share: f64| share / (1.0 - share);
                let excludes_zero =
                    |share| matches!(self.interval(critical(share)), [low, high] if low > 0.0 || high < 0.0);
                t_p(critical(bisect(0.0, 1.0 - 1e-9, excludes_zero)), degrees_of_freedom)
            }
        }
    }
}

/// The first side's mean less the second's. Swapping the sides changes only signs.
#[derive(Debug, Clone, Copy)]
pub struct Contrast {
    pub means: [f64; 2],
    pub units: [u64; 2],
    pub method: Method,
    /// Whether both sides met exactly the same worlds.
    pub is_paired: bool,
    /// Two-sided, and not yet adjusted for other comparisons.
    pub p: f64,
    pub(super) goal: Goal,
    statistic: Statistic,
    is_rate: bool,
    /// The least and the most that the difference can be.
    range: [f64; 2],
}

impl Contrast {
    /// `None` if either side is empty.
    pub fn of(sides: [&Observations; 2], goal: Goal) -> Option<Self> {
        Self::adjusting(sides, goal, |spread| spread)
    }

    /// With Student's plain test for a mean, however few the units. It may steer a search, but is no verdict.
    pub fn heedless(sides: [&Observations; 2], goal: Goal) -> Option<Self> {
        Self::adjusting(sides, goal, Spread::heedless)
    }

    fn adjusting(sides: [&Observations; 2], goal: Goal, adjust: fn(Spread) -> Spread) -> Option<Self> {
        let [(first, own), (second, other)] = [sides[0].spread()?, sides[1].spread()?];
        let (samples, spreads) = ([first, second], [own, other]);
        let (means, units) = (samples.map(|sample| sample.mean()), samples.map(|sample| sample.count()));
        let domains = [0, 1].map(|side| sides[side].domain().checked_against(means[side]));
        let range = [domains[0].low - domains[1].high, domains[0].high - domains[1].low];
        let count = |evidence: Evidence| spreads.iter().filter(|own| own.evidence == evidence).count();
        let (is_paired, unpaired) = (sides[0].pairs_with(sides[1]), Statistic::Unpaired(spreads.map(adjust)));
        let (method, statistic) = match (count(Evidence::Known), count(Evidence::Outcomes), is_paired) {
            (2, ..) => (Method::Exact, unpaired),
            (1, ..) => (Method::OneSample, unpaired),
            (_, 2, false) => (Method::Newcombe, unpaired),
            (.., false) => (Method::Welch, unpaired),
            (_, 2, true) if domains[0] == domains[1] => (Method::McNemar, tango(sides, range[1])),
            _ => (Method::PairedT, Statistic::Paired(adjust(differences(sides, samples, domains, range)))),
        };
        let mut p = if goal.utility(means[0]) == goal.utility(means[1]) { 1.0 } else { statistic.p() };
        if let Goal::Target(target) = goal {
            // Intersection–union test: to be nearer or farther, the first side must differ from the
            // second and from the second's mirror image.
            p = p.max(Self::adjusting([sides[0], &sides[1].mirrored(target)], Goal::Maximise, adjust)?.p);
        }
        let is_rate = domains.iter().any(|domain| domain.shape == Shape::Rate);
        Some(Self { means, units, method, is_paired, p, goal, statistic, is_rate, range })
    }

    /// The exact binomial test between two players, at most one of whom wins each of the `games`.
    pub fn of_wins(wins: [u64; 2], games: u64) -> Self {
        let statistic = Statistic::Wins(wins);
        Self {
            means: wins.map(|wins| wins as f64 / games as f64),
            units: [games; 2],
            method: Method::Binomial,
            is_paired: true,
            p: statistic.p(),
            goal: Goal::Maximise,
            statistic,
            is_rate: true,
            range: [-1.0, 1.0],
        }
    }

    /// The difference of the means, with a confidence interval at level 1 − `alpha`.
    pub(super) fn difference(&self, alpha: f64) -> Estimate {
        let mean = self.means[0] - self.means[1];
        self.statistic.degrees_of_freedom().map_or(Estimate::bare(mean), |degrees_of_freedom| {
            let [low, high] = self.statistic.interval(critical_value(alpha, degrees_of_freedom));
            Estimate::between(low, mean, high).within(mean, self.range)
        })
    }

    /// The units that it takes for the largest possible difference to be clear as one of `comparisons`, if it
    /// has fewer.
    pub(super) fn units_needed(&self, comparisons: f64) -> Option<u64> {
        let all_or_none = |units: u64| {
            let side = |mean: f64| Spread::of_outcomes(mean, units as f64, Domain::RATE);
            let known = Spread::of(&Sample::from_iter([0.0]), Domain::RATE.known_if(true), None);
            match self.method {
                Method::Newcombe | Method::Welch => Statistic::Unpaired([side(1.0), side(0.0)]),
                Method::OneSample => Statistic::Unpaired([side(1.0), known]),
                _ => Statistic::Tango(
                    PairedOutcomes { discordant: [units as f64, 0.0], pairs: units as f64 },
                    1.0,
                ),
            }
        };
        let [fewer, more] = [self.units[0].min(self.units[1]), self.units[0].max(self.units[1])];
        let units = if self.method == Method::OneSample { more } else { fewer };
        let is_enough = |&units: &u64| {
            if self.is_rate { all_or_none(units).p() * comparisons < ALPHA } else { units >= MIN_UNITS }
        };
        // No table is so large that a hundred would not do.
        (units..100).find(is_enough).filter(|&needed| needed > units && self.method != Method::Exact)
    }
}

/// `scale` is the value of one success.
fn tango(sides: [&Observations; 2], scale: f64) -> Statistic {
    let gaps = || sides[0].values().zip(sides[1].values()).map(|(first, second)| first - second);
    let discordant = [1.0, -1.0].map(|sign| gaps().filter(|gap| sign * gap > scale / 2.0).count() as f64);
    Statistic::Tango(PairedOutcomes { discordant, pairs: gaps().count() as f64 }, scale)
}

/// A difference jumps where either side does, and the pairs that show such a jump are those that only one won.
fn differences(
    sides: [&Observations; 2],
    samples: [Sample; 2],
    domains: [Domain; 2],
    range: [f64; 2],
) -> Spread {
    let pairs =
        || sides[0].by_unit().zip(sides[1].by_unit()).map(|((_, first), (_, second))| (first, second));
    let only = |sign: f64| -> Option<f64> {
        pairs().map(|(first, second)| Some((sign * (first.win? - second.win?)).max(0.0))).sum()
    };
    let shape = match domains.map(|domain| domain.shape) {
        [first, second] if first == second => first,
        _ => Shape::Jumping(None),
    };
    let [own, other] = [0, 1].map(|side| reach(&samples[side], domains[side]));
    Spread::with_reach(
        &pairs().map(|(first, second)| first.value - second.value).collect(),
        Domain { low: range[0], high: range[1], shape },
        [own[0].max(other[1]), own[1].max(other[0])],
        only(-1.0).zip(only(1.0)).map(Into::into),
    )
}
