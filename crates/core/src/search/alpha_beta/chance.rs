//! Expectimax that leaves a chance step once its outcomes so far, and the game's bounds on the rest, put it outside the
//! window (Ballard's Star1).

use super::Search;
use super::minimax::Window;
use crate::model::Searchable;
use crate::search::expectimax::{Mean, weighted_outcomes};

/// A cut must clear its bound by this share of the values in it, which is far more than rounding can add.
const MARGIN: f64 = 1e-9;

impl<M: Searchable> Search<'_, '_, M> {
    /// As [`value`](Self::value), for a state in which no line can end beyond `least` or `most`.
    pub(super) fn expectation(
        &mut self,
        state: &M,
        depth: u32,
        window: Window,
        [least, most]: [f64; 2],
        in_a_row: u32,
    ) -> Option<f64> {
        self.is_uncertain = true;
        let (own_seed, mut mean, mut rest) = (self.seed, Mean::EMPTY, 1.0_f64);
        for (outcome, chance, seed) in weighted_outcomes(state, self.sampling.samples, own_seed) {
            rest -= chance;
            // What this outcome must be worth for the mean to reach `end`, if all the later ones are worth `bound`.
            let needed = |end: f64, bound: f64, outward: f64| {
                let margin = MARGIN * (end.abs() + mean.sum.abs() + bound.abs());
                if margin.is_finite() {
                    (end - mean.sum - rest * bound + outward * margin) / chance
                } else {
                    outward * f64::INFINITY
                }
            };
            let own = Window {
                floor: needed(window.floor, most, -1.0),
                ceiling: needed(window.ceiling, least, 1.0),
            };
            self.spend_update()?;
            let mut next = state.clone();
            next.resolve(outcome);
            self.seed = seed;
            let value = self.value(&next, depth, own, in_a_row + 1)?;
            self.seed = own_seed;
            if value <= own.floor || value >= own.ceiling {
                return Some(if value <= own.floor { window.floor } else { window.ceiling });
            }
            mean.add(value, chance);
        }
        Some(mean.value())
    }
}
