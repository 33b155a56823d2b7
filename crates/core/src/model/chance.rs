//! The draws that decide the chance steps of one episode.

use serde::{Deserialize, Serialize};

use super::{Searchable, Seed};
use crate::error::{Error, Result};

/// A game that gives chance so many steps in a row never gives a seat its turn.
const MAX_IN_A_ROW: u32 = 100_000;

/// Where an episode's chance comes from. It is kept outside the model, so that no clone can see what is coming.
///
/// The `n`th chance step has a stream of its own, so episodes on one seed share their luck as far as they can.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Chance {
    /// With none, only the known outcomes can be played.
    seed: Option<Seed>,
    steps: usize,
    /// The known outcomes from the first step on, which may reach beyond the present one.
    outcomes: Vec<u64>,
    is_recorded: bool,
}

impl Chance {
    /// It keeps its outcomes if it `is_recorded`.
    pub fn new(seed: Seed, is_recorded: bool) -> Self {
        Self { seed: Some(seed), is_recorded, ..Self::default() }
    }

    /// Plays these `outcomes`, and then draws from any `seed`.
    pub(crate) fn following(outcomes: Vec<u64>, seed: Option<Seed>) -> Self {
        Self { seed, steps: 0, outcomes, is_recorded: true }
    }

    /// Adds to the known outcomes of a recorded episode.
    pub(crate) fn expect(&mut self, outcomes: &[u64]) {
        self.outcomes.extend(outcomes);
    }

    pub(crate) fn seed(&self) -> Option<Seed> {
        self.seed
    }

    /// The outcomes so far, if it is recorded.
    pub(crate) fn outcomes(&self) -> &[u64] {
        &self.outcomes[..self.steps.min(self.outcomes.len())]
    }

    pub(crate) fn steps(&self) -> usize {
        self.steps
    }

    /// It draws as this would, and keeps nothing.
    pub(crate) fn unrecorded(&self) -> Self {
        Self { seed: self.seed, steps: self.steps, ..Self::default() }
    }

    /// Changes the draws to come.
    pub(crate) fn reseed(&mut self, seed: Seed) {
        self.seed = Some(seed);
        self.outcomes.truncate(self.steps);
    }

    /// Takes every chance step that is due in `state`.
    #[inline]
    pub fn resolve<M: Searchable>(&mut self, state: &mut M) -> Result<()> {
        for _ in 0..MAX_IN_A_ROW {
            if !super::is_chance(state) {
                return Ok(());
            }
            let outcome = self.next_outcome(state)?;
            state.resolve(outcome);
            self.steps += 1;
        }
        Err(Error::failure("chance has had 100,000 steps in a row; `resolve` must give a seat its turn"))
    }

    fn next_outcome(&mut self, state: &impl Searchable) -> Result<u64> {
        if let Some(&known) = self.outcomes.get(self.steps) {
            let is_possible = state.outcomes().next().is_none()
                || super::possible_outcomes(state).any(|(listed, _)| listed == known);
            let impossible = || Error::param(&format!("chance[{}]", self.steps), "this cannot come out here");
            return is_possible.then_some(known).ok_or_else(impossible);
        }
        let seed = self.seed.ok_or_else(|| Error::param("chance", "it has too few outcomes"))?;
        let outcome = state.sample(&mut seed.nth(self.steps as u64).rng());
        self.outcomes.extend(self.is_recorded.then_some(outcome));
        Ok(outcome)
    }
}
