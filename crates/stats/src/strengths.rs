//! The strengths of a ladder's rungs, with intervals for any weighted sum of them, such as a slope.

use rayon::prelude::*;

use super::distributions::{ALPHA, Z, critical_value};
use super::ratings::{ELO_PER_LOG_ODDS, fit, fit_leads};
use super::replicates::normal;
use super::{Estimate, HeadToHead, Observations, Replicates};
use plyground_core::Seed;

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
        Self::resampled(values, Replicates::of(all.iter().copied()), |means, _| means)
    }

    /// Of `players` who are all linked by `meetings`, with the first at 0. They are Elo ratings, unless the leads
    /// `are_amounts`, and are then in their unit.
    pub fn of_meetings(
        players: usize,
        meetings: &[HeadToHead],
        are_amounts: bool,
        has_intervals: bool,
    ) -> Self {
        // A sweep has no finite rating, so each step of the ladder has one draw more. A prior on the ratings
        // themselves would pull the ends of a long ladder together.
        let draws = (players - 1) as f64 / meetings.len() as f64;
        let fitted = |leads: Vec<f64>, draws: &mut dyn FnMut() -> f64| {
            let with_draws = |(meeting, lead): (&HeadToHead<'_>, f64)| {
                let games = meeting.games + if are_amounts { 0.0 } else { draws() };
                let lead = if are_amounts { lead } else { lead.clamp(-1.0, 1.0) * meeting.games / games };
                (meeting.players, games, lead)
            };
            let pairs = Vec::from_iter(meetings.iter().zip(leads).map(with_draws));
            let (found, unit) = if are_amounts {
                (fit_leads(players, &pairs), 1.0)
            } else {
                (fit(vec![0.0; players], &pairs, 1e-6), ELO_PER_LOG_ODDS)
            };
            Vec::from_iter(found.iter().map(|own| (own - found[0]) * unit))
        };
        let values = fitted(meetings.iter().map(|meeting| meeting.lead).collect(), &mut || draws);
        let replicates =
            Replicates::of(meetings.iter().map(|meeting| meeting.by_seed)).filter(|_| has_intervals);
        Self::resampled(values, replicates, |leads, seed| {
            // How many draws to add is unknown too, which leaves the lead of a sweep all but open above.
            let mut rng = seed.named("draws").rng();
            fitted(leads, &mut || draws * normal(&mut rng).powi(2).max(0.01))
        })
    }

    fn resampled(
        values: Vec<f64>,
        replicates: Option<Replicates>,
        fit: impl Fn(Vec<f64>, Seed) -> Vec<f64> + Sync,
    ) -> Self {
        let all = |replicates: Replicates| {
            let seeds = (0..REPLICATES).into_par_iter().map(|number| Seed::new(1).nth(number));
            seeds.map(|seed| fit(replicates.draw(seed), seed)).collect()
        };
        Self { values, replicates: replicates.map(all).unwrap_or_default() }
    }

    pub fn sum(&self, weights: &[(usize, f64)]) -> Estimate {
        let sum =
            |all: &Vec<f64>| weights.iter().map(|&(rung, weight)| weight * all[rung]).sum::<f64>() + 0.0;
        let value = sum(&self.values);
        Estimate::by_percentiles(value, value, self.replicates.iter().map(sum).collect())
    }

    /// Whether a rung is clearly weaker than another, as one of so many one-sided `comparisons`.
    pub fn is_weaker(&self, [own, other]: [usize; 2], comparisons: usize) -> bool {
        let (gap, alpha) = (self.sum(&[(own, 1.0), (other, -1.0)]), ALPHA / comparisons.div_ceil(2) as f64);
        gap.high
            .is_some_and(|high| gap.mean + (high - gap.mean) / Z * critical_value(alpha, f64::INFINITY) < 0.0)
    }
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
