//! The games that a program knows.

use std::any::Any;
use std::sync::Arc;

use super::{AnyEnvironment, AnyGame, Catalogue, Game};
use crate::bots::Program;
use crate::error::{Error, Result};

#[derive(Clone)]
struct Listed {
    game: Arc<dyn AnyGame>,
    /// It is the episode of another game, and comes and goes with that.
    is_part: bool,
}

/// Games by name. [`games::registry`](crate::games::registry) has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    games: Catalogue<Listed>,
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
        self.insert(Arc::new(game));
        self
    }

    fn insert(&mut self, game: Arc<dyn AnyGame>) {
        if let Some(part) = game.episodes() {
            self.games.insert(part.description().name(), Listed { game: part.clone(), is_part: true });
        }
        self.games.insert(game.description().name(), Listed { game: game.clone(), is_part: false });
        self.games.sort_by_key(|listed| listed.is_part);
    }

    /// The episodes of the game with this name, to be played a step at a time.
    pub fn environment(&self, name: &str) -> Result<Arc<dyn AnyEnvironment>> {
        self.get(name)?.episodes().ok_or_else(|| {
            Error::input(format!(
                "the game `{name}` plays its own trials, so they cannot be followed step by step"
            ))
            .advising("that needs an `Environment`")
        })
    }

    /// Makes `program` an agent in every game that takes bots. Returns whether any does.
    pub(crate) fn add_bot(&mut self, name: &str, program: &Program) -> Result<bool> {
        let wholes = self.games.iter().filter(|(_, listed)| !listed.is_part);
        let games = wholes
            .filter_map(|(_, listed)| listed.game.and_bot(name, program))
            .collect::<Result<Vec<_>>>()?;
        let is_taken = !games.is_empty();
        for game in games {
            self.insert(game);
        }
        Ok(is_taken)
    }

    pub(crate) fn get(&self, name: &str) -> Result<&dyn AnyGame> {
        Ok(self.games.get(name)?.game.as_ref())
    }

    pub(crate) fn listed(&self) -> String {
        self.games.listed()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.games.iter().map(|(_, listed)| listed.game.as_ref())
    }

    /// The game of this type with any agents that were added to it, or else a plain one.
    pub fn typed<G: Game + Clone + Default>(&self) -> G {
        self.iter().find_map(|game| (game as &dyn Any).downcast_ref::<G>()).cloned().unwrap_or_default()
    }
}
