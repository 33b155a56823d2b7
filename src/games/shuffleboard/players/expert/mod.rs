//! The strongest player: it tries many shots under noise, and judges where they lead with a small
//! network that was trained by self-play.
//!
//! It looks one shot ahead, since the network has learnt what follows. All its budget then goes into
//! finding a shot that is good however it comes out.

mod features;
mod network;
#[cfg(test)]
mod training;

use std::sync::LazyLock;

use super::candidates::candidates;
use super::{Settings, ideas, worth};
use crate::games::shuffleboard::noise::normal_pair;
use crate::games::shuffleboard::{Noise, Round, Shot, Shuffleboard, Team};
use crate::model::{Agent, Effort, Model, Rng, Seed};
use network::Network;

/// The share of the budget that goes into trying new shots once, without noise.
const SURVEY: f64 = 0.3;

/// The best of those go through heats on the rest of the budget. In each heat a shot is tried with
/// this many more errors.
const HEATS: [usize; 3] = [4, 12, 32];

/// Winning or losing the game with the last shot, in points.
const DECISIVE: f64 = 8.0;

/// A larger budget than this is not used, since every shot tried is kept.
const MAX_BUDGET: u64 = 2_000_000;

pub(super) struct Expert<'n> {
    budget: u64,
    noise: Noise,
    network: &'n Network,
    rng: Rng,
    effort: Effort,
}

impl Expert<'static> {
    pub fn new(Settings { search, noise }: Settings, seed: Seed) -> Self {
        static TRAINED: LazyLock<Network> =
            LazyLock::new(|| include_str!("weights.txt").parse().expect("a test reads the weights"));
        Self {
            budget: search.budget.min(MAX_BUDGET),
            noise,
            network: &TRAINED,
            rng: seed.rng(),
            effort: Effort::default(),
        }
    }
}

impl Expert<'_> {
    /// Of `shot`, for the team that plays it. `needed` is what each team lacks to win the game.
    fn value(&mut self, round: &Round, shot: Shot, needed: [u32; 2]) -> f64 {
        let (mut next, own) = (round.clone(), round.turn());
        next.step(shot);
        self.effort.updates += 1;
        if !next.is_over() {
            return -f64::from(self.network.value(&features::of(&next)));
        }
        let score = next.score();
        match score.team.filter(|&team| score.points >= needed[team as usize]) {
            Some(winner) => DECISIVE * if winner == own { 1.0 } else { -1.0 },
            None => worth::of_round(&next, own),
        }
    }

    /// The best shot, and its mean value under noise.
    fn choose(&mut self, round: &Round, needed: [u32; 2]) -> (Shot, f64) {
        let (sound, limit) = (candidates(round), self.effort.updates + self.budget);
        let mut field: Vec<(Shot, f64)> = Vec::new();
        for _ in 0..(SURVEY * self.budget as f64) as u64 {
            let shot = ideas::random_shot(round, &mut self.rng);
            field.push((shot, self.value(round, shot, needed)));
        }
        field.sort_by(|one, other| other.1.total_cmp(&one.1));
        // An exact try flatters a delicate shot, so the plain ones always get to the first heat.
        field.splice(..0, sound.iter().map(|&shot| (shot, 0.0)));
        for (_, total) in &mut field {
            *total = 0.0;
        }

        let mut tries = 0;
        for (errors, heats_left) in HEATS.into_iter().zip((1..=HEATS.len() as u64).rev()) {
            let share = ((limit - self.effort.updates) as f64 / (heats_left as f64 * 0.8).max(1.0)) as usize;
            // A larger budget buys both more shots and more tries of each.
            let errors = (errors as f64 * (self.budget as f64 / 400.0).sqrt().sqrt()) as usize / 2 * 2;
            let runners = (share / errors.max(2)).min(field.len());
            if runners < 2 {
                continue;
            }
            field.truncate(runners);
            // All meet the same errors, in opposite pairs, so that luck cancels out of the comparison.
            for error in (0..errors.max(2) / 2).map(|_| normal_pair(&mut self.rng)).collect::<Vec<_>>() {
                for (shot, total) in &mut field {
                    *total += [error, error.map(|part| -part)]
                        .map(|error| self.value(round, self.noise.shifted(*shot, error), needed))
                        .iter()
                        .sum::<f64>();
                }
                tries += 2;
            }
            field.sort_by(|one, other| other.1.total_cmp(&one.1));
        }
        // A budget that cannot pay for any heat starves it.
        self.effort.budget_hits += u64::from(tries == 0 && field.len() > 1);
        (field[0].0, field[0].1 / f64::from(tries.max(1)))
    }
}

impl Agent<Shuffleboard> for Expert<'_> {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.choose(game.round(), Team::BOTH.map(|team| game.rules().target.saturating_sub(game.total(team))))
            .0
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
