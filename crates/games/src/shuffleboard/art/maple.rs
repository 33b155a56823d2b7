//! The playing surface: narrow strips of maple, glued edge to edge and butted end to end.

use std::array;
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

/// The texels across and along that a feature spans, in each of a plank's fields of noise.
const FEATURE_SIZES: [[f32; 2]; 7] =
    [[30.0, 420.0], [9.0, 900.0], [6.0, 260.0], [1.2, 38.0], [1.7, 3.5], [22.0, 170.0], [34.0, 7.0]];

/// Smooth noise over a strip. Most rows only blend the same two of its whole rows, which it keeps.
struct Field {
    seed: u32,
    feature_size: [f32; 2],
    whole_row: Option<u32>,
    around: [[f32; STRIP_WIDTH]; 2],
}

impl Field {
    fn new(seed: u32, feature_size: [f32; 2]) -> Self {
        Self { seed, feature_size, whole_row: None, around: [[0.0; STRIP_WIDTH]; 2] }
    }

    fn row(&mut self, y: f32) -> [f32; STRIP_WIDTH] {
        let (across, y) = (self.feature_size[0], y / self.feature_size[1]);
        let whole = y as u32;
        if self.whole_row.replace(whole) != Some(whole) {
            let row = |y: u32| array::from_fn(|x| noise::smooth(self.seed, x as f32 / across, y as f32));
            self.around = [row(whole), row(whole + 1)];
        }
        array::from_fn(|x| noise::blend(self.around[0][x], self.around[1][x], y - whole as f32))
    }
}

/// One piece of wood in a strip.
struct Plank {
    fields: [Field; FEATURE_SIZES.len()],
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
        let colour = array::from_fn(|channel| {
            SAPWOOD[channel]
                + heart * (HEARTWOOD[channel] - SAPWOOD[channel])
                + [0.0, -blush, -0.4 * blush][channel]
        });
        let seed: u32 = rng.random();
        Self {
            fields: array::from_fn(|place| Field::new(seed ^ (place as u32 + 1), FEATURE_SIZES[place])),
            colour,
            ring_gap: rng.random_range(3.5..11.0),
            slant: rng.random_range(-0.012..0.012),
            figure: rng.random_range(0.035..0.085),
        }
    }

    /// How much darker than the plank's own colour each texel of a row is.
    fn shades(&mut self, y: f32) -> [f32; STRIP_WIDTH] {
        let [sway, wobble, vigour, streaks, flecks, clouds, ripples] =
            self.fields.each_mut().map(|field| field.row(y));
        array::from_fn(|x| {
            let rings = (x as f32 + self.slant * y + 5.0 * sway[x] + 2.5 * wobble[x]) / self.ring_gap;
            // Each year's wood darkens slowly and ends in a fine line.
            let latewood = (rings - rings.floor()).powi(4) * (0.75 + 0.5 * vigour[x]);
            self.figure * latewood
                + 0.02 * streaks[x]
                + 0.11 * (flecks[x] - 0.62).max(0.0)
                + 0.024 * clouds[x]
                + 0.007 * ripples[x]
        })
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
            for (across, shade) in plank.shades(row as f32).into_iter().enumerate() {
                let glue = if is_joint { 0.17 } else { 0.0 } + if across == 0 { 0.13 } else { 0.0 };
                let shade = shade + glue;
                pixels[row * WIDTH + strip * STRIP_WIDTH + across] =
                    array::from_fn(|channel| (plank.colour[channel] * (1.0 - shade * GRAIN[channel])) as u8);
            }
        }
    }
    Texture::new([WIDTH, rows], |column, row| pixels[row * WIDTH + column])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_smooth_noise() {
        for size @ [across, along] in FEATURE_SIZES {
            let mut field = Field::new(3, size);
            for y in (100..1000).map(|row| row as f32) {
                assert_eq!(field.row(y), array::from_fn(|x| noise::smooth(3, x as f32 / across, y / along)));
            }
        }
    }
}
