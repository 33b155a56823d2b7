//! The d/k look-ahead as a plain recursion: slow, easy to check, and the oracle for the rest.

use super::expectimax::Expectimax;
use super::{Decision, Horizon, Sampling, descend, expectimax, fan_out};
use crate::model::{self, Agent, Effort, Searchable};

/// With fewer branchings below it, a subtree is too small to be worth another thread.
const MIN_BRANCHINGS_TO_FAN_OUT: u32 = 5;

/// The value of an action and the work it took to find.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value of the best line that starts with the action.
    pub value: f64,
    /// The updates and leaves of the whole subtree.
    pub effort: Effort,
}

/// The value of taking `action` in `state`, which lies `depth` steps into the search.
///
/// After a step taken at a multiple of the branching interval every action is tried; after any
/// other step only the default action is. The value is the first seat's, and nothing in `state` is taken as hidden.
pub fn evaluate_action<M: Searchable>(
    state: &M,
    action: M::Action,
    depth: u32,
    horizon: Horizon,
) -> Evaluation {
    evaluate(state, action, depth, &Reference::new(horizon))
}

fn evaluate<M: Searchable>(state: &M, action: M::Action, depth: u32, search: &Reference) -> Evaluation {
    let horizon = search.horizon;
    if depth >= horizon.depth() || state.is_over() {
        return leaf(state);
    }
    let mut next = state.clone();
    next.step(action);
    let rest = || {
        if model::is_chance(&next) || next.value_for(0).is_some() {
            let mut general = Expectimax::new(horizon, search.sampling);
            let values = general.values(&next, depth + 1, search.sampling.seed.nth(0), 0);
            Evaluation { value: values[0], effort: general.effort }
        } else if horizon.branches_among(depth, next.seats() as u32)
            && let Some((_, best)) = best_action(&next, depth + 1, search)
        {
            best
        } else if next.is_over() {
            leaf(&next)
        } else {
            evaluate(&next, next.default_action(), depth + 1, search)
        }
    };
    // Asking for the stack's size costs a tenth of a cheap step.
    let mut evaluation = if depth.is_multiple_of(4) { descend(rest) } else { rest() };
    evaluation.effort.updates += 1;
    evaluation
}

fn leaf(state: &impl Searchable) -> Evaluation {
    Evaluation { value: state.value(), effort: Effort { leaves: 1, ..Effort::default() } }
}

/// The best action for the side to move, with the effort of weighing them all. `None` where the
/// model offers no action.
fn best_action<M: Searchable>(state: &M, depth: u32, search: &Reference) -> Option<(M::Action, Evaluation)> {
    let (horizon, minimises) = (search.horizon, model::minimises(state));
    let keep_better = move |earlier: (M::Action, Evaluation), later: (M::Action, Evaluation)| {
        let mut effort = earlier.1.effort;
        effort += later.1.effort;
        let improves =
            if minimises { later.1.value < earlier.1.value } else { later.1.value > earlier.1.value };
        let (action, best) = if improves { later } else { earlier };
        (action, Evaluation { effort, ..best })
    };
    let evaluate = |state: &M, action| (action, evaluate(state, action, depth, search));

    let steps_left = horizon.depth().saturating_sub(depth);
    if steps_left < horizon.branch_every().saturating_mul(MIN_BRANCHINGS_TO_FAN_OUT) {
        return state.actions().map(|action| evaluate(state, action)).reduce(keep_better);
    }
    // A model is `Send` but need not be `Sync`, so each thread gets a copy of its own.
    let mut jobs = Vec::from_iter(state.actions().map(|action| (state.clone(), action, None)));
    fan_out(jobs.iter_mut().map(|(copy, action, found)| move || *found = Some(evaluate(copy, *action))));
    jobs.into_iter().filter_map(|(_, _, found)| found).reduce(keep_better)
}

/// The agent that calls [`evaluate_action`] on every action, and averages over determinisations where something is
/// hidden. It has no step budget.
#[derive(Debug, Clone)]
pub struct Reference {
    pub(super) horizon: Horizon,
    pub(super) sampling: Sampling,
    pub(super) effort: Effort,
}

impl Reference {
    /// An agent that searches the whole tree within `horizon`, on rayon's threads.
    pub fn new(horizon: Horizon) -> Self {
        Self { horizon, sampling: Sampling::default(), effort: Effort::default() }
    }

    /// The best action in `state`; the earliest of equals.
    pub fn decide<M: Searchable>(&mut self, state: &M) -> Decision<M::Action> {
        let general = (expectimax::is_needed(state) && !state.is_over())
            .then(|| Expectimax::new(self.horizon, self.sampling).decide(state));
        let mut decision = general.flatten().unwrap_or_else(|| {
            let pass = || (state.default_action(), evaluate(state, state.default_action(), 0, self));
            let (action, Evaluation { value, effort }) = best_action(state, 0, self).unwrap_or_else(pass);
            Decision { action, value, effort }
        });
        (decision.effort.searches, decision.effort.depths) = (1, self.horizon.depth().into());
        self.sampling.next();
        self.effort += decision.effort;
        decision
    }
}

impl<M: Searchable> Agent<M> for Reference {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state).action
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
