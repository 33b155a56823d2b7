//! What a world, a player of it and a source of chance are.

mod metrics;
mod seed;

pub use metrics::Metrics;
pub use seed::{Rng, Seed};

use crate::error::Result;

/// A world that can be copied and advanced. Cloning it clones its random state too.
pub trait Model: Clone + Send {
    /// One move.
    type Action: Copy;

    /// Advances the world by one action. Once the world is over this does nothing.
    fn step(&mut self, action: Self::Action);

    /// Whether play has ended.
    fn is_over(&self) -> bool;
}

/// A [`Model`] that the searches can play. Three methods are required; the others describe a
/// second side or a goal, or make search faster.
pub trait Searchable: Model<Action: Send> {
    /// How many sides take turns. A search's branching interval counts each side's own turns.
    const SIDES: u32 = 1;

    /// The actions to choose from. Between equally good actions the earlier one wins.
    fn actions(&self) -> impl Iterator<Item = Self::Action>;

    /// What is played between the points where a search branches.
    fn default_action(&self) -> Self::Action;

    /// How good this state is; higher is better. Must be finite.
    fn value(&self) -> f64;

    /// Whether the side to move wants the lowest value instead of the highest.
    fn minimises(&self) -> bool {
        false
    }

    /// Whether `action` leads to the same state as an earlier one in [`actions`](Self::actions).
    fn is_redundant(&self, _action: Self::Action) -> bool {
        false
    }

    /// Whether an earlier action in [`actions`](Self::actions) is sure to be at least as good as `action` for the
    /// side to move, over the next `steps` steps and wherever the search branches in them.
    fn is_dominated(&self, _action: Self::Action, _steps: u32) -> bool {
        false
    }

    /// A value that no line of `steps` more actions can exceed. A line that is over sooner counts
    /// with the value it ends on.
    fn upper_bound(&self, _steps: u32) -> f64 {
        f64::INFINITY
    }

    /// How far below [`upper_bound`](Self::upper_bound) the best line of `steps` actions usually ends, if the bound is tight.
    /// A deep search then tries only lines within that aspiration window, and widens it until it finds one.
    fn aspiration_window(&self, _steps: u32) -> Option<f64> {
        None
    }

    /// Transposition key. States with equal keys must have the same future, apart from the score so
    /// far: of two that are reached in as many steps, the one with the higher value stays at least
    /// as good under any further actions. A wrong key gives wrong moves in silence.
    fn merge_key(&self) -> Option<u128> {
        None
    }

    /// If there is a goal, about how many steps are left to it: 0 there and nowhere else. It guides
    /// [`AStar`](crate::search::Kind::AStar), which without it makes for the highest value.
    fn goal_distance(&self) -> Option<f64> {
        None
    }

    /// A state abstraction: equal for states that are roughly alike, such as those with the player in one
    /// place. [`AStar`](crate::search::Kind::AStar) tries states with new keys first.
    fn coarse_key(&self) -> Option<u64> {
        None
    }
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
    fn action_played(&mut self, _action: M::Action) {}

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
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.updates += other.updates;
        self.leaves += other.leaves;
        self.budget_hits += other.budget_hits;
        self.no_paths += other.no_paths;
    }
}
