//! Aspiration windows: a search that expects a good line cuts far more than one that has found none yet.

use crate::model::Searchable;

/// Each failed pass makes the window this many times as wide.
const GROWTH: f64 = 2.0;

/// A search gets one narrow pass, and one more for each so many steps. More would only add to the cost of
/// the states in which every line is bad, as at a wall that is too high.
const STEPS_PER_PASS: u32 = 75;

/// The falling floors of the passes of one decision. A pass that finds a line above its floor has found the best.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aspiration {
    floor: f64,
    lowest_floor: f64,
    width: f64,
    narrow_passes_left: u32,
}

impl Aspiration {
    /// For a search of `steps` steps that wants only lines above `lowest_floor`.
    pub fn new<M: Searchable>(state: &M, steps: u32, lowest_floor: f64) -> Self {
        let mut aspiration = Self::single_pass(lowest_floor);
        let window = state.aspiration_window(steps).filter(|&width| width > 0.0 && M::SIDES == 1);
        if let Some((width, bound)) = window.map(|width| (width, state.upper_bound(steps)))
            && bound.is_finite()
        {
            (aspiration.width, aspiration.narrow_passes_left) = (width, steps / STEPS_PER_PASS);
            aspiration.set_floor_below(bound);
        }
        aspiration
    }

    pub fn single_pass(floor: f64) -> Self {
        Self { floor, lowest_floor: floor, width: f64::INFINITY, narrow_passes_left: 0 }
    }

    pub fn floor(self) -> f64 {
        self.floor
    }

    pub fn is_last_pass(self) -> bool {
        self.floor <= self.lowest_floor
    }

    /// After a pass that found nothing, and showed that no line exceeds `highest_cut`. Returns whether
    /// there is more to search.
    pub fn widen(&mut self, highest_cut: f64) -> bool {
        let has_more = !self.is_last_pass() && highest_cut > self.lowest_floor;
        self.width *= if self.narrow_passes_left > 0 { GROWTH } else { f64::INFINITY };
        self.narrow_passes_left = self.narrow_passes_left.saturating_sub(1);
        self.set_floor_below(highest_cut);
        has_more
    }

    fn set_floor_below(&mut self, bound: f64) {
        self.floor = (bound - self.width).next_down().max(self.lowest_floor);
    }
}
