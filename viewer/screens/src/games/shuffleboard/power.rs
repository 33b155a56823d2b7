//! From the length of a drag to a speed.
//!
//! The same drag gives the same speed on any surface, so a fast table does carry a weight further.
//! Most of the drag is spent on the speeds that end in the scoring zones, for each surface in turn,
//! which gives fine control where it matters.

use plyground::games::shuffleboard::{Shot, Table, Vector};

use plyground::games::shuffleboard::art::SPEEDS;

/// The shares of a full drag over which each surface's zones lie.
const STRETCHES: [[f64; 2]; 3] = [[0.16, 0.38], [0.43, 0.67], [0.72, 0.90]];

/// A full drag reaches the far end of the slowest table with this much speed.
const HARDEST_HIT: f64 = 2.6;

pub struct Power {
    /// Shares of a full drag and their speeds, both rising.
    knots: Vec<[f64; 2]>,
}

/// The speed of a straight shot that has `speed_left` at `y`.
pub fn speed_to(table: &Table, y: f64, speed_left: f64) -> f64 {
    Shot::to_pass(table, 0.0, Vector::new(0.0, y), speed_left, 0.0).speed
}

impl Power {
    pub fn on(table: &Table) -> Self {
        let (mut table, mut knots) = (*table, vec![[0.0, 0.0]]);
        for ((_, friction), [from, to]) in SPEEDS.into_iter().zip(STRETCHES) {
            table.friction = friction;
            knots.extend([
                [from, speed_to(&table, table.lines()[1] - 0.08, 0.0)],
                [to, speed_to(&table, table.length() + 0.05, 0.0)],
            ]);
        }
        knots.push([1.0, speed_to(&table, table.length(), HARDEST_HIT)]);
        Self { knots }
    }

    pub fn speed(&self, share: f64) -> f64 {
        self.convert(share, 0, 1)
    }

    pub fn share(&self, speed: f64) -> f64 {
        self.convert(speed, 1, 0)
    }

    fn convert(&self, value: f64, from: usize, to: usize) -> f64 {
        let next = self.knots.partition_point(|knot| knot[from] < value).clamp(1, self.knots.len() - 1);
        let (low, high) = (self.knots[next - 1], self.knots[next]);
        low[to] + (high[to] - low[to]) * ((value - low[from]) / (high[from] - low[from])).clamp(0.0, 1.0)
    }
}
