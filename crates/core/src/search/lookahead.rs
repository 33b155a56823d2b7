//! The fast, exact look-ahead.

use super::expectimax::Expectimax;
use super::plan::Plan;
use super::pruned::Pruned;
use super::{Decision, Horizon, Sampling, expectimax};
use crate::model::{self, Agent, Effort, Observer, Searchable};

/// Finds the same action and value as [`Reference`](super::Reference) with far less work.
///
/// The search is serial, so its counts do not depend on threads. Only a spent budget, which
/// [`Effort::budget_hits`] reports, can make it differ: it then takes the best line found so far.
/// With chance, hidden information or a value for each seat it prunes nothing, and deepens one move at a time.
#[derive(Debug, Clone)]
pub struct Lookahead<A> {
    search: Pruned<A>,
    pub(super) plan: Plan<A>,
    pub(super) sampling: Sampling,
    effort: Effort,
}

impl<A: Copy> Lookahead<A> {
    /// An agent that imagines at most `budget` steps for each decision.
    pub fn new(horizon: Horizon, budget: u64) -> Self {
        let (plan, sampling, effort) = Default::default();
        Self { search: Pruned::new(horizon, budget), plan, sampling, effort }
    }

    /// Whether `state` is of a game that it cannot prune, as far as it has seen.
    pub(super) fn needs_expectimax(&self, state: &impl Searchable) -> bool {
        self.search.has_met_chance || expectimax::is_needed(state)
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
        let improved = if state.is_over() || self.needs_expectimax(state) {
            None
        } else {
            self.search.improve(state, floor, &mut self.plan, &mut effort, observer)
        };
        if self.needs_expectimax(state) && !state.is_over() {
            let mut search = Expectimax::new(self.horizon(), self.sampling.next(), self.search.budget);
            search.effort = Effort { budget_hits: 0, ..effort };
            let decision = search.deepen(state);
            self.plan.replace([(0, decision.action)].into_iter());
            self.effort += decision.effort;
            return decision;
        }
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
        let steps = if self.needs_expectimax(state) { 1 } else { self.horizon().depth() };
        observer.chose(&self.plan.spell_out(state, steps), decision.value);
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

/// The exact value of each action in `state` for the mover, to explain a decision. A value is `None` where
/// `budget` steps were too few to find it.
#[doc(hidden)]
pub fn action_values<M: Searchable>(
    state: &M,
    horizon: Horizon,
    budget: u64,
) -> Vec<(M::Action, Option<f64>)> {
    let (mut search, is_general) = (Pruned::new(horizon, budget), expectimax::is_needed(state));
    let value = |action| {
        let pruned = (!is_general).then(|| search.value_of(state, action)).flatten();
        if is_general || search.has_met_chance {
            let values = Expectimax::new(horizon, Sampling::default(), budget).root_values(state, action);
            return (action, values.map(|values| values[model::mover(state)]));
        }
        (action, pruned.map(|value| if model::minimises(state) { 0.0 - value } else { value }))
    };
    state.actions().map(value).collect()
}
