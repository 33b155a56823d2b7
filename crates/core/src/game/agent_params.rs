//! Who is to play a seat, as users write it.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::input::tree::Table;
use crate::search::{DEFAULT_DEPTH, Settings};

/// An agent and its settings. In a file, a bare name stands for `{ kind = "name" }`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentParams {
    /// The agent's name.
    pub kind: String,
    /// How many steps it looks ahead. Unset, it suits the agent.
    pub d: Option<u32>,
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
        Self { kind: kind.to_owned(), d: Some(DEFAULT_DEPTH), k: 1, budget: None, options: None }
    }

    pub(super) fn settings(&self) -> Result<Settings> {
        Settings::given(self.d, self.k, self.budget)
    }
}

impl Default for AgentParams {
    fn default() -> Self {
        Self::named("lookahead")
    }
}

/// The same, where one agent is set by the keys of the game itself.
#[derive(Serialize, Deserialize)]
pub(super) struct LoneAgent {
    agent: String,
    d: Option<u32>,
    k: u32,
    budget: Option<u64>,
    options: Option<Table>,
}

impl Default for LoneAgent {
    fn default() -> Self {
        let AgentParams { kind, k, budget, options, .. } = AgentParams::default();
        Self { agent: kind, d: None, k, budget, options }
    }
}

impl From<LoneAgent> for AgentParams {
    fn from(LoneAgent { agent, d, k, budget, options }: LoneAgent) -> Self {
        Self { kind: agent, d, k, budget, options }
    }
}
