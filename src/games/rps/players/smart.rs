//! A quick learner that fits in 26 bytes, since a large tournament has millions of them.
//!
//! It guesses the opponent's next gesture in three ways: from all its gestures, from what followed
//! its own last one, and from what followed ours. It trusts the way that has lately been right most.

use super::learner::Memory;
use super::tally::Tally;
use crate::games::rps::{Gesture, Throw};
use crate::model::Rng;

/// What a sighting adds to a count. Each one first takes an eighth off, so old habits fade.
const SIGHTING: u8 = 24;

#[derive(Default)]
pub(super) struct Smart {
    overall: Tally<u8>,
    after_theirs: [Tally<u8>; 3],
    after_own: [Tally<u8>; 3],
    /// For each way of guessing.
    credit: [u8; 3],
    last: Option<Throw>,
}

impl Smart {
    /// The counts that each way would guess from now.
    fn views(&mut self) -> Option<[&mut Tally<u8>; 3]> {
        let (own, theirs) = self.last?;
        Some([&mut self.overall, &mut self.after_theirs[theirs as usize], &mut self.after_own[own as usize]])
    }
}

impl Memory for Smart {
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture> {
        // Of equals the last is taken, so the simplest way comes last.
        let trusted = (0..3).rev().max_by_key(|&way| self.credit[way])?;
        let view = *self.views()?[trusted];
        view.likeliest(rng).or_else(|| self.overall.likeliest(rng)).map(Gesture::beaten_by)
    }

    fn learn(&mut self, own: Gesture, theirs: Gesture) {
        let fade = |count: u8, is_seen: bool| count - count.div_ceil(8) + if is_seen { SIGHTING } else { 0 };
        let mut credit = self.credit;
        match self.views() {
            Some(views) => {
                for (view, credit) in views.into_iter().zip(&mut credit) {
                    *credit = fade(*credit, view.leaders()[theirs as usize]);
                    view.0 = Gesture::ALL.map(|gesture| fade(view.0[gesture as usize], gesture == theirs));
                }
            }
            None => self.overall.0[theirs as usize] = SIGHTING,
        }
        (self.credit, self.last) = (credit, Some((own, theirs)));
    }
}
