//! The strengths of a ladder's rungs, with intervals for any weighted sum of them, such as a slope.

use rand::RngExt;
use rayon::prelude::*;

use super::distributions::{ALPHA, Z, critical_value};
use super::ratings::{ELO_PER_LOG_ODDS, Pairing, fit, fit_leads, pairings};
use super::{Estimate, HeadToHead, Observations, Replicates};
use plyground_core::{Rng, Seed};

const REPLICATES: u64 = 1000;

/// Some rungs by number, each with a weight.
pub type Weights = Vec<(usize, f64)>;

pub struct Strengths {
    values: Vec<f64>,
    /// What other seeds might have given. There are none if the seeds are too few.
    replicates: Vec<Vec<f64>>,
}

impl Strengths {
    /// Each is the mean of its observations, of which it has some.
    pub fn of_means(all: &[&Observations]) -> Self {
        let values = all.iter().map(|own| own.estimate().map_or(0.0, |found| found.mean)).collect();
        let replicates = Replicates::of(all.iter().copied()).map(|own| replicated(|seed| own.draw(seed)));
        Self { values, replicates: replicates.unwrap_or_default() }
    }

    /// Of `players` who are all linked by `meetings`, with the first at 0. They are Elo ratings, unless the leads
    /// `are_amounts`, and are then in their unit.
    ///
    /// A clean sweep has no finite rating, so each two players who are next in strength get half a win and half a loss
    /// more. A prior on the ratings themselves would pull the ends of a long ladder together.
    pub fn of_meetings(
        players: usize,
        meetings: &[HeadToHead],
        are_amounts: bool,
        has_intervals: bool,
    ) -> Self {
        let fitted = |pairings: &[Pairing]| {
            let (found, unit) = match are_amounts {
                true => (fit_leads(players, pairings), 1.0),
                false => (fit(vec![0.0; players], pairings, 1e-6), ELO_PER_LOG_ODDS),
            };
            Vec::from_iter(found.iter().map(|own| (own - found[0]) * unit))
        };
        let played = pairings(meetings);
        let with_a_draw = |&(pair, games, lead): &Pairing| (pair, games + 0.1, lead * games / (games + 0.1));
        let (rough, mut order) =
            (fitted(&Vec::from_iter(played.iter().map(with_a_draw))), Vec::from_iter(0..players));
        order.sort_by(|&one, &other| rough[one].total_cmp(&rough[other]));
        let by_seed = |meeting: &HeadToHead| {
            Vec::from_iter(meeting.by_seed.by_unit().map(|(unit, own)| (unit.index as usize, own.value)))
        };
        let by_seed = Vec::from_iter(meetings.iter().map(by_seed));
        let win = if are_amounts {
            by_seed.iter().flatten().map(|(_, lead)| lead.abs()).fold(0.0, f64::max)
        } else {
            1.0
        };
        let with_prior = |mut pairings: Vec<Pairing>, half: &mut dyn FnMut() -> f64| {
            for &pair in order.array_windows() {
                let (wins, losses) = (half(), half());
                pairings.push((pair, wins + losses, win * (wins - losses) / (wins + losses)));
            }
            fitted(&pairings)
        };
        let values = with_prior(played.clone(), &mut || 0.5);

        // The Bayesian bootstrap gives each seed one weight in all its games. It takes the seeds' spread as known, so
        // its errors are stretched to Student's. Each half game is there whole or not at all, as in a mid-p interval.
        let seeds = by_seed.iter().flatten().map(|&(seed, _)| seed + 1).max().unwrap_or(0);
        let count = by_seed.iter().map(Vec::len).min().unwrap_or(0) as f64;
        if !has_intervals || count < 2.0 {
            return Self { values, replicates: Vec::new() };
        }
        let stretch = critical_value(ALPHA, count - 1.0) / Z * ((count + 1.0) / (count - 1.0)).sqrt();
        let replicates = replicated(|seed| {
            let mut rng = seed.rng();
            let weights = Vec::from_iter((0..seeds).map(|_| exponential(&mut rng)));
            let weighted = |(&(pair, games, _), leads): (&Pairing, &Vec<(usize, f64)>)| {
                let (sum, weight) = leads.iter().fold((0.0, 0.0), |(sum, weight), &(seed, lead)| {
                    (sum + weights[seed] * lead, weight + weights[seed])
                });
                (pair, games * weight / leads.len() as f64, (sum / weight).clamp(-win, win))
            };
            let found = with_prior(played.iter().zip(&by_seed).map(weighted).collect(), &mut || {
                if rng.random() { exponential(&mut rng) } else { 0.001 }
            });
            found.iter().zip(&values).map(|(found, value)| value + stretch * (found - value)).collect()
        });
        Self { values, replicates }
    }

