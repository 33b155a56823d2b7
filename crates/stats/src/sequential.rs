//! The generalised sequential probability ratio test of one mean against another.
//!
//! It assumes no shape. Under each hypothesis it takes the likeliest distribution that has that mean.

use std::collections::BTreeMap;

use super::distributions::bisect;
use super::{Domain, Estimate, MIN_UNITS, Sample, Shape};

/// What a value that is possible, and has not been seen, counts for.
const UNSEEN: f64 = 0.001;

/// With these, simulated duels cover their true leads 95% of the time. The usual interval has odds of 6.8.
const LONGEST_ODDS: f64 = 30.0;

/// The scores of a pair of games.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// So many pairs that differ show how far apart the sides can be.
const ENOUGH_DIFFERENCES: u64 = 5;

#[derive(Debug, Clone)]
pub struct SequentialTest {
    hypotheses: [f64; 2],
    /// The log-likelihood ratios at which each hypothesis is accepted.
    pub bounds: [f64; 2],
    /// By the bits of each value.
    counts: BTreeMap<u64, u64>,
    values: Sample,
    /// In a test of differences: the domain of the sides, and their own values.
    sides: Option<(Domain, Sample)>,
}

impl SequentialTest {
    /// Of two leads in Elo points, by pairs of games. `errors` are the rates of falsely accepting the higher, and the lower.
    pub fn of_elo(elo: [f64; 2], errors: [f64; 2]) -> Self {
        Self::new(elo.map(|elo| 1.0 / (1.0 + libm::exp10(-elo / 400.0))), errors, None)
    }

    /// Of no difference against `margin`, in a metric with this `domain`.
    pub fn of_margin(margin: f64, domain: Domain, errors: [f64; 2]) -> Self {
        Self::new([0.0, margin], errors, Some((domain, Sample::default())))
    }

    fn new(hypotheses: [f64; 2], [alpha, beta]: [f64; 2], sides: Option<(Domain, Sample)>) -> Self {
        let bounds = [libm::log(beta / (1.0 - alpha)), libm::log((1.0 - beta) / alpha)];
        Self { hypotheses, bounds, counts: BTreeMap::new(), values: Sample::default(), sides }
    }

    /// What each side achieved on one seed. For Elo that is its score, from 0 to 1, in the game in which it sat first.
    pub fn add(&mut self, [first, second]: [f64; 2]) {
        let value = match &mut self.sides {
            Some((_, own)) => {
                own.add(first);
                own.add(second);
                first - second + 0.0
            }
            None => (first + 1.0 - second) / 2.0,
        };
        self.values.add(value);
        *self.counts.entry(value.to_bits()).or_default() += 1;
    }

    pub fn pairs(&self) -> u64 {
        self.values.count()
    }

    /// How many pairs have each score, in a test of Elo.
    pub fn pentanomial(&self) -> Option<[u64; 5]> {
        self.sides.is_none().then(|| PAIR_SCORES.map(|score| self.count_of(score)))
    }

    /// How many pairs to add before the next [`ratio`](Self::ratio), so that the time for all stays linear.
    pub fn stride(&self) -> u64 {
        (self.counts.len() as u64 / 32).max(1)
    }

    /// The log-likelihood ratio of the higher hypothesis to the lower.
    pub fn ratio(&self) -> f64 {
        let tally = self.tally();
        let [lower, higher] = self.hypotheses.map(|mean| log_likelihood(&tally, mean));
        // Far from both hypotheses, the two are about as unlikely, and their ratio grows slowly. The likeliest mean may
        // then stand in for the nearer one. Its penalty keeps the errors that this adds to a twentieth.
        let penalty = libm::log(40.0 * (self.pairs() as f64 + 1.0).sqrt());
        match self.values.mean() {
            mean if self.sides.is_some() && mean > self.hypotheses[1] => higher.max(-penalty) - lower,
            mean if self.sides.is_some() && mean < self.hypotheses[0] => higher - lower.max(-penalty),
            _ => higher - lower,
        }
    }

    /// Whether the higher hypothesis is the one, if this `ratio` settles that.
    pub fn verdict(&self, ratio: f64) -> Option<bool> {
        let is_clear = self.pairs() >= MIN_UNITS && !(self.bounds[0] < ratio && ratio < self.bounds[1]);
        is_clear.then_some(ratio >= self.bounds[1])
    }

    /// The lead in Elo points, or the difference. A test stops when its mean is extreme, and the usual interval then
    /// covers too little. This one has every mean that is within `LONGEST_ODDS` of the likeliest.
    pub fn estimate(&self) -> Option<Estimate> {
        let tally = Some(self.tally()).filter(|_| self.pairs() > 0)?;
        let total: f64 = tally.iter().map(|(_, count)| count).sum();
        let likeliest = tally.iter().map(|(value, count)| value * count / total).sum();
        let least = log_likelihood(&tally, likeliest) - libm::log(LONGEST_ODDS);
        let [low, high] =
            ends_of(&tally).map(|end| bisect(likeliest, end, |mean| log_likelihood(&tally, mean) > least));
        let mean = self.values.mean();
        Some(match self.sides {
            Some(_) if self.pairs() < MIN_UNITS => Estimate::bare(mean),
            Some(_) => Estimate::between(low.min(mean), mean, high.max(mean)),
            None => {
                // A side that has dropped no point would have no finite lead, so it is taken to have drawn one game.
                let slack = 0.25 / total;
                let elo = |score: f64| 400.0 * libm::log10(score / (1.0 - score)) + 0.0;
                let mean = mean.clamp(slack, 1.0 - slack);
                Estimate::between(low.clamp(slack / 20.0, mean), mean, high.clamp(mean, 1.0 - slack / 20.0))
                    .map(elo)
            }
        })
    }

