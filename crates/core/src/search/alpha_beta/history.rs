//! The move ordering that a search learns: the history heuristic.

use crate::model::Searchable;

/// Action keys beyond so many share their slots.
const SLOTS: usize = 256;

/// The weight of the latest result.
const RATE: f32 = 0.25;

/// For each side and action, how often it has cut a search off, against how often another did after it was tried.
#[derive(Debug, Clone, Default)]
pub(super) struct History(Vec<f32>);

impl History {
    pub fn clear(&mut self) {
        self.0.clear();
        self.0.resize(2 * SLOTS, 0.0);
    }

    /// Where the `action` at this `place` among the legal ones is kept.
    #[inline]
    pub fn slot<M: Searchable>(state: &M, minimises: bool, place: usize, action: M::Action) -> u16 {
        (2 * (state.action_key(action).unwrap_or(place) % SLOTS) + usize::from(minimises)) as u16
    }

    #[inline]
    pub fn score(&self, slot: u16) -> f64 {
        self.0[usize::from(slot)].into()
    }

    /// Recent results count most, since they come from the nearest positions.
    #[inline]
    pub fn learn(&mut self, slot: u16, has_cut: bool) {
        let score = &mut self.0[usize::from(slot)];
        *score += RATE * (f32::from(has_cut) - *score);
    }
}
