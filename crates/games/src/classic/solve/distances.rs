//! How far it is to the exit by way of the cells, for a runner that must jump and fall. It knows nothing of
//! enemies or of speed, so it only guides a search.

use crate::classic::Runner;
use crate::classic::level::{Cell, Level, SIDE};
use crate::classic::rules::LIFT_SPEED;

/// The rows above the level that a jump can reach.
const SKY: i32 = 5;

/// A full jump rises four cells. At full speed it goes one to the side for each of those, three more at the
/// top, and one for each that it then falls.
const RISES: usize = 4;
const GLIDE: usize = 3;

/// A phase is what is left of a jump.
const PHASES: usize = GLIDE + 1 + 2 * RISES;

const fn gliding(sideways: usize) -> usize {
    sideways
}

const fn rising(rises: usize, may_go_sideways: bool) -> usize {
    GLIDE + 1 + 2 * (rises - 1) + may_go_sideways as usize
}

const STANDING: usize = rising(RISES, true);

/// What moves cost. Rising and falling cost little, since they go with moves to the side.
const SIDEWAYS: u32 = 4;
const VERTICAL: u32 = 1;

/// What cannot simply be done has a price too, so that every place has a distance: a jump off nothing may
/// be a bounce off an enemy, and bricks can be broken.
const JUMP_OFF_NOTHING: u32 = 400;
const THROUGH_BRICK: u32 = 300;
const THROUGH_WALL: u32 = 1000;

/// Above the cost of any one move.
const BUCKETS: usize = 1024;

#[derive(Debug)]
pub struct Distances {
    columns: i32,
    /// The level's rows and those of the sky.
    rows: i32,
    /// Column by column, and then by phase.
    costs: Vec<u32>,
}

/// Dijkstra's queue, in Dial's form: a ring of buckets, one for each cost.
struct BucketQueue {
    buckets: Vec<Vec<u32>>,
    cost: u32,
    waiting: usize,
}

impl BucketQueue {
    fn offer(&mut self, costs: &mut [u32], state: usize, extra: u32) {
        let cost = self.cost + extra;
        if cost < costs[state] {
            costs[state] = cost;
            self.buckets[cost as usize % BUCKETS].push(state as u32);
            self.waiting += 1;
        }
    }

    fn pop(&mut self) -> Option<usize> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            match self.buckets[self.cost as usize % BUCKETS].pop() {
                Some(state) => return Some(state as usize),
                None => self.cost += 1,
            }
        }
    }
}

impl Distances {
    /// Works back from the exit's column.
    pub fn of(level: &Level) -> Self {
        let (columns, rows) = (level.exit.column as usize + 1, (level.rows + SKY) as usize);
        // The rules round towards zero, which makes the first row twice as high.
        let cell = |column: usize, row: usize| {
            level.cell(column as i32, (row as i32 - SKY).max(-i32::from(row + 1 != SKY as usize)))
        };
        let cells =
            Vec::from_iter((0..columns).flat_map(|column| (0..rows).map(move |row| cell(column, row))));
        let mut costs = vec![u32::MAX; cells.len() * PHASES];
        let mut queue = BucketQueue { buckets: vec![Vec::new(); BUCKETS], cost: 0, waiting: 0 };
        for state in (columns - 1) * rows * PHASES..costs.len() {
            queue.offer(&mut costs, state, 0);
        }
        while let Some(state) = queue.pop() {
            if costs[state] < queue.cost {
                continue;
            }
            let (here, phase) = (state / PHASES, state % PHASES);
            let (above, below) =
                ((here % rows > 0).then(|| here - 1), (here % rows + 1 < rows).then_some(here + 1));
            let entry = match cells[here] {
                Cell::Brick => THROUGH_BRICK,
                cell if cell.is_solid() => THROUGH_WALL,
                _ => 0,
            };
            let mut from = |square: Option<usize>, phase: usize, cost: u32| {
                if let Some(square) = square.filter(|&square| square < cells.len()) {
                    queue.offer(&mut costs, square * PHASES + phase, cost);
                }
            };
            let is_gliding = phase <= gliding(GLIDE);
            let rises = if is_gliding { 0 } else { (phase - rising(1, false)) / 2 + 1 };
            // In each kind of phase, the next one up has one more move to the side.
            if phase < gliding(GLIDE) || (!is_gliding && phase == rising(rises, false)) {
                from(here.checked_sub(rows), phase + 1, SIDEWAYS + entry);
                from(Some(here + rows), phase + 1, SIDEWAYS + entry);
            }
            if rises < RISES && phase == if is_gliding { gliding(GLIDE) } else { rising(rises, true) } {
                from(below, rising(rises + 1, false), VERTICAL + entry);
            }
            if phase == gliding(1) {
                from(
                    above,
                    gliding(0),
                    VERTICAL + if cells[here] == Cell::Platform { THROUGH_WALL } else { entry },
                );
            }
            // Whatever is left of a jump can be given up.
            if phase < STANDING {
                from(Some(here), phase + 1, 0);
            }
            if phase == STANDING {
                let is_held =
                    below.is_some_and(|below| cells[below] != Cell::Empty && cells[below] != Cell::Coin);
                from(Some(here), gliding(0), if is_held { 0 } else { JUMP_OFF_NOTHING });
            }
        }
        Self { columns: columns as i32, rows: rows as i32, costs }
    }

    /// In pixels, if the way is flat and free, from where the runner's speed would take it in `frames_ahead`.
    pub fn of_runner(&self, runner: &Runner, frames_ahead: f32) -> f32 {
        let row = ((runner.y / SIDE + SKY as f32) as i32).max(0);
        if row >= self.rows {
            return f32::from(u16::MAX) * SIDE;
        }
        let phase = if runner.is_grounded {
            STANDING
        } else {
            let rise = LIFT_SPEED * f32::from(runner.lift * (runner.lift + 1) / 2);
            match (row - ((runner.y - rise) / SIDE + SKY as f32) as i32).clamp(0, RISES as i32) {
                0 => gliding(if runner.vy < 3.0 {
                    GLIDE
                } else if runner.vy < 7.0 {
                    2
                } else {
                    1
                }),
                rises => rising(rises as usize, true),
            }
        };
        let column = ((runner.x / SIDE) as i32).min(self.columns - 1);
        let cost = |column: i32| {
            self.costs[(column.clamp(0, self.columns - 1) * self.rows + row) as usize * PHASES + phase]
        };
        let (own, offset) =
            (cost(column), runner.x + frames_ahead * runner.vx - (column as f32 + 0.5) * SIDE);
        let (left, right) = (cost(column - 1), cost(column + 1));
        let gain = match left.min(right) < own {
            true if right <= left => offset,
            true => -offset,
            false => -offset.abs() / 2.0,
        };
        own as f32 * (SIDE / SIDEWAYS as f32) - gain
    }
}
