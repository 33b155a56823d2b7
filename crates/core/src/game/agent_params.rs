//! Who is to play a seat, as users write it.

use serde::{Deserialize, Serialize};

use crate::input::tree::Table;

/// An agent and its settings. In a file, a bare name stands for `{ kind = "name" }`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentParams {
    /// The agent's name.
    pub kind: String,
    /// How many steps it looks ahead.
    pub d: u32,
    /// Each side's own turns from one branching to the next.
    pub k: u32,
    /// The most steps that one decision may imagine. Unset, it is the game's, or suits the agent.
    pub budget: Option<u64>,
    /// For an agent that has options of its own.
    pub options: Option<Table>,
}

impl AgentParams {
    /// The agent with this name, at a `d` of 2 and a `k` of 1.
    pub fn named(kind: &str) -> Self {
        Self { kind: kind.to_owned(), d: 2, k: 1, budget: None, options: None }
    }
}

impl Default for AgentParams {
    fn default() -> Self {
        Self::named("lookahead")
    }
}
