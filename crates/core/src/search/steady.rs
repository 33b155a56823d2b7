//! The look-ahead that sticks to its plan.

use super::{Decision, Horizon, Lookahead};
use crate::model::{self, Agent, Effort, Observer, Searchable};

/// A [`Lookahead`] that keeps its last plan, moved on by one step and padded with the default
/// action, unless it finds a strictly better one.
///
/// The plain look-ahead puts off any action that would be as good a step later, often for ever.
/// A kept plan comes due. Against an opponent or chance a plan is no promise, so there
/// this agent plays as [`Lookahead`] does.
#[derive(Debug, Clone)]
pub(crate) struct Steady<A> {
    pub(super) lookahead: Lookahead<A>,
}

impl<A: Copy> Steady<A> {
    /// An agent that imagines at most `budget` steps for each decision, or one whole plan if that
    /// is longer.
    pub fn new(horizon: Horizon, budget: u64) -> Self {
        Self { lookahead: Lookahead::new(horizon, budget) }
    }

    /// The action to take in `state`, which should follow from the previous decision.
    pub(super) fn decide<M, O>(&mut self, state: &M, observer: &mut O) -> Decision<A>
    where
        M: Searchable<Action = A>,
        O: Observer<M> + ?Sized,
    {
        if M::SIDES > 1 || self.lookahead.needs_expectimax(state) {
            return self.lookahead.decide_afresh(state, Effort::default(), observer);
        }
        self.lookahead.plan.advance();
        let mut depth = 0;
        let end = self.lookahead.plan.play(state, self.lookahead.horizon().depth(), |_, imagined| {
            depth += 1;
            observer.imagined(depth, imagined);
        });
        let effort = Effort { updates: depth.into(), leaves: 1, ..Effort::default() };
        let plan_value = (!model::is_chance(&end)).then(|| end.value());
        self.lookahead.improve_plan(state, plan_value, effort, observer)
    }
}

impl<M: Searchable> Agent<M> for Steady<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state, &mut ()).action
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        let decision = self.decide(state, observer);
        self.lookahead.announce(state, decision, observer)
    }

    fn effort(&self) -> Effort {
        Agent::<M>::effort(&self.lookahead)
    }
}
