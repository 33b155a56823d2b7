//! The playing surface: narrow strips of maple, glued edge to edge and butted end to end.

use std::sync::OnceLock;

use rand::RngExt;

use crate::shuffleboard::Table;
use plyground_core::scene::{Texture, noise};
use plyground_core::{Rng, Seed};

const STRIPS: usize = 16;
const STRIP_WIDTH: usize = 40;
const WIDTH: usize = STRIPS * STRIP_WIDTH;

/// The grain runs along the table, so it needs fewer texels that way.
const ROWS_PER_METRE: f64 = 600.0;

const SAPWOOD: [f32; 3] = [243.0, 219.0, 172.0];
const HEARTWOOD: [f32; 3] = [219.0, 178.0, 120.0];

/// What darker grain takes off each channel, for its strength.
const GRAIN: [f32; 3] = [0.72, 1.0, 1.38];

pub fn texture(table: &Table) -> &'static Texture {
    static BY_SIZE: [OnceLock<Texture>; 2] = [const { OnceLock::new() }; 2];
    BY_SIZE[table.size as usize].get_or_init(|| laminate((table.length() * ROWS_PER_METRE) as usize))
}

/// One piece of wood in a strip.
struct Plank {
    seed: u32,
    colour: [f32; 3],
    /// Texels from one growth ring to the next.
    ring_gap: f32,
    /// How far the rings drift across for each row.
    slant: f32,
    figure: f32,
}

impl Plank {
    fn new(rng: &mut Rng) -> Self {
        let (heart, blush) = (rng.random::<f32>().powf(1.7), rng.random_range(-3.0..3.0));
        let colour = std::array::from_fn(|channel| {
            SAPWOOD[channel]
                + heart * (HEARTWOOD[channel] - SAPWOOD[channel])
                + [0.0, -blush, -0.4 * blush][channel]
        });
        Self {
            seed: rng.random(),
            colour,
            ring_gap: rng.random_range(3.5..11.0),
            slant: rng.random_range(-0.012..0.012),
            figure: rng.random_range(0.035..0.085),
        }
    }

    /// How much darker than the plank's own colour a texel is.
    fn shade(&self, x: f32, y: f32) -> f32 {
        let field =
            |salt: u32, across: f32, along: f32| noise::smooth(self.seed ^ salt, x / across, y / along);
        let rings =
            (x + self.slant * y + 5.0 * field(1, 30.0, 420.0) + 2.5 * field(2, 9.0, 900.0)) / self.ring_gap;
        // Each year's wood darkens slowly and ends in a fine line.
        let latewood = rings.rem_euclid(1.0).powi(4) * (0.75 + 0.5 * field(3, 6.0, 260.0));
        let flecks = (field(5, 1.7, 3.5) - 0.62).max(0.0);
        self.figure * latewood
            + 0.02 * field(4, 1.2, 38.0)
            + 0.11 * flecks
            + 0.024 * field(6, 22.0, 170.0)
            + 0.007 * field(7, 34.0, 7.0)
    }
}

fn laminate(rows: usize) -> Texture {
    let (mut pixels, mut rng) = (vec![[0; 3]; WIDTH * rows], Seed::new(7).rng());
    for strip in 0..STRIPS {
        let (mut plank, mut joint) = (Plank::new(&mut rng), rng.random_range(60..800));
        for row in 0..rows {
            let is_joint = row == joint;
            if is_joint {
                (plank, joint) = (Plank::new(&mut rng), row + rng.random_range(420..1000));
            }
            for across in 0..STRIP_WIDTH {
                let glue = if is_joint { 0.17 } else { 0.0 } + if across == 0 { 0.13 } else { 0.0 };
                let shade = plank.shade(across as f32, row as f32) + glue;
                pixels[row * WIDTH + strip * STRIP_WIDTH + across] = std::array::from_fn(|channel| {
                    (plank.colour[channel] * (1.0 - shade * GRAIN[channel])) as u8
                });
            }
        }
    }
    Texture::new([WIDTH, rows], |column, row| pixels[row * WIDTH + column])
}
