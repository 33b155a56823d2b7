//! A boulder, a sheet of paper and a pair of scissors.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};
use plyground::games::rps::Gesture;

use crate::theme::lit;

/// Fills a circle of about this `size` as its radius.
pub fn draw(painter: &Painter, centre: Pos2, size: f32, gesture: Gesture) {
    let at = |[x, y]: [f32; 2]| centre + vec2(x, y) * size;
    let facet = |corners: &[[f32; 2]], colour| {
        painter.add(Shape::convex_polygon(corners.iter().copied().map(at).collect(), colour, Stroke::NONE));
    };
    match gesture {
        Gesture::Rock => {
            let stone = Color32::from_rgb(150, 144, 138);
            facet(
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
                &[[-0.55, -0.52], [0.05, -0.75], [0.62, -0.45], [0.2, -0.12], [-0.3, -0.15]],
                lit(stone, 0.35),
            );
            facet(&[[0.2, -0.12], [0.62, -0.45], [0.88, 0.2], [0.55, 0.68], [0.3, 0.4]], lit(stone, -0.25));
            facet(&[[-0.85, 0.1], [-0.55, -0.52], [-0.3, -0.15], [-0.42, 0.35]], lit(stone, 0.15));
            facet(&[[-0.42, 0.35], [0.3, 0.4], [0.55, 0.68], [-0.5, 0.68]], lit(stone, -0.4));
        }
        Gesture::Paper => {
            let sheet = Color32::from_rgb(250, 247, 238);
            facet(&[[-0.58, -0.78], [0.24, -0.78], [0.58, -0.44], [0.58, 0.78], [-0.58, 0.78]], sheet);
            facet(&[[0.24, -0.78], [0.58, -0.44], [0.24, -0.44]], lit(sheet, -0.22));
            for (y, end) in [(-0.22, 0.38), (0.02, 0.38), (0.26, 0.38), (0.5, 0.08)] {
                painter.line_segment(
                    [at([-0.38, y]), at([end, y])],
                    Stroke::new(0.05 * size, Color32::from_rgb(128, 164, 214)),
                );
            }
        }
        Gesture::Scissors => {
            let (steel, handle) = (Color32::from_rgb(214, 222, 232), Color32::from_rgb(236, 92, 72));
            for (side, shade) in [(-1.0, -0.2), (1.0, 0.0)] {
                let mut blade =
                    [[0.46 * side, -0.88], [0.2 * side, -0.08], [-0.14 * side, 0.32], [-0.14 * side, 0.02]];
                if side < 0.0 {
                    blade.reverse();
                }
                facet(&blade, lit(steel, shade));
                painter.line_segment(
                    [at([-0.08 * side, 0.18]), at([-0.22 * side, 0.38])],
                    Stroke::new(0.13 * size, handle),
                );
                painter.circle_stroke(
                    at([-0.34 * side, 0.57]),
                    0.17 * size,
                    Stroke::new(0.12 * size, handle),
                );
            }
            painter.circle_filled(at([0.0, 0.03]), 0.055 * size, lit(steel, -0.6));
        }
    }
}
