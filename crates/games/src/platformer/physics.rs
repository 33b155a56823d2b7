//! The physical constants as users write them, and in the integer units of the model.

use serde::{Deserialize, Serialize};

use super::body::{Size, TILE};
use plyground_core::Result;
use plyground_core::error::in_range;

/// Sizes in pixels, speeds in pixels a frame, and gravity in pixels a frame per frame. The model
/// rounds each to 1/4096 of a tile.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Physics {
    /// The side of a tile.
    pub tile: u32,
    /// The runner's speed.
    pub run: f64,
    /// The upward speed that a jump starts with.
    pub jump: f64,
    /// The upward speed after landing on a goomba.
    pub bounce: f64,
    /// What falling adds to the downward speed each frame.
    pub gravity: f64,
    /// The top falling speed.
    pub max_fall: f64,
    /// The runner's width.
    pub runner_width: f64,
    /// The runner's height.
    pub runner_height: f64,
    /// A goomba's speed.
    pub goomba: f64,
    /// A fireball's forward speed.
    pub fireball: f64,
    /// The upward speed of a fireball as it leaves the floor.
    pub fireball_bounce: f64,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            tile: 16,
            run: 6.0,
            jump: 15.0,
            bounce: 9.0,
            gravity: 1.375,
            max_fall: 15.0,
            runner_width: 8.0,
            runner_height: 12.0,
            goomba: 1.5,
            fireball: 12.0,
            fireball_bounce: 5.0,
        }
    }
}

/// [`Physics`] in units of 1/[`TILE`] of a tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Motion {
    pub tile_pixels: i64,
    pub run: i16,
    pub jump: i16,
    pub bounce: i16,
    pub gravity: i16,
    pub max_fall: i16,
    pub runner: Size,
    pub goomba: i16,
    pub fireball: i16,
    pub fireball_bounce: i16,
}

impl Physics {
    pub(super) fn to_motion(self) -> Result<Motion> {
        let tile = f64::from(in_range("tile", self.tile, 4..=64)?);
        // Three tiles a frame keeps a speed plus gravity within 16 bits.
        let units = |key, pixels: f64, least: f64| -> Result<i16> {
            Ok((in_range(key, pixels, least..=3.0 * tile)? / tile * f64::from(TILE)).round() as i16)
        };
        Ok(Motion {
            tile_pixels: self.tile.into(),
            run: units("run", self.run, 0.1)?,
            jump: units("jump", self.jump, 0.0)?,
            bounce: units("bounce", self.bounce, 0.0)?,
            gravity: units("gravity", self.gravity, 0.01)?,
            max_fall: units("max_fall", self.max_fall, 0.1)?,
            runner: Size {
                width: units("runner_width", self.runner_width, 1.0)?.into(),
                height: units("runner_height", self.runner_height, 1.0)?.into(),
            },
            goomba: units("goomba", self.goomba, 0.0)?,
            fireball: units("fireball", self.fireball, 0.1)?,
            fireball_bounce: units("fireball_bounce", self.fireball_bounce, 0.0)?,
        })
    }
}

impl Motion {
    /// Each parameter as it is played.
    pub fn in_pixels(self) -> [(&'static str, f64); 10] {
        [
            ("physics.run", self.run.into()),
            ("physics.jump", self.jump.into()),
            ("physics.bounce", self.bounce.into()),
            ("physics.gravity", self.gravity.into()),
            ("physics.max_fall", self.max_fall.into()),
            ("physics.runner_width", self.runner.width),
            ("physics.runner_height", self.runner.height),
            ("physics.goomba", self.goomba.into()),
            ("physics.fireball", self.fireball.into()),
            ("physics.fireball_bounce", self.fireball_bounce.into()),
        ]
        .map(|(key, units)| (key, f64::from(units) * self.tile_pixels as f64 / f64::from(TILE)))
    }
}
