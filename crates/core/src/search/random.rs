//! The floor that every other agent should clear.

use crate::model::{self, Agent, Rng, Searchable, Seed};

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
        model::random_choice(state, &mut self.rng)
    }
}
