//! The walkers, their wings and shells, and the plant. Each is drawn in tiles, with its origin between its feet.

use std::f32::consts::{PI, TAU};
use std::sync::{LazyLock, OnceLock};

use crate::classic::Kind;
use crate::platforming::art::{OUTLINE, PHASES, Pen, at_phase, cycle, figures};
use plyground_core::scene::palette::{GOLD, lit};
use plyground_core::scene::{Canvas, Color32, Placement, Sprite, Stroke, Vec2, pos2};

const GREEN: Color32 = Color32::from_rgb(70, 164, 84);
const RED: Color32 = Color32::from_rgb(218, 66, 58);
const HIDE: Color32 = Color32::from_rgb(178, 196, 214);
const RIM: Color32 = Color32::from_rgb(250, 236, 200);
const QUILLS: Color32 = Color32::from_rgb(104, 62, 150);
const PETAL: Color32 = Color32::from_rgb(206, 56, 140);

/// One that is awake has whether it faces right, and the phase of its stride. `wings` has the phase of their beat.
pub fn walker(
    canvas: &mut Canvas,
    placement: Placement,
    kind: Kind,
    stride: Option<(bool, f32)>,
    wings: Option<f32>,
) {
    type Pictures = ([[Sprite; PHASES]; 2], Sprite);
    static PICTURES: [OnceLock<Pictures>; 3] = [const { OnceLock::new() }; 3];
    static WINGS: LazyLock<[Sprite; PHASES]> = LazyLock::new(|| cycle(draw_wings));
    if let Some(beat) = wings {
        let shoulders = Placement::new(pos2(0.0, if kind.height() > 16.0 { -0.8 } else { -0.5 }), 1.0);
        canvas.place(at_phase(&WINGS, beat), placement.then(shoulders));
    }
    if kind == Kind::Goomba {
        return canvas
            .place(figures::goomba(stride), Placement::new(placement.origin, 0.8 * placement.scale));
    }
    let (awake, asleep) = PICTURES[kind as usize - Kind::GreenKoopa as usize].get_or_init(|| {
        let draw = |canvas: &mut Canvas, facing, phase| match kind {
            Kind::Spiky => draw_spiky(&mut Pen { canvas, height: 0.95, facing }, phase),
            _ => draw_koopa(
                &mut Pen { canvas, height: 1.55, facing },
                if kind == Kind::RedKoopa { RED } else { GREEN },
                phase,
            ),
        };
        let awake = [-1.0, 1.0].map(|facing| cycle(|canvas, phase| draw(canvas, facing, Some(phase))));
        (awake, Sprite::new(|canvas| draw(canvas, -1.0, None)))
    });
    canvas.place(
        stride.map_or(asleep, |(faces_right, phase)| at_phase(&awake[usize::from(faces_right)], phase)),
        placement,
    );
}

fn draw_eye(pen: &mut Pen, [x, y]: [f32; 2], size: f32, is_awake: bool) {
    if is_awake {
        pen.oval([x, y], [size, 1.2 * size], Color32::WHITE);
        pen.oval([x + 0.3 * size, y], [0.55 * size, 0.75 * size], OUTLINE);
        pen.stroke([x - size, y + 1.4 * size], [x + size, y + 0.8 * size], 0.5 * size, OUTLINE);
    } else {
        pen.stroke([x - size, y], [x + size, y], 0.5 * size, OUTLINE);
    }
}

/// A long-necked wader under a spiral shell.
fn draw_koopa(pen: &mut Pen, colour: Color32, stride: Option<f32>) {
    let (swing, lift) = stride.map_or((0.3, 0.0), f32::sin_cos);
    for (sign, shade) in [(-1.0_f32, -0.25), (1.0, 0.0)] {
        let foot = [0.11 * sign * swing, 0.05 + 0.05 * (sign * lift).max(0.0)];
        pen.limb([-0.02, 0.26], foot, 0.075, lit(HIDE, shade));
        pen.outlined([foot[0] + 0.03, foot[1] - 0.01], [0.07, 0.03], lit(HIDE, shade - 0.15));
    }
    let head = [0.15 + 0.015 * swing, if stride.is_some() { 0.84 } else { 0.72 }];
    pen.limb([0.07, 0.4], head, 0.085, HIDE);
    pen.outlined([head[0] + 0.03, head[1]], [0.13, 0.095], HIDE);
    pen.outlined_polygon(
        &[
            [head[0] + 0.13, head[1] + 0.03],
            [head[0] + 0.22, head[1] - 0.03],
            [head[0] + 0.12, head[1] - 0.05],
        ],
        GOLD,
    );
    draw_eye(pen, [head[0] + 0.05, head[1] + 0.015], 0.04, stride.is_some());
    draw_shell(pen, [-0.07, 0.42], 0.22, colour, 0.0);
}

