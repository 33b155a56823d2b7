//! The search under `full_budget`: what it starts from, and how it values a shot.
//!
//! It keeps only the root. At budgets of thousands, a deeper tree and longer playouts both play worse
//! than more samples with a playout of one reply.

use super::bandit;
use crate::shuffleboard::players::basic::knock;
use crate::shuffleboard::players::candidates::candidates;
use crate::shuffleboard::players::{Settings, ideas, worth};
use crate::shuffleboard::{Noise, Round, Shot, Shuffleboard};
use plyground_core::{Agent, Effort, Model, Rng, Seed};

/// Random shots join the candidates: this many times the square root of the number of samples.
const RANDOM_SHOTS: f64 = 3.7;

/// Each sample looks at every candidate's bound, so this keeps time in line with the budget.
const MAX_RANDOM_SHOTS: u64 = 500;

/// The reply has this many times the real noise. The spread stands in for the other replies that
/// `knock` never tries.
const REPLY_NOISE: f64 = 3.0;

/// It plans for at least this much noise, since with none a shot's neighbours would all be that shot.
const LEAST_NOISE: f64 = 0.1;

pub(super) struct FullBudget {
    budget: u64,
    noise: Noise,
    rng: Rng,
    effort: Effort,
}

impl FullBudget {
    pub fn new(Settings { search, noise }: Settings, seed: Seed) -> Self {
        let noise = Noise(noise.0.max(LEAST_NOISE));
        Self { budget: search.budget, noise, rng: seed.rng(), effort: Effort::default() }
    }
}

/// What `shot` and `knock`'s reply to it leave for the team that shoots.
fn playout(start: &Round, shot: Shot, noise: Noise, rng: &mut Rng) -> f64 {
    let mut round = start.clone();
    round.step(shot);
    if !round.is_over() {
        round.step(Noise(REPLY_NOISE * noise.0).apply(knock(&round), rng));
    }
    if round.is_over() {
        worth::of_round(&round, start.turn())
    } else {
        f64::from(round.score().margin_for(start.turn()))
    }
}

impl Agent<Shuffleboard> for FullBudget {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        let (round, noise) = (game.round(), self.noise);
        if round.is_over() {
            return knock(round);
        }
        let shots_a_sample = round.shots_left().min(2) as u64;
        let samples = self.budget / shots_a_sample;
        self.effort.updates += samples * shots_a_sample;
        self.effort.leaves += samples;
        // A budget that cannot compare two shots counts as a budget hit.
        self.effort.budget_hits += u64::from(samples < 2);

        // A small budget must leave most of its samples for second looks.
        let random_shots = ((RANDOM_SHOTS * (samples as f64).sqrt()) as u64).min(samples / 3);
        let mut shots = candidates(round).to_vec();
        shots.extend(
            (0..random_shots.min(MAX_RANDOM_SHOTS)).map(|_| ideas::random_shot(round, &mut self.rng)),
        );
        bandit::best_shot(shots, samples, noise, &mut self.rng, |shot, rng| playout(round, shot, noise, rng))
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
