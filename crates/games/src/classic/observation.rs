//! What the runner sees. Places are in pixels from the level's upper left corner, and hidden blocks stay hidden.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use smallvec::SmallVec;

use super::level::{Cell, SIDE, cell_of, edge_of};
use super::{Body, Classic, Kind, Mode};

/// The columns and rows in view, counted from the runner's own.
const COLUMNS_IN_VIEW: RangeInclusive<i32> = -10..=12;
const ROWS_IN_VIEW: RangeInclusive<i32> = -9..=9;

/// The columns and rows in a learner's features.
const NEAR_COLUMNS: RangeInclusive<i32> = -3..=9;
const NEAR_ROWS: RangeInclusive<i32> = -5..=5;
const NEAR_BODIES: usize = 6;

/// Distances are given as shares of this many pixels, and speeds of this many a frame.
const REACH: f32 = 160.0;
const TOP_SPEED: f32 = 16.0;

fn symbol(cell: Cell) -> char {
    match cell {
        Cell::Empty | Cell::HiddenCoin | Cell::HiddenLife => '-',
        Cell::Platform => '%',
        Cell::Coin => 'o',
        Cell::Brick => 'S',
        Cell::CoinBlock | Cell::PowerUpBlock | Cell::LifeBlock => '?',
        Cell::Cannon => 'B',
        _ => 'X',
    }
}

fn number(cell: Cell) -> f32 {
    match symbol(cell) {
        '-' => 0.0,
        'o' => -0.25,
        '%' => 0.5,
        'S' | '?' => 0.875,
        _ => 1.0,
    }
}

/// −1 for what cannot be stomped, −0.5 for what can, 0 for a fireball, 0.5 for a still shell and 1 for an item.
fn friendliness(body: &Body) -> f32 {
    match body.kind() {
        Kind::Spiky | Kind::Plant => -1.0,
        Kind::Fireball => 0.0,
        Kind::Shell if body.facing() == 0 => 0.5,
        Kind::Mushroom | Kind::LifeMushroom | Kind::Flower => 1.0,
        _ => -0.5,
    }
}

pub(super) fn observe(state: &Classic) -> Value {
    let (column, row) = (cell_of(state.runner().x), cell_of(state.runner().y));
    let line =
        |down| String::from_iter(COLUMNS_IN_VIEW.map(|right| symbol(state.cell(column + right, row + down))));
    let sprite = |body: &Body| {
        let [x, y] = body.position();
        json!({"kind": body.name(), "x": x, "y": y, "facing": body.facing(), "wings": body.has_wings()})
    };
    json!({
        "frame": state.frame(),
        "runner": state.runner(),
        "sprites": Vec::from_iter(state.bodies().iter().map(sprite)),
        "tiles": {"left": column + COLUMNS_IN_VIEW.start(), "top": row + ROWS_IN_VIEW.start(), "rows": Vec::from_iter(ROWS_IN_VIEW.map(line))},
        "exit": state.world().level().exit.column,
        "completion": state.share_covered(),
        "time_left": state.time_left(),
        "frozen": state.frozen_frames(),
        "counters": state.counts(),
    })
}

pub(super) fn features(state: &Classic, out: &mut Vec<f32>) {
    let (runner, world) = (state.runner(), state.world());
    let (column, row, unit) = (cell_of(runner.x), cell_of(runner.y), |value: f32| value.clamp(-1.0, 1.0));
    let own = [
        (runner.x - edge_of(column)) / SIDE,
        (runner.y - edge_of(row)) / SIDE,
        runner.vx / TOP_SPEED,
        runner.vy / TOP_SPEED,
        f32::from(runner.is_grounded),
        f32::from(runner.can_jump),
        f32::from(runner.lift) / 8.0,
        f32::from(runner.mode >= Mode::Large),
        f32::from(runner.mode == Mode::Fire),
        f32::from(runner.protection) / 32.0,
        (edge_of(world.level.exit.column) - runner.x) / REACH,
        if world.seconds > 0 { state.time_left() as f32 / (1000 * world.seconds) as f32 } else { 1.0 },
    ];
    out.extend(own.map(unit));
    for right in NEAR_COLUMNS {
        out.extend(NEAR_ROWS.map(|down| number(state.cell(column + right, row + down))));
    }
    let offset =
        |body: &Body| [(body.position()[0] - runner.x) / REACH, (body.position()[1] - runner.y) / REACH];
    let mut bodies = SmallVec::<[&Body; 16]>::from_iter(state.bodies());
    bodies.sort_by(|one, other| offset(one)[0].abs().total_cmp(&offset(other)[0].abs()));
    for slot in 0..NEAR_BODIES {
        let seen = bodies.get(slot).map_or([0.0; 7], |body| {
            let ([right, down], is_tall) = (offset(body), body.kind().height() > SIDE);
            [
                1.0,
                right,
                down,
                body.facing().into(),
                friendliness(body),
                body.has_wings().into(),
                is_tall.into(),
            ]
        });
        out.extend(seen.map(unit));
    }
}
