//! The exact look-ahead that spreads one decision over rayon's threads.

use super::layers::Layers;
use super::{Decision, Horizon, Lookahead};
use crate::model::{Agent, Effort, Observer, Searchable};

/// A depth-first search gets this many steps for each step of depth first. It settles the decisions
/// in which many lines tie, all of which a breadth-first search would keep.
const PROBE_STEPS_PER_DEPTH: u64 = 8;

/// Finds the same action and value as [`Lookahead`]. Against an opponent or chance it is that search.
#[derive(Debug, Clone)]
pub(crate) struct Parallel<A> {
    probe: Lookahead<A>,
    pub(super) serial: Lookahead<A>,
    budget: u64,
    effort: Effort,
}

impl<A: Copy> Parallel<A> {
    pub fn new(horizon: Horizon, budget: u64) -> Self {
        let probe = Lookahead::new(horizon, (PROBE_STEPS_PER_DEPTH * u64::from(horizon.depth())).min(budget));
        Self { probe, serial: Lookahead::new(horizon, budget), budget, effort: Effort::default() }
    }

    pub fn decide<M: Searchable<Action = A>>(&mut self, state: &M) -> Decision<A> {
        let is_serial = M::SIDES > 1 || self.probe.needs_expectimax(state);
        let decision = if is_serial { self.serial.decide(state) } else { self.decide_alone(state) };
        self.effort += decision.effort;
        decision
    }

    fn decide_alone<M: Searchable<Action = A>>(&mut self, state: &M) -> Decision<A> {
        let probed = self.probe.decide(state);
        let effort = Effort { budget_hits: 0, ..probed.effort };
        if self.probe.needs_expectimax(state) {
            return self.serial.decide_afresh(state, effort, &mut ());
        }
        if probed.effort.budget_hits == 0 || probed.effort.updates >= self.budget {
            return probed;
        }
        let mut search = Layers::new(self.serial.horizon(), self.budget / 4, effort);
        // Inside the pool, so that a layer is not handed to it and back each time.
        let root = state.clone();
        let best = rayon::scope(|_| search.best_leaf(root));
        match best.and_then(|leaf| Some((state.actions().nth(leaf.first_action)?, leaf.value))) {
            Some((action, value)) => Decision { action, value, effort: search.effort },
            None => self.serial.decide_afresh(state, search.effort, &mut ()),
        }
    }
}

impl<M: Searchable> Agent<M> for Parallel<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.decide(state).action
    }

    /// An observer needs lines in depth-first order, so it is shown the serial search, which is not counted.
    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        let action = self.serial.act_observed(state, observer);
        if observer.is_cancelled() { action } else { self.act(state) }
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
