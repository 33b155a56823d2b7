//! The look-ahead that sticks to its plan.

use super::{Decision, Lookahead, Watcher};
use crate::model::{Agent, Effort, Observer, Searchable};

/// A [`Lookahead`] that keeps its last plan, moved on by one step and padded with the default
/// action, unless it finds a strictly better one.
///
/// The plain look-ahead puts off any action that would be as good a step later, often for ever.
/// A kept plan comes due. Against an opponent or chance a plan is no promise, so there
/// this agent plays as [`Lookahead`] does. It imagines at most its budget of steps, or one whole plan if that is longer.
#[derive(Debug, Clone)]
pub(crate) struct Steady<A>(pub Lookahead<A>);

impl<A: Copy> Steady<A> {
    /// The action to take in `state`, which should follow from the previous decision.
    pub(super) fn decide<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        observer: Watcher<M>,
    ) -> Decision<A> {
        self.0.search(state, true, Effort::default(), observer)
    }
}

impl<M: Searchable> Agent<M> for Steady<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state, None).action
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        self.decide(state, Some(observer)).action
    }

    fn effort(&self) -> Effort {
        Agent::<M>::effort(&self.0)
    }
}
