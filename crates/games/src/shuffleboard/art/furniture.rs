//! The empty table: its cabinet, its top and its lines.

use super::layout::{GUTTER, RAIL, View};
use super::maple;
use crate::shuffleboard::{Table, Vector};
use plyground_core::scene::palette::lit;
use plyground_core::scene::{Align2, Canvas, Color32, Font, Paint, Stroke, vec2};

const WALNUT: Color32 = Color32::from_rgb(88, 54, 34);
pub const CARPET: Color32 = Color32::from_rgb(30, 44, 42);
pub const PAINT: Color32 = Color32::from_rgb(52, 36, 26);
const FOUL_PAINT: Color32 = Color32::from_rgb(176, 44, 36);

pub fn draw(canvas: &mut Canvas, view: &View, table: &Table) {
    cabinet(canvas, view, table);
    surface(canvas, view, table);
    markings(canvas, view, table);
}

/// The rail and the gutter inside it.
fn cabinet(canvas: &mut Canvas, view: &View, table: &Table) {
    let around = |border: f64| view.band(-border, table.length() + border, table.width() / 2.0 + border);
    let (rail, unit) = (around(GUTTER + RAIL), RAIL as f32 * view.scale);
    canvas.rect(rail, 0.9 * unit, WALNUT);
    canvas.frame(rail.shrink(0.22 * unit), 0.7 * unit, Stroke::new(0.2 * unit, lit(WALNUT, 0.16)));
    canvas.rect(around(GUTTER), 0.3 * unit, CARPET);
    canvas.frame(around(GUTTER), 0.3 * unit, Stroke::new(0.3 * unit, Color32::from_black_alpha(90)));
    for spread in [0.7, 0.45, 0.2] {
        let shadow = around(0.0).expand(spread * unit).translate(vec2(0.15, 0.2) * unit);
        canvas.rect(shadow, spread * unit, Color32::from_black_alpha(40));
    }
}

fn surface(canvas: &mut Canvas, view: &View, table: &Table) {
    let top = view.band(0.0, table.length(), table.width() / 2.0);
    canvas.image(maple::texture(table), top);
    // The lacquer: a lamp's long reflection left of the middle, and edges that fall into shade.
    let (shade, sheen) = (Color32::from_rgba_unmultiplied(96, 52, 10, 34), Color32::from_white_alpha(46));
    let stops = [
        (0.0, shade),
        (0.09, Color32::TRANSPARENT),
        (0.24, sheen.gamma_multiply(0.8)),
        (0.33, sheen),
        (0.45, sheen.gamma_multiply(0.4)),
        (0.7, Color32::TRANSPARENT),
        (1.0, shade),
    ];
    canvas.rect(top, 0.0, Paint::gradient(top.left_top(), top.right_top(), stops));
    let bevel = Color32::from_rgba_unmultiplied(255, 244, 214, 130);
    canvas.frame(top, 0.0, Stroke::new((0.002 * view.scale).max(0.6), bevel));
}

fn markings(canvas: &mut Canvas, view: &View, table: &Table) {
    let ([foul, two, three], half) = (table.lines(), table.width() / 2.0);
    for (y, colour) in [(foul, FOUL_PAINT), (two, PAINT), (three, PAINT)] {
        let line = view.band(y, y, half);
        canvas.rect(line.expand2(vec2(0.0, (0.002 * view.scale).max(0.5))), 0.0, colour);
    }
    let font = Font::bold((0.062 * view.scale).max(9.0).round());
    let one = two - (9.0 / f64::from(view.scale)).max(0.042);
    for (y, number) in [(one, "1"), (two + 0.075, "2"), (three + 0.075, "3")] {
        let place = (view.place(Vector::new(0.0, y)), Align2::CENTER_CENTER);
        canvas.text(place, number, font, PAINT.gamma_multiply(0.82));
    }
    let place = (view.place(Vector::new(0.0, foul)) + vec2(0.0, 3.0), Align2::CENTER_TOP);
    canvas.text(place, "FOUL", Font::bold((0.04 * view.scale).max(8.0).round()), FOUL_PAINT);
}
