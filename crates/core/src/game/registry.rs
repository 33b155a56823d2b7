//! The games that a program knows.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{AnyEnvironment, AnyGame, Catalogue, Game, POSITIONS};
use crate::bots::{self, Program};
use crate::error::{Error, Result};
use crate::sync::lock;
use crate::wording::suggest::excerpt;

#[derive(Clone)]
struct Registered {
    game: AnyGame,
    /// The same game as an experiment with test positions has it.
    positions: Option<AnyGame>,
    /// Whether it is the episode of another game, and so is replaced whenever that is.
    is_episode_of_another: bool,
}

/// Games by name. `games::registry` has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    games: Catalogue<Registered>,
    families: Option<Families>,
    /// A program with these games and bots, which plays trials for games that have a [`Script`](super::Script).
    #[doc(hidden)]
    pub deputy: Option<Program>,
}

/// Given a name with a colon in it, gives a registry that has the game.
type Find = dyn Fn(&str) -> Result<Registry> + Send + Sync;

/// Games that are too many to list, and are found when they are first named.
#[derive(Clone)]
struct Families {
    find: Arc<Find>,
    bots: Vec<(String, Program)>,
    /// They are never freed, so that they can be lent as the listed ones are.
    found: Arc<Mutex<HashMap<String, &'static Registry>>>,
}

impl Families {
    fn with(&self, name: &str) -> Result<&'static Registry> {
        let found = || lock(&self.found);
        if let Some(&known) = found().get(name) {
            return Ok(known);
        }
        let mut registry = (self.find)(name)?;
        self.bots.iter().try_for_each(|(name, program)| registry.add_bot(name, program).map(drop))?;
        Ok(found().entry(name.to_owned()).or_insert(Box::leak(Box::new(registry))))
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self { games: Catalogue::new("game"), families: None, deputy: None }
    }
}

impl Registry {
    /// Adds `game`, or puts it in the place of the one with the same name.
    #[must_use]
    pub fn with(mut self, game: impl Game) -> Self {
        self.insert(AnyGame::new(game));
        self
    }

    fn insert(&mut self, game: AnyGame) {
        let (name, mut positions) = (game.describe().name().to_owned(), None);
        if let Some(part) = game.environment() {
            let (own, description) = (part.game(), part.described());
            let is_free = description.name() == name && !game.defaults().contains_key(POSITIONS);
            positions = is_free.then(|| part.positions());
            self.games.insert(
                description.name(),
                Registered { game: own, positions: None, is_episode_of_another: true },
            );
        }
        self.games.insert(&name, Registered { game, positions, is_episode_of_another: false });
        self.games.sort_by_key(|entry| entry.is_episode_of_another);
    }

    /// The episodes of the game with this name, to be played a step at a time.
    pub fn environment(&self, name: &str) -> Result<Arc<dyn AnyEnvironment>> {
        self.get(name)?.environment().ok_or_else(|| {
            Error::input(format!(
                "the game `{name}` plays its own trials, so they cannot be followed step by step"
            ))
            .with_advice("that needs an `Environment`")
        })
    }

    /// Every game that can be played a step at a time, once each.
    pub fn environments(&self) -> impl Iterator<Item = Arc<dyn AnyEnvironment>> {
        self.games
            .values()
            .filter(|entry| !entry.is_episode_of_another)
            .filter_map(|entry| entry.game.environment())
    }

    /// Makes `program` the agent `name` in every game that takes bots, in the place of any of that name.
    pub fn with_bot(mut self, name: &str, program: &Program) -> Result<Self> {
        bots::check_name(name).map_err(|error| error.at(format!("`{}`", excerpt(name))))?;
        self.add_bot(name, program).map(|_| self)
    }

    /// The game of this type with any agents that were added to it, or else a plain one.
    pub fn typed<G: Game + Clone + Default>(&self) -> G {
        self.iter().find_map(AnyGame::typed::<G>).cloned().unwrap_or_default()
    }
}

#[doc(hidden)]
impl Registry {
    /// Asks `find` for a registry with any game such as `family:name`.
    pub fn with_families(self, find: impl Fn(&str) -> Result<Self> + Send + Sync + 'static) -> Self {
        Self {
            families: Some(Families { find: Arc::new(find), bots: Vec::new(), found: Arc::default() }),
            ..self
        }
    }

    /// Adds the games of `other`, each in the place of any of its name.
    pub fn extend(&mut self, other: &Self) {
        other
            .games
            .values()
            .filter(|entry| !entry.is_episode_of_another)
            .for_each(|entry| self.insert(entry.game.clone()));
    }

    /// As [`with_bot`](Self::with_bot), for any name. Returns whether any game takes bots.
    pub fn add_bot(&mut self, name: &str, program: &Program) -> Result<bool> {
        let whole = self.games.values().filter(|entry| !entry.is_episode_of_another);
        let with_bot = whole.filter_map(|entry| entry.game.with_bot(name, program));
        let games = with_bot.collect::<Result<Vec<_>>>()?;
        if let Some(families) = &mut self.families {
            families.bots.push((name.to_owned(), Arc::clone(program)));
            families.found = Arc::default();
        }
        let is_taken = !games.is_empty();
        games.into_iter().for_each(|game| self.insert(game));
        Ok(is_taken)
    }

    /// Whether any game has an agent of this name, in any letter case.
    pub fn has_agent(&self, name: &str) -> bool {
        self.iter()
            .filter_map(|game| game.environment())
            .any(|game| game.agent_names().iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    pub fn get(&self, name: &str) -> Result<&AnyGame> {
        self.get_with(name, false)
    }

    /// As [`get`](Self::get), for an experiment that may set [`POSITIONS`].
    pub fn get_with(&self, name: &str, sets_positions: bool) -> Result<&AnyGame> {
        let registry = match &self.families {
            Some(families) if name.contains(':') && self.games.get(name).is_err() => families.with(name)?,
            _ => self,
        };
        let Registered { game, positions, .. } = registry.games.get(name)?;
        Ok(positions.as_ref().filter(|_| sets_positions).unwrap_or(game))
    }

    pub fn listed(&self) -> String {
        self.games.listed()
    }

    pub fn iter(&self) -> impl Iterator<Item = &AnyGame> {
        self.games.values().map(|entry| &entry.game)
    }
}
