//! The generic agents by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{AnySearch, DEFAULT_BUDGET, Horizon, Options, Settings};
use crate::error::{Error, Result};
use crate::model::{Agent, Searchable, Seed};
use crate::wording::suggest;

/// One of the agents that can play any [`Searchable`] model. It reads and writes as its name, so
/// it can be a field of a game's parameters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
#[non_exhaustive]
pub enum Kind {
    /// The plain recursion: [`Reference`](super::Reference).
    Reference,
    /// The same choices with far less work: [`Lookahead`](super::Lookahead).
    Lookahead,
    /// The look-ahead that keeps its last plan unless it finds a strictly better one.
    Steady,
    /// One best-first search to the goal, whose path it then follows. It needs a model with one side.
    AStar,
    /// Monte Carlo tree search.
    Mcts,
    /// Any action, each as likely.
    Random,
    /// The choices of [`Lookahead`](Self::Lookahead), with each decision spread over rayon's threads.
    Parallel,
}

impl Kind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Reference,
        Self::Lookahead,
        Self::Steady,
        Self::Parallel,
        Self::AStar,
        Self::Mcts,
        Self::Random,
    ];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Lookahead => "lookahead",
            Self::Steady => "steady",
            Self::AStar => "astar",
            Self::Mcts => "mcts",
            Self::Random => "random",
            Self::Parallel => "parallel",
        }
    }

    /// Whether the agent plays the same way whatever its seed.
    pub fn is_deterministic(self) -> bool {
        !matches!(self, Self::Mcts | Self::Random)
    }

    /// Whether one decision in a game of so many `sides` uses several threads.
    #[doc(hidden)]
    pub fn fans_out(self, sides: usize) -> bool {
        self == Self::Reference || (self == Self::Parallel && sides == 1)
    }

    /// Raised whenever it plays any trial differently. Version 2 of the look-aheads differs only where the budget
    /// cuts a search short.
    pub(crate) fn version(self, is_real_time: bool) -> u32 {
        match self {
            Self::Lookahead | Self::Steady | Self::Parallel => 2,
            Self::Mcts if !is_real_time => 2,
            _ => 1,
        }
    }

    /// A budget that suits it, for a game that makes its own [`Settings`]. [`Mcts`](Self::Mcts) spends all of its own
    /// on every decision.
    pub fn default_budget(self) -> u64 {
        if self == Self::Mcts { 1000 } else { DEFAULT_BUDGET }
    }

    /// Refuses a horizon that this agent would never finish searching in a model that offers
    /// `actions` actions.
    pub fn check<M: Searchable>(self, horizon: Horizon, actions: usize) -> Result<()> {
        match self {
            Self::Reference => horizon.check_plain_size::<M>(actions),
            Self::AStar if M::SIDES > 1 => Err(Error::input("`astar` cannot plan against an opponent")),
            _ => Ok(()),
        }
    }

    /// A fresh agent for one episode. Each kind takes what it needs of the settings, and its own defaults for
    /// those that the experiment leaves unset.
    pub fn build<'a, M: Searchable + 'a>(
        self,
        settings: Settings,
        seed: Seed,
    ) -> Box<dyn Agent<M> + Send + 'a> {
        Box::new(AnySearch::new(
            self,
            settings.suiting(self, M::IS_REAL_TIME),
            Options::default(),
            seed,
            |_, _| false,
        ))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|kind| kind.name() == name);
        known.ok_or_else(|| suggest::unknown("agent", name, Self::ALL.map(Self::name)))
    }
}

impl TryFrom<String> for Kind {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Kind> for &'static str {
    fn from(kind: Kind) -> Self {
        kind.name()
    }
}
