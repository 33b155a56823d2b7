//! The runner, the goombas and the fireballs, built from round shapes.

use std::f32::consts::{PI, TAU};

use std::sync::LazyLock;

use crate::scene::palette::{GOLD, lit};
use crate::scene::{Canvas, Color32, Pos2, Sprite, Stroke, Vec2, pos2};

/// A stride or a waddle has this many pictures.
const PHASES: usize = 16;

/// The width of an outline, as a share of a figure's height.
const EDGE: f32 = 0.035;

const OUTLINE: Color32 = Color32::from_rgb(40, 28, 34);
const SKIN: Color32 = Color32::from_rgb(255, 208, 164);
const JACKET: Color32 = Color32::from_rgb(250, 128, 28);
const TROUSERS: Color32 = Color32::from_rgb(44, 62, 128);
const SCARF: Color32 = Color32::from_rgb(218, 40, 56);
const TOADSTOOL: Color32 = Color32::from_rgb(148, 76, 52);
const STALK: Color32 = Color32::from_rgb(246, 222, 178);

/// Draws in a figure's own units: the origin between its feet, `y` upward, and 1 its height.
struct Pen<'c> {
    canvas: &'c mut Canvas,
    /// In heights of the box that the rules use.
    height: f32,
}

impl Pen<'_> {
    fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        pos2(x, -y) * self.height
    }

    fn oval(&mut self, centre: [f32; 2], radii: [f32; 2], colour: Color32) {
        self.canvas.ellipse(self.at(centre), Vec2::from(radii) * self.height, colour);
    }

    fn outlined(&mut self, centre: [f32; 2], radii: [f32; 2], colour: Color32) {
        self.oval(centre, radii.map(|radius| radius + EDGE), OUTLINE);
        self.oval(centre, radii, colour);
    }

    fn stroke(&mut self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color32) {
        self.canvas.line([self.at(from), self.at(to)], Stroke::new(width * self.height, colour));
    }

    fn limb(&mut self, from: [f32; 2], to: [f32; 2], width: f32, colour: Color32) {
        self.stroke(from, to, width + 0.06, OUTLINE);
        self.stroke(from, to, width, colour);
    }

    /// The upper half of an oval.
    fn dome(&mut self, [x, y]: [f32; 2], [across, up]: [f32; 2], colour: Color32) {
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
fn cycle(draw: impl Fn(&mut Canvas, f32)) -> [Sprite; PHASES] {
    std::array::from_fn(|index| Sprite::new(|canvas| draw(canvas, TAU * index as f32 / PHASES as f32)))
}

fn at_phase(cycle: &[Sprite; PHASES], phase: f32) -> &Sprite {
    &cycle[(phase.rem_euclid(TAU) / TAU * PHASES as f32).round() as usize % PHASES]
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pose {
    Standing,
    /// With the phase of the stride.
    Running(f32),
    Leaping,
    Dazed,
}

/// Its box is 1 tall, and its origin lies between its feet.
pub fn runner(pose: Pose) -> &'static Sprite {
    static RUNNING: LazyLock<[Sprite; PHASES]> =
        LazyLock::new(|| cycle(|canvas, phase| draw_runner(canvas, Pose::Running(phase))));
    static STILL: LazyLock<[Sprite; 3]> = LazyLock::new(|| {
        [Pose::Standing, Pose::Leaping, Pose::Dazed]
            .map(|pose| Sprite::new(|canvas| draw_runner(canvas, pose)))
    });
    match pose {
        Pose::Running(phase) => at_phase(&RUNNING, phase),
        Pose::Standing => &STILL[0],
        Pose::Leaping => &STILL[1],
        Pose::Dazed => &STILL[2],
    }
}

/// Drawn a third taller than the box that the rules use, as is usual, so that it has room for a face.
fn draw_runner(canvas: &mut Canvas, pose: Pose) {
    let pen = &mut Pen { canvas, height: 1.33 };
    let (swing, lift) = match pose {
        Pose::Running(phase) => (phase.sin(), phase.cos()),
        Pose::Leaping => (1.0, 0.8),
        Pose::Standing | Pose::Dazed => (0.25, 0.0),
    };
    let leg = |pen: &mut Pen, sign: f32, shade: f32| {
        let foot = [0.2 * sign * swing, 0.06 + 0.11 * (sign * lift).max(0.0)];
        pen.limb([0.0, 0.3], foot, 0.11, lit(TROUSERS, shade));
        pen.outlined([foot[0] + 0.04, foot[1]], [0.1, 0.05], lit(Color32::WHITE, shade));
    };
    let arm = |pen: &mut Pen, sign: f32, shade: f32| {
        let hand = [-0.2 * sign * swing, 0.36 + 0.1 * swing.abs()];
        pen.limb([0.0, 0.5], hand, 0.085, lit(JACKET, shade - 0.1));
        pen.outlined(hand, [0.05, 0.05], lit(SKIN, shade));
    };
    let trailing =
        if matches!(pose, Pose::Standing | Pose::Dazed) { [-0.2, 0.36] } else { [-0.42, 0.58 + 0.05 * lift] };
    pen.limb([-0.05, 0.57], trailing, 0.08, SCARF);
    leg(pen, -1.0, -0.25);
    arm(pen, -1.0, -0.25);
    leg(pen, 1.0, 0.0);
    pen.outlined([0.0, 0.42], [0.145, 0.17], JACKET);
    arm(pen, 1.0, 0.0);
    pen.outlined([0.02, 0.57], [0.14, 0.045], SCARF);
    pen.outlined([0.03, 0.76], [0.19, 0.18], SKIN);
    pen.oval([-0.09, 0.74], [0.075, 0.1], Color32::from_rgb(96, 52, 28));
    pen.limb([0.1, 0.835], [0.33, 0.825], 0.035, TROUSERS);
    pen.dome([0.02, 0.82], [0.205, 0.18], TROUSERS);
    pen.oval([0.08, 0.9], [0.04, 0.04], GOLD);
    if pose == Pose::Dazed {
        for slant in [-0.04, 0.04] {
            pen.stroke([0.09, 0.73 - slant], [0.17, 0.73 + slant], 0.03, OUTLINE);
        }
    } else {
        pen.oval([0.135, 0.74], [0.028, 0.045], OUTLINE);
    }
    pen.stroke([0.09, 0.655], [0.16, 0.66], 0.02, OUTLINE);
}

/// As [`runner`]. One that is awake has whether it faces right, and the phase of its waddle.
pub fn goomba(waddle: Option<(bool, f32)>) -> &'static Sprite {
    static ASLEEP: LazyLock<Sprite> = LazyLock::new(|| Sprite::new(|canvas| draw_goomba(canvas, None)));
    static AWAKE: LazyLock<[[Sprite; PHASES]; 2]> = LazyLock::new(|| {
        [-1.0, 1.0].map(|facing| cycle(|canvas, phase| draw_goomba(canvas, Some((facing, phase)))))
    });
    waddle.map_or(&ASLEEP, |(faces_right, phase)| at_phase(&AWAKE[usize::from(faces_right)], phase))
}

