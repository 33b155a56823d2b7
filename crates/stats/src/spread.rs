//! How far a true mean may lie from a sample's, on either side.
//!
//! These are score intervals, as Wilson's is: a candidate mean is judged by the variance that the units would
//! have if it were true. A mean can lie beyond the sample's in two ways, and each side takes the farther. The
//! sample may have too little of its long tail, or too few of a rare jump, such as a strong agent's loss.

use super::distributions::{ALPHA, critical_value, least_rate};
use super::{Domain, Estimate, Goal, Sample, Shape};

/// Fewer units show too little of a mean's shape for any narrow interval to be sound. A rate needs no such
/// minimum, since its ends are known.
pub const MIN_UNITS: u64 = 10;

/// So many jumps show their own size. Until then, the next may go to the metric's worst.
const ENOUGH_JUMPS: f64 = 5.0;

#[derive(Debug, Clone, Copy, Default)]
struct Side {
    /// What the variance of a unit gains as the mean moves one this way.
    tail: f64,
    /// The size of the jumps that the sample may lack.
    jump: f64,
    /// How far the mean is from the end of its domain.
    room: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// The mean is exact.
    Known,
    /// Each unit is at one end of a rate.
    Outcomes,
    Values,
    /// The units are too few, or all 0 with no bound to give a scale.
    Lacking,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Spread {
    pub mean: f64,
    pub evidence: Evidence,
    count: f64,
    /// Of one unit.
    variance: f64,
    /// Below the mean, and above it.
    sides: [Side; 2],
}

impl Estimate {
    /// The share of `trials` that succeeded.
    #[doc(hidden)]
    pub fn of_rate(successes: u64, trials: u64) -> Self {
        Spread::of_outcomes(successes as f64 / trials as f64, trials as f64, Domain::RATE).estimate(1)
    }
}

impl Spread {
    /// `win_rate` is that of the sample's units, if the game has wins.
    pub fn of(sample: &Sample, domain: Domain, win_rate: Option<f64>) -> Self {
        let (domain, count) = (domain.checked_against(sample.mean()), sample.count() as f64);
        let outcomes = win_rate.map(|rate| [(1.0 - rate) * count, rate * count]);
        let mut spread = Self::with_reach(sample, domain, reach(sample, domain), outcomes);
        let [below, above] = spread.sides.map(|side| side.room);
        // Only units at the two ends have as much variance as this.
        let squares = spread.variance * (count - 1.0);
        if domain.shape == Shape::Rate && below * above * count - squares <= 1e-9 * (below + above).powi(2) {
            return Self::of_outcomes(sample.mean(), count, domain);
        }
        // Values that are spread widely just above a floor have a long tail, even if a small sample hides it.
        // It is taken to be as long as a lognormal's.
        let has_floor = below.is_finite() || sample.extremes()[0] >= 0.0;
        let deviation = spread.variance.sqrt();
        let variation = deviation / if below.is_finite() { below } else { sample.mean() };
        if has_floor && above.is_infinite() && variation > 0.5 {
            spread.sides[1].tail = spread.sides[1].tail.max(3.0 * deviation * variation.min(1.0));
        }
        spread
    }

    /// Of `count` units, each at one end of `domain`.
    pub fn of_outcomes(mean: f64, count: f64, domain: Domain) -> Self {
        let rooms = rooms(mean, domain);
        let sides = rooms.map(|room| Side { tail: 0.0, jump: room, room });
        Self { mean, evidence: Evidence::Outcomes, count, variance: rooms[0] * rooms[1], sides }
    }

