//! Mixtures of three parts, laid out as the report's ternary plot is: a cell lies nearer a corner the more it has of that part.

use std::collections::HashSet;

use egui::{Align2, Rect, Ui, Vec2, vec2};
use plyground::{Results, Summary};

use crate::theme;

/// With more steps along a side, cells would be too small to click.
const MAX_STEPS: u16 = 24;

/// The room for the corners' names.
const MARGIN: f32 = 22.0;

pub struct Triangle {
    /// At the lower left, the lower right and the top.
    parts: [String; 3],
    /// Along a side, from one corner to the next.
    steps: u16,
    /// Of each cell: its steps towards the lower right, and towards the top.
    places: Vec<[u16; 2]>,
}

impl Triangle {
    /// `None` unless every cell has a place of its own on one lattice.
    pub fn of(results: &Results, summary: &Summary) -> Option<Self> {
        let family = format!("{}.", results.share_metric()?);
        let parts = summary.metrics().filter_map(|name| name.strip_prefix(&family)).map(str::to_owned);
        let parts: [String; 3] = Vec::from_iter(parts).try_into().ok()?;
        let on_lattice = |steps: u16| {
            let place = |cell: &plyground::CellSummary| {
                let [right, up] = [1, 2].map(|part| {
                    let share =
                        cell.metric(&format!("{family}{}", parts[part])).map_or(0.0, |share| share.mean);
                    Some(share * f64::from(steps)).filter(|count| (count - count.round()).abs() < 1e-6)
                });
                Some([right?, up?].map(|count| count.round() as u16))
            };
            Some((steps, summary.cells().iter().map(place).collect::<Option<Vec<_>>>()?))
        };
        let (steps, places) = (1..=MAX_STEPS).find_map(on_lattice)?;
        let are_apart = HashSet::<_>::from_iter(&places).len() == places.len();
        (are_apart && places.len() > 3).then_some(Self { parts, steps, places })
    }

    /// Names the corners, and returns where each cell lies.
    pub fn draw(&self, ui: &Ui) -> Vec<Rect> {
        let area = ui.available_rect_before_wrap().shrink2(vec2(0.0, MARGIN));
        let size = area.size() / f32::from(self.steps + 1);
        let corners = [
            (area.left_bottom(), Align2::LEFT_TOP, 4.0),
            (area.right_bottom(), Align2::RIGHT_TOP, 4.0),
            (area.center_top(), Align2::CENTER_BOTTOM, -4.0),
        ];
        for (part, (corner, anchor, down)) in self.parts.iter().zip(corners) {
            ui.painter().text(
                corner + vec2(0.0, down),
                anchor,
                format!("all {part}"),
                theme::bold(12.0),
                theme::INK,
            );
        }
        let square = |&[right, up]: &[u16; 2]| {
            let steps = Vec2::new(f32::from(right) + f32::from(up) / 2.0, -f32::from(up + 1));
            Rect::from_min_size(area.left_bottom() + steps * size, size).shrink(1.0)
        };
        self.places.iter().map(square).collect()
    }
}