/// A cross toadstool.
fn draw_goomba(canvas: &mut Canvas, waddle: Option<(f32, f32)>) {
    let pen = &mut Pen { canvas, height: 1.1 };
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

/// With a radius of 1, flying to the right.
pub fn fireball() -> &'static Sprite {
    static FIREBALL: LazyLock<Sprite> = LazyLock::new(|| {
        Sprite::new(|canvas| {
            canvas.circle(Pos2::ZERO, 1.5, Color32::from_rgba_unmultiplied(255, 170, 40, 60));
            for (behind, size) in [(2.3, 0.25), (1.6, 0.45), (0.85, 0.7), (0.0, 1.0)] {
                canvas.circle(
                    pos2(-behind, 0.0),
                    size,
                    Color32::from_rgb(240, 76, 20).gamma_multiply(0.4 + 0.6 * size),
                );
            }
            canvas.circle(pos2(0.1, 0.0), 0.7, Color32::from_rgb(255, 176, 32));
            canvas.circle(pos2(0.22, 0.0), 0.38, Color32::from_rgb(255, 246, 190));
        })
    });
    &FIREBALL
}

/// Smoke that spreads and thins as `age` goes from 0 to 1, in tiles.
pub fn puff(canvas: &mut Canvas, age: f32) {
    let smoke = Color32::from_rgb(255, 244, 220).gamma_multiply((1.0 - age).clamp(0.0, 1.0));
    for ray in 0..7_u8 {
        let offset = Vec2::angled(TAU * f32::from(ray) / 7.0) * (0.15 + 0.55 * age.sqrt());
        canvas.circle(offset.to_pos2(), 0.22 * (1.0 - 0.7 * age), smoke);
    }
}
