//! Everything that stays the same throughout an episode.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::solve::Distances;
use super::{Classic, Level};
use plyground_core::error::in_range;
use plyground_core::{Error, Result};

/// What the runner is. It reads and writes as 0, 1 or 2.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u8")]
pub enum Mode {
    /// Any harm loses the episode.
    #[default]
    Small,
    /// Twice as tall, and breaks bricks. Harm makes it small.
    Large,
    /// Throws fireballs too. Harm makes it large.
    Fire,
}

impl From<Mode> for u8 {
    fn from(mode: Mode) -> Self {
        mode as Self
    }
}

impl TryFrom<i64> for Mode {
    type Error = Error;

    fn try_from(number: i64) -> Result<Self> {
        let mode = [Self::Small, Self::Large, Self::Fire].into_iter().find(|&mode| mode as i64 == number);
        mode.ok_or_else(|| {
            Error::input(format!("expected 0 for small, 1 for large or 2 for fire, not {number}"))
        })
    }
}

/// A level, the mode that the runner starts in, and the clock.
#[derive(Debug)]
pub struct World {
    pub(super) level: Arc<Level>,
    pub(super) mode: Mode,
    pub(super) seconds: i32,
    /// Computed on first use, since only searches need them.
    distances: OnceLock<Distances>,
}

impl World {
    /// The usual clock.
    pub const SECONDS: i32 = 200;

    /// The clock never runs if `seconds` is 0 or less. Fails if it is beyond a day either way.
    pub fn new(level: impl Into<Arc<Level>>, mode: Mode, seconds: i32) -> Result<Self> {
        Ok(Self {
            level: level.into(),
            mode,
            seconds: Self::check_seconds(seconds)?,
            distances: OnceLock::new(),
        })
    }

    #[doc(hidden)]
    pub fn check_seconds(seconds: i32) -> Result<i32> {
        in_range("seconds", seconds, -86_400..=86_400)
    }

    /// The state before the first action, which is after the warm-up frame.
    pub fn start(&self) -> Classic<'_> {
        Classic::new(self)
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub(super) fn distances(&self) -> &Distances {
        self.distances.get_or_init(|| Distances::of(&self.level))
    }
}
