//! The exact look-ahead that spreads one decision over rayon's threads.

use super::branch_and_bound::BranchAndBound;
use super::layers::Layers;
use super::{Decision, Lookahead};
use crate::model::{Agent, Effort, Observer, Searchable};

/// A depth-first search gets this many steps for each step of depth first. It settles the decisions
/// in which many lines tie, all of which a breadth-first search would keep.
const PROBE_STEPS_PER_DEPTH: u64 = 8;

/// Finds the same action and value as [`Lookahead`]. Against an opponent or chance it is that search.
#[derive(Debug, Clone)]
pub(crate) struct Parallel<A> {
    probe: BranchAndBound<A>,
    serial: Lookahead<A>,
    effort: Effort,
}

impl<A: Copy> Parallel<A> {
    pub fn new(serial: Lookahead<A>) -> Self {
        let steps = (PROBE_STEPS_PER_DEPTH * u64::from(serial.horizon.depth())).min(serial.budget);
        Self { probe: BranchAndBound::new(steps), serial, effort: Effort::default() }
    }

    pub fn decide<M: Searchable<Action = A>>(&mut self, state: &M) -> Decision<A> {
        let mut effort = Effort::default();
        let fans_out = self.serial.is_alone(state) && !self.serial.was_cut_short && !state.is_over();
        let decision = match fans_out.then(|| self.best_alone(state, &mut effort)).flatten() {
            Some((action, value)) => {
                self.serial.sampling.next();
                let depths = if effort.budget_hits == 0 { self.serial.horizon.depth().into() } else { 0 };
                Decision { action, value, effort: Effort { searches: 1, depths, ..effort } }
            }
            None => self.serial.search(state, false, effort, None),
        };
        self.effort += decision.effort;
        decision
    }

    /// `None` if the layers take over a quarter of the budget or too much memory, or it meets chance.
    fn best_alone<M: Searchable<Action = A>>(&mut self, state: &M, effort: &mut Effort) -> Option<(A, f64)> {
        let horizon = self.serial.horizon;
        let probed = self.probe.search(state, horizon, f64::NEG_INFINITY, effort, &mut ());
        self.serial.was_cut_short = effort.budget_hits > 0 && effort.updates >= self.serial.budget;
        let has_finished = std::mem::replace(&mut effort.budget_hits, self.serial.was_cut_short.into()) == 0;
        if has_finished || self.serial.was_cut_short || self.probe.has_met_another {
            return self
                .probe
                .line()
                .next()
                .map(|(_, action)| action)
                .zip(probed)
                .filter(|_| !self.probe.has_met_another);
        }
        let (mut search, root) = (Layers::new(horizon, self.serial.budget / 4, *effort), state.clone());
        // Inside the pool, so that a layer is not handed to it and back each time.
        let best = rayon::scope(|_| search.best_leaf(root));
        *effort = search.effort;
        best.and_then(|leaf| Some((state.actions().nth(leaf.first_action)?, leaf.value)))
    }
}

impl<M: Searchable> Agent<M> for Parallel<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state).action
    }

    /// An observer needs lines in depth-first order, so it is shown the serial search, which is not counted.
    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        let action = self.serial.clone().act_observed(state, observer);
        if observer.is_cancelled() { action } else { self.act(state) }
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
