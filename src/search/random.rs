//! The floor that every other agent should clear.

use rand::RngExt;

use crate::model::{Agent, Rng, Searchable, Seed};

/// Picks uniformly among the model's actions.
#[derive(Debug, Clone)]
pub(crate) struct Random {
    rng: Rng,
}

impl Random {
    /// An agent whose choices follow from `seed`.
    pub fn new(seed: Seed) -> Self {
        Self { rng: seed.rng() }
    }
}

impl<M: Searchable> Agent<M> for Random {
    fn act(&mut self, state: &M) -> M::Action {
        let pick = self.rng.random_range(0..state.actions().count().max(1));
        state.actions().nth(pick).unwrap_or_else(|| state.default_action())
    }
}
