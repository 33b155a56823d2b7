//! The sky, the hills, the tiles and the flag.

use egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use plyground::games::platformer::{Level, Tile};

use super::camera::Camera;
use crate::paint;
use crate::theme::{self, lit};

const SOIL: Color32 = Color32::from_rgb(150, 100, 62);
const GRASS: Color32 = Color32::from_rgb(92, 184, 72);
const BRICK: Color32 = Color32::from_rgb(196, 98, 66);
const STONE: Color32 = Color32::from_rgb(206, 170, 104);
const TUBE: Color32 = Color32::from_rgb(24, 150, 130);
const PLANK: Color32 = Color32::from_rgb(190, 136, 78);

fn scatter(column: i32, row: i32) -> f32 {
    crate::noise::at(0, column.cast_unsigned(), row.cast_unsigned())
}

/// The further a layer is, the slower it passes.
pub fn backdrop(painter: &Painter, camera: &Camera) {
    let Camera { area, corner, tile } = *camera;
    paint::gradient(painter, area, Color32::from_rgb(96, 170, 240), Color32::from_rgb(214, 238, 250));
    let drift = 0.12 * corner.x;
    for cloud in (drift / 6.0) as i32 - 1..=((drift + camera.span().x) / 6.0) as i32 + 1 {
        let centre = pos2(
            area.left() + (6.0 * cloud as f32 + 3.0 * scatter(cloud, 1) - drift) * tile,
            area.top() + (0.17 + 0.26 * scatter(cloud, 2)) * area.height(),
        );
        let size = (0.55 + 0.45 * scatter(cloud, 3)) * tile;
        painter.rect_filled(
            Rect::from_center_size(centre, vec2(3.2, 0.8) * size),
            0.4 * size,
            Color32::from_rgb(246, 250, 255),
        );
        for (right, radius) in [(-0.6, 0.62), (0.3, 0.85)] {
            painter.circle_filled(
                centre + vec2(right, 0.36 - radius) * size,
                radius * size,
                Color32::from_rgb(246, 250, 255),
            );
        }
    }
    for (pace, height, colour) in
        [(0.22, 0.42, Color32::from_rgb(166, 206, 222)), (0.45, 0.29, Color32::from_rgb(150, 206, 172))]
    {
        let crest = |step: u8| {
            let x = f32::from(step) / 64.0 * area.width();
            let along = x / tile + pace * corner.x + 40.0 * pace;
            let swell = 0.055 * (0.42 * along).sin() + 0.03 * (0.95 * along + 1.0).sin();
            pos2(area.left() + x, area.bottom() - (height + swell) * area.height() + pace * corner.y * tile)
        };
        let mut hill = Mesh::default();
        for step in 0..=64 {
            hill.colored_vertex(crest(step), colour);
            hill.colored_vertex(pos2(crest(step).x, area.bottom().max(crest(step).y)), lit(colour, -0.14));
        }
        hill.indices.extend((0..64).flat_map(|step| [0, 1, 2, 2, 1, 3].map(|corner| 2 * step + corner)));
        painter.add(hill);
        painter.line((0..=64).map(crest).collect(), Stroke::new(1.5, colour));
    }
}

pub fn tiles(painter: &Painter, camera: &Camera, level: &Level) {
    let (first, last) = (camera.corner.floor(), (camera.corner + camera.span()).ceil());
    for (column, row) in (first.x as i32..=last.x as i32)
        .flat_map(|column| (first.y as i32..=last.y as i32).map(move |row| (column, row)))
    {
        let square = Rect::from_min_size(
            camera.place(pos2(column as f32, row as f32 + 1.0)),
            vec2(camera.tile, camera.tile),
        );
        let kind = level.tile(column, row);
        let is_same = |right: i32, up: i32| level.tile(column + right, row + up) == kind;
        match kind {
            Tile::Empty => {}
            Tile::Ground => ground(
                painter,
                square,
                !is_same(0, 1),
                [!is_same(-1, 0) && column > 0, !is_same(1, 0)],
                scatter(column, row),
            ),
            Tile::Brick => brick(painter, square),
            Tile::Tube => tube(painter, square, !is_same(0, 1), [!is_same(-1, 0), !is_same(1, 0)]),
            Tile::Platform => platform(painter, square),
            _ => block(painter, square),
        }
    }
}

