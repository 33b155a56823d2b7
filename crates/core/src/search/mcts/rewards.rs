//! What the end of a simulation is worth to each seat.
//!
//! A finished game gives its returns. An evaluation has no fixed scale, so once one takes the rewards beyond ±1, all
//! are squashed into that range by how far evaluations usually lie from the root's.

use crate::model::{self, MAX_SEATS, Searchable};
use crate::search::expectimax::{Values, values_of};

/// An evaluation that lies so many times the usual distance from the centre is squashed to a half.
const HALF_WAY: f64 = 2.0;

/// Whether two sides have opposite values, of which only the sign counts in the end.
pub(super) fn is_opposed(state: &impl Searchable) -> bool {
    state.seats() == 2 && state.value_for(0).is_none()
}

#[derive(Debug, Clone, Default)]
pub(super) struct Rewards {
    is_opposed: bool,
    has_evaluated: bool,
    is_beyond_one: bool,
    /// Where squashing gives 0.
    centre: Values,
    /// The sum of the distances of the evaluations from that, and their count.
    distances: (f64, f64),
    /// The least and the most of each seat's rewards in this decision.
    ranges: [Option<(f64, f64)>; MAX_SEATS],
}

impl Rewards {
    /// For a decision in `state`. Returns whether the rewards of the last one are on the same scale.
    pub fn restart(&mut self, state: &impl Searchable) -> bool {
        let is_same = self.is_opposed || !self.is_squashed();
        (self.is_opposed, self.ranges) = (is_opposed(state), Default::default());
        if !self.is_opposed {
            (self.centre, self.distances) = (values_of(state), (0.0, 0.0));
            self.has_evaluated &= is_same;
        }
        is_same
    }

    pub fn is_squashed(&self) -> bool {
        self.has_evaluated && self.is_beyond_one
    }

    /// Whether no line can give more than `reward`.
    pub fn is_win(&self, reward: f64) -> bool {
        self.is_opposed && reward >= 1.0 && (self.has_evaluated || !self.is_beyond_one)
    }

    /// The width of the rewards of `seat`, in which exploration is measured.
    #[inline]
    pub fn span(&self, seat: usize) -> f64 {
        self.ranges[seat].map(|(least, most)| most - least).filter(|&span| span > 0.0).unwrap_or(1.0)
    }

    #[inline]
    pub fn of<M: Searchable>(&mut self, state: &M) -> Values {
        let (mut rewards, was_squashed, is_over) = (Values::default(), self.is_squashed(), state.is_over());
        let own = &mut rewards[..state.seats()];
        for (seat, reward) in own.iter_mut().enumerate() {
            *reward =
                if is_over && !was_squashed { state.return_for(seat) } else { model::value_of(state, seat) };
            self.is_beyond_one |= reward.abs() > 1.0;
            if !is_over {
                self.distances =
                    (self.distances.0 + (*reward - self.centre[seat]).abs(), self.distances.1 + 1.0);
            }
        }
        self.has_evaluated |= !is_over;
        if self.is_squashed() {
            let usual = if is_over && self.is_opposed {
                0.0
            } else {
                HALF_WAY * self.distances.0 / self.distances.1.max(1.0)
            };
            for (reward, centre) in own.iter_mut().zip(self.centre) {
                let distance = *reward - centre;
                *reward = if distance == 0.0 { 0.0 } else { distance / (distance.abs() + usual) };
            }
            if !was_squashed {
                self.ranges = Default::default();
            }
        }
        for (range, &mut reward) in self.ranges.iter_mut().zip(own) {
            let (least, most) = range.unwrap_or((reward, reward));
            *range = Some((least.min(reward), most.max(reward)));
        }
        rewards
    }
}
