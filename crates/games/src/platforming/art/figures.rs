//! The runner, the goombas and the fireballs, built from round shapes.

use std::f32::consts::TAU;
use std::sync::{LazyLock, OnceLock};

use super::{OUTLINE, PHASES, Pen, at_phase, cycle};
use plyground_core::scene::palette::{GOLD, lit};
use plyground_core::scene::{Canvas, Color32, Pos2, Sprite, Vec2, pos2};

const SKIN: Color32 = Color32::from_rgb(255, 208, 164);
const TROUSERS: Color32 = Color32::from_rgb(44, 62, 128);
const SCARF: Color32 = Color32::from_rgb(218, 40, 56);
const TOADSTOOL: Color32 = Color32::from_rgb(148, 76, 52);
const STALK: Color32 = Color32::from_rgb(246, 222, 178);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pose {
    Standing,
    /// With the phase of the stride.
    Running(f32),
    Leaping,
    Dazed,
    Ducking,
}

/// The runner's jacket.
#[derive(Debug, Clone, Copy)]
pub enum Jacket {
    Orange,
    White,
}

/// Its box is 1 tall, and its origin lies between its feet.
pub fn runner(pose: Pose, jacket: Jacket, faces_right: bool) -> &'static Sprite {
    type Pictures = ([Sprite; PHASES], [Sprite; 4]);
    static PICTURES: [[OnceLock<Pictures>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];
    let (running, still) = PICTURES[jacket as usize][usize::from(faces_right)].get_or_init(|| {
        let colour = [Color32::from_rgb(250, 128, 28), Color32::from_rgb(255, 246, 226)][jacket as usize];
        let draw = |canvas: &mut Canvas, pose| {
            // A third taller than the box that the rules use, as is usual, so that it has room for a face.
            draw_runner(
                &mut Pen { canvas, height: 1.33, facing: if faces_right { 1.0 } else { -1.0 } },
                pose,
                colour,
            );
        };
        let still = [Pose::Standing, Pose::Leaping, Pose::Dazed, Pose::Ducking];
        (
            cycle(|canvas, phase| draw(canvas, Pose::Running(phase))),
            still.map(|pose| Sprite::new(|canvas| draw(canvas, pose))),
        )
    });
    match pose {
        Pose::Running(phase) => at_phase(running, phase),
        Pose::Standing => &still[0],
        Pose::Leaping => &still[1],
        Pose::Dazed => &still[2],
        Pose::Ducking => &still[3],
    }
}

fn draw_runner(pen: &mut Pen, pose: Pose, jacket: Color32) {
    if pose == Pose::Ducking {
        pen.outlined([0.0, 0.16], [0.25, 0.15], jacket);
        pen.outlined([0.14, 0.05], [0.1, 0.05], Color32::WHITE);
        return draw_head(pen, -0.4, pose);
    }
    let (swing, lift) = match pose {
        Pose::Running(phase) => (phase.sin(), phase.cos()),
        Pose::Leaping => (1.0, 0.8),
        _ => (0.25, 0.0),
    };
    let leg = |pen: &mut Pen, sign: f32, shade: f32| {
        let foot = [0.2 * sign * swing, 0.06 + 0.11 * (sign * lift).max(0.0)];
        pen.limb([0.0, 0.3], foot, 0.11, lit(TROUSERS, shade));
        pen.outlined([foot[0] + 0.04, foot[1]], [0.1, 0.05], lit(Color32::WHITE, shade));
    };
    let arm = |pen: &mut Pen, sign: f32, shade: f32| {
        let hand = [-0.2 * sign * swing, 0.36 + 0.1 * swing.abs()];
        pen.limb([0.0, 0.5], hand, 0.085, lit(jacket, shade - 0.1));
        pen.outlined(hand, [0.05, 0.05], lit(SKIN, shade));
    };
    let trailing =
        if matches!(pose, Pose::Standing | Pose::Dazed) { [-0.2, 0.36] } else { [-0.42, 0.58 + 0.05 * lift] };
    pen.limb([-0.05, 0.57], trailing, 0.08, SCARF);
    leg(pen, -1.0, -0.25);
    arm(pen, -1.0, -0.25);
    leg(pen, 1.0, 0.0);
    pen.outlined([0.0, 0.42], [0.145, 0.17], jacket);
    arm(pen, 1.0, 0.0);
    draw_head(pen, 0.0, pose);
}

/// With the scarf's knot, `up` from where it is on one who stands.
fn draw_head(pen: &mut Pen, up: f32, pose: Pose) {
    pen.outlined([0.02, up + 0.57], [0.14, 0.045], SCARF);
    pen.outlined([0.03, up + 0.76], [0.19, 0.18], SKIN);
    pen.oval([-0.09, up + 0.74], [0.075, 0.1], Color32::from_rgb(96, 52, 28));
    pen.limb([0.1, up + 0.835], [0.33, up + 0.825], 0.035, TROUSERS);
    pen.dome([0.02, up + 0.82], [0.205, 0.18], TROUSERS);
    pen.oval([0.08, up + 0.9], [0.04, 0.04], GOLD);
    if pose == Pose::Dazed {
        for slant in [-0.04, 0.04] {
            pen.stroke([0.09, up + 0.73 - slant], [0.17, up + 0.73 + slant], 0.03, OUTLINE);
        }
    } else {
        pen.oval([0.135, up + 0.74], [0.028, 0.045], OUTLINE);
    }
    pen.stroke([0.09, up + 0.655], [0.16, up + 0.66], 0.02, OUTLINE);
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
    let pen = &mut Pen { canvas, height: 1.1, facing: 1.0 };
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
