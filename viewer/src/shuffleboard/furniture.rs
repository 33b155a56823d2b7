//! The empty table: its cabinet, its top and its lines.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use plyground::games::shuffleboard::{Table, Vector};

use super::layout::{GUTTER, RAIL, View};
use crate::paint;
use crate::shell::Shell;
use crate::theme::{self, lit};

const WALNUT: Color32 = Color32::from_rgb(88, 54, 34);
pub const CARPET: Color32 = Color32::from_rgb(30, 44, 42);
pub const PAINT: Color32 = Color32::from_rgb(52, 36, 26);
const FOUL_PAINT: Color32 = Color32::from_rgb(176, 44, 36);

pub fn draw(painter: &Painter, view: &View, table: &Table, shell: &mut Shell) {
    cabinet(painter, view, table);
    surface(painter, view, table, shell);
    markings(painter, view, table);
}

/// The rail and the gutter inside it.
fn cabinet(painter: &Painter, view: &View, table: &Table) {
    let around = |border: f64| view.band(-border, table.length() + border, table.width() / 2.0 + border);
    let (rail, unit) = (around(GUTTER + RAIL), RAIL as f32 * view.scale);
    painter.rect_filled(rail, 0.9 * unit, WALNUT);
    painter.rect_stroke(
        rail.shrink(0.22 * unit),
        0.7 * unit,
        Stroke::new(0.2 * unit, lit(WALNUT, 0.16)),
        StrokeKind::Inside,
    );
    painter.rect_filled(around(GUTTER), 0.3 * unit, CARPET);
    painter.rect_stroke(
        around(GUTTER),
        0.3 * unit,
        Stroke::new(0.3 * unit, Color32::from_black_alpha(90)),
        StrokeKind::Inside,
    );
    for spread in [0.7, 0.45, 0.2] {
        painter.rect_filled(
            around(0.0).expand(spread * unit).translate(vec2(0.15, 0.2) * unit),
            spread * unit,
            Color32::from_black_alpha(40),
        );
    }
}

fn surface(painter: &Painter, view: &View, table: &Table, shell: &mut Shell) {
    let top = view.band(0.0, table.length(), table.width() / 2.0);
    let texture = shell.maple.texture(painter.ctx(), table, top.width() * painter.pixels_per_point());
    painter.image(texture, top, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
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
    for pair in stops.windows(2) {
        let [from, to] = [pair[0].0, pair[1].0].map(|share| top.left() + share * top.width());
        paint::shaded(
            painter,
            Rect::from_x_y_ranges(from..=to, top.y_range()),
            [pair[0].1, pair[1].1, pair[0].1, pair[1].1],
        );
    }
    painter.rect_stroke(
        top,
        0.0,
        Stroke::new((0.002 * view.scale).max(0.6), Color32::from_rgba_unmultiplied(255, 244, 214, 130)),
        StrokeKind::Inside,
    );
}

fn markings(painter: &Painter, view: &View, table: &Table) {
    let ([foul, two, three], half) = (table.lines(), table.width() / 2.0);
    for (y, colour) in [(foul, FOUL_PAINT), (two, PAINT), (three, PAINT)] {
        let line = view.band(y, y, half);
        painter.line_segment([line.min, line.max], Stroke::new((0.004 * view.scale).max(1.0), colour));
    }
    let font = theme::bold((0.062 * view.scale).max(9.0).round());
    for (y, number) in
        [(two - (9.0 / f64::from(view.scale)).max(0.042), "1"), (two + 0.075, "2"), (three + 0.075, "3")]
    {
        painter.text(
            view.place(Vector::new(0.0, y)),
            Align2::CENTER_CENTER,
            number,
            font.clone(),
            PAINT.gamma_multiply(0.82),
        );
    }
    painter.text(
        view.place(Vector::new(0.0, foul)) + vec2(0.0, 3.0),
        Align2::CENTER_TOP,
        "FOUL",
        theme::bold((0.04 * view.scale).max(8.0).round()),
        FOUL_PAINT,
    );
}
