//! From tiles, with `y` upward, to points.

use egui::{Pos2, Rect, Vec2, pos2};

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

    /// The middle of a body's base.
    pub fn feet(&self, body: Rect) -> Pos2 {
        self.place(pos2(body.center().x, body.min.y))
    }

    /// In tiles.
    pub fn span(&self) -> Vec2 {
        self.area.size() / self.tile
    }
}
