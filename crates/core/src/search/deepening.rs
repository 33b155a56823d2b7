//! The depths that one decision searches in turn, so that a spent budget leaves the deepest that finished.

use super::Horizon;

pub(super) struct Deepening {
    horizon: Horizon,
    seats: u32,
    /// The depth of the search under way.
    pub depth: u32,
    /// How many branchings deeper the next search goes.
    stride: u32,
    /// The decision's updates after each of the last two searches.
    spent: [u64; 2],
}

impl Deepening {
    /// From the first step on.
    pub fn new(horizon: Horizon, seats: u32) -> Self {
        Self { horizon, seats, depth: 1, stride: 1, spent: [0; 2] }
    }

    /// The whole depth in one search.
    pub fn at_once(horizon: Horizon) -> Self {
        Self { depth: horizon.depth(), ..Self::new(horizon, 1) }
    }

    /// Goes on after a search that finished, when the decision has taken `updates`. Returns whether there is a deeper one.
    pub fn advance(&mut self, updates: u64) -> bool {
        if self.depth == self.horizon.depth() {
            return false;
        }
        // Where depth is cheap, the searches together would cost many times the last.
        let (before, last) = (self.spent[1] - self.spent[0], updates - self.spent[1]);
        if last < 4 * before && (self.stride == 1 || 2 * last < 3 * before) {
            self.stride *= 2;
        } else if last > 16 * before {
            self.stride = self.stride.div_ceil(2);
        }
        self.spent = [self.spent[1], updates];
        // A search orders the next one best if the same side has the last move in both.
        let is_out_of_step =
            self.seats == 2 && self.stride > 1 && (self.horizon.depth() - self.depth) % 2 == 1;
        for _ in 0..self.stride - u32::from(is_out_of_step) {
            self.depth = self.horizon.next_choice_among(self.depth, self.seats);
        }
        true
    }
}
