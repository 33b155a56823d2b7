//! What a game says of a metric's values, which decides its interval.

use super::spread::Spread;
use super::{Estimate, Goal, Sample};
use plyground_core::Metric;
use plyground_core::game::{MetricKind, Role};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// A proportion, so that a trial usually gives one end of the domain.
    Rate,
    /// It may jump between a win and a loss. With a goal, a loss is known to make it worse.
    Jumping(Option<Goal>),
    /// A loss changes it no more than chance does.
    Smooth,
    /// Its mean is known exactly, as that of a deterministic run is.
    Known,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Domain {
    pub low: f64,
    pub high: f64,
    pub shape: Shape,
}

impl Domain {
    pub const RATE: Self = Self { low: 0.0, high: 1.0, shape: Shape::Rate };
    pub const UNBOUNDED: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, shape: Shape::Smooth };

    /// The range of a metric's values. That of a scaled rate depends on the cell, and is not given here.
    pub fn of(metric: &Metric) -> Self {
        let [low, high] = metric.bounds;
        let is_count = matches!(metric.role, Role::Cost | Role::Decisions);
        let shape = match metric.kind {
            _ if metric.is_constant => Shape::Known,
            MetricKind::Rate => Shape::Rate,
            _ if metric.is_smooth => Shape::Smooth,
            // A loss can make a run cheaper or dearer.
            _ => Shape::Jumping((metric.has_direction() && !is_count).then(|| Goal::of(metric))),
        };
        Self { low: if is_count { low.max(0.0) } else { low }, high, shape }
    }

    /// Allows for rounding.
    pub fn contains(self, value: f64) -> bool {
        let slack = 1e-9 * value.abs().max(1.0);
        (self.low - slack..=self.high + slack).contains(&value)
    }

    pub fn known_if(self, is_known: bool) -> Self {
        if is_known { Self { shape: Shape::Known, ..self } } else { self }
    }

    /// Falls back to an unbounded domain if `mean` lies outside the one that the game declared.
    pub(super) fn checked_against(self, mean: f64) -> Self {
        if self.contains(mean) { self } else { Self::UNBOUNDED.known_if(self.shape == Shape::Known) }
    }

    pub(super) fn ends(self) -> [f64; 2] {
        [self.low, self.high]
    }

    /// The mean of `sample` with its 95% interval. `win_rate` is that of its units, if the game has wins.
    pub fn estimate(self, sample: &Sample, win_rate: Option<f64>) -> Estimate {
        Spread::of(sample, self, win_rate).estimate(1)
    }
}