    fn count_of(&self, value: f64) -> u64 {
        self.counts.get(&value.to_bits()).copied().unwrap_or(0)
    }

    /// Each value that has been seen or must be allowed for, with its count.
    fn tally(&self) -> Vec<(f64, f64)> {
        let seen = self.counts.iter().map(|(&bits, &count)| (f64::from_bits(bits), count as f64));
        let possible = self.reach().map_or(PAIR_SCORES.to_vec(), |reach| vec![-reach, reach]);
        seen.chain(
            possible.into_iter().filter(|&value| self.count_of(value) == 0).map(|value| (value, UNSEEN)),
        )
        .collect()
    }

    /// How large a difference may be. A rare loss can decide the mean, and must be allowed for before it is seen.
    fn reach(&self) -> Option<f64> {
        let (domain, own) = self.sides.as_ref()?;
        let (seen, [least, most]) = (self.values.extremes().map(f64::abs), own.extremes());
        let seen = if self.pairs() == 0 { 0.0 } else { seen[0].max(seen[1]) };
        let is_smooth =
            domain.shape == Shape::Smooth && self.pairs() - self.count_of(0.0) >= ENOUGH_DIFFERENCES;
        let unseen = match domain.high - domain.low {
            width if is_smooth => (1.5 * seen).min(width),
            width if width.is_finite() => width,
            _ => own.mean().abs().max(most - least),
        };
        Some(unseen.max(seen).max(1.5 * self.hypotheses[1]))
    }
}

fn ends_of(tally: &[(f64, f64)]) -> [f64; 2] {
    let widen = |[least, most]: [f64; 2], &(value, _): &(f64, f64)| [least.min(value), most.max(value)];
    tally.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// Under the likeliest distribution with this `mean`, less that under the likeliest of all. It gives each value its
/// share of the counts over 1 + θ (value − mean), and Newton's method finds θ.
fn log_likelihood(tally: &[(f64, f64)], mean: f64) -> f64 {
    let [least, most] = ends_of(tally);
    let (mut theta, mut bracket) = (0.0, [-1.0 / (most - mean), 1.0 / (mean - least)]);
    for _ in 0..200 {
        let (slope, curvature) = tally.iter().fold((0.0, 0.0), |(slope, curvature), &(value, count)| {
            let term = (value - mean) / (1.0 + theta * (value - mean));
            (slope + count * term, curvature + count * term * term)
        });
        if slope * slope <= 1e-16 * curvature {
            break;
        }
        bracket[usize::from(slope < 0.0)] = theta;
        let next = theta + slope / curvature;
        theta = if bracket[0] < next && next < bracket[1] { next } else { (bracket[0] + bracket[1]) / 2.0 };
    }
    -tally.iter().map(|&(value, count)| count * libm::log1p(theta * (value - mean))).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratios_are_those_of_chess_engine_testing() {
        for (counts, elo, ratio) in [
            ([223, 9863, 21279, 10037, 246], [0.5, 2.5], -3.074126),
            ([12, 80, 210, 105, 20], [0.0, 10.0], 2.264928),
            ([40, 0, 95, 0, 65], [0.0, 20.0], 2.120697),
            ([30, 210, 500, 200, 28], [0.0, 10.0], -3.615225),
        ] {
            let mut test = SequentialTest::of_elo(elo, [0.05; 2]);
            let games = [[0.0, 1.0], [0.5, 1.0], [1.0, 1.0], [1.0, 0.5], [1.0, 0.0]];
            games.into_iter().zip(counts).for_each(|(pair, count)| (0..count).for_each(|_| test.add(pair)));
            assert_eq!(test.pentanomial(), Some(counts));
            assert!((test.ratio() - ratio).abs() < 1e-6, "{counts:?}: {}", test.ratio());
            assert_eq!(test.verdict(test.ratio()), (ratio < -3.0).then_some(false));
        }
    }

    #[test]
    fn a_difference_far_beyond_the_margin_is_soon_clear() {
        for sign in [1.0, -1.0] {
            let mut test = SequentialTest::of_margin(0.001, Domain::RATE, [0.05; 2]);
            (0..30).for_each(|pair| test.add([0.5 + sign * f64::from(pair % 2) / 2.0, 0.5 - sign / 2.0]));
            assert_eq!(test.verdict(test.ratio()), Some(sign > 0.0));
        }
    }

    #[test]
    fn a_clean_sweep_has_a_finite_lead_that_is_clear() {
        let mut test = SequentialTest::of_elo([0.0, 20.0], [0.05; 2]);
        (0..60).for_each(|_| test.add([1.0, 0.0]));
        let lead = test.estimate().unwrap();
        assert!(400.0 < lead.lower() && lead.lower() < lead.mean && lead.upper().is_finite(), "{lead:?}");
        assert_eq!(test.verdict(test.ratio()), Some(true));
    }
}
