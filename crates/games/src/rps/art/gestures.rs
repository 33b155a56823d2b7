//! A boulder, a sheet of paper and a pair of scissors.

use std::sync::LazyLock;

use crate::rps::Gesture;
use plyground_core::scene::palette::lit;
use plyground_core::scene::{Canvas, Color32, Pos2, Sprite, Stroke, pos2};

impl Gesture {
    /// Its picture, which fills a circle with a radius of about 1.
    pub fn sprite(self) -> &'static Sprite {
        static SPRITES: LazyLock<[Sprite; 3]> =
            LazyLock::new(|| Gesture::ALL.map(|gesture| Sprite::new(|canvas| draw(canvas, gesture))));
        &SPRITES[self as usize]
    }
}

fn facet(canvas: &mut Canvas, corners: &[[f32; 2]], colour: Color32) {
    canvas.polygon(corners.iter().map(Pos2::from), colour);
}

fn draw(canvas: &mut Canvas, gesture: Gesture) {
    match gesture {
        Gesture::Rock => {
            let stone = Color32::from_rgb(150, 144, 138);
            facet(
                canvas,
                &[
                    [-0.85, 0.1],
                    [-0.55, -0.52],
                    [0.05, -0.75],
                    [0.62, -0.45],
                    [0.88, 0.2],
                    [0.55, 0.68],
                    [-0.5, 0.68],
                ],
                stone,
            );
            facet(
                canvas,
                &[[-0.55, -0.52], [0.05, -0.75], [0.62, -0.45], [0.2, -0.12], [-0.3, -0.15]],
                lit(stone, 0.35),
            );
            facet(
                canvas,
                &[[0.2, -0.12], [0.62, -0.45], [0.88, 0.2], [0.55, 0.68], [0.3, 0.4]],
                lit(stone, -0.25),
            );
            facet(canvas, &[[-0.85, 0.1], [-0.55, -0.52], [-0.3, -0.15], [-0.42, 0.35]], lit(stone, 0.15));
            facet(canvas, &[[-0.42, 0.35], [0.3, 0.4], [0.55, 0.68], [-0.5, 0.68]], lit(stone, -0.4));
        }
        Gesture::Paper => {
            let sheet = Color32::from_rgb(250, 247, 238);
            facet(
                canvas,
                &[[-0.58, -0.78], [0.24, -0.78], [0.58, -0.44], [0.58, 0.78], [-0.58, 0.78]],
                sheet,
            );
            facet(canvas, &[[0.24, -0.78], [0.58, -0.44], [0.24, -0.44]], lit(sheet, -0.22));
            for (y, end) in [(-0.22, 0.38), (0.02, 0.38), (0.26, 0.38), (0.5, 0.08)] {
                canvas.line(
                    [pos2(-0.38, y), pos2(end, y)],
                    Stroke::new(0.05, Color32::from_rgb(128, 164, 214)),
                );
            }
        }
        Gesture::Scissors => {
            let (steel, handle) = (Color32::from_rgb(214, 222, 232), Color32::from_rgb(236, 92, 72));
            for (side, shade) in [(-1.0, -0.2), (1.0, 0.0)] {
                let blade =
                    [[0.46 * side, -0.88], [0.2 * side, -0.08], [-0.14 * side, 0.32], [-0.14 * side, 0.02]];
                facet(canvas, &blade, lit(steel, shade));
                canvas.line([pos2(-0.08 * side, 0.18), pos2(-0.22 * side, 0.38)], Stroke::new(0.13, handle));
                canvas.ring(pos2(-0.34 * side, 0.57), 0.23, Stroke::new(0.12, handle));
            }
            canvas.circle(pos2(0.0, 0.03), 0.055, lit(steel, -0.6));
        }
    }
}
