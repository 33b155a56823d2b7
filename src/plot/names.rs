//! Names along the foot of a panel.

use super::canvas::{Canvas, Position};
use super::text::{Font, MINOR};

/// Category labels: horizontal where they fit, and otherwise rotated.
pub(super) struct NameLabels {
    pub lines: Vec<Vec<String>>,
    is_rotated: bool,
}

impl NameLabels {
    pub fn fit(names: &[String], width: f64) -> Self {
        let each = width / names.len().max(1) as f64 - 3.0;
        let is_rotated = MINOR.widest(names) > each && each < 64.0;
        let lines = match is_rotated {
            true => MINOR.labels(names, 150.0, if each > 2.0 * MINOR.line_height() { 2 } else { 1 }),
            false => MINOR.labels(names, each, 4),
        };
        Self { lines, is_rotated }
    }

    pub fn height(&self) -> f64 {
        if self.is_rotated { MINOR.widest(self.lines.iter().flatten()) } else { MINOR.height_of(&self.lines) }
    }

    pub fn half_width(&self, lines: &[String]) -> f64 {
        if self.is_rotated { MINOR.size / 2.0 } else { MINOR.widest(lines) / 2.0 }
    }

    /// From `top` down.
    pub fn draw(&self, canvas: &mut Canvas, top: Position, lines: &[String]) {
        if self.is_rotated {
            canvas.block(top, lines, Font { is_rotated: true, ..MINOR.right_aligned() });
        } else {
            canvas.lines(top, lines, MINOR.centred());
        }
    }
}
