//! Generated levels: the other platformer's, with the enemies and blocks that only this game has.

use rand::RngExt;

use super::Level;
use crate::platformer;
use plyground_core::{Result, Rng, Seed};

/// Its levels have 14 rows, and the benchmark's 16.
const ADDED_ROWS: usize = 2;

/// The row in which those on the ground stand, and the one that blocks float in.
const GROUND: usize = 13;
const OVERHEAD: usize = GROUND - 3;

/// Blocks and cannons need this many columns of flat ground with nothing above.
const CLEARING: usize = 7;

/// The columns around the start and the exit stay as they are.
const MARGIN: usize = 6;

#[derive(Debug, Clone, Copy)]
pub(super) struct Generator {
    terrain: platformer::Generator,
    /// From 0 to 1.
    difficulty: f64,
}

impl Generator {
    pub fn new(difficulty: f64, length: u32) -> Result<Self> {
        plyground_core::error::in_range("length", length, 40..=super::level::MAX_COLUMNS as u32)?;
        Ok(Self { terrain: platformer::Generator::new(difficulty, length)?, difficulty: difficulty / 10.0 })
    }

    pub fn level(&self, seed: Seed) -> Level {
        let (plain, rng) = (self.terrain.level(seed), &mut seed.named("furnishing").rng());
        let mut rows = vec![vec![b'-'; plain.columns() as usize]; ADDED_ROWS];
        rows.extend(plain.to_string().lines().map(Vec::from));
        self.furnish_clearings(&mut rows, rng);
        for column in 1..rows[0].len() {
            let has_plant = match rows[GROUND][column - 1] {
                b'T' => true,
                b't' => false,
                _ => rng.random_bool(0.7 * self.difficulty),
            };
            for row in &mut rows {
                match row[column] {
                    b'g' => row[column] = self.enemy(rng),
                    b't' if has_plant => row[column] = b'T',
                    _ => {}
                }
            }
        }
        let rows = Vec::from_iter(rows.iter().map(|row| String::from_utf8_lossy(row)));
        Level::of_rows(&rows).expect("a generated level is within the limits")
    }

    fn enemy(&self, rng: &mut Rng) -> u8 {
        let kinds = &b"ggkkry"[..3 + (3.0 * self.difficulty).round() as usize];
        let kind = kinds[rng.random_range(0..kinds.len())];
        if rng.random_bool(0.35 * self.difficulty) { kind.to_ascii_uppercase() } else { kind }
    }

    fn furnish_clearings(&self, rows: &mut [Vec<u8>], rng: &mut Rng) {
        let mut clear = 0;
        for column in MARGIN..rows[0].len() - MARGIN {
            let is_clear =
                rows[GROUND + 1][column] == b'X' && rows[..=GROUND].iter().all(|row| row[column] == b'-');
            clear = if is_clear { clear + 1 } else { 0 };
            if clear < CLEARING {
                continue;
            }
            clear = 0;
            let middle = column - CLEARING / 2;
            if column > 4 * MARGIN && rng.random_bool(0.3 * self.difficulty) {
                (rows[GROUND - 1][middle], rows[GROUND][middle]) = (b'*', b'*');
            } else {
                let blocks = [b"SQS", b"Q?Q", b"SCS", b"ooo", b"o-o", b"---"][rng.random_range(0..6)];
                rows[OVERHEAD][middle - 1..=middle + 1].copy_from_slice(blocks);
            }
        }
    }
}
