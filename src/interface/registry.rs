//! The games that a program knows.

use std::any::Any;
use std::sync::Arc;

use super::{AnyEnvironment, AnyGame, Catalogue, Game};
use crate::bots::{self, Program};
use crate::error::{Error, Result};
use crate::wording::suggest::excerpt;

#[derive(Clone)]
struct Registered {
    game: Arc<dyn AnyGame>,
    /// Whether it is the episode of another game, and so is replaced whenever that is.
    is_episode_of_another: bool,
    /// Why it cannot be played with the bots that were given. Other games may be.
    name_clash: Option<Error>,
}

/// Games by name. [`games::registry`](crate::games::registry) has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    games: Catalogue<Registered>,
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
            self.games.insert(
                part.description().name(),
                Registered { game: part.clone(), is_episode_of_another: true, name_clash: None },
            );
        }
        self.games.insert(
            game.description().name(),
            Registered { game: game.clone(), is_episode_of_another: false, name_clash: None },
        );
        self.games.sort_by_key(|entry| entry.is_episode_of_another);
    }

    /// The episodes of the game with this name, to be played a step at a time.
    pub fn environment(&self, name: &str) -> Result<Arc<dyn AnyEnvironment>> {
        self.get(name)?.episodes().ok_or_else(|| {
            Error::input(format!(
                "the game `{name}` plays its own trials, so they cannot be followed step by step"
            ))
            .with_advice("that needs an `Environment`")
        })
    }

    /// Every game that can be played a step at a time, once each.
    pub fn environments(&self) -> impl Iterator<Item = Arc<dyn AnyEnvironment>> {
        self.games
            .iter()
            .filter(|(_, entry)| !entry.is_episode_of_another)
            .filter_map(|(_, entry)| entry.game.episodes())
    }

    /// Makes `program` the agent `name` in every game that takes bots.
    pub fn with_bot(mut self, name: &str, program: &Program) -> Result<Self> {
        bots::check_name(name).map_err(|error| error.at(format!("`{}`", excerpt(name))))?;
        self.add_bot(name, program, false).map(|_| self)
    }

    /// Makes `program` an agent in every game that takes bots. Returns whether any does. A game that
    /// has an agent of that name is refused from then on, unless the bot `may_replace` it.
    pub(crate) fn add_bot(&mut self, name: &str, program: &Program, may_replace: bool) -> Result<bool> {
        let open =
            self.games.iter().filter(|(_, entry)| !entry.is_episode_of_another && entry.name_clash.is_none());
        let mut is_taken = self.games.iter().any(|(_, entry)| entry.name_clash.is_some());
        for game in Vec::from_iter(open.map(|(_, entry)| Arc::clone(&entry.game))) {
            let Some(with_bot) = game.with_bot_erased(name, program).transpose()? else { continue };
            is_taken = true;
            match game
                .episodes()
                .filter(|_| !may_replace)
                .and_then(|part| Some((clashing_agent(&*part, name)?, part)))
            {
                Some((taken, part)) => {
                    let name_clash = Error::input(format!("there is an agent called `{taken}` already"));
                    for description in [game.description(), part.description()] {
                        if let Some(entry) = self.games.get_mut(description.name()) {
                            entry.name_clash =
                                Some(name_clash.clone().with_advice("give the bot another name"));
                        }
                    }
                }
                None => self.insert(with_bot),
            }
        }
        Ok(is_taken)
    }

    /// Whether any game has an agent of this name, in any letter case.
    pub(crate) fn has_agent(&self, name: &str) -> bool {
        self.iter().filter_map(AnyGame::episodes).any(|game| clashing_agent(&*game, name).is_some())
    }

    pub(crate) fn get(&self, name: &str) -> Result<&dyn AnyGame> {
        self.check_bots(name)?;
        Ok(self.games.get(name)?.game.as_ref())
    }

    /// Fails if the game with this name cannot be played with the bots that were added.
    pub(crate) fn check_bots(&self, name: &str) -> Result<()> {
        self.games.get(name).ok().and_then(|entry| entry.name_clash.clone()).map_or(Ok(()), Err)
    }

    pub(crate) fn listed(&self) -> String {
        self.games.listed()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.games.iter().map(|(_, entry)| entry.game.as_ref())
    }

    /// The game of this type with any agents that were added to it, or else a plain one.
    pub fn typed<G: Game + Clone + Default>(&self) -> G {
        self.iter().find_map(|game| (game as &dyn Any).downcast_ref::<G>()).cloned().unwrap_or_default()
    }
}

fn clashing_agent(game: &dyn AnyEnvironment, name: &str) -> Option<String> {
    let taken = game.agent_names().into_iter().find(|own| own.eq_ignore_ascii_case(name))?;
    (!game.description().replaceable.contains(&taken)).then(|| taken.to_owned())
}
