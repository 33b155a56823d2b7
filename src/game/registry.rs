//! The games that a program knows.

use std::any::Any;
use std::sync::Arc;

use super::{AnyGame, Catalogue, Game};
use crate::error::Result;

/// Games by name. [`games::registry`](crate::games::registry) has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    games: Catalogue<Arc<dyn AnyGame>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { games: Catalogue::new("game", []) }
    }
}

impl Registry {
    /// Adds `game`, or puts it in the place of the one with the same name.
    #[must_use]
    pub fn with(mut self, game: impl Game) -> Self {
        self.games.insert(game.describe().name(), Arc::new(game));
        self
    }

    pub(crate) fn get(&self, name: &str) -> Result<&dyn AnyGame> {
        Ok(self.games.get(name)?.as_ref())
    }

    pub(crate) fn listed(&self) -> String {
        self.games.listed()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.games.names().filter_map(|name| self.get(name).ok())
    }

    /// The game of this type with any agents that were added to it, or else a plain one.
    pub(crate) fn typed<G: Game + Clone + Default>(&self) -> G {
        self.iter().find_map(|game| (game as &dyn Any).downcast_ref::<G>()).cloned().unwrap_or_default()
    }
}
