//! `expert` and its successor `master`. They try many shots under noise, and judge where those lead
//! with a small network that was trained by self-play.
//!
//! They look one shot ahead, since the network has learnt what follows. All the budget then goes into
//! finding a shot that is good however it comes out.

mod evaluator;
mod features;
#[cfg(test)]
mod fitting;
mod halving;
mod master;
mod network;
mod outcome;
mod tactics;
#[cfg(test)]
mod training;
mod win_chance;

use std::sync::LazyLock;

use super::{Settings, worth};
use crate::shuffleboard::noise::normal_pair;
use crate::shuffleboard::{Noise, Round, Shot, Shuffleboard};
use evaluator::{Evaluator, points_needed};
pub(super) use master::Master;
use network::Network;
use plyground_core::{Agent, Effort, Observer, Rng, Seed};

const HIDDEN: usize = 64;

static TRAINED: LazyLock<Network<HIDDEN>> = LazyLock::new(|| {
    Network::parse(include_str!("weights.txt"), features::of, features::COUNT, 1)
        .expect("a test reads the weights")
});

/// The share of the budget that goes into trying new shots once, without noise.
const SCREENING_SHARE: f64 = 0.3;

/// Winning or losing the game with the last shot, in points.
const GAME_VALUE: f64 = 8.0;

/// A larger budget than this is not used, since every shot tried is kept.
const MAX_BUDGET: u64 = 2_000_000;

pub(super) struct Expert<'n> {
    budget: u64,
    noise: Noise,
    network: &'n Network<HIDDEN>,
    rng: Rng,
    effort: Effort,
}

impl Expert<'static> {
    pub fn new(Settings { search, noise }: Settings, seed: Seed) -> Self {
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
    /// The shots of the last stage of successive halving, the best first, with their mean values under noise.
    /// There is at least one.
    fn finalists(&mut self, round: &Round, needed: [u32; 2]) -> Vec<(Shot, f64)> {
        let final_value = |last: &Round| {
            let score = last.score();
            match score.team.filter(|&team| score.points >= needed[team as usize]) {
                Some(winner) => GAME_VALUE * if winner == round.turn() { 1.0 } else { -1.0 },
                None => worth::of_round(last, round.turn()),
            }
        };
        let mut evaluator = Evaluator::new(round, self.network, &final_value);
        let mut shots = evaluator.screen((SCREENING_SHARE * self.budget as f64) as u64, &mut self.rng);

        let mut tries = 0;
        for stage in 0..halving::STAGES {
            let allocation = halving::allocate(stage, self.budget, evaluator.simulated);
            let survivors = allocation.shots.min(shots.len());
            if survivors < 2 {
                continue;
            }
            shots.truncate(survivors);
            // All meet the same errors, in antithetic pairs, so that luck cancels out of the comparison.
            for _ in 0..allocation.pairs {
                let error = normal_pair(&mut self.rng);
                for (shot, total) in &mut shots {
                    *total += [error, error.map(|part| -part)]
                        .map(|error| evaluator.value(self.noise.shifted(*shot, error)))
                        .iter()
                        .sum::<f64>();
                }
                tries += 2;
            }
            shots.sort_by(|one, other| other.1.total_cmp(&one.1));
        }
        self.effort.updates += evaluator.simulated;
        // A budget that cannot pay for any stage counts as a budget hit.
        self.effort.budget_hits += u64::from(tries == 0 && shots.len() > 1);
        shots.into_iter().map(|(shot, total)| (shot, total / f64::from(tries.max(1)))).collect()
    }
}

impl Agent<Shuffleboard> for Expert<'_> {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.act_observed(game, &mut ())
    }

    fn act_observed(&mut self, game: &Shuffleboard, observer: &mut dyn Observer<Shuffleboard>) -> Shot {
        let finalists = self.finalists(game.round(), points_needed(game));
        for &(shot, value) in &finalists {
            observer.weighed(shot, value);
        }
        finalists[0].0
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
