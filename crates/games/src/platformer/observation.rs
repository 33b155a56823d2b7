//! What the runner sees. Places are in tiles from the level's lower left corner.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use smallvec::SmallVec;

use super::body::{Body, TILE};
use super::model::MAX_FIREBALLS;
use super::{Level, Platformer, Sprite, Tile};

/// The columns and rows in view, counted from the runner's own.
const COLUMNS_IN_VIEW: RangeInclusive<i32> = -6..=17;
const ROWS_IN_VIEW: RangeInclusive<i32> = -10..=10;

/// The columns and rows in a learner's features.
const NEAR_COLUMNS: usize = 12;
const NEAR_COLUMNS_BEHIND: i32 = 1;
const NEAR_ROWS: usize = 10;
const NEAR_ROWS_BELOW: i32 = 5;
const NEAR_GOOMBAS: usize = 4;

/// Distances are given as shares of this many tiles.
const REACH: i32 = 10;

/// A column's tiles are copied this many at a time, as one number.
const STRIP: usize = size_of::<u128>();

/// The numbers of the tiles that a learner gets, column by column. Some that mean nothing follow them.
#[inline]
fn near_tiles(level: &Level, left: i32, bottom: i32) -> [u8; NEAR_COLUMNS * NEAR_ROWS + STRIP] {
    let (mut near, rows) = ([0; _], level.rows() as usize);
    let start = usize::try_from(i64::from(left) * rows as i64 + i64::from(bottom)).ok();
    let is_inside = left >= 0 && left as usize + NEAR_COLUMNS <= level.columns() as usize;
    let span = start.and_then(|start| level.tiles().get(start..start + (NEAR_COLUMNS - 1) * rows + STRIP));
    if let Some(span) = span.filter(|_| is_inside) {
        // Below and above the level, a strip runs into the columns beside it.
        let bytes_below = |count: i32| (1_u128 << (8 * count.clamp(0, NEAR_ROWS as i32))) - 1;
        let mask = bytes_below(rows as i32 - bottom) & !bytes_below(-bottom);
        for right in 0..NEAR_COLUMNS {
            let strip = &span[right * rows..][..STRIP];
            let strip = u128::from_le_bytes(std::array::from_fn(|up| strip[up] as u8)) & mask;
            near[right * NEAR_ROWS..][..STRIP].copy_from_slice(&strip.to_le_bytes());
        }
    } else {
        for (right, strip) in (0..).zip(near.chunks_exact_mut(NEAR_ROWS).take(NEAR_COLUMNS)) {
            for (up, tile) in (0..).zip(strip) {
                *tile = level.tile(left + right, bottom + up) as u8;
            }
        }
    }
    near
}

fn square(runner: &Sprite) -> (i32, i32) {
    (runner.x.floor() as i32, runner.y.floor() as i32)
}

pub(super) fn observe(state: &Platformer) -> Value {
    let (level, runner, counters) = (state.world().level(), state.runner(), state.counters());
    let (column, row) = square(&runner);
    let symbol = |right: i32, up: i32| match level.tile(column + right, row + up) {
        Tile::Empty => '-',
        Tile::Platform => '%',
        _ => 'X',
    };
    let rows =
        ROWS_IN_VIEW.rev().map(|up| COLUMNS_IN_VIEW.map(|right| symbol(right, up)).collect::<String>());
    let asleep =
        level.goombas().skip(state.woken()).take_while(|&(own, _)| own <= column + COLUMNS_IN_VIEW.end());
    let mut seen = json!({
        "frame": state.frame(),
        "runner": runner,
        "grounded": state.is_grounded(),
        "goombas": Vec::from_iter(state.goombas()),
        "asleep": Vec::from_iter(asleep),
        "fireballs": Vec::from_iter(state.fireballs()),
        "tiles": {"left": column + COLUMNS_IN_VIEW.start(), "top": row + ROWS_IN_VIEW.end()},
        "goal": level.goal_column(),
        "score": state.score(),
        "progress": state.progress(),
        "counters": {
            "jumps": counters.jumps,
            "fireballs": counters.fireballs,
            "torched": counters.torched,
            "stomped": counters.stomped,
        },
    });
    // `json!` would copy each row.
    seen["tiles"]["rows"] = Value::from_iter(rows);
    seen
}

pub(super) fn features(state: &Platformer, out: &mut Vec<f32>) {
    let (level, runner) = (state.world().level(), state.runner);
    let (column, row) = (runner.x.div_euclid(TILE), runner.y.div_euclid(TILE));
    let tiles = |units: i32| (units as f32 / TILE as f32).clamp(-1.0, 1.0);
    let distance = |units: i32| (units as f32 * ((REACH * TILE) as f32).recip()).clamp(-1.0, 1.0);
    out.extend([
        tiles(runner.x.rem_euclid(TILE)),
        tiles(runner.y.rem_euclid(TILE)),
        tiles(runner.vy.into()),
        f32::from(state.is_grounded()),
        distance(level.goal_column() as i32 * TILE - runner.x),
    ]);

    let near = near_tiles(level, column - NEAR_COLUMNS_BEHIND, row - NEAR_ROWS_BELOW);
    // Air is 0 and a platform 1, and all the others are solid.
    out.extend(near[..NEAR_COLUMNS * NEAR_ROWS].iter().map(|&tile| f32::from(tile.min(2)) / 2.0));

    let mut goombas = SmallVec::<[Body; 16]>::new();
    for &goomba in &state.goombas {
        goombas.push(goomba);
    }
    goombas.sort_by_key(|goomba| (goomba.x - runner.x).abs());
    let mut others = [[0.0; 4]; NEAR_GOOMBAS + MAX_FIREBALLS];
    let seen = |other: &Body| {
        let direction = if other.vx < 0 { -1.0 } else { 1.0 };
        [1.0, distance(other.x - runner.x), distance(other.y - runner.y), direction]
    };
    for (slot, goomba) in others[..NEAR_GOOMBAS].iter_mut().zip(&goombas) {
        *slot = seen(goomba);
    }
    for (slot, fireball) in others[NEAR_GOOMBAS..].iter_mut().zip(&state.fireballs) {
        *slot = seen(fireball);
    }
    out.extend_from_slice(others.as_flattened());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::{Action, Generator, Physics, Weights, World};
    use plyground_core::{Model, Seed};

    #[test]
    fn the_tiles_among_the_features_are_those_of_the_level_up_to_its_edges() {
        let small = "%-X%--\nM----F\nXX%-XX".parse().unwrap();
        let generated = (0..20).map(|seed| Generator::new(0.0, 40).unwrap().level(Seed::new(seed)));
        for level in generated.chain([small]) {
            let world = World::new(level, Physics::default(), Weights::default()).unwrap();
            let mut state = world.start();
            while !state.is_over() && state.frame() < 200 {
                let (mut features, (column, row)) = (Vec::new(), square(&state.runner()));
                super::features(&state, &mut features);
                let squares = (-1..=10).flat_map(|right| (-5..=4).map(move |up| (column + right, row + up)));
                let plain = squares.map(|(column, row)| match world.level().tile(column, row) {
                    Tile::Empty => 0.0,
                    Tile::Platform => 0.5,
                    _ => 1.0,
                });
                assert_eq!(features[5..125], Vec::from_iter(plain));
                state.step(if state.is_grounded() { Action::RunAndJump } else { Action::Run });
            }
        }
    }
}
