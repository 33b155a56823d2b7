//! A whole level with a route through it, as a small SVG. A cell is one unit, and the page gives the colours.

use std::fmt::Write;

use indexmap::IndexMap;

use super::{Check, Verdict};
use crate::games::classic::level::{Cell, SIDE};
use crate::games::classic::{Classic, Kind, Level, World};
use crate::model::Model;

/// The rows shown above the level, where a route may lead.
const SKY: i32 = 1;

/// The pixels of a cell, if the page has room.
const ZOOM: i32 = 6;

fn class(cell: Cell) -> Option<&'static str> {
    Some(match cell {
        Cell::Empty | Cell::Coin => return None,
        Cell::Platform => "platform",
        Cell::Pipe => "pipe",
        Cell::Cannon | Cell::Mount => "cannon",
        Cell::Brick => "brick",
        Cell::CoinBlock | Cell::PowerUpBlock | Cell::LifeBlock => "prize",
        Cell::HiddenCoin | Cell::HiddenLife => "hidden",
        _ => "ground",
    })
}

/// A path for each class, with a stroke for each run of its cells in a row.
fn cells(level: &Level) -> String {
    let mut paths = IndexMap::<_, String>::new();
    for row in 0..level.rows {
        let classes = Vec::from_iter((0..level.columns).map(|column| class(level.cell(column, row))));
        let mut column = 0;
        for run in classes.chunk_by(PartialEq::eq) {
            if let Some(class) = run[0] {
                write!(paths.entry(class).or_default(), "M{column} {row}.5h{}", run.len()).ok();
            }
            column += run.len();
        }
    }
    for source in level.sources.iter().filter(|source| source.kind != Kind::Bullet) {
        let (column, row) = (source.square.column, source.square.row);
        let place = if source.kind == Kind::Plant {
            format!("{} {row}", column + 1)
        } else {
            format!("{column}.5 {row}.6")
        };
        write!(paths.entry("enemy").or_default(), "M{place}h0").ok();
    }
    paths.iter().map(|(class, path)| format!(r#"<path class="{class}" d="{path}"/>"#)).collect()
}

pub fn svg(world: &World, check: &Check) -> String {
    let (level, mut state, mut route) = (world.level(), world.start(), String::new());
    let place = |state: &Classic| {
        let (runner, lowest) = (state.runner(), level.rows as f32 - 0.5);
        [runner.x / SIDE, ((runner.y - 6.0) / SIDE).clamp(0.5 - SKY as f32, lowest)]
    };
    for pair in std::iter::once(&[][..]).chain(check.actions.chunks(2)) {
        for &buttons in pair {
            state.step(buttons);
        }
        let [x, y] = place(&state);
        write!(route, "{x:.1},{y:.1} ").ok();
    }
    let [x, y] = place(&state);
    let stop = if check.result == Verdict::Won {
        String::new()
    } else {
        format!(r#"<circle class="stop" cx="{x:.1}" cy="{y:.1}" r="1.4"/>"#)
    };
    let (columns, rows, exit) = (level.columns, level.rows + SKY, level.exit.column);
    format!(
        r#"<svg role="img" aria-label="The level and the route" viewBox="0 -{SKY} {columns} {rows}" style="width:{}px;min-width:{}px"><path class="exit" d="M{exit}.2 -{SKY}v{rows}"/>{}<polyline class="route" points="{route}"/>{stop}</svg>"#,
        columns * ZOOM,
        columns * (ZOOM - 2),
        cells(level),
    )
}
