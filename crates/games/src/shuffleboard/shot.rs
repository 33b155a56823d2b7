//! A shot, and how to aim one.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::physics::CURL;
use super::{Table, Team, Vector, Weight};
use plyground_core::Result;
use plyground_core::error::in_range;

/// How a weight leaves the hand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Where it starts, across the table.
    pub x: f64,
    /// From 0 to [`MAX_SPEED`](Self::MAX_SPEED).
    pub speed: f64,
    /// The angle to the right of straight up the table.
    pub aim: f64,
    /// From −1 to 1; positive curls to the right.
    pub spin: f64,
}

impl Shot {
    /// Where every shot starts, along the table.
    pub const START_Y: f64 = 0.15;

    /// In metres a second.
    pub const MAX_SPEED: f64 = 6.0;

    /// The shot from `x` with this `spin` that would come to rest at `target` on an empty table.
    pub fn to_rest_at(table: &Table, x: f64, target: Vector, spin: f64) -> Self {
        Self::to_pass(table, x, target, 0.0, spin)
    }

    /// The shot from `x` with this `spin` that would pass `target` with `speed_left`.
    pub fn to_pass(table: &Table, x: f64, target: Vector, speed_left: f64, spin: f64) -> Self {
        let (way, curl, deceleration) =
            (target - Vector::new(x, Self::START_Y), CURL * spin, table.deceleration());
        // The way is the launch velocity times speed ÷ deceleration × (1 − u^(2+ic)) ÷ (2+ic), where
        // u is the share of the speed that is left. u depends on the answer, but only weakly.
        let mut speed = (speed_left * speed_left + 2.0 * deceleration * way.length()).sqrt();
        let mut heading = way;
        for _ in 0..if curl == 0.0 || speed == 0.0 {
            0
        } else if speed_left == 0.0 {
            1
        } else {
            3
        } {
            let left = (speed_left / speed).clamp(f64::MIN_POSITIVE, 0.999_999);
            let (sine, cosine) =
                if speed_left == 0.0 { (0.0, 1.0) } else { libm::sincos(curl * libm::log(left)) };
            heading = way
                .times(Vector::new(2.0, curl))
                .times((Vector::new(1.0, 0.0) - Vector::new(cosine, sine) * (left * left)).inverse());
            speed = (speed_left * speed_left + deceleration * heading.length() * (1.0 - left * left)).sqrt();
        }
        Self { x, speed: speed.min(Self::MAX_SPEED), aim: libm::atan2(heading.x, heading.y), spin }
    }

    pub(super) fn check(&self, table: &Table) -> Result<()> {
        table.check_x(self.x)?;
        in_range("speed", self.speed, 0.0..=Self::MAX_SPEED)?;
        in_range("aim", self.aim, -PI..=PI)?;
        in_range("spin", self.spin, -1.0..=1.0).map(drop)
    }

    /// The nearest shot that is allowed, taking NaN for 0.
    #[must_use]
    pub(super) fn clamped(self, table: &Table) -> Self {
        let within =
            |value: f64, low: f64, high: f64| if value.is_nan() { 0.0 } else { value.clamp(low, high) };
        Self {
            x: within(self.x, -table.width() / 2.0, table.width() / 2.0),
            speed: within(self.speed, 0.0, Self::MAX_SPEED),
            aim: within(self.aim, -PI, PI),
            spin: within(self.spin, -1.0, 1.0),
        }
    }

    pub(super) fn launch(self, team: Team) -> Weight {
        let (sine, cosine) = libm::sincos(self.aim);
        Weight {
            velocity: Vector::new(sine, cosine) * self.speed,
            spin: self.spin,
            ..Weight::resting(team, Vector::new(self.x, Self::START_Y))
        }
    }
}
