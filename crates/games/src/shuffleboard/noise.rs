//! The error with which a computer's shots are executed.

use std::f64::consts::TAU;

use rand::RngExt;

use super::Shot;
use plyground_core::error::in_range;
use plyground_core::{Result, Rng};

/// The standard deviations at a noise of 1, in metres a second and in radians.
const SPEED_ERROR: f64 = 0.0076;
const AIM_ERROR: f64 = 0.0018;

/// Gaussian error in speed and aim. Players know this law, and never the draw that their shot gets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise(pub(super) f64);

impl Noise {
    /// At a `scale` of 1, σ is 0.0076 m/s in speed and 0.0018 rad in aim. 0 is exact.
    pub fn new(scale: f64) -> Result<Self> {
        in_range("noise", scale, 0.0..=1000.0).map(Self)
    }

    /// `shot` as it comes out. It always draws two numbers from `rng`.
    pub fn apply(self, shot: Shot, rng: &mut Rng) -> Shot {
        self.shifted(shot, normal_pair(rng))
    }

    /// `shot` with errors of this many standard deviations in speed and aim.
    pub(super) fn shifted(self, shot: Shot, [speed, aim]: [f64; 2]) -> Shot {
        Shot {
            speed: (shot.speed + self.0 * SPEED_ERROR * speed).clamp(0.0, Shot::MAX_SPEED),
            aim: shot.aim + self.0 * AIM_ERROR * aim,
            ..shot
        }
    }
}

/// By the method of Box and Muller, through `libm`, so that every platform gets the same bits.
pub(super) fn normal_pair(rng: &mut Rng) -> [f64; 2] {
    let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
    let (sine, cosine) = libm::sincos(TAU * rng.random::<f64>());
    [radius * cosine, radius * sine]
}
