//! `master` plays for the game rather than for points. Its network gives the chance of each outcome of
//! the round, and it weighs those by the chance of winning from the score that they would leave.

use std::sync::LazyLock;

use super::evaluator::{Evaluator, points_needed};
use super::network::Network;
use super::outcome::{MARGINS, OUTCOMES};
use super::{MAX_BUDGET, halving, tactics, win_chance};
use crate::shuffleboard::players::Settings;
use crate::shuffleboard::players::basic::knock;
use crate::shuffleboard::{Noise, Round, Shot, Shuffleboard};
use plyground_core::{Agent, Effort, Observer, Rng, Seed};

pub(super) const HIDDEN: usize = 128;

static TRAINED: LazyLock<Network<HIDDEN>> = LazyLock::new(|| {
    Network::parse(include_str!("master_weights.txt"), tactics::of, tactics::INPUTS, OUTCOMES)
        .expect("a test reads the weights")
});

/// A point is worth this much chance of winning besides, so that it plays on when the game is all but decided.
const POINT: f64 = 0.002;

pub(in crate::shuffleboard::players) struct Master {
    budget: u64,
    noise: Noise,
    rng: Rng,
    effort: Effort,
}

impl Master {
    pub fn new(Settings { search, noise }: Settings, seed: Seed) -> Self {
        Self { budget: search.budget.min(MAX_BUDGET), noise, rng: seed.rng(), effort: Effort::default() }
    }
}

/// What a round that ends with `margin` for the team with the hammer is worth to it. `needed` has that team
/// first.
fn utility(needed: [u32; 2], margin: i32) -> f64 {
    // Beyond the table, a few more points needed change little.
    let needed = needed.map(|points| points.min(win_chance::MAX_NEEDED));
    win_chance::after_round(needed, margin) + POINT * f64::from(margin)
}

impl Agent<Shuffleboard> for Master {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.act_observed(game, &mut ())
    }

    fn act_observed(&mut self, game: &Shuffleboard, observer: &mut dyn Observer<Shuffleboard>) -> Shot {
        let (round, hammer) = (game.round(), game.round().hammer());
        let needed = [hammer, hammer.other()].map(|team| points_needed(game)[team as usize]);
        // The network's chances need not sum to 1. Measuring from the usual outcome keeps that error small.
        let (usual, sign) = (utility(needed, 3), if round.turn() == hammer { 1.0 } else { -1.0 });
        let own_utility = |margin| sign * (utility(needed, margin) - usual);

        // The network values the next position, for the opponent. After the last shot it is not asked.
        let next_stage = (round.weights().len() + 1).min(Round::SHOTS - 1);
        let network = TRAINED.weighted_sum(&MARGINS.map(|margin| -own_utility(margin) as f32), next_stage);
        let final_value = |last: &Round| own_utility(last.score().margin_for(hammer));
        let mut evaluator = Evaluator::new(round, &network, &final_value);
        let finalists = halving::finalists(&mut evaluator, self.budget, self.noise, &mut self.rng);
        self.effort.updates += evaluator.simulated;
        self.effort.budget_hits += u64::from(finalists.is_empty());
        for &(shot, value) in &finalists {
            observer.weighed(shot, value);
        }
        finalists.first().map_or_else(|| knock(round), |&(shot, _)| shot)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
