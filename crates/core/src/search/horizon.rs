//! The shape of the d/k tree.

use crate::error::{Error, Result, in_range};
use crate::model::{self, Searchable};

pub(crate) const MAX_DEPTH: u32 = 10_000;

/// The plain search takes minutes for a single decision beyond this many updates.
const MAX_PLAIN_UPDATES: f64 = 1e9;

/// How far a search looks (`d`) and how often it branches (`k`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Horizon {
    depth: u32,
    branch_every: u32,
}

impl Horizon {
    /// Fails unless both are at least 1 and `depth` is at most 10,000.
    pub fn new(depth: u32, branch_every: u32) -> Result<Self> {
        if branch_every == 0 {
            return Err(Error::param("k", "0 is out of range: it must be at least 1"));
        }
        Ok(Self { depth: in_range("d", depth, 1..=MAX_DEPTH)?, branch_every })
    }

    /// `d`: the number of steps in a full line.
    pub fn depth(self) -> u32 {
        self.depth
    }

    /// `k`: a side's own turns from one branching to the next.
    pub fn branch_every(self) -> u32 {
        self.branch_every
    }

    /// Whether every action is tried after the step taken at `depth`, where so many `seats` play.
    #[inline]
    pub(crate) fn branches_among(self, depth: u32, seats: u32) -> bool {
        (depth / seats).is_multiple_of(self.branch_every)
    }

    pub(crate) fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// The first depth beyond `depth` at which every action is tried, or else the horizon.
    pub(crate) fn next_choice<M: Searchable>(self, depth: u32) -> u32 {
        self.next_choice_among(depth, M::SIDES)
    }

    #[inline]
    pub(crate) fn next_choice_among(self, depth: u32, seats: u32) -> u32 {
        let period = u64::from(self.branch_every) * u64::from(seats);
        let last_step = if self.branches_among(depth, seats) {
            depth.into()
        } else {
            u64::from(depth).next_multiple_of(period)
        };
        (last_step + 1).min(self.depth.into()) as u32
    }

    /// The base-10 logarithm of the updates in one plain decision where no line ends early. The
    /// number itself can be too large for a float.
    pub(crate) fn plain_updates_log10<M: Searchable>(self, actions: usize) -> f64 {
        let actions = actions.max(1);
        let (mut lines_log10, mut updates_per_line, mut depth) = (0.0, 0.0, 0);
        while depth < self.depth {
            let next = self.next_choice::<M>(depth);
            lines_log10 += libm::log10(actions as f64);
            updates_per_line = updates_per_line / actions as f64 + f64::from(next - depth);
            depth = next;
        }
        lines_log10 + libm::log10(updates_per_line)
    }

    /// Refuses a tree that the plain search would never finish.
    pub(crate) fn check_plain_size<M: Searchable>(self, actions: usize) -> Result<()> {
        let log10 = self.plain_updates_log10::<M>(actions);
        if log10 <= libm::log10(MAX_PLAIN_UPDATES) {
            return Ok(());
        }
        let size = crate::wording::format::power_of_ten(log10);
        Err(Error::param(
            "d",
            format!(
                "`reference` at d={}, k={} would make about {size} updates for each decision, and the limit is {MAX_PLAIN_UPDATES:e}; lower d, raise k, or use `lookahead`, which chooses the same actions",
                self.depth, self.branch_every
            ),
        ))
    }
}

/// About how many lines leave `state` in one move, with the outcomes of any chance after it.
pub(crate) fn branching(state: &impl Searchable) -> usize {
    let lines = |action| {
        let mut next = state.clone();
        next.step(action);
        if model::is_chance(&next) { next.outcomes().count().max(2) } else { 1 }
    };
    state.actions().map(lines).sum()
}
