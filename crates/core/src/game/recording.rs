//! A game's own part of a replay.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::positions::Question;
use crate::error::{Error, Result};
use crate::input::typed;

/// A game's own part of a replay, in whatever shapes it likes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    #[doc(hidden)]
    pub start: Value,
    #[doc(hidden)]
    pub agents: Value,
    #[doc(hidden)]
    pub actions: Value,
    /// The outcomes of an episode's chance steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub chance: Vec<u64>,
    /// If the trial was one decision in a test position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) position: Option<Question>,
}

impl Recording {
    /// `start` is everything needed to set up the first state, `agents` says who played, and
    /// `actions` are the moves as they were executed.
    pub fn new(start: &impl Serialize, agents: &impl Serialize, actions: &impl Serialize) -> Result<Self> {
        let unwritable = |cause| Error::failure(format!("cannot record the run: {cause}"));
        Ok(Self {
            start: serde_json::to_value(start).map_err(unwritable)?,
            agents: serde_json::to_value(agents).map_err(unwritable)?,
            actions: serde_json::to_value(actions).map_err(unwritable)?,
            chance: Vec::new(),
            position: None,
        })
    }

    pub(crate) fn with_chance(self, outcomes: &[u64]) -> Self {
        Self { chance: outcomes.to_vec(), ..self }
    }

    /// What was given as `start`.
    pub fn start<T: DeserializeOwned>(&self) -> Result<T> {
        part(&self.start, "start")
    }

    /// What was given as `agents`.
    pub fn agents<T: DeserializeOwned>(&self) -> Result<T> {
        part(&self.agents, "agents")
    }

    /// What was given as `actions`.
    pub fn actions<T: DeserializeOwned>(&self) -> Result<T> {
        part(&self.actions, "actions")
    }
}

fn part<T: DeserializeOwned>(value: &Value, key: &str) -> Result<T> {
    typed::from_tree(value, Vec::new).map_err(|error| error.in_param(key))
}
