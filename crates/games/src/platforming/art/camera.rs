//! From tiles, with `y` upward, to points.

use plyground_core::scene::{Placement, Pos2, Rect, Vec2, pos2};

#[derive(Debug, Clone, Copy)]
pub struct Camera {
    pub area: Rect,
    /// The tile coordinates of the lower left corner.
    pub corner: Pos2,
    /// Points a tile.
    pub tile: f32,
}

impl Camera {
    /// It has at least `least` columns and rows in view, and the `runner` at the share `lead` of its width. A
    /// level of more `rows` scrolls.
    pub fn following(area: Rect, runner: Pos2, least: Vec2, lead: f32, rows: f32) -> Self {
        let tile = (area.size() / least).min_elem().round().max(8.0);
        let span = area.size() / tile;
        let corner = pos2(
            (runner.x - lead * span.x).max(0.0),
            (runner.y - 0.68 * span.y).clamp(0.0, (rows - span.y).max(0.0)),
        );
        // On whole pixels, so that tiles meet without seams.
        Self { area, corner: (corner * tile).round() / tile, tile }
    }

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

    /// The size of the view, in tiles.
    pub fn span(&self) -> Vec2 {
        self.area.size() / self.tile
    }
}
