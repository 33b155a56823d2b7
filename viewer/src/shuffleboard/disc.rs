//! One weight: a chromed body with a coloured cap, lit from the upper left.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Stroke, Vec2, vec2};

use crate::theme::lit;

pub const COLOURS: [(&str, Color32); 6] = [
    ("Red", Color32::from_rgb(214, 48, 44)),
    ("Blue", Color32::from_rgb(36, 106, 214)),
    ("Green", Color32::from_rgb(24, 146, 84)),
    ("Yellow", Color32::from_rgb(240, 184, 20)),
    ("Purple", Color32::from_rgb(140, 72, 200)),
    ("Orange", Color32::from_rgb(240, 120, 24)),
];

const SIDES: u32 = 32;

/// The direction that the light comes from.
const LIGHT: f32 = -2.2;

/// `turned` is the angle of the cap's mark from upright. No `cap` greys the weight.
pub fn draw(painter: &Painter, centre: Pos2, radius: f32, cap: Option<Color32>, turned: f32) {
    for (spread, darkness) in [(1.2, 14), (1.11, 24), (1.03, 44)] {
        painter.circle_filled(
            centre + vec2(0.09, 0.14) * radius,
            radius * spread,
            Color32::from_black_alpha(darkness),
        );
    }
    let (steel, gloss) =
        if cap.is_some() { (Color32::from_rgb(168, 174, 184), 1.0) } else { (Color32::from_gray(112), 0.3) };
    let colour = cap.unwrap_or(Color32::from_gray(128));
    // A small weight is mostly cap, so that its colour shows.
    let cap_radius = radius * if radius < 10.0 { 0.8 } else { 0.66 };
    painter.circle_filled(centre, radius, lit(steel, -0.45));
    let chrome = |outward: f32, angle: f32| {
        let towards = angle - LIGHT;
        lit(
            steel,
            gloss
                * (0.42 * (2.0 * towards).cos()
                    + 0.3 * towards.cos()
                    + 0.55 * (0.86 - outward).clamp(-0.5, 0.2)
                    + 0.1),
        )
    };
    rings(painter, centre, radius - 0.6, &[0.6, 0.85, 1.0], chrome);
    painter.circle_stroke(centre, radius - 0.5, Stroke::new(1.0, lit(steel, -0.5)));
    rings(painter, centre, cap_radius, &[0.0, 0.55, 0.85, 1.0], |outward, angle| {
        lit(colour, gloss * (0.3 * outward * (angle - LIGHT).cos() + 0.08 - 0.22 * outward.powi(4)))
    });
    painter.circle_stroke(centre, cap_radius, Stroke::new((0.05 * radius).max(0.7), lit(colour, -0.55)));
    let mark = Vec2::angled(turned - TAU / 4.0) * cap_radius;
    painter.line_segment(
        [centre + 0.5 * mark, centre + 0.9 * mark],
        Stroke::new((0.13 * radius).max(1.0), lit(colour, 0.85 * gloss)),
    );
    painter.circle_stroke(centre, 0.3 * cap_radius, Stroke::new(0.035 * radius, lit(colour, 0.4 * gloss)));
}

/// A disc or ring with the colour that `shade` gives for each share of the radius and each angle.
fn rings(painter: &Painter, centre: Pos2, radius: f32, shares: &[f32], shade: impl Fn(f32, f32) -> Color32) {
    let mut mesh = Mesh::default();
    for (ring, &share) in (0..).zip(shares) {
        for side in 0..SIDES {
            let angle = TAU * side as f32 / SIDES as f32;
            mesh.colored_vertex(centre + Vec2::angled(angle) * radius * share, shade(share, angle));
            if ring > 0 {
                let [here, next] = [side, (side + 1) % SIDES].map(|side| ring * SIDES + side);
                mesh.indices.extend([here, next, here - SIDES, next, next - SIDES, here - SIDES]);
            }
        }
    }
    painter.add(mesh);
}
