//! Searches and agents that play any [`Searchable`] model.
//!
//! [`Kind`] makes any of them by name. [`Reference`] is the plain d/k recursion and the oracle for the
//! rest, and [`Lookahead`] finds the same action and value with far less work.

mod alpha_beta;
mod altered;
mod any;
mod aspiration;
mod astar;
mod branch_and_bound;
mod deepening;
mod edge;
mod erased;
mod expectimax;
mod horizon;
mod kind;
mod layers;
mod learnt;
mod lookahead;
mod mcts;
mod parallel;
mod plan;
mod random;
mod reference;
mod settings;
mod steady;
#[cfg(test)]
mod tests;

pub(crate) use altered::{Alteration, AlteredSearch};
pub(crate) use any::AnySearch;
pub use horizon::Horizon;
pub(crate) use horizon::{MAX_DEPTH, branching};
pub use kind::Kind;
pub use lookahead::Lookahead;
#[doc(hidden)]
pub use lookahead::action_values;
pub(crate) use lookahead::action_values_over;
pub use reference::{Evaluation, Reference, evaluate_action};
use settings::Sampling;
pub use settings::Settings;
pub(crate) use settings::{DEFAULT_BUDGET, DEFAULT_DEPTH, EVALUATION, Options};

use rayon::prelude::*;

use crate::model::{Effort, Observer};

#[cfg(doc)]
use crate::model::Searchable;

/// Whoever watches a search, if anybody does.
type Watcher<'o, M> = Option<&'o mut dyn Observer<M>>;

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
#[inline]
fn descend<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(512 * 1024, 8 * 1024 * 1024, level)
}

/// Runs `jobs` on rayon's threads. Their types are erased, so that each game need not build rayon's generics again.
fn fan_out(jobs: impl Iterator<Item = impl FnMut() + Send>) {
    fn run(jobs: &mut [&mut (dyn FnMut() + Send)]) {
        jobs.par_iter_mut().for_each(|job| job());
    }
    let mut jobs = Vec::from_iter(jobs);
    run(&mut Vec::from_iter(jobs.iter_mut().map(|job| job as _)));
}
