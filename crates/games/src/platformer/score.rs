//! What the runner is scored on.

use serde::{Deserialize, Serialize};

use plyground_core::Result;
use plyground_core::error::in_range;

/// Scores are summed in whole thousandths, so that equal lines tie exactly.
const PER_POINT: f64 = 1000.0;

const MAX_WEIGHT: f64 = 10_000.0;

/// What each thing counted adds to the score, rounded to a thousandth of a point.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Weights {
    /// For each pixel from the left edge of the level.
    pub position: f64,
    /// For each goomba hit by a fireball.
    pub torched: f64,
    /// For each goomba landed on.
    pub stomped: f64,
    /// For each fireball thrown.
    pub fireballs: f64,
    /// For each jump.
    pub jumps: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self { position: 1.0, torched: 20.0, stomped: 0.0, fireballs: -1.0, jumps: -1.0 }
    }
}

/// What has happened so far in an episode.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Jumps from the ground.
    pub jumps: u32,
    /// Fireballs thrown.
    pub fireballs: u32,
    /// Goombas hit by a fireball.
    pub torched: u32,
    /// Goombas landed on.
    pub stomped: u32,
}

/// [`Weights`] in thousandths of a point.
#[derive(Debug, Clone, Copy)]
pub(super) struct FixedWeights {
    pub position: i64,
    pub torched: i64,
    pub stomped: i64,
    pub fireballs: i64,
    pub jumps: i64,
}

impl Weights {
    pub(super) fn to_fixed(self) -> Result<FixedWeights> {
        let thousandths = |key, weight| -> Result<i64> {
            Ok((in_range(key, weight, -MAX_WEIGHT..=MAX_WEIGHT)? * PER_POINT).round() as i64)
        };
        Ok(FixedWeights {
            position: thousandths("position", self.position)?,
            torched: thousandths("torched", self.torched)?,
            stomped: thousandths("stomped", self.stomped)?,
            fireballs: thousandths("fireballs", self.fireballs)?,
            jumps: thousandths("jumps", self.jumps)?,
        })
    }
}

impl FixedWeights {
    #[inline]
    pub fn total(&self, pixels: i64, counters: Counters) -> i64 {
        self.position * pixels
            + self.torched * i64::from(counters.torched)
            + self.stomped * i64::from(counters.stomped)
            + self.fireballs * i64::from(counters.fireballs)
            + self.jumps * i64::from(counters.jumps)
    }
}

#[inline]
pub(super) fn to_points(thousandths: i64) -> f64 {
    thousandths as f64 / PER_POINT
}
