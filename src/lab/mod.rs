//! The experiments that `ladder` and `duel` stand for. They are ordinary sweeps from there on.

mod duel;
mod ladder;

use serde_json::Value;

pub(crate) use duel::DuelRequest;
pub(crate) use ladder::LadderRequest;

use crate::input::flags::Assignment;
use crate::sweep::{Plan, Roles, Sweep};
use crate::{Description, Registry, Result};
use plyground_core::game::{AnyGame, POSITIONS};
use plyground_core::input::tree::Table;

/// A value for a key, which may be a player's in short. A list makes an axis.
#[derive(Debug, Clone)]
pub(crate) struct Change {
    pub key: String,
    pub value: Value,
    /// What messages call it.
    pub flag: String,
}

impl Change {
    /// From the `text` of the flag with this `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let assignment = Assignment::of_flag(name, text)?;
        Ok(Self {
            key: assignment.key.to_owned(),
            value: assignment.one_or_several()?,
            flag: assignment.flag,
        })
    }

    /// One that the user has not asked for.
    fn usual(key: &str, value: impl Into<Value>) -> Self {
        Self { key: key.to_owned(), value: value.into(), flag: String::new() }
    }
}

/// A game, with the changes that hold for all its players.
#[derive(Clone)]
pub(crate) struct Conditions<'r> {
    registry: &'r Registry,
    game: &'r AnyGame,
    description: Description,
    defaults: Table,
    changes: Vec<Change>,
}

impl<'r> Conditions<'r> {
    pub fn new(registry: &'r Registry, game: &str, mut changes: Vec<Change>) -> Result<Self> {
        let game = registry.get_with(game, changes.iter().any(|change| change.key == POSITIONS)).map_err(
            |error| {
                if std::path::Path::new(game).exists() {
                    error.with_advice("`sweep` runs an experiment file or a folder")
                } else {
                    error
                }
            },
        )?;
        let (description, defaults) = (game.describe(), game.defaults());
        // A name for `d` is meant for the fourth seat, and a number for the depth.
        if defaults.get("d").is_some_and(Value::is_object) {
            changes
                .iter_mut()
                .filter(|change| change.key == "d" && change.value.is_string())
                .for_each(|change| change.key += ".kind");
        }
        Ok(Self { registry, game, description, defaults, changes })
    }

    fn roles(&self) -> Roles<'_> {
        Roles::of(&self.description, &self.defaults)
    }

    /// The last change to `key`.
    fn given(&self, key: &str) -> Option<&Change> {
        let roles = self.roles();
        self.changes.iter().rfind(|change| roles.in_full(&change.key) == roles.in_full(key))
    }

    /// Whether there are seats, and the user has not said who is to take the other ones.
    fn has_free_seats(&self) -> bool {
        let roles = self.roles();
        !roles.seats.is_empty() && !self.changes.iter().any(|change| roles.is_opponents(&change.key))
    }

    /// The experiment that has the player in the first seat alone. A fault in it is laid to the flag that made it.
    fn plan(&self, more: &[Change]) -> Result<Plan<'r>> {
        let mut sweep =
            Sweep::of_table("", Table::from_iter([("game".to_owned(), self.description.name().into())]))?;
        for Change { key, value, flag } in self.changes.iter().chain(more) {
            sweep.set_by_flag(&self.roles().in_full(key), value.clone(), flag.clone())?;
        }
        sweep.plan(self.registry).map_err(|error| match error.key() {
            Some(key) if !self.defaults.contains_key(key) && !key.contains('.') => {
                error.unless_guessed("a player's keys are agent, d, k, budget and options.NAME")
            }
            _ => error,
        })
    }
}
