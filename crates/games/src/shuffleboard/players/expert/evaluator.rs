//! Simulates exact shots, values where they lead, and counts them.

use super::network::Network;
use crate::shuffleboard::players::candidates::candidates;
use crate::shuffleboard::players::ideas;
use crate::shuffleboard::{Round, Shot, Shuffleboard, Team};
use plyground_core::{Model, Rng};

/// What each team lacks to win the game.
pub(super) fn points_needed(game: &Shuffleboard) -> [u32; 2] {
    Team::BOTH.map(|team| game.rules().target.saturating_sub(game.total(team)))
}

/// Each move has a new one.
pub(super) struct Evaluator<'a, const HIDDEN: usize> {
    round: &'a Round,
    network: &'a Network<HIDDEN>,
    /// What a finished round is worth to the team that shoots, on the network's scale.
    final_value: &'a dyn Fn(&Round) -> f64,
    pub simulated: u64,
}

impl<'a, const HIDDEN: usize> Evaluator<'a, HIDDEN> {
    pub fn new(
        round: &'a Round,
        network: &'a Network<HIDDEN>,
        final_value: &'a dyn Fn(&Round) -> f64,
    ) -> Self {
        Self { round, network, final_value, simulated: 0 }
    }

    /// The value of `shot` for the team that plays it.
    pub fn value(&mut self, shot: Shot) -> f64 {
        let mut next = self.round.clone();
        next.step(shot);
        self.simulated += 1;
        if next.is_over() { (self.final_value)(&next) } else { -f64::from(self.network.value(&next)) }
    }

    /// The plain candidates, and then `count` random shots, the best first by one noiseless try. Each has a
    /// total of 0 for successive halving to add to.
    pub fn screen(&mut self, count: u64, rng: &mut Rng) -> Vec<(Shot, f64)> {
        let mut tried = Vec::new();
        for _ in 0..count {
            let shot = ideas::random_shot(self.round, rng);
            tried.push((shot, self.value(shot)));
        }
        tried.sort_by(|one, other| other.1.total_cmp(&one.1));
        // A noiseless try overrates a delicate shot, so the plain ones always reach the first stage.
        let shots = candidates(self.round).into_iter().chain(tried.into_iter().map(|(shot, _)| shot));
        shots.map(|shot| (shot, 0.0)).collect()
    }
}
