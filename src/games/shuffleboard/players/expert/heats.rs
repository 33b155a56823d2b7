//! `master`'s search: `expert`'s survey and heats, with stratified errors and mutations of the leaders.

use std::f64::consts::TAU;

use rand::RngExt;

use super::HEATS;
use super::evaluator::Evaluator;
use crate::games::shuffleboard::noise::normal_pair;
use crate::games::shuffleboard::{Noise, Shot};
use crate::model::Rng;

/// The share of the budget that goes into trying new shots once, without noise.
const SURVEY: f64 = 0.38;

/// After the first heat, this share of the places goes to mutations of the leaders.
const MUTANTS: f64 = 0.55;

/// The size of a mutation, in standard deviations of the noise.
const MUTATION: f64 = 1.2;

/// Half the golden angle. Steps of it spread opposite pairs evenly round a circle.
const SPIRAL_STEP: f64 = 1.941_611;

/// Opposite pairs of errors on a spiral, one pair in each of as many equally likely rings of the
/// normal law. They give a mean with less variance than independent draws do.
pub(super) fn stratified_errors(pairs: usize, rng: &mut Rng) -> Vec<[f64; 2]> {
    let first_angle = TAU * rng.random::<f64>();
    let pair = |ring: usize| {
        let radius = (-2.0 * libm::log((ring as f64 + 0.5) / pairs as f64)).sqrt();
        let (sine, cosine) = libm::sincos(first_angle + ring as f64 * SPIRAL_STEP);
        [radius, -radius].map(|radius| [radius * cosine, radius * sine])
    };
    (0..pairs).flat_map(pair).collect()
}

/// The shots of the last heat, the best first, with their mean values under noise. There are none if the
/// budget cannot pay for any heat.
pub(super) fn finalists<const HIDDEN: usize>(
    evaluator: &mut Evaluator<HIDDEN>,
    budget: u64,
    noise: Noise,
    rng: &mut Rng,
) -> Vec<(Shot, f64)> {
    let mut field = evaluator.survey((SURVEY * budget as f64) as u64, rng);
    let mut has_raced = false;
    for (errors, heats_left) in HEATS.into_iter().zip((1..=HEATS.len()).rev()) {
        let share = (budget - evaluator.simulated) as f64 / (heats_left as f64 * 0.8).max(1.0);
        // A larger budget buys both more shots and more tries of each.
        let pairs = ((errors as f64 * (budget as f64 / 400.0).sqrt().sqrt()) as usize / 2).max(1);
        let places = share as usize / (2 * pairs);
        if places < 2 {
            continue;
        }
        let mutants = if has_raced { (MUTANTS * places as f64) as usize } else { 0 };
        field.truncate(places - mutants);
        // The better half take turns as parents.
        for parent in (0..field.len().div_ceil(2)).cycle().take(mutants) {
            let step = normal_pair(rng).map(|part| MUTATION * part);
            field.push((noise.shifted(field[parent].0, step), 0.0));
        }
        // All meet the same errors, so that luck cancels out of the comparison.
        let errors = stratified_errors(pairs, rng);
        for (shot, mean) in &mut field {
            let total: f64 = errors.iter().map(|&error| evaluator.value(noise.shifted(*shot, error))).sum();
            *mean = total / errors.len() as f64;
        }
        field.sort_by(|one, other| other.1.total_cmp(&one.1));
        has_raced = true;
    }
    if has_raced { field } else { Vec::new() }
}
