//! The frame around a board: who plays, and how each stands.

use super::palette::{GOLD, INK, MUTED, PANEL, RAISED};
use super::{Align2, Canvas, Color32, Font, Rect, Stroke, Vec2, pos2, vec2};

const GAP: f32 = 12.0;

/// What is shown of one seat.
#[derive(Debug, Clone)]
pub struct Nameplate<'n> {
    /// Who plays it.
    pub name: &'n str,
    /// That of its pieces.
    pub colour: Color32,
    /// Its score or the like, which may be empty.
    pub figure: String,
    /// A few words, such as "to move". A seat that has any stands out.
    pub status: &'n str,
}

impl Canvas {
    /// Draws `plates` beside a board, or above it on a tall canvas. `draw` draws the board on a canvas of this `size`.
    pub fn board(&mut self, plates: &[Nameplate], size: Vec2, draw: impl FnOnce(&mut Self)) {
        let (area, count) = (self.area().shrink(GAP), plates.len().max(1));
        let is_wide = area.width() > 1.15 * area.height();
        let columns = if is_wide || count < 3 { 1 } else { 2 };
        let rows = count.div_ceil(columns) as f32;
        let (plate, corner, rest) = if is_wide {
            let plate = vec2(area.width().min(1000.0) * 0.32, ((area.height() + GAP) / rows - GAP).min(76.0));
            let board = (area.height() * size.x / size.y).min(area.width() - plate.x - 2.0 * GAP);
            let left = area.center().x - (plate.x + 2.0 * GAP + board) / 2.0;
            let corner = pos2(left, area.center().y - (rows * (plate.y + GAP) - GAP) / 2.0);
            (
                plate,
                corner,
                area.with_min_x(left + plate.x + 2.0 * GAP).with_max_x(left + plate.x + 2.0 * GAP + board),
            )
        } else {
            let plate = vec2((area.width() + GAP) / columns as f32 - GAP, 54.0);
            (plate, area.min, area.with_min_y(area.top() + rows * (plate.y + GAP)))
        };
        for (place, own) in plates.iter().enumerate() {
            let offset =
                vec2((place % columns) as f32, (place / columns) as f32) * (plate + Vec2::splat(GAP));
            self.nameplate(Rect::from_min_size(corner + offset, plate), own);
        }
        self.fit_in(rest, size, draw);
    }

    fn nameplate(&mut self, area: Rect, Nameplate { name, colour, figure, status }: &Nameplate) {
        let unit = (area.height() / 76.0).min(area.width() / 260.0).max(0.72);
        self.rect(area, 12.0, if status.is_empty() { PANEL } else { RAISED });
        if !status.is_empty() {
            self.frame(area, 12.0, Stroke::new(2.0, GOLD));
        }
        let (piece, left) = (area.left_center() + vec2(28.0 * unit, 0.0), area.left() + 52.0 * unit);
        self.circle(piece, 14.0 * unit, *colour);
        self.ring(piece, 14.0 * unit, Stroke::new(1.5, MUTED));
        let right = (area.right_center() - vec2(14.0 * unit, 0.0), Align2::RIGHT_CENTER);
        let room = self.text(right, figure, Font::bold(26.0 * unit), INK).left() - left - 10.0;
        let shrunk = (0.99 * room / Font::bold(1.0).width(name)).clamp(11.0, 17.0 * unit.max(0.85));
        let (font, lift) = (Font::bold(shrunk), if status.is_empty() { 0.0 } else { 12.0 * unit });
        self.text((pos2(left, piece.y - lift), Align2::LEFT_CENTER), font.fit(name, room), font, INK);
        let small = Font::plain(15.0 * unit.max(0.8));
        self.text((pos2(left, piece.y + lift), Align2::LEFT_CENTER), small.fit(status, room), small, GOLD);
    }
}
