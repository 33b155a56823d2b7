//! The runner, the goombas and the fireballs, built from round shapes.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::theme::lit;

const OUTLINE: Color32 = Color32::from_rgb(40, 28, 34);
const SKIN: Color32 = Color32::from_rgb(255, 208, 164);
const JACKET: Color32 = Color32::from_rgb(250, 128, 28);
const TROUSERS: Color32 = Color32::from_rgb(44, 62, 128);
const SCARF: Color32 = Color32::from_rgb(218, 40, 56);
const TOADSTOOL: Color32 = Color32::from_rgb(148, 76, 52);
const STALK: Color32 = Color32::from_rgb(246, 222, 178);

/// Draws in a figure's own units: the origin between its feet, `y` upward, and 1 its height.
struct Pen<'p> {
    painter: &'p Painter,
    feet: Pos2,
    height: f32,
}

impl Pen<'_> {
    fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.feet + vec2(x, -y) * self.height
    }

    fn edge(&self) -> Stroke {
        Stroke::new((0.035 * self.height).max(1.0), OUTLINE)
    }

    fn oval(&self, centre: [f32; 2], [across, up]: [f32; 2], colour: Color32) {
        self.painter.add(Shape::ellipse_filled(self.at(centre), vec2(across, up) * self.height, colour));
    }

    fn outlined(&self, centre: [f32; 2], radii: [f32; 2], colour: Color32) {
        self.oval(centre, radii.map(|radius| radius + self.edge().width / self.height), OUTLINE);
        self.oval(centre, radii, colour);
    }

    fn stroke(&self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color32) {
        self.painter.line_segment([self.at(from), self.at(to)], Stroke::new(width * self.height, colour));
    }

    fn limb(&self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color32) {
        self.stroke(from, to, width + 0.06, OUTLINE);
        self.stroke(from, to, width, colour);
    }

    /// The upper half of an oval.
    fn dome(&self, [x, y]: [f32; 2], [across, up]: [f32; 2], colour: Color32) {
        let corner = |step: u8| Vec2::angled(PI - PI * f32::from(step) / 14.0);
        let corners = (0..=14).map(corner).map(|unit| self.at([x + across * unit.x, y + up * unit.y]));
        self.painter.add(Shape::convex_polygon(corners.collect(), colour, self.edge()));
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pose {
    Standing,
    /// With the phase of the stride.
    Running(f32),
    Leaping,
    Dazed,
}

/// Drawn a third taller than the box that the rules use, as is usual, so that it has room for a face.
pub fn runner(painter: &Painter, feet: Pos2, height: f32, pose: Pose) {
    let pen = Pen { painter, feet, height: 1.33 * height };
    let (swing, lift) = match pose {
        Pose::Running(phase) => (phase.sin(), phase.cos()),
        Pose::Leaping => (1.0, 0.8),
        Pose::Standing | Pose::Dazed => (0.25, 0.0),
    };
    let side = |sign: f32, shade: f32| {
        let (foot, hand) = (
            [0.2 * sign * swing, 0.06 + 0.11 * (sign * lift).max(0.0)],
            [-0.2 * sign * swing, 0.36 + 0.1 * (sign * swing).abs()],
        );
        pen.limb([0.0, 0.3], foot, 0.11, lit(TROUSERS, shade));
        pen.outlined([foot[0] + 0.04, foot[1]], [0.1, 0.05], lit(Color32::WHITE, shade));
        move |pen: &Pen| {
            pen.limb([0.0, 0.5], hand, 0.085, lit(JACKET, shade - 0.1));
            pen.outlined(hand, [0.05, 0.05], lit(SKIN, shade));
        }
    };
    let trailing =
        if matches!(pose, Pose::Standing | Pose::Dazed) { [-0.2, 0.36] } else { [-0.42, 0.58 + 0.05 * lift] };
    pen.limb([-0.05, 0.57], trailing, 0.08, SCARF);
    side(-1.0, -0.25)(&pen);
    let near_arm = side(1.0, 0.0);
    pen.outlined([0.0, 0.42], [0.145, 0.17], JACKET);
    near_arm(&pen);
    pen.outlined([0.02, 0.57], [0.14, 0.045], SCARF);
    pen.outlined([0.03, 0.76], [0.19, 0.18], SKIN);
    pen.oval([-0.09, 0.74], [0.075, 0.1], Color32::from_rgb(96, 52, 28));
    pen.limb([0.1, 0.835], [0.33, 0.825], 0.035, TROUSERS);
    pen.dome([0.02, 0.82], [0.205, 0.18], TROUSERS);
    pen.oval([0.08, 0.9], [0.04, 0.04], crate::theme::GOLD);
    if pose == Pose::Dazed {
        for slant in [-0.04, 0.04] {
            pen.stroke([0.09, 0.73 - slant], [0.17, 0.73 + slant], 0.03, OUTLINE);
        }
    } else {
        pen.oval([0.135, 0.74], [0.028, 0.045], OUTLINE);
    }
    pen.stroke([0.09, 0.655], [0.16, 0.66], 0.02, OUTLINE);
}

/// A cross toadstool. One that is awake has the way it faces and the phase of its waddle.
pub fn goomba(painter: &Painter, feet: Pos2, height: f32, waddle: Option<(f32, f32)>) {
    let pen = Pen { painter, feet, height: 1.1 * height };
    let (facing, step) = waddle.map_or((0.0, 0.0), |(facing, phase)| (facing, phase.sin()));
    for side in [-1.0_f32, 1.0] {
        pen.outlined(
            [0.19 * side + 0.04 * facing, 0.08 + 0.06 * (side * step).max(0.0)],
            [0.16, 0.075],
            lit(TOADSTOOL, -0.5),
        );
    }
    pen.outlined([0.0, 0.38], [0.31, 0.28], STALK);
    pen.dome([0.03 * step, 0.56], [0.5, 0.42], TOADSTOOL);
    for ([x, y], size) in [([-0.25, 0.7], 0.07), ([0.04, 0.84], 0.085), ([0.29, 0.68], 0.055)] {
        pen.oval([x + 0.03 * step, y], [size, 0.75 * size], lit(STALK, -0.05));
    }
    for side in [-1.0, 1.0] {
        let x = 0.125 * side + 0.05 * facing;
        if waddle.is_none() {
            pen.stroke([x - 0.07, 0.39], [x + 0.07, 0.39], 0.04, OUTLINE);
            continue;
        }
        pen.oval([x, 0.39], [0.085, 0.1], Color32::WHITE);
        pen.oval([x + 0.025 * facing, 0.38], [0.042, 0.06], OUTLINE);
        pen.stroke([x - 0.09 * side, 0.44], [x + 0.1 * side, 0.53], 0.055, OUTLINE);
    }
    pen.stroke([0.05 * facing - 0.09, 0.22], [0.05 * facing + 0.09, 0.22], 0.035, OUTLINE);
}

pub fn fireball(painter: &Painter, centre: Pos2, radius: f32, velocity: Vec2) {
    let back = -velocity.normalized() * radius;
    painter.circle_filled(centre, 1.5 * radius, Color32::from_rgba_unmultiplied(255, 170, 40, 60));
    for (behind, size) in [(2.3, 0.25), (1.6, 0.45), (0.85, 0.7), (0.0, 1.0)] {
        painter.circle_filled(
            centre + behind * back,
            size * radius,
            Color32::from_rgb(240, 76, 20).gamma_multiply(0.4 + 0.6 * size),
        );
    }
    painter.circle_filled(centre - 0.1 * back, 0.7 * radius, Color32::from_rgb(255, 176, 32));
    painter.circle_filled(centre - 0.22 * back, 0.38 * radius, Color32::from_rgb(255, 246, 190));
}

/// Smoke that spreads and thins as `age` goes from 0 to 1.
pub fn puff(painter: &Painter, centre: Pos2, tile: f32, age: f32) {
    for ray in 0..7_u8 {
        let offset = Vec2::angled(TAU * f32::from(ray) / 7.0) * (0.15 + 0.55 * age.sqrt()) * tile;
        painter.circle_filled(
            centre + offset,
            0.22 * (1.0 - 0.7 * age) * tile,
            Color32::from_rgb(255, 244, 220).gamma_multiply((1.0 - age).clamp(0.0, 1.0)),
        );
    }
}
