//! A game's own part of a replay.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::input::text::MAX_BYTES;
use crate::input::typed;

/// A game's own part of a replay, in whatever shapes it likes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub(super) start: Value,
    pub(super) agents: Value,
    pub(crate) actions: Value,
    /// The outcomes of an episode's chance steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) chance: Vec<u64>,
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

    /// Compressed, for the journal line of a trial that is not one episode. `None` if it is too long to be a replay.
    pub(crate) fn pack(&self) -> Option<String> {
        let json = serde_json::to_vec(&(&self.start, &self.agents, &self.actions)).ok()?;
        (json.len() as u64 <= MAX_BYTES / 2).then(|| BASE64_STANDARD.encode(compress_to_vec_zlib(&json, 1)))
    }

    pub(crate) fn unpack(packed: &str) -> Result<Self> {
        let json = BASE64_STANDARD
            .decode(packed)
            .ok()
            .and_then(|bytes| decompress_to_vec_zlib_with_limit(&bytes, MAX_BYTES as usize).ok());
        let parts = json.and_then(|json| serde_json::from_slice(&json).ok());
        let (start, agents, actions) = parts.ok_or_else(super::moves::damaged)?;
        Ok(Self { start, agents, actions, chance: Vec::new() })
    }
}

fn part<T: DeserializeOwned>(value: &Value, key: &str) -> Result<T> {
    typed::from_tree(value, Vec::new).map_err(|error| error.in_param(key))
}
