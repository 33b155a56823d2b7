//! Drawing figures from round shapes.

use std::f32::consts::{PI, TAU};

use plyground_core::scene::{Canvas, Color32, Pos2, Sprite, Stroke, Vec2, pos2};

/// A stride or a waddle has this many pictures.
pub const PHASES: usize = 16;

/// The width of an outline, as a share of a figure's height.
const EDGE: f32 = 0.035;

pub const OUTLINE: Color32 = Color32::from_rgb(40, 28, 34);

/// Draws in a figure's own units: the origin between its feet, `y` upward, and 1 its height.
pub struct Pen<'c> {
    pub canvas: &'c mut Canvas,
    /// In heights of the box that the rules use.
    pub height: f32,
    /// It is −1 for the mirror image.
    pub facing: f32,
}

impl Pen<'_> {
    pub fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        pos2(x * self.facing, -y) * self.height
    }

    pub fn oval(&mut self, centre: [f32; 2], radii: [f32; 2], colour: Color32) {
        self.canvas.ellipse(self.at(centre), Vec2::from(radii) * self.height, colour);
    }

    pub fn outlined(&mut self, centre: [f32; 2], radii: [f32; 2], colour: Color32) {
        self.oval(centre, radii.map(|radius| radius + EDGE), OUTLINE);
        self.oval(centre, radii, colour);
    }

    pub fn stroke(&mut self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color32) {
        self.canvas.line([self.at(from), self.at(to)], Stroke::new(width * self.height, colour));
    }

    pub fn limb(&mut self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color32) {
        self.stroke(from, to, width + 0.06, OUTLINE);
        self.stroke(from, to, width, colour);
    }

    /// A shape with corners, outlined.
    pub fn outlined_polygon(&mut self, corners: &[[f32; 2]], colour: Color32) {
        let corners = Vec::from_iter(corners.iter().map(|&corner| self.at(corner)));
        let outline = corners.iter().chain(&corners[..1]).copied();
        self.canvas.line(outline, Stroke::new(2.0 * EDGE * self.height, OUTLINE));
        self.canvas.polygon(corners, colour);
    }

    /// The upper half of an oval.
    pub fn dome(&mut self, [x, y]: [f32; 2], [across, up]: [f32; 2], colour: Color32) {
        for (grown, colour) in [(EDGE / 2.0, OUTLINE), (-EDGE / 2.0, colour)] {
            let corner = |step: usize| {
                let unit = Vec2::angled(PI - PI * step as f32 / 14.0);
                self.at([x + (across + grown) * unit.x, y - grown + (up + 2.0 * grown) * unit.y])
            };
            let corners: [Pos2; 15] = std::array::from_fn(corner);
            self.canvas.polygon(corners, colour);
        }
    }
}

/// A picture for each phase of a cycle.
pub fn cycle(draw: impl Fn(&mut Canvas, f32)) -> [Sprite; PHASES] {
    std::array::from_fn(|index| Sprite::new(|canvas| draw(canvas, TAU * index as f32 / PHASES as f32)))
}

pub fn at_phase(cycle: &[Sprite; PHASES], phase: f32) -> &Sprite {
    &cycle[(phase.rem_euclid(TAU) / TAU * PHASES as f32).round() as usize % PHASES]
}
