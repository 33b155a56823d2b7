//! An edge of the d/k tree: one action, and then default actions as far as the next choice.

use super::Horizon;
use crate::model::{Effort, Observer, Searchable, Turn};

/// Where an edge ended.
pub(super) enum EdgeEnd {
    /// Every action is tried here, at this depth.
    Choice(u32),
    /// At the horizon, or where play is over.
    Leaf,
    /// No line from here exceeds this bound, which is no higher than the floor.
    Cut(f64),
    /// The steps have reached their limit.
    OutOfBudget,
    /// At a chance step, which is for another search.
    Chance,
}

/// What every edge of a search is followed with.
pub(super) struct Stepper<'a, O: ?Sized> {
    pub horizon: Horizon,
    /// The limit on `effort.updates`.
    pub limit: u64,
    pub effort: &'a mut Effort,
    pub observer: &'a mut O,
}

impl<O: ?Sized> Stepper<'_, O> {
    /// Steps `state`, which is at `start_depth`, along the edge of `action`.
    #[inline(always)]
    pub fn follow<M>(&mut self, state: &mut M, action: M::Action, start_depth: u32, floor: f64) -> EdgeEnd
    where
        M: Searchable,
        O: Observer<M>,
    {
        let (horizon, next_choice) = (self.horizon.depth(), self.horizon.next_choice::<M>(start_depth));
        if self.observer.is_cancelled() {
            return EdgeEnd::OutOfBudget;
        }
        for depth in start_depth + 1..=next_choice {
            if self.effort.updates >= self.limit {
                return EdgeEnd::OutOfBudget;
            }
            let is_first = depth == start_depth + 1;
            state.step(if is_first { action } else { state.default_action() });
            self.effort.updates += 1;
            self.observer.imagined(depth, state);
            if depth == horizon || state.is_over() {
                return EdgeEnd::Leaf;
            }
            if state.turn() == Turn::Chance {
                return EdgeEnd::Chance;
            }
            // The cost of an action shows at once, so most losing lines are cut here.
            if is_first && depth < next_choice {
                let bound = state.upper_bound(horizon - depth);
                if bound <= floor {
                    return EdgeEnd::Cut(bound);
                }
            }
        }
        EdgeEnd::Choice(next_choice)
    }
}