    /// A jump can `reach` so far down and up. `outcomes` counts the units that a loss set apart, and a win.
    pub fn with_reach(sample: &Sample, domain: Domain, reach: [f64; 2], outcomes: Option<[f64; 2]>) -> Self {
        let (mean, rooms) = (sample.mean(), rooms(sample.mean(), domain));
        let jumps = match (domain.shape, outcomes) {
            (Shape::Jumping(Some(Goal::Maximise)), Some(outcomes)) => outcomes,
            (Shape::Jumping(Some(Goal::Minimise)), Some([losses, wins])) => [wins, losses],
            (Shape::Jumping(_), Some([losses, wins])) => [losses.min(wins); 2],
            _ => [f64::INFINITY; 2],
        };
        let side = |side: usize| {
            let seen = jumps[side].min(sample.exceptions() as f64);
            let jump = match domain.shape {
                Shape::Rate => rooms[side],
                _ if seen < ENOUGH_JUMPS - 1e-6 => reach[side] / (seen + 1.0),
                _ => 0.0,
            };
            Side { tail: ([-1.0, 1.0][side] * sample.lopsidedness()).max(0.0), jump, room: rooms[side] }
        };
        let has_no_scale = (0..2).any(|side| reach[side] == 0.0 && rooms[side].is_infinite());
        let variance = if sample.exceptions() == 0 { 0.0 } else { sample.variance() };
        let evidence = match domain.shape {
            Shape::Known => Evidence::Known,
            Shape::Rate => Evidence::Values,
            _ if sample.count() < MIN_UNITS || has_no_scale => Evidence::Lacking,
            _ => Evidence::Values,
        };
        Self { mean, evidence, count: sample.count() as f64, variance, sides: [0, 1].map(side) }
    }

    /// With Student's plain interval, however few the units.
    pub fn heedless(self) -> Self {
        let is_rate = self.sides.iter().all(|side| side.jump == side.room);
        if self.evidence == Evidence::Known || is_rate || self.variance == 0.0 {
            return self;
        }
        let sides = self.sides.map(|side| Side { room: side.room, ..Side::default() });
        Self { evidence: Evidence::Values, sides, ..self }
    }

    /// Of as many `units`, if each of its own is the mean of several.
    pub fn divided_into(self, units: u64) -> Self {
        let each = units as f64 / self.count;
        let sides = self.sides.map(|side| Side { tail: side.tail * each, ..side });
        Self { count: units as f64, variance: self.variance * each, sides, ..self }
    }

    /// Of the mean.
    pub fn squared_error(&self) -> f64 {
        if self.evidence == Evidence::Known { 0.0 } else { self.variance / self.count }
    }

    /// Infinite where the variance is not estimated, but follows from the mean.
    pub fn degrees_of_freedom(&self) -> f64 {
        if matches!(self.evidence, Evidence::Known | Evidence::Outcomes) {
            f64::INFINITY
        } else {
            (self.count - 1.0).max(1.0)
        }
    }

    /// How far the interval with this `critical` value reaches below the mean, and above it.
    pub fn margins(&self, critical: f64) -> [f64; 2] {
        let weight = critical * critical / self.count;
        // The shift at which shift² = weight × (variance + slope × shift − bend × shift²).
        let solve = |slope: f64, bend: f64| {
            let (half, lead) = (weight * slope / 2.0, 1.0 + weight * bend);
            (half + (half * half + lead * weight * self.variance).sqrt()) / lead
        };
        let width = self.sides[0].room + self.sides[1].room;
        self.sides.map(|Side { tail, jump, room }| {
            let by_jump = if jump > 0.0 { solve(jump - self.variance / jump, 1.0) } else { 0.0 };
            let other = match self.evidence {
                Evidence::Known => return 0.0,
                Evidence::Outcomes => {
                    room - width * least_rate((room / width * self.count).round(), self.count, critical)
                }
                Evidence::Values | Evidence::Lacking => solve(tail, 0.0),
            };
            by_jump.max(other).min(room)
        })
    }

    /// With an interval that holds together with those of as many `rivals`, itself included.
    pub fn estimate(&self, rivals: usize) -> Estimate {
        if self.evidence == Evidence::Lacking {
            return Estimate::bare(self.mean);
        }
        let [below, above] = self.margins(critical_value(ALPHA / rivals as f64, self.degrees_of_freedom()));
        Estimate::between(self.mean - below, self.mean, self.mean + above)
    }
}

fn rooms(mean: f64, domain: Domain) -> [f64; 2] {
    [mean - domain.low, domain.high - mean].map(|room| room.max(0.0))
}

/// How far down and up an unseen jump may go: to the end of the domain, or else as far as the values are from 0.
pub(super) fn reach(sample: &Sample, domain: Domain) -> [f64; 2] {
    let [least, most] = sample.extremes();
    let scale = sample.mean().abs().max(most - least);
    rooms(sample.mean(), domain).map(|room| if room.is_finite() { room } else { scale })
}