fn draw_shell(pen: &mut Pen, [x, y]: [f32; 2], radius: f32, colour: Color32, turn: f32) {
    pen.outlined([x, y], [radius; 2], colour);
    pen.oval([x - 0.2 * radius, y + 0.25 * radius], [0.62 * radius, 0.58 * radius], lit(colour, 0.18));
    let coil = |step: u8| {
        let offset =
            Vec2::angled(turn + TAU * f32::from(step) / 14.0) * radius * 0.84 * f32::from(step) / 26.0;
        [x + offset.x, y + offset.y]
    };
    let coil = Vec::from_iter((0..=26).map(|step| pen.at(coil(step))));
    pen.canvas.line(coil, Stroke::new(0.16 * radius * pen.height, RIM));
}

/// It rolls as it slides.
pub fn shell(turn: f32) -> &'static Sprite {
    static SHELL: LazyLock<[Sprite; PHASES]> = LazyLock::new(|| {
        let amber = Color32::from_rgb(214, 132, 48);
        cycle(|canvas, turn| {
            draw_shell(&mut Pen { canvas, height: 1.3, facing: 1.0 }, [0.0, 0.3], 0.27, amber, -turn)
        })
    });
    at_phase(&SHELL, turn)
}

/// A hedgehog.
fn draw_spiky(pen: &mut Pen, stride: Option<f32>) {
    let swing = stride.map_or(0.0, f32::sin);
    for side in [-1.0_f32, 1.0] {
        pen.outlined([0.2 * side + 0.07 * side * swing, 0.07], [0.11, 0.055], lit(RIM, -0.35));
    }
    for quill in 0..6_u8 {
        let way = Vec2::angled(PI * (0.24 + 0.145 * f32::from(quill)));
        let at = |out: f32, across: f32| {
            [-0.05 + out * way.x - across * way.y, 0.22 + out * way.y + across * way.x]
        };
        pen.outlined_polygon(&[at(0.32, -0.1), at(0.7, 0.0), at(0.32, 0.1)], Color32::WHITE);
    }
    pen.dome([-0.05, 0.14], [0.44, 0.5], QUILLS);
    pen.outlined_polygon(&[[0.16, 0.47], [0.55, 0.22], [0.4, 0.14], [0.1, 0.14]], RIM);
    pen.oval([0.55, 0.23], [0.055, 0.05], OUTLINE);
    draw_eye(pen, [0.27, 0.29], 0.06, stride.is_some());
}

fn draw_wings(canvas: &mut Canvas, beat: f32) {
    for facing in [-1.0, 1.0] {
        let pen = &mut Pen { canvas, height: 1.0, facing };
        for (feather, length) in [(-0.7, 0.42), (-0.35, 0.54), (0.0, 0.66)] {
            let tip = Vec2::angled(0.75 + 0.4 * beat.sin() + feather) * length;
            pen.limb([0.15, 0.0], [0.15 + tip.x, tip.y], 0.14, lit(Color32::WHITE, 0.15 * feather));
        }
    }
}

/// A flytrap whose jaws open and close.
pub fn plant(bite: f32) -> &'static Sprite {
    static PLANT: LazyLock<[Sprite; PHASES]> = LazyLock::new(|| {
        cycle(|canvas, bite| {
            let opening = 0.34 + 0.3 * bite.sin();
            Pen { canvas, height: 1.0, facing: 1.0 }.limb([0.0, -0.2], [0.0, 0.3], 0.12, GREEN);
            for facing in [-1.0, 1.0] {
                let pen = &mut Pen { canvas, height: 1.0, facing };
                pen.outlined_polygon(&[[0.05, -0.1], [0.22, 0.1], [0.42, 0.1], [0.28, -0.08]], GREEN);
                let (sine, cosine) = opening.sin_cos();
                let at = |out: f32, up: f32| [out * cosine + up * sine, 0.22 + up * cosine - out * sine];
                for up in [0.26, 0.42, 0.58] {
                    pen.outlined_polygon(
                        &[at(0.02, up - 0.06), at(-0.12, up + 0.02), at(0.02, up + 0.06)],
                        Color32::WHITE,
                    );
                }
                let lobe = (0..=10_u8).map(|step| Vec2::angled(PI * f32::from(step) / 10.0));
                pen.outlined_polygon(
                    &Vec::from_iter(lobe.map(|unit| at(0.25 * unit.y, 0.36 - 0.36 * unit.x))),
                    PETAL,
                );
                pen.stroke(at(0.12, 0.22), at(0.13, 0.46), 0.06, lit(PETAL, 0.45));
            }
        })
    });
    at_phase(&PLANT, bite)
}
