//! What the runner sees. Places are in tiles from the level's lower left corner.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::{Action, Platformer, PlatformerEnv, Sprite, Tile, World};
use crate::episode::{ActionSpace, Observations};

/// The columns and rows in view, counted from the runner's own.
const COLUMNS_IN_VIEW: RangeInclusive<i32> = -6..=17;
const ROWS_IN_VIEW: RangeInclusive<i32> = -10..=10;

/// Those of them that a learner gets.
const NEAR_COLUMNS: RangeInclusive<i32> = -1..=10;
const NEAR_ROWS: RangeInclusive<i32> = -5..=4;
const NEAR_GOOMBAS: usize = 4;

/// Distances are given as shares of this many tiles.
const REACH: f64 = 10.0;

fn square(runner: &Sprite) -> (i32, i32) {
    (runner.x.floor() as i32, runner.y.floor() as i32)
}

impl Observations for PlatformerEnv {
    fn action_space(_world: &World) -> ActionSpace<Action> {
        ActionSpace::Discrete(Action::ALL.into())
    }

    fn observe(state: &Platformer, _seat: usize) -> Value {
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
        json!({
            "frame": state.frame(),
            "runner": runner,
            "grounded": state.is_grounded(),
            "goombas": Vec::from_iter(state.goombas()),
            "asleep": Vec::from_iter(asleep),
            "fireballs": Vec::from_iter(state.fireballs()),
            "tiles": {"left": column + COLUMNS_IN_VIEW.start(), "top": row + ROWS_IN_VIEW.end(), "rows": Vec::from_iter(rows)},
            "goal": level.goal_column(),
            "score": state.score(),
            "progress": state.progress(),
            "counters": {
                "jumps": counters.jumps,
                "fireballs": counters.fireballs,
                "torched": counters.torched,
                "stomped": counters.stomped,
            },
        })
    }

    fn features(state: &Platformer, _seat: usize, out: &mut Vec<f32>) {
        let (level, runner) = (state.world().level(), state.runner());
        let (column, row) = square(&runner);
        let unit = |value: f64| value.clamp(-1.0, 1.0) as f32;
        let to_goal = (f64::from(level.goal_column()) - runner.x) / REACH;
        let own =
            [runner.x.fract(), runner.y.rem_euclid(1.0), runner.vy, f64::from(state.is_grounded()), to_goal];
        out.extend(own.map(unit));
        for right in NEAR_COLUMNS {
            out.extend(NEAR_ROWS.map(|up| match level.tile(column + right, row + up) {
                Tile::Empty => 0.0,
                Tile::Platform => 0.5,
                _ => 1.0,
            }));
        }
        let mut goombas: smallvec::SmallVec<[Sprite; 16]> = state.goombas().collect();
        goombas.sort_by(|one, other| (one.x - runner.x).abs().total_cmp(&(other.x - runner.x).abs()));
        let mut fireballs = state.fireballs();
        for other in (0..NEAR_GOOMBAS)
            .map(|slot| goombas.get(slot).copied())
            .chain([fireballs.next(), fireballs.next()])
        {
            let seen = |other: Sprite| {
                [1.0, (other.x - runner.x) / REACH, (other.y - runner.y) / REACH, other.vx.signum()]
            };
            out.extend(other.map_or([0.0; 4], seen).map(unit));
        }
    }

    /// The share of the level covered, and 1 more for the goal.
    fn total_reward(state: &Platformer, _seat: usize) -> f64 {
        state.progress() + f64::from(state.has_won())
    }
}
