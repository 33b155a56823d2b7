//! Where things are, for agents and for drawing.

use super::body::{Body, Size, TILE};
use super::model::{FIREBALL, GOOMBA, Platformer};

/// A moving box, measured in tiles from the level's lower left corner.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Sprite {
    /// The left edge.
    pub x: f64,
    /// The bottom edge.
    pub y: f64,
    /// The size along `x`.
    pub width: f64,
    /// The size along `y`.
    pub height: f64,
    /// Tiles a frame to the right, when nothing is in the way.
    pub vx: f64,
    /// Tiles a frame upward.
    pub vy: f64,
}

impl Sprite {
    fn new(body: &Body, size: Size) -> Self {
        let tiles = |units: i32| f64::from(units) / f64::from(TILE);
        Self {
            x: tiles(body.x),
            y: tiles(body.y),
            width: tiles(size.width),
            height: tiles(size.height),
            vx: tiles(body.vx.into()),
            vy: tiles(body.vy.into()),
        }
    }
}

impl Platformer<'_> {
    /// The runner.
    pub fn runner(&self) -> Sprite {
        Sprite::new(&self.runner, self.world.motion.runner)
    }

    /// The goombas that are awake.
    pub fn goombas(&self) -> impl ExactSizeIterator<Item = Sprite> {
        self.goombas.iter().map(|goomba| Sprite::new(goomba, GOOMBA))
    }

    /// How many of the [level's goombas](super::Level::goombas) have woken, which they do in order.
    pub fn woken(&self) -> usize {
        self.woken
    }

    /// The fireballs in flight.
    pub fn fireballs(&self) -> impl ExactSizeIterator<Item = Sprite> {
        self.fireballs.iter().map(|fireball| Sprite::new(fireball, FIREBALL))
    }
}
