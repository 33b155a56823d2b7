//! From tiles, with `y` upward, to points.

use plyground_core::scene::{Futures, Placement, Pos2, Rect, Vec2, pos2, vec2};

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
    /// level of more `rows` scrolls. It draws back as far as the whole plan of any `futures` needs.
    pub fn following(
        area: Rect,
        runner: Pos2,
        futures: Option<&Futures>,
        least: Vec2,
        lead: f32,
        rows: f32,
    ) -> Self {
        let mut plan = Rect::from_pos(runner);
        for place in futures.into_iter().flat_map(|futures| &futures.chosen) {
            plan = plan.union(Rect::from_center_size(pos2(place.x, place.y.max(1.0)), Vec2::splat(2.0)));
        }
        let (usual, needed) = (
            (area.size() / least).min_elem().round().max(8.0),
            vec2(plan.width() / (1.0 - lead), plan.height()),
        );
        // In a few fixed steps, so that the picture does not breathe with each new plan.
        let tiles = std::iter::successors(Some(usual), |tile| {
            Some((0.75 * tile).floor()).filter(|&next| next >= 3.0)
        });
        let tile = tiles
            .reduce(|tile, next| if (area.size() - needed * tile).min_elem() < 0.0 { next } else { tile });
        let tile = tile.unwrap_or(usual);
        let span = area.size() / tile;
        let mut corner = pos2(
            (runner.x - lead * span.x).min(plan.min.x).max(0.0),
            (runner.y - 0.68 * span.y).clamp(0.0, (rows - span.y).max(0.0)),
        );
        if plan.is_positive() {
            corner.y = corner.y.max(plan.max.y - span.y).min(plan.min.y).max(0.0);
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_plan_is_in_sight() {
        let (area, runner) = (Rect::from_min_size(Pos2::ZERO, vec2(510.0, 480.0)), pos2(30.0, 3.0));
        for end in [pos2(33.0, 3.0), pos2(95.0, 2.0), pos2(12.0, 9.0), pos2(36.0, 25.0)] {
            let mut futures = Futures::default();
            futures.chosen = vec![runner, end];
            let camera = Camera::following(area, runner, Some(&futures), vec2(13.0, 14.0), 0.27, 15.0);
            assert!(futures.chosen.iter().all(|&place| area.contains(camera.place(place))), "{end}");
        }
    }
}