/// The part of `square` between these shares of its width and of its height.
fn part(square: Rect, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Rect {
    Rect::from_min_max(square.lerp_inside(vec2(left, top)), square.lerp_inside(vec2(right, bottom)))
}

fn ground(painter: &Painter, square: Rect, is_top: bool, ends: [bool; 2], chance: f32) {
    let unit = square.width();
    paint::gradient(painter, square, lit(SOIL, if is_top { 0.04 } else { -0.08 }), lit(SOIL, -0.08));
    for (spot, shade) in [
        (vec2(0.15 + 0.7 * chance, 0.55 + 0.3 * (9.0 * chance).fract()), 0.16),
        (vec2(0.15 + 0.7 * (31.0 * chance).fract(), 0.42), -0.22),
    ] {
        painter.add(Shape::ellipse_filled(
            square.lerp_inside(spot),
            vec2(0.075, 0.05) * unit,
            lit(SOIL, shade),
        ));
    }
    for (_, edge) in ends.into_iter().zip([[0.0, 0.07], [0.93, 1.0]]).filter(|&(is_end, _)| is_end) {
        painter.rect_filled(part(square, edge, [0.0, 1.0]), 0.0, lit(SOIL, -0.32));
    }
    if is_top {
        for across in [0.167, 0.5, 0.833] {
            painter.circle_filled(square.lerp_inside(vec2(across, 0.19)), 0.167 * unit, lit(GRASS, -0.2));
        }
        paint::gradient(painter, part(square, [0.0, 1.0], [0.0, 0.2]), lit(GRASS, 0.2), lit(GRASS, -0.08));
    }
}

fn brick(painter: &Painter, square: Rect) {
    painter.rect_filled(square, 0.0, lit(BRICK, -0.5));
    let bricks = [
        ([0.02, 0.48], [0.02, 0.47]),
        ([0.52, 0.98], [0.02, 0.47]),
        ([0.0, 0.23], [0.52, 0.97]),
        ([0.27, 0.73], [0.52, 0.97]),
        ([0.77, 1.0], [0.52, 0.97]),
    ];
    for (across, down) in bricks {
        paint::gradient(painter, part(square, across, down), lit(BRICK, 0.14), lit(BRICK, -0.1));
    }
}

fn block(painter: &Painter, square: Rect) {
    let unit = square.width();
    painter.rect_filled(square, 0.08 * unit, lit(STONE, -0.42));
    painter.rect_filled(part(square, [0.03, 0.94], [0.03, 0.93]), 0.07 * unit, lit(STONE, 0.35));
    painter.rect_filled(part(square, [0.1, 0.94], [0.1, 0.93]), 0.05 * unit, STONE);
    painter.rect_stroke(
        part(square, [0.3, 0.72], [0.3, 0.72]),
        0.05 * unit,
        Stroke::new(0.05 * unit, lit(STONE, -0.2)),
        StrokeKind::Middle,
    );
}

fn tube(painter: &Painter, square: Rect, is_top: bool, [is_left, is_right]: [bool; 2]) {
    // Across a whole tube: a dark edge, a highlight, and a long fall into shade.
    let shades: &[f32] = match (is_left, is_right) {
        (true, true) => &[-0.3, 0.5, 0.0, -0.2, -0.45],
        (true, false) => &[-0.3, 0.25, 0.55, 0.15, 0.0],
        (false, true) => &[0.0, -0.08, -0.2, -0.32, -0.5],
        (false, false) => &[0.0, 0.0],
    };
    let cylinder = |inset: f32, down: [f32; 2]| {
        let body =
            part(square, [if is_left { inset } else { 0.0 }, if is_right { 1.0 - inset } else { 1.0 }], down);
        let step = 1.0 / (shades.len() - 1) as f32;
        for (pair, index) in shades.windows(2).zip(0_u8..) {
            let [from, to] = [pair[0], pair[1]].map(|shade| lit(TUBE, shade));
            paint::shaded(
                painter,
                part(body, [f32::from(index) * step, f32::from(index + 1) * step], [0.0, 1.0]),
                [from, to, from, to],
            );
        }
        body
    };
    let body = cylinder(0.08, [0.0, 1.0]);
    if is_top {
        let lip = cylinder(0.0, [0.0, 0.5]);
        paint::gradient(
            painter,
            part(body, [0.0, 1.0], [0.5, 0.72]),
            Color32::from_black_alpha(110),
            Color32::TRANSPARENT,
        );
        for y in [lip.top() + 1.0, lip.bottom()] {
            painter.hline(lip.x_range(), y, Stroke::new(2.0, lit(TUBE, -0.5)));
        }
    }
}

fn platform(painter: &Painter, square: Rect) {
    let unit = square.width();
    painter.rect_filled(part(square, [0.42, 0.58], [0.2, 0.5]), 0.04 * unit, lit(PLANK, -0.4));
    painter.rect(
        part(square, [0.0, 1.0], [0.0, 0.3]),
        0.07 * unit,
        PLANK,
        Stroke::new(1.5, lit(PLANK, -0.45)),
        StrokeKind::Inside,
    );
    painter.rect_filled(part(square, [0.08, 0.92], [0.05, 0.1]), 0.0, lit(PLANK, 0.3));
}

/// A chequered flag on the goal column, waving with the `clock`.
pub fn flag(painter: &Painter, camera: &Camera, level: &Level, clock: f32) {
    let (column, unit) = (level.goal_column().cast_signed(), camera.tile);
    let floor = (1..level.rows().cast_signed())
        .find(|&row| level.tile(column, row - 1) != Tile::Empty && level.tile(column, row) == Tile::Empty)
        .unwrap_or(0);
    let [foot, top] =
        [0.0, 5.5].map(|height| camera.place(pos2(column as f32 + 0.08, floor as f32 + height)));
    if !camera.area.expand(3.0 * unit).x_range().contains(foot.x) {
        return;
    }
    let cloth = |across: u8, down: u8| {
        top + vec2(
            0.36 * f32::from(across),
            0.2 + 0.36 * f32::from(down) + 0.03 * f32::from(across) * (f32::from(across) - 0.3 * clock).sin(),
        ) * unit
    };
    for (across, down) in (0..5).flat_map(|across| (0..3).map(move |down| (across, down))) {
        let corners = vec![
            cloth(across, down),
            cloth(across + 1, down),
            cloth(across + 1, down + 1),
            cloth(across, down + 1),
        ];
        painter.add(Shape::convex_polygon(
            corners,
            if (across + down) % 2 == 0 { theme::PANEL } else { Color32::WHITE },
            Stroke::NONE,
        ));
    }
    painter.line_segment([foot, top], Stroke::new(0.12 * unit, Color32::from_rgb(110, 120, 134)));
    painter.circle_filled(top, 0.16 * unit, theme::GOLD);
}
