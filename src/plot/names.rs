//! Names along the foot of a panel.

use super::canvas::{Canvas, Position};
use super::text::{Font, SMALL};

/// Category labels: horizontal where they fit, and otherwise rotated.
pub(super) struct NameLabels {
    pub lines: Vec<Vec<String>>,
    is_rotated: bool,
}

impl NameLabels {
    pub fn fit(names: &[String], width: f64) -> Self {
        let each = width / names.len().max(1) as f64 - 3.0;
        let is_rotated = SMALL.widest(names) > each && each < 64.0;
        let lines = match is_rotated {
            true => SMALL.labels(names, 150.0, if each > 2.0 * SMALL.line_height() { 2 } else { 1 }),
            false => SMALL.labels(names, each, 4),
        };
        Self { lines, is_rotated }
    }

    pub fn height(&self) -> f64 {
        if self.is_rotated { SMALL.widest(self.lines.iter().flatten()) } else { SMALL.height_of(&self.lines) }
    }

    pub fn half_width(&self, lines: &[String]) -> f64 {
        if self.is_rotated { SMALL.size / 2.0 } else { SMALL.widest(lines) / 2.0 }
    }

    /// From `top` down.
    pub fn draw(&self, canvas: &mut Canvas, top: Position, lines: &[String]) {
        if self.is_rotated {
            canvas.block(top, lines, Font { is_rotated: true, ..SMALL.right_aligned() });
        } else {
            canvas.lines(top, lines, SMALL.centred());
        }
    }
}
