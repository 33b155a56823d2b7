//! Maxⁿ, for a game with a value for each seat. No window can prune it, so it only merges transpositions.

use super::{Search, table};
use crate::model::{self, MAX_SEATS, Searchable};
use crate::search::descend;
use crate::search::expectimax::{Mean, Values, values_of, weighted_outcomes};

/// Caps its table at about 20 MiB.
const MAX_ENTRIES: usize = 220_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    values: Values,
    /// The depth of the iteration that it holds for. With none, it holds for any deeper one.
    depth: Option<u32>,
}

impl<M: Searchable> Search<'_, '_, M> {
    pub(super) fn values(&mut self, state: &M, depth: u32, chance_in_a_row: u32) -> Option<Values> {
        if self.arrive(state, depth, chance_in_a_row)? {
            return Some(values_of(state));
        }
        descend(|| {
            if model::is_chance(state) {
                self.expectations(state, depth, chance_in_a_row)
            } else if self.branches_at(depth) {
                self.best_values_with_table(state, depth)
            } else {
                let next = self.stepped(state, state.default_action())?;
                self.values(&next, depth + 1, 0)
            }
        })
    }

    fn best_values_with_table(&mut self, state: &M, depth: u32) -> Option<Values> {
        let scores = || xxhash_rust::xxh3::xxh3_64(values_of(state).map(f64::to_le_bytes).as_flattened());
        let Some(hash) = table::hash(state, depth, self.seed, scores) else {
            return self.best_values(state, depth);
        };
        let known = self.memory.exact_values.get(&hash);
        if let Some(known) = known.filter(|known| known.depth.is_none_or(|depth| depth == self.depth)) {
            self.has_met_horizon |= known.depth.is_some();
            return Some(known.values);
        }
        let had_met_horizon = std::mem::take(&mut self.has_met_horizon);
        let values = self.best_values(state, depth)?;
        if self.memory.exact_values.len() == MAX_ENTRIES {
            self.memory.exact_values.clear();
        }
        self.memory
            .exact_values
            .insert(hash, Entry { values, depth: self.has_met_horizon.then_some(self.depth) });
        self.has_met_horizon |= had_met_horizon;
        Some(values)
    }

    fn best_values(&mut self, state: &M, depth: u32) -> Option<Values> {
        let (mover, mut best) = (model::mover(state), None::<Values>);
        for action in model::choices(state).filter(|&action| !state.is_redundant(action)) {
            let next = self.stepped(state, action)?;
            let values = self.values(&next, depth + 1, 0)?;
            best = best.filter(|best| best[mover] >= values[mover]).or(Some(values));
        }
        best
    }

    fn expectations(&mut self, state: &M, depth: u32, in_a_row: u32) -> Option<Values> {
        let (own_seed, mut means) = (self.seed, [Mean::EMPTY; MAX_SEATS]);
        for (outcome, chance, seed) in weighted_outcomes(state, self.sampling.samples, own_seed) {
            self.spend_update()?;
            let mut next = state.clone();
            next.resolve(outcome);
            self.seed = seed;
            let values = self.values(&next, depth, in_a_row + 1)?;
            means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value, chance));
        }
        self.seed = own_seed;
        Some(means.map(Mean::value))
    }
}
