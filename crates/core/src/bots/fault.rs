//! What a player did wrong, and what follows from it.

use serde::{Deserialize, Serialize};

/// What follows when a bot hangs, crashes or talks nonsense.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnBotError {
    /// The trial fails, with the cause.
    #[default]
    Fail,
    /// The bot loses, and the trial counts.
    Forfeit,
}

/// How the agent in one seat of an episode failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub seat: usize,
    /// The steps played before it.
    pub step: u64,
    pub cause: String,
    /// The return that it gets, in a game whose returns have no declared bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub penalty: Option<f64>,
}
