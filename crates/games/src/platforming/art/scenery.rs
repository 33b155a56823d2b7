//! The sky, the hills and the flag. Sprites are drawn in tiles.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::camera::Camera;
use plyground_core::scene::palette::{self, lit};
use plyground_core::scene::{Canvas, Color32, Paint, Placement, Rect, Sprite, Stroke, noise, pos2, vec2};

/// A range of hills repeats after this many tiles.
const RANGE: f32 = 45.0;

static CLOUD: LazyLock<Sprite> = LazyLock::new(|| {
    Sprite::new(|canvas| {
        let white = Color32::from_rgb(246, 250, 255);
        canvas.rect(Rect::from_center_size(pos2(0.0, 0.0), vec2(3.2, 0.8)), 0.4, white);
        for (right, radius) in [(-0.6, 0.62), (0.3, 0.85)] {
            canvas.circle(pos2(right, 0.36 - radius), radius, white);
        }
    })
});

/// Each range with how fast it passes: the further, the slower.
static HILLS: LazyLock<[(f32, Sprite); 2]> = LazyLock::new(|| {
    [(0.22, 5.9, Color32::from_rgb(166, 206, 222)), (0.45, 4.1, Color32::from_rgb(150, 206, 172))].map(
        |(pace, height, colour)| {
            let crest = |step: u8| {
                let turn = TAU * f32::from(step) / 120.0;
                let swell = 0.77 * (3.0 * turn).sin() + 0.42 * (7.0 * turn + 1.0).sin();
                pos2(RANGE * f32::from(step) / 120.0, -height - swell)
            };
            // One step too many, so that two ranges overlap.
            let outline = (0..=121).map(crest).chain([pos2(crest(121).x, 1.0), pos2(0.0, 1.0)]);
            let shade = Paint::gradient(
                pos2(0.0, -height - 0.5),
                pos2(0.0, 0.0),
                [(0.0, colour), (1.0, lit(colour, -0.14))],
            );
            (pace, Sprite::new(|canvas| canvas.polygon(outline, shade)))
        },
    )
});

pub fn backdrop(canvas: &mut Canvas, camera: &Camera) {
    let Camera { area, corner, tile } = *camera;
    canvas.rect(
        area,
        0.0,
        Paint::downward(area, Color32::from_rgb(96, 170, 240), Color32::from_rgb(214, 238, 250)),
    );
    let drift = 0.12 * corner.x;
    for cloud in (drift / 6.0) as i32 - 1..=((drift + camera.span().x) / 6.0) as i32 + 1 {
        let scatter = |salt| noise::at(0, cloud.cast_unsigned(), salt);
        let centre = pos2(
            (6.0 * cloud as f32 + 3.0 * scatter(1) - drift) * tile,
            (0.17 + 0.26 * scatter(2)) * area.height(),
        );
        canvas.place(&CLOUD, Placement::new(centre, (0.55 + 0.45 * scatter(3)) * tile));
    }
    for (pace, hills) in &*HILLS {
        let mut left = -(pace * (corner.x + 40.0)).rem_euclid(RANGE);
        while left < camera.span().x {
            canvas.place(
                hills,
                Placement::new(pos2(left * tile, area.bottom() + pace * corner.y * tile), tile),
            );
            left += RANGE;
        }
    }
}

/// A chequered flag whose pole stands in `column` at the height `floor`, waving with the `clock`.
pub fn flag(canvas: &mut Canvas, camera: &Camera, column: i32, floor: i32, clock: f32) {
    if !(camera.corner.x - 3.0..camera.corner.x + camera.span().x + 1.0).contains(&(column as f32)) {
        return;
    }
    let cloth = |across: u8, down: u8| {
        let (across, down) = (f32::from(across), f32::from(down));
        pos2(0.36 * across, 0.2 + 0.36 * down + 0.03 * across * (across - 0.3 * clock).sin())
    };
    canvas.group(camera.put(pos2(column as f32 + 0.08, floor as f32 + 5.5)), |canvas| {
        for (across, down) in (0..5).flat_map(|across| (0..3).map(move |down| (across, down))) {
            let corners =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, lower)| cloth(across + right, down + lower));
            canvas.polygon(corners, if (across + down) % 2 == 0 { palette::PANEL } else { Color32::WHITE });
        }
        canvas.line([pos2(0.0, 5.5), pos2(0.0, 0.0)], Stroke::new(0.12, Color32::from_rgb(110, 120, 134)));
        canvas.circle(pos2(0.0, 0.0), 0.16, palette::GOLD);
    });
}