    pub fn sum(&self, weights: &[(usize, f64)]) -> Estimate {
        let sum =
            |all: &Vec<f64>| weights.iter().map(|&(rung, weight)| weight * all[rung]).sum::<f64>() + 0.0;
        let value = sum(&self.values);
        let mut replicates = Vec::from_iter(self.replicates.iter().map(sum));
        replicates.sort_unstable_by(f64::total_cmp);
        // Rates near an end all err to one side, which in a sum would shorten the other.
        let shift = replicates.get(replicates.len() / 2).map_or(0.0, |median| value - median);
        let Estimate { mean, low, high } = Estimate::by_percentiles(value, value, replicates);
        Estimate {
            mean,
            low: low.map(|low| low + shift.min(0.0)),
            high: high.map(|high| high + shift.max(0.0)),
        }
    }

    /// Of two sums, unless the second may be 0 or less.
    pub fn ratio(&self, [upper, lower]: [&Weights; 2]) -> Option<Estimate> {
        let sum = |all: &Vec<f64>, weights: &Weights| {
            weights.iter().map(|&(rung, weight)| weight * all[rung]).sum::<f64>()
        };
        let ratio = |all: &Vec<f64>| sum(all, upper) / sum(all, lower).max(f64::MIN_POSITIVE);
        let mut replicates = Vec::from_iter(self.replicates.iter().map(ratio));
        replicates.sort_unstable_by(f64::total_cmp);
        let value = ratio(&self.values);
        (self.sum(lower).lower() > 0.0).then(|| Estimate::by_percentiles(value, value, replicates))
    }

    /// Whether a rung is clearly weaker than another, as one of so many `comparisons`.
    pub fn is_weaker(&self, [own, other]: [usize; 2], comparisons: usize) -> bool {
        let (gap, alpha) = (self.sum(&[(own, 1.0), (other, -1.0)]), ALPHA / comparisons as f64);
        gap.high
            .is_some_and(|high| gap.mean + (high - gap.mean) / Z * critical_value(alpha, f64::INFINITY) < 0.0)
    }
}

fn exponential(rng: &mut Rng) -> f64 {
    -libm::log(1.0 - rng.random::<f64>())
}

fn replicated(draw: impl Fn(Seed) -> Vec<f64> + Sync) -> Vec<Vec<f64>> {
    (0..REPLICATES).into_par_iter().map(|number| draw(Seed::new(1).nth(number))).collect()
}

/// The weights whose sum is the least-squares slope of these rungs against their places. `None` if they have only one.
pub fn slope(places: &[(usize, f64)]) -> Option<Weights> {
    let centre = places.iter().map(|(_, place)| place / places.len() as f64).sum::<f64>();
    let squares: f64 = places.iter().map(|(_, place)| (place - centre).powi(2)).sum();
    (squares > 1e-18)
        .then(|| places.iter().map(|&(rung, place)| (rung, (place - centre) / squares)).collect())
}

/// The weights whose sum is the strength `at` a place between two rungs, by a straight line.
pub fn interpolation(places: &[(usize, f64)], at: f64) -> Option<Weights> {
    let nearest = |sign: f64| {
        let on_side = places.iter().filter(|(_, place)| sign * (place - at) >= 0.0);
        on_side.min_by(|one, other| (sign * one.1).total_cmp(&(sign * other.1)))
    };
    let (&(below, from), &(above, to)) = nearest(-1.0).zip(nearest(1.0))?;
    let share = if to > from { (at - from) / (to - from) } else { 0.0 };
    Some(vec![(below, 1.0 - share), (above, share)])
}
