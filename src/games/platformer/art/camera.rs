//! From tiles, with `y` upward, to points.

use crate::scene::{Placement, Pos2, Rect, Vec2, pos2};

#[derive(Debug, Clone, Copy)]
pub struct Camera {
    pub area: Rect,
    /// The tile coordinates of the lower left corner.
    pub corner: Pos2,
    /// Points a tile.
    pub tile: f32,
}

impl Camera {
    pub fn place(&self, at: Pos2) -> Pos2 {
        pos2(
            self.area.left() + (at.x - self.corner.x) * self.tile,
            self.area.bottom() - (at.y - self.corner.y) * self.tile,
        )
    }

    /// For something drawn in tiles, with its origin `at` this place.
    pub fn put(&self, at: Pos2) -> Placement {
        Placement::new(self.place(at), self.tile)
    }

    /// For a figure 1 tall that stands on the middle of the base of `body`.
    pub fn stand(&self, body: Rect) -> Placement {
        Placement::new(self.place(pos2(body.center().x, body.min.y)), body.height() * self.tile)
    }

    /// In tiles.
    pub fn span(&self) -> Vec2 {
        self.area.size() / self.tile
    }
}
