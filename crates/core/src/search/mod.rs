//! Searches and agents that play any [`Searchable`] model.
//!
//! [`Kind`] makes any of them by name. [`Reference`] is the plain d/k recursion and the oracle for the
//! rest, and [`Lookahead`] finds the same action and value with far less work.

mod any;
mod aspiration;
mod astar;
mod edge;
mod expectimax;
mod foreseen;
mod horizon;
mod kind;
mod layers;
mod lookahead;
mod mcts;
mod parallel;
mod plan;
mod pruned;
mod random;
mod reference;
mod steady;
#[cfg(test)]
mod tests;

pub(crate) use any::AnySearch;
pub(crate) use foreseen::Foreseen;
pub use horizon::Horizon;
pub(crate) use horizon::branching;
pub use kind::Kind;
pub use lookahead::Lookahead;
#[doc(hidden)]
pub use lookahead::action_values;

pub use reference::{Evaluation, Reference, evaluate_action};

use crate::error::{Result, in_range};
use crate::model::{Effort, Seed};

#[cfg(doc)]
use crate::model::Searchable;

/// Imagined steps that one decision may take unless the user says otherwise.
pub(crate) const DEFAULT_BUDGET: u64 = 10_000_000;

/// A decision of this many steps takes minutes.
const MAX_BUDGET: u64 = 1_000_000_000;

/// What users can ask of any searching agent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// `d` and `k`.
    pub horizon: Horizon,
    /// The most steps that one decision may imagine.
    pub budget: u64,
}

impl Settings {
    /// Fails, naming the parameter, if `d`, `k` or `budget` is out of range.
    pub fn new(depth: u32, branch_every: u32, budget: u64) -> Result<Self> {
        Ok(Self {
            horizon: Horizon::new(depth, branch_every)?,
            budget: in_range("budget", budget, 1..=MAX_BUDGET)?,
        })
    }
}

/// How a search draws what it cannot list: outcomes of chance, and determinisations.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sampling {
    pub samples: u32,
    pub seed: Seed,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { samples: 10, seed: Seed::new(0) }
    }
}

impl Sampling {
    /// For one decision. The next has other draws.
    fn next(&mut self) -> Self {
        let next = Self { seed: self.seed.nth(u64::MAX), ..*self };
        std::mem::replace(self, next)
    }
}

/// What a search chose, and what that cost.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Decision<A> {
    /// The action to take now.
    pub action: A,
    /// The value that the search expects at its horizon.
    pub value: f64,
    /// The work of this one decision.
    pub effort: Effort,
}

/// Runs one level of a recursion, on a fresh stack if the thread's own is running low: a search
/// 10,000 steps deep does not fit a worker's stack.
fn descend<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 * 1024, 4 * 1024 * 1024, level)
}
