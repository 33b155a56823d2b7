//! Successive halving: each stage tries fewer shots, and each of them more often. `expert` and `master` share
//! its schedule. `master`'s search, which is here too, adds stratified errors and mutations of the leaders.

use std::f64::consts::TAU;

use rand::RngExt;

use super::evaluator::Evaluator;
use crate::shuffleboard::noise::normal_pair;
use crate::shuffleboard::{Noise, Shot};
use plyground_core::Rng;

/// The noisy tries of each shot in each stage, at a budget of 400.
const TRIES: [usize; STAGES] = [4, 12, 32];
pub(super) const STAGES: usize = 3;

/// The share of `master`'s budget that goes into trying new shots once, without noise.
const SCREENING_SHARE: f64 = 0.38;

/// After the first stage, this share of the places goes to mutations of the leaders.
const MUTANT_SHARE: f64 = 0.55;

/// The size of a mutation, in standard deviations of the noise.
const MUTATION_SIZE: f64 = 1.2;

/// Half the golden angle. Steps of it spread opposite pairs evenly round a circle.
const SPIRAL_STEP: f64 = 1.941_611;

/// What one stage can afford.
pub(super) struct Allocation {
    /// The antithetic pairs of errors that each shot is tried with.
    pub pairs: usize,
    pub shots: usize,
}

/// For `stage`, from 0, when `spent` of the `budget` has gone.
pub(super) fn allocate(stage: usize, budget: u64, spent: u64) -> Allocation {
    let share = (budget - spent) as f64 / ((STAGES - stage) as f64 * 0.8).max(1.0);
    // A larger budget buys both more shots and more tries of each.
    let pairs = ((TRIES[stage] as f64 * (budget as f64 / 400.0).sqrt().sqrt()) as usize / 2).max(1);
    Allocation { pairs, shots: share as usize / (2 * pairs) }
}

/// Antithetic pairs of errors on a spiral, one pair in each of as many equally likely rings of the normal
/// distribution. They give a mean with less variance than independent draws do.
pub(super) fn stratified_errors(pairs: usize, rng: &mut Rng) -> Vec<[f64; 2]> {
    let first_angle = TAU * rng.random::<f64>();
    let pair = |ring: usize| {
        let radius = (-2.0 * libm::log((ring as f64 + 0.5) / pairs as f64)).sqrt();
        let (sine, cosine) = libm::sincos(first_angle + ring as f64 * SPIRAL_STEP);
        [radius, -radius].map(|radius| [radius * cosine, radius * sine])
    };
    (0..pairs).flat_map(pair).collect()
}

/// The shots of `master`'s last stage, the best first, with their mean values under noise. There are none if
/// the budget cannot pay for any stage.
pub(super) fn finalists<const HIDDEN: usize>(
    evaluator: &mut Evaluator<HIDDEN>,
    budget: u64,
    noise: Noise,
    rng: &mut Rng,
) -> Vec<(Shot, f64)> {
    let mut shots = evaluator.screen((SCREENING_SHARE * budget as f64) as u64, rng);
    let mut has_compared = false;
    for stage in 0..STAGES {
        let Allocation { pairs, shots: places } = allocate(stage, budget, evaluator.simulated);
        if places < 2 {
            continue;
        }
        let mutants = if has_compared { (MUTANT_SHARE * places as f64) as usize } else { 0 };
        shots.truncate(places - mutants);
        // The better half take turns as parents.
        for parent in (0..shots.len().div_ceil(2)).cycle().take(mutants) {
            let step = normal_pair(rng).map(|part| MUTATION_SIZE * part);
            shots.push((noise.shifted(shots[parent].0, step), 0.0));
        }
        // Common random numbers: all meet the same errors, so that luck cancels out of the comparison.
        let errors = stratified_errors(pairs, rng);
        for (shot, mean) in &mut shots {
            let total: f64 = errors.iter().map(|&error| evaluator.value(noise.shifted(*shot, error))).sum();
            *mean = total / errors.len() as f64;
        }
        shots.sort_by(|one, other| other.1.total_cmp(&one.1));
        has_compared = true;
    }
    if has_compared { shots } else { Vec::new() }
}
