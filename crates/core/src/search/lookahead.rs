//! The fast, exact look-ahead.

use super::alpha_beta::AlphaBeta;
use super::branch_and_bound::BranchAndBound;
use super::deepening::Deepening;
use super::plan::Plan;
use super::{Decision, Horizon, Sampling, Watcher, expectimax};
use crate::model::{self, Agent, Effort, Observer, Searchable};

/// Finds the same action and value as [`Reference`](super::Reference) with far less work.
///
/// It searches deeper and deeper, and stops early once the result is proved. If the budget cuts it short, which
/// [`Effort::budget_hits`] reports, it takes the action of the deepest search that finished, or a better one that it
/// has proved since. The search is serial, so its counts do not depend on threads.
#[derive(Debug, Clone)]
pub struct Lookahead<A> {
    pub(super) horizon: Horizon,
    pub(super) budget: u64,
    /// For one seat and no chance.
    pub(super) lone: BranchAndBound<A>,
    general: AlphaBeta<A>,
    pub(super) plan: Plan<A>,
    /// The best line of the deepest search so far, where that beats `plan`.
    candidate: Plan<A>,
    /// How far the plan goes.
    planned_steps: u32,
    pub(super) was_cut_short: bool,
    pub(super) sampling: Sampling,
    effort: Effort,
}

impl<A: Copy> Lookahead<A> {
    /// An agent that imagines at most `budget` steps for each decision.
    pub fn new(horizon: Horizon, budget: u64) -> Self {
        let (general, plan, candidate, sampling, effort) = Default::default();
        let (lone, planned_steps, was_cut_short) = (BranchAndBound::new(budget), 0, false);
        Self {
            horizon,
            budget,
            lone,
            general,
            plan,
            candidate,
            planned_steps,
            was_cut_short,
            sampling,
            effort,
        }
    }

    /// The best action in `state`; the earliest of equals.
    pub fn decide<M: Searchable<Action = A>>(&mut self, state: &M) -> Decision<A> {
        self.search(state, false, Effort::default(), None)
    }

    /// Whether nothing but its own actions decides play in the game of `state`, as far as it has seen.
    pub(super) fn is_alone<M: Searchable>(&self, state: &M) -> bool {
        M::SIDES == 1 && !self.lone.has_met_another && !expectimax::is_needed(state)
    }

    /// If it `keeps_plan` and is alone, only a strictly better line replaces its plan. `effort` is what this decision
    /// has cost already.
    pub(super) fn search<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        keeps_plan: bool,
        mut effort: Effort,
        mut observer: Watcher<M>,
    ) -> Decision<A> {
        if keeps_plan {
            self.plan.advance()
        } else {
            self.plan.clear()
        }
        let (sampling, mut value) = (self.sampling.next(), state.is_over().then(|| state.value()));
        if value.is_none() && self.is_alone(state) {
            value = match &mut observer {
                Some(observer) => self.plan_alone(state, keeps_plan, &mut effort, *observer),
                None => self.plan_alone(state, keeps_plan, &mut effort, &mut ()),
            };
        }
        let value = value.unwrap_or_else(|| {
            let limits = (self.horizon, self.budget, sampling);
            let value = self.general.decide(state, limits, &mut self.plan, &mut effort, &mut observer);
            self.planned_steps = self.plan.reach(self.horizon, state.seats() as u32);
            value
        });
        effort.searches = 1;
        self.was_cut_short = effort.budget_hits > 0;
        self.effort += effort;
        if let Some(observer) = observer {
            observer.chose(&self.plan.spell_out(state, self.planned_steps), value);
        }
        Decision { action: self.plan.first_action(state), value, effort }
    }

    /// Returns the value of the plan, or `None` if it meets chance or an opponent.
    fn plan_alone<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        keeps_plan: bool,
        effort: &mut Effort,
        observer: &mut (impl Observer<M> + ?Sized),
    ) -> Option<f64> {
        // A bound prunes as well without shallower searches, so those are only worth their cost if the budget binds.
        let is_direct = !self.was_cut_short && state.upper_bound(self.horizon.depth()).is_finite();
        let mut deepening =
            if is_direct { Deepening::at_once(self.horizon) } else { Deepening::new(self.horizon, 1) };
        let (mut value, mut is_improved) = (None, false);
        loop {
            let depth = deepening.depth;
            if keeps_plan && value.is_some() && effort.updates + u64::from(depth) > self.budget {
                effort.budget_hits = 1;
                break;
            }
            let kept = keeps_plan.then(|| self.plan.value(state, depth, effort, observer)).flatten();
            let (horizon, floor) = (self.horizon.with_depth(depth), kept.unwrap_or(f64::NEG_INFINITY));
            let found = self.lone.search(state, horizon, floor, effort, observer);
            if self.lone.has_met_another {
                effort.budget_hits = 0;
                return None;
            }
            let has_finished = effort.budget_hits == 0;
            if has_finished || value.is_none() || (kept.is_some() && found.is_some()) {
                (value, is_improved, self.planned_steps) = (found.or(kept), found.is_some(), depth);
                self.candidate.replace(self.lone.line());
            }
            if !has_finished {
                break;
            }
            effort.depths = depth.into();
            if !self.lone.has_met_horizon || !deepening.advance(effort.updates) {
                break;
            }
        }
        if is_improved {
            std::mem::swap(&mut self.plan, &mut self.candidate);
        }
        Some(value.unwrap_or_else(|| state.value()))
    }
}

impl<M: Searchable> Agent<M> for Lookahead<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state).action
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        self.search(state, false, Effort::default(), Some(observer)).action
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
    action_values_over(Sampling::default().samples, state, horizon, budget)
}

/// The same, with so many `samples` of whatever cannot be listed.
pub(crate) fn action_values_over<M: Searchable>(
    samples: u32,
    state: &M,
    horizon: Horizon,
    budget: u64,
) -> Vec<(M::Action, Option<f64>)> {
    let mut search = Lookahead::new(horizon, budget);
    search.sampling.samples = samples;
    let value = |action| {
        let is_alone = |search: &Lookahead<_>| search.is_alone(state) && !model::minimises(state);
        let alone = is_alone(&search).then(|| search.lone.value_of(state, horizon, action));
        let value = match alone.filter(|_| is_alone(&search)) {
            Some(value) => value,
            None => search.general.value_of(state, (horizon, budget, search.sampling), action),
        };
        (action, value)
    };
    state.actions().map(value).collect()
}
