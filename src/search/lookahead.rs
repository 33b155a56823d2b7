//! The fast, exact look-ahead.

use super::plan::Plan;
use super::pruned::Pruned;
use super::{DEFAULT_BUDGET, Decision, Horizon};
use crate::model::{Agent, Effort, Observer, Searchable};

/// Finds the same action and value as [`Reference`](super::Reference) with far less work.
///
/// The search is serial, so its counts do not depend on threads. Only a spent budget, which
/// [`Effort::budget_hits`] reports, can make it differ: it then takes the best line found so far.
#[derive(Debug, Clone)]
pub struct Lookahead<A> {
    search: Pruned<A>,
    pub(super) plan: Plan<A>,
    effort: Effort,
}

impl<A: Copy> Lookahead<A> {
    /// An agent that imagines at most `budget` steps for each decision.
    ///
    /// A budget below the usual ten million is taken as one that is meant to run out. The choice then
    /// depends on what is searched first, so the search keeps to one fixed order, and is slower.
    pub fn new(horizon: Horizon, budget: u64) -> Self {
        Self::of(Pruned::new(horizon, budget, budget >= DEFAULT_BUDGET))
    }

    /// The fastest search, whatever the budget.
    pub(super) fn fully_pruned(horizon: Horizon, budget: u64) -> Self {
        Self::of(Pruned::new(horizon, budget, true))
    }

    fn of(search: Pruned<A>) -> Self {
        Self { search, plan: Plan::default(), effort: Effort::default() }
    }

    /// The best action in `state`; the earliest of equals.
    pub fn decide<M: Searchable<Action = A>>(&mut self, state: &M) -> Decision<A> {
        self.decide_afresh(state, Effort::default(), &mut ())
    }

    /// `effort` is what this decision has cost already.
    pub(super) fn decide_afresh<M, O>(&mut self, state: &M, effort: Effort, observer: &mut O) -> Decision<A>
    where
        M: Searchable<Action = A>,
        O: Observer<M> + ?Sized,
    {
        self.plan.replace(std::iter::empty());
        self.improve_plan(state, None, effort, observer)
    }

    /// Follows the best line that beats `plan_value`, or else the present plan. `effort` is what
    /// this decision has cost already.
    pub(super) fn improve_plan<M, O>(
        &mut self,
        state: &M,
        plan_value: Option<f64>,
        mut effort: Effort,
        observer: &mut O,
    ) -> Decision<A>
    where
        M: Searchable<Action = A>,
        O: Observer<M> + ?Sized,
    {
        let floor = plan_value.unwrap_or(f64::NEG_INFINITY);
        let improved = if state.is_over() {
            None
        } else {
            self.search.improve(state, floor, &mut self.plan, &mut effort, observer)
        };
        self.effort += effort;
        let value = improved.or(plan_value).unwrap_or_else(|| state.value());
        Decision { action: self.plan.first_action(state), value, effort }
    }

    pub(super) fn horizon(&self) -> Horizon {
        self.search.horizon
    }

    /// Shows `observer` the plan behind `decision`.
    pub(super) fn announce<M: Searchable<Action = A>>(
        &self,
        state: &M,
        decision: Decision<A>,
        observer: &mut dyn Observer<M>,
    ) -> A {
        observer.chose(&self.plan.spell_out(state, self.horizon().depth()), decision.value);
        decision.action
    }
}

impl<M: Searchable> Agent<M> for Lookahead<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state).action
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        let decision = self.decide_afresh(state, Effort::default(), observer);
        self.announce(state, decision, observer)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

/// The exact value of each action in `state`, to explain a decision. A value is `None` where
/// `budget` steps were too few to find it.
pub(crate) fn action_values<M: Searchable>(
    state: &M,
    horizon: Horizon,
    budget: u64,
) -> Vec<(M::Action, Option<f64>)> {
    let mut search = Pruned::new(horizon, budget, true);
    state.actions().map(|action| (action, search.value_of(state, action))).collect()
}
