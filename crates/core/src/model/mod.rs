//! What a world, a player of it and a source of chance are.

mod board;
mod chance;
mod metrics;
mod rng;
mod searchable;
mod seed;

pub use board::{Board, Symmetry};
pub use chance::Chance;
pub use metrics::Metrics;
pub use rng::Rng;
pub use searchable::{MAX_SEATS, Searchable, Turn};
pub(crate) use searchable::{
    choices, is_chance, minimises, mover, possible_outcomes, random_choice, value_of,
};
pub use seed::Seed;

use crate::error::Result;

/// A world that can be copied and advanced. It holds no random stream: see [`Searchable::turn`].
pub trait Model: Clone + Send {
    /// One move.
    type Action: Copy;

    /// Advances the world by one action. Once the world is over this does nothing.
    fn step(&mut self, action: Self::Action);

    /// Whether play has ended.
    fn is_over(&self) -> bool;
}

/// Chooses actions. It lives outside the model, so it may remember things between calls.
pub trait Agent<M: Model> {
    /// The action to take in `state`.
    fn act(&mut self, state: &M) -> M::Action;

    /// As [`act`](Self::act), showing `observer` whatever search lies behind the choice.
    fn act_observed(&mut self, state: &M, _observer: &mut dyn Observer<M>) -> M::Action {
        self.act(state)
    }

    /// What an episode calls for each decision. An agent that can fail implements this: an error
    /// fails the trial with that cause. Its [`act`](Self::act) is then only for callers that take no error.
    fn try_act(&mut self, state: &M, observer: Option<&mut dyn Observer<M>>) -> Result<M::Action> {
        Ok(match observer {
            Some(observer) => self.act_observed(state, observer),
            None => self.act(state),
        })
    }

    /// An episode is about to start. Every seat is told so before any acts, and an error fails the trial.
    fn episode_starts(&mut self) -> Result<()> {
        Ok(())
    }

    /// Any seat has played `action`, with any noise in it. Where seats move at once, this comes after all have chosen.
    /// In a game with hidden information it is not called, since an action may be a secret.
    fn action_played(&mut self, _action: M::Action) {}

    /// As [`action_played`](Self::action_played), for a chance step.
    fn chance_drawn(&mut self, _outcome: u64) {}

    /// The episode has ended in `state`. An error still fails the trial.
    fn episode_ended(&mut self, _state: &M, _metrics: &Metrics) -> Result<()> {
        Ok(())
    }

    /// What it has written for people to read, as a bot does to its standard error. A sweep asks after
    /// each trial, and saves it in the results folder.
    fn take_log(&mut self) -> String {
        String::new()
    }

    /// The work done in all decisions so far.
    fn effort(&self) -> Effort {
        Effort::default()
    }
}

/// Watches a search. `()` watches nothing and costs nothing.
pub trait Observer<M: Model> {
    /// The search stepped an imagined world to `state`, `depth` steps ahead of the real one. Its
    /// parent is the latest state shown at `depth - 1`.
    fn imagined(&mut self, _depth: u32, _state: &M) {}

    /// The search settled on `plan`, whose first action it takes now, and expects `value` from it.
    fn chose(&mut self, _plan: &[M::Action], _value: f64) {}

    /// The search tried `action` as its next move, and expects `value` from it. Agents that keep no tree show this.
    fn weighed(&mut self, _action: M::Action, _value: f64) {}

    /// Whether nobody waits for the decision any more. A search may then stop as if its budget were spent.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<M: Model> Observer<M> for () {}

/// The work that a search did, counted in steps so that it is the same on every machine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Imagined steps of the model.
    pub updates: u64,
    /// Lines followed to their end and valued.
    pub leaves: u64,
    /// Decisions cut short by the step budget.
    pub budget_hits: u64,
    /// Searches that tried every state and found no way to the goal.
    pub no_paths: u64,
    /// Decisions that searched to a depth.
    pub searches: u64,
    /// The sum of the depths that those finished.
    pub depths: u64,
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.updates += other.updates;
        self.leaves += other.leaves;
        self.budget_hits += other.budget_hits;
        self.no_paths += other.no_paths;
        self.searches += other.searches;
        self.depths += other.depths;
    }
}
