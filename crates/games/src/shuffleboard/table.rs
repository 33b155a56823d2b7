//! The table: its lines and its surface.

use serde::{Deserialize, Serialize};

use super::{Vector, Weight};
use plyground_core::error::in_range;
use plyground_core::{Error, Result};

const GRAVITY: f64 = 9.81;

/// Weights may overlap by this much when placed, since printed positions are rounded.
const PLACING_TOLERANCE: f64 = 2e-6;

/// The simulation compares every pair, so a shot into many more would be slow.
const MAX_WEIGHTS: usize = 64;

/// The two lengths of table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Size {
    /// 6.30 m.
    Tournament,
    /// 2.44 m.
    Home,
}

/// Where and how weights slide and score. Start from the default, and change fields.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// Its length and lines.
    pub size: Size,
    /// From 0.005 to 1: 0.04 is fast, 0.06 regular and 0.08 slow.
    pub friction: f64,
    /// The share of their closing speed that two weights part with, from 0 to 1.
    pub restitution: f64,
    /// Whether a weight that overhangs the far end is worth 4.
    pub hangers: bool,
}

impl Default for Table {
    fn default() -> Self {
        Self { size: Size::Tournament, friction: 0.06, restitution: 0.9, hangers: false }
    }
}

impl Table {
    /// From side to side.
    pub fn width(&self) -> f64 {
        0.508
    }

    /// From end to end.
    #[inline]
    pub fn length(&self) -> f64 {
        match self.size {
            Size::Tournament => 6.30,
            Size::Home => 2.44,
        }
    }

    /// The short foul line, the 2 line and the 3 line.
    #[inline]
    pub fn lines(&self) -> [f64; 3] {
        match self.size {
            Size::Tournament => [1.83, 6.00, 6.15],
            Size::Home => [0.91, 2.14, 2.29],
        }
    }

    /// How fast friction slows a weight, in metres a second squared.
    #[inline]
    pub(super) fn deceleration(&self) -> f64 {
        self.friction * GRAVITY
    }

    pub(super) fn check(&self) -> Result<()> {
        in_range("friction", self.friction, 0.005..=1.0)?;
        in_range("restitution", self.restitution, 0.0..=1.0).map(drop)
    }

    pub(super) fn check_x(&self, x: f64) -> Result<f64> {
        in_range("x", x, -self.width() / 2.0..=self.width() / 2.0)
    }

    /// Refuses weights in play that are off the table or overlap. The last is the one being shot.
    pub(super) fn check_weights(&self, weights: &[Weight]) -> Result<()> {
        if weights.len() > MAX_WEIGHTS {
            return Err(Error::param(
                "weights",
                format!("there are more than the limit of {MAX_WEIGHTS}, the shot included"),
            ));
        }
        let name = |index: usize| {
            if index + 1 == weights.len() { "shot".to_owned() } else { format!("weights[{index}]") }
        };
        for (index, weight) in weights.iter().enumerate().filter(|(_, weight)| weight.is_in_play()) {
            let Vector { x, y } = weight.position;
            let on_table = self.check_x(x).and_then(|_| in_range("y", y, 0.0..=self.length()));
            on_table
                .map_err(|error| error.in_param(&name(index)).with_advice("the weight is off the table"))?;
            let overlaps = |other: &Weight| {
                other.is_in_play()
                    && (other.position - weight.position).length() < Weight::DIAMETER - PLACING_TOLERANCE
            };
            if let Some(other) = weights[..index].iter().position(overlaps) {
                return Err(Error::param(
                    &name(index),
                    format!("it overlaps `{}`; centres must be {} apart", name(other), Weight::DIAMETER),
                ));
            }
        }
        Ok(())
    }
}
