//! How a game makes a fresh agent for each trial.

use std::sync::Arc;

use crate::model::Seed;

type Recipe<Settings, Made> = dyn Fn(Settings, Seed) -> Box<Made> + Send + Sync;

/// Makes one kind of agent. `Made` is the game's trait object for them.
pub(crate) struct Maker<Settings, Made: ?Sized> {
    recipe: Arc<Recipe<Settings, Made>>,
    /// Whether the agent plays the same way whatever its seed.
    pub is_deterministic: bool,
}

impl<Settings, Made: ?Sized> Maker<Settings, Made> {
    pub fn seeded(make: impl Fn(Settings, Seed) -> Box<Made> + Send + Sync + 'static) -> Self {
        Self { recipe: Arc::new(make), is_deterministic: false }
    }

    pub fn deterministic(make: impl Fn(Settings) -> Box<Made> + Send + Sync + 'static) -> Self {
        Self { recipe: Arc::new(move |settings, _| make(settings)), is_deterministic: true }
    }

    pub fn make(&self, settings: Settings, seed: Seed) -> Box<Made> {
        (self.recipe)(settings, seed)
    }
}

// Deriving this would ask the agents to be `Clone` too.
impl<Settings, Made: ?Sized> Clone for Maker<Settings, Made> {
    fn clone(&self) -> Self {
        Self { recipe: Arc::clone(&self.recipe), ..*self }
    }
}
