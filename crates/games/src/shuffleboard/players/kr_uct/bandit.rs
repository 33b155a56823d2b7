//! KR-UCT's selection, progressive widening and final choice at a single node, with a new shot for
//! every sample.

use super::family::{Family, Offset};
use crate::shuffleboard::noise::normal_pair;
use crate::shuffleboard::{Noise, Shot};
use plyground_core::Rng;

/// In points: the width of the upper bound that selects. It falls from the first to the second, so that
/// the last samples go to the shots that might be played.
const EXPLORATION: [f64; 2] = [2.1, 0.65];

/// In points: the width of the lower bound that decides.
const LOWER_BOUND_WIDTH: f64 = 1.5;

/// A sample becomes an arm while fewer have been added than this times the root of the samples so far.
const WIDENING: f64 = 3.5;

/// How far a sample lies from the selected arm, in standard deviations of the noise.
const SPREAD: f64 = 1.35;

/// The width changes only this many times. In between, a sample changes the bounds of one family alone.
const PHASES: u32 = 50;

/// The best shot near any of `candidates`, after `samples` calls of `simulate`.
pub(super) fn best_shot(
    candidates: Vec<Shot>,
    samples: u64,
    noise: Noise,
    rng: &mut Rng,
    mut simulate: impl FnMut(Shot, &mut Rng) -> f64,
) -> Shot {
    let mut families: Vec<Family> = candidates.into_iter().map(Family::new).collect();
    let (mut taken, mut added_arms) = (0, 0.0);
    for phase in 1..=PHASES {
        let progress = f64::from(phase) / f64::from(PHASES);
        let exploration = EXPLORATION[0] + (EXPLORATION[1] - EXPLORATION[0]) * progress;
        let width = exploration * root_of_ln_density(&families);
        let mut bounds = bounds_of(&families, width);
        while taken < samples && (taken as f64) < progress * samples as f64 {
            let index = highest(&bounds);
            let (family, mut offset) = (&mut families[index], bounds[index].1);
            if !family.is_untried() {
                let error = normal_pair(rng);
                offset = [0, 1].map(|axis| offset[axis] + SPREAD * error[axis]);
                if family.has_room() && added_arms < WIDENING * (taken as f64).sqrt() {
                    family.add_arm(offset);
                    added_arms += 1.0;
                }
            }
            family.record(offset, simulate(family.shot(offset, noise), rng));
            bounds[index] = family.best(width);
            taken += 1;
        }
    }
    let bounds = bounds_of(&families, -LOWER_BOUND_WIDTH * root_of_ln_density(&families));
    let index = highest(&bounds);
    families[index].shot(bounds[index].1, noise)
}

/// The factor of UCB's exploration term that all arms share. It is kept above 0.
fn root_of_ln_density(families: &[Family]) -> f64 {
    libm::log(families.iter().map(Family::total_density).sum::<f64>().max(2.0)).sqrt()
}

fn bounds_of(families: &[Family], width: f64) -> Vec<(f64, Offset)> {
    families.iter().map(|family| family.best(width)).collect()
}

/// The index of the highest bound, and of equals the first.
fn highest(bounds: &[(f64, Offset)]) -> usize {
    let mut best = (f64::NEG_INFINITY, 0);
    for (index, &(bound, _)) in bounds.iter().enumerate() {
        if bound > best.0 {
            best = (bound, index);
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use plyground_core::Seed;

    fn at_speed(speed: f64) -> Shot {
        Shot { speed, ..Shot::default() }
    }

    #[test]
    fn every_sample_is_a_new_shot() {
        for samples in [0, 1, 7, 4000] {
            let (mut calls, mut distinct) = (0, HashSet::new());
            let candidates = vec![at_speed(2.0), at_speed(3.0)];
            best_shot(candidates, samples, Noise(1.0), &mut Seed::new(1).rng(), |shot, _| {
                calls += 1;
                distinct.insert([shot.speed, shot.aim].map(f64::to_bits));
                -(shot.speed - 2.0).abs()
            });
            assert_eq!(calls, samples);
            assert_eq!(distinct.len() as u64, samples);
        }
    }

    #[test]
    fn a_wide_plateau_beats_a_higher_peak_that_noise_would_miss() {
        let value = |shot: Shot, _: &mut Rng| match shot.speed {
            1.999..2.001 => 3.0,
            3.0..3.06 => 2.0,
            _ => 0.0,
        };
        let candidates = vec![at_speed(2.0), at_speed(3.0)];
        let best = best_shot(candidates, 1000, Noise(1.0), &mut Seed::new(1).rng(), value);
        assert!((3.015..3.045).contains(&best.speed), "{best:?}");
    }
}
