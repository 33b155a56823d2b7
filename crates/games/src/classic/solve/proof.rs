//! Proofs that a level cannot be won. Each floods the cells that the runner could at best reach.
//!
//! A small runner never overlaps a cell that is solid for good: every step probes all that it would newly
//! overlap, and a blocked one leaves it within cells that it overlapped before. The one exception is a fall
//! from the sky into the first row. A big runner can stand up into a ceiling and pass through it, so nothing is
//! proved of a runner that might grow.

use crate::classic::level::{Cell, Level, Square};
use crate::classic::{Kind, Mode, World};

/// A jump rises 66.5 pixels, and this has a row to spare.
const RISES: u8 = 5;

/// A runner that has left the bottom of the level is lost before it has gone this many columns.
const COLUMNS_BELOW: i32 = 12;

/// An item rises out of its block and reaches a cell further, whatever is in the way.
const ITEM_REACH: i32 = 3;

/// Why nobody can win in `world`, if that is plain from its cells.
pub fn why_impossible(world: &World) -> Option<&'static str> {
    let level = world.level();
    let can_bounce = level.spawners.iter().any(|spawner| !matches!(spawner.kind, Kind::Spiky | Kind::Plant));
    let reached = reachable(level, can_bounce).filter(|_| world.mode == Mode::Small)?;
    let is_reached = |column: i32, row: i32| {
        index(level, Square { column, row }).is_some_and(|index| reached[index].is_some())
    };
    let mut power_ups = level.squares().filter(|&(_, cell)| cell == Cell::PowerUpBlock).peekable();
    let might_grow = if can_bounce {
        // Shells can set items free elsewhere. Those get no further than the runner, except from the sky.
        let near = -ITEM_REACH..=ITEM_REACH;
        let is_near_sky =
            (0..level.columns).any(|column| (0..=ITEM_REACH).any(|row| is_reached(column, row)));
        (is_near_sky && power_ups.peek().is_some())
            || power_ups.any(|(block, _)| {
                near.clone()
                    .any(|right| near.clone().any(|down| is_reached(block.column + right, block.row + down)))
            })
    } else {
        // Only the runner's head can set one free.
        power_ups.any(|(block, _)| is_reached(block.column, block.row + 1))
    };
    (!might_grow).then_some(if can_bounce { "the start is walled in" } else { "no jump leads to the exit" })
}

fn index(level: &Level, Square { column, row }: Square) -> Option<usize> {
    ((0..level.columns).contains(&column) && (0..level.rows).contains(&row))
        .then(|| (column * level.rows + row) as usize)
}

/// For each cell that the runner might overlap, the most rows that it might still rise from there. It is `None` if
/// the runner might get to the sky or to the exit. Where it `can_bounce`, it might rise from anywhere.
fn reachable(level: &Level, can_bounce: bool) -> Option<Vec<Option<u8>>> {
    let mut reached = vec![None; (level.columns * level.rows) as usize];
    let mut pending = vec![(level.start, 0)];
    while let Some((square @ Square { column, row }, rises)) = pending.pop() {
        let cell = level.cell(column, row);
        let may_pass_below = row >= level.rows && (can_bounce || column + COLUMNS_BELOW >= level.exit.column);
        if row < 0 || may_pass_below {
            return None;
        } else if cell.is_solid() && cell != Cell::Brick && square != level.start {
            continue;
        } else if column >= level.exit.column {
            return None;
        }
        let Some(index) = index(level, square) else { continue };
        let holds = |right: i32, down: i32| {
            !matches!(level.cell(column + right, row + down), Cell::Empty | Cell::Coin)
        };
        // It can stand on a corner, and on a platform that is beside it, but not on a wall.
        let is_held = (-1..=1).any(|right| {
            let beside = level.cell(column + right, row);
            let is_open = !beside.is_solid() || beside == Cell::Brick;
            is_open && (holds(right, 1) || holds(right, 0))
        });
        let rises = if can_bounce || is_held { RISES } else { rises };
        if reached[index] >= Some(rises) {
            continue;
        }
        reached[index] = Some(rises);
        pending.push((Square { column, row: row + 1 }, 0));
        pending.extend([-1, 1].map(|right| (Square { column: column + right, row }, rises)));
        if rises > 0 {
            pending.push((Square { column, row: row - 1 }, rises - 1));
        }
    }
    Some(reached)
}
