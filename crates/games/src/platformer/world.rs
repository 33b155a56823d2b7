//! Everything that stays the same throughout an episode.

use std::sync::Arc;

use super::body::TILE;
use super::level::Level;
use super::physics::{Motion, Physics};
use super::score::{FixedWeights, Weights};
use plyground_core::Result;

/// A level with its physics and score weights. States borrow it, so that cloning one touches no
/// memory that threads share.
#[derive(Debug, Clone)]
pub struct World {
    pub(super) level: Arc<Level>,
    pub(super) physics: Physics,
    pub(super) weights: Weights,
    pub(super) motion: Motion,
    pub(super) score_weights: FixedWeights,
    /// What a search values, if that is not the score.
    pub(super) evaluation: Option<Weights>,
    pub(super) search_weights: FixedWeights,
    /// The runner's `x` as its front touches the goal column.
    pub(super) goal_x: i32,
    /// When an episode times out, if that is not the usual.
    pub(super) max_frames: Option<u32>,
}

impl World {
    /// Fails if a physical constant or a weight is out of range.
    pub fn new(level: impl Into<Arc<Level>>, physics: Physics, weights: Weights) -> Result<Self> {
        let level = level.into();
        let (motion, score_weights) = Self::check(physics, weights)?;
        let goal_x = level.goal_column() as i32 * TILE - motion.runner.width;
        let (evaluation, search_weights) = (None, score_weights);
        Ok(Self {
            level,
            physics,
            weights,
            motion,
            score_weights,
            evaluation,
            search_weights,
            goal_x,
            max_frames: None,
        })
    }

    /// The same world, in which a search values states by these weights.
    pub(super) fn evaluated_by(self, evaluation: Option<Weights>) -> Result<Self> {
        Ok(Self { evaluation, search_weights: evaluation.unwrap_or(self.weights).to_fixed()?, ..self })
    }

    pub(super) fn check(physics: Physics, weights: Weights) -> Result<(Motion, FixedWeights)> {
        let motion = physics.to_motion().map_err(|error| error.in_param("physics"))?;
        let fixed_weights = weights.to_fixed().map_err(|error| error.in_param("weights"))?;
        Ok((motion, fixed_weights))
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The same world, in which a run times out after so many frames.
    #[must_use]
    pub fn limited_to(self, max_frames: Option<u32>) -> Self {
        Self { max_frames, ..self }
    }

    /// `max_frames`, or else four times an unhindered run plus 300 frames.
    pub(super) fn frame_limit(&self) -> u32 {
        self.max_frames.unwrap_or_else(|| 4 * self.frames_to_goal(self.start_x()) + 300)
    }

    pub(super) fn start_x(&self) -> i32 {
        self.level.start.column * TILE
    }

    #[inline]
    pub(super) fn pixels(&self, x: i32) -> i64 {
        i64::from(x) * self.motion.tile_pixels / i64::from(TILE)
    }

    /// The frames that an unhindered run from `x` to the goal takes.
    #[inline]
    pub(super) fn frames_to_goal(&self, x: i32) -> u32 {
        ((self.goal_x - x).max(1) as u32).div_ceil(self.motion.run as u32)
    }
}
