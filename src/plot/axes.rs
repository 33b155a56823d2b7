//! Where values lie in a panel with two scales.

use super::canvas::{Area, Position};
use super::scale::Scale;
use plyground_stats::Estimate;

#[derive(Debug, Clone)]
pub(crate) struct Mark {
    pub x: f64,
    pub y: Estimate,
    /// Written beside the mark, where there is room.
    pub label: String,
    /// A pale dot behind its series, and no part of the curve.
    pub is_faint: bool,
    /// A point of a continuous curve, which has no markers, and a band for its intervals.
    pub is_banded: bool,
    /// In a scatter plot, a thin line goes through these.
    pub is_linked: bool,
}

impl Mark {
    pub fn at(x: f64, y: Estimate) -> Self {
        Self { x, y, label: String::new(), is_faint: false, is_banded: false, is_linked: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub area: Area,
    pub x: Scale,
    pub y: Scale,
}

impl Axes {
    /// Keeps markers at the ends of a scale inside the panel.
    fn inset(side: f64) -> f64 {
        (0.06 * side).min(12.0)
    }

    pub fn across(self, x: f64) -> f64 {
        let inset = Self::inset(self.area.width);
        self.area.left + inset + self.x.share(x) * (self.area.width - 2.0 * inset)
    }

    /// At this position along the scale.
    pub fn level(self, position: f64) -> f64 {
        let inset = Self::inset(self.area.height);
        self.area.bottom() - inset - position * (self.area.height - 2.0 * inset)
    }

    pub fn spot(self, x: f64, y: f64) -> Position {
        (self.across(x), self.level(self.y.share(y)))
    }

    /// A scale factor for markers and lines. A small panel gets lighter ones.
    pub fn weight(self) -> f64 {
        (self.area.width.min(1.4 * self.area.height) / 300.0).clamp(0.6, 1.0)
    }

    /// The stretches of a curve that lie within the range of y.
    pub fn clipped(self, marks: &[&Mark]) -> Vec<Vec<Position>> {
        let mut stretches = Vec::<Vec<Position>>::new();
        for pair in marks.windows(2) {
            let [from, to] = [0, 1].map(|end| (self.across(pair[end].x), self.y.position(pair[end].y.mean)));
            if from.1.min(to.1) > 1.0 + 1e-9 || from.1.max(to.1) < -1e-9 {
                continue;
            }
            let [start, end] = [from, to].map(|(x, position)| {
                let within = position.clamp(0.0, 1.0);
                let moved = if from.1 == to.1 { 0.0 } else { (within - position) / (to.1 - from.1) };
                (x + moved * (to.0 - from.0), self.level(within))
            });
            match stretches.last_mut().filter(|stretch| stretch.last() == Some(&start)) {
                Some(stretch) => stretch.push(end),
                None => stretches.push(vec![start, end]),
            }
        }
        stretches
    }
}
