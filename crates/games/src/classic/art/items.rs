//! The bullet and the items. Each is drawn in tiles, with its origin in the middle of its base.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use crate::classic::Kind;
use crate::platforming::art::Pen;
use plyground_core::scene::palette::{GOLD, lit};
use plyground_core::scene::{Canvas, Color32, Sprite, Vec2};

const CREAM: Color32 = Color32::from_rgb(255, 246, 226);
const LEAF: Color32 = Color32::from_rgb(70, 164, 84);
const FLAME: Color32 = Color32::from_rgb(244, 88, 32);

/// A rocket.
pub fn bullet(faces_right: bool) -> &'static Sprite {
    static BULLETS: LazyLock<[Sprite; 2]> = LazyLock::new(|| {
        [-1.0, 1.0].map(|facing| {
            Sprite::new(|canvas| {
                let (pen, steel) = (&mut Pen { canvas, height: 1.0, facing }, Color32::from_rgb(62, 70, 90));
                pen.oval([-0.62, 0.42], [0.28, 0.15], FLAME);
                pen.oval([-0.54, 0.42], [0.17, 0.08], GOLD);
                pen.outlined_polygon(&[[-0.1, 0.42], [-0.5, 0.8], [-0.42, 0.42], [-0.5, 0.04]], FLAME);
                pen.outlined([0.02, 0.42], [0.48, 0.26], steel);
                pen.outlined_polygon(&[[0.28, 0.63], [0.58, 0.42], [0.28, 0.21]], FLAME);
                pen.stroke([-0.25, 0.54], [0.12, 0.57], 0.05, lit(steel, 0.45));
            })
        })
    });
    &BULLETS[usize::from(faces_right)]
}

pub fn item(kind: Kind) -> &'static Sprite {
    static ITEMS: LazyLock<[Sprite; 3]> = LazyLock::new(|| {
        let sprite = |draw: fn(&mut Pen)| {
            Sprite::new(|canvas: &mut Canvas| draw(&mut Pen { canvas, height: 0.95, facing: 1.0 }))
        };
        [growth_mushroom, life_mushroom, flower].map(sprite)
    });
    &ITEMS[kind as usize - Kind::Mushroom as usize]
}

/// It has a pointed cap and no face, so that nobody takes it for a goomba.
fn mushroom(pen: &mut Pen, cap: Color32) {
    pen.outlined([0.0, 0.2], [0.16, 0.17], CREAM);
    let outline = [
        [-0.44, 0.3],
        [-0.4, 0.42],
        [-0.22, 0.72],
        [-0.08, 0.9],
        [0.0, 0.93],
        [0.08, 0.9],
        [0.22, 0.72],
        [0.4, 0.42],
        [0.44, 0.3],
    ];
    pen.outlined_polygon(&outline, cap);
    pen.stroke([-0.38, 0.33], [0.38, 0.33], 0.05, lit(cap, -0.25));
}

/// With an arrow that points up.
fn growth_mushroom(pen: &mut Pen) {
    mushroom(pen, Color32::from_rgb(48, 128, 236));
    for from in [[-0.12, 0.6], [0.12, 0.6], [0.0, 0.45]] {
        pen.stroke(from, [0.0, 0.73], 0.07, Color32::WHITE);
    }
}

/// With a heart.
fn life_mushroom(pen: &mut Pen) {
    mushroom(pen, Color32::from_rgb(240, 96, 150));
    for side in [-1.0, 1.0] {
        pen.stroke([0.0, 0.51], [0.07 * side, 0.6], 0.15, Color32::WHITE);
    }
}

fn flower(pen: &mut Pen) {
    pen.limb([0.0, 0.03], [0.0, 0.45], 0.07, LEAF);
    for side in [-1.0, 1.0] {
        pen.outlined_polygon(
            &[[0.0, 0.04], [0.16 * side, 0.22], [0.36 * side, 0.22], [0.22 * side, 0.05]],
            LEAF,
        );
    }
    let petal = |nth: u8| {
        let tip = Vec2::angled(TAU * (0.25 + f32::from(nth) / 14.0))
            * if nth.is_multiple_of(2) { 0.36 } else { 0.2 };
        [tip.x, 0.62 + tip.y]
    };
    pen.outlined_polygon(&Vec::from_iter((0..14).map(petal)), FLAME);
    pen.oval([0.0, 0.62], [0.16, 0.16], GOLD);
    pen.oval([0.0, 0.62], [0.07, 0.07], CREAM);
}
