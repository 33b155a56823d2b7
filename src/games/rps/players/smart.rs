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
    #[inline]
    fn views(&mut self) -> Option<[&mut Tally<u8>; 3]> {
        let (own, theirs) = self.last?;
        Some([&mut self.overall, &mut self.after_theirs[theirs as usize], &mut self.after_own[own as usize]])
    }
}

impl Memory for Smart {
    #[inline]
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture> {
        // Of equals the simplest way is trusted, which comes first.
        let [first, second, third] = self.credit;
        let trusted = if third > first.max(second) { 2 } else { usize::from(second > first) };
        let view = *self.views()?[trusted];
        view.likeliest(rng).or_else(|| self.overall.likeliest(rng)).map(Gesture::beaten_by)
    }

    #[inline]
    fn learn(&mut self, own: Gesture, theirs: Gesture) {
        let seen = 1 << (8 * theirs as u32);
        match self.views() {
            Some(views) => {
                let mut was_right = 0;
                for (way, view) in views.into_iter().enumerate() {
                    was_right |= u32::from(view.leaders() >> theirs as u8 & 1) << (8 * way);
                    view.0 = faded(view.0, seen);
                }
                self.credit = faded(self.credit, was_right);
            }
            None => self.overall.0[theirs as usize] = SIGHTING,
        }
        self.last = Some((own, theirs));
    }
}

/// Takes an eighth, rounded up, off each count, and adds a sighting where `seen` has a 1 in its byte.
/// The three share one word: a count never passes 192, so nothing carries from one to the next.
#[inline]
fn faded([first, second, third]: [u8; 3], seen: u32) -> [u8; 3] {
    let counts = u32::from_le_bytes([first, second, third, 0]);
    let eighths = (counts + 0x07_07_07) >> 3 & 0x1f_1f_1f;
    let [first, second, third, _] = (counts - eighths + seen * u32::from(SIGHTING)).to_le_bytes();
    [first, second, third]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_fade_together_as_they_would_alone() {
        let alone = |count: u8, is_seen: u8| count - count.div_ceil(8) + is_seen * SIGHTING;
        for count in 0..=192 {
            let counts = [count, 192 - count, count / 2];
            assert_eq!(
                faded(counts, 0x01_00_01),
                [alone(count, 1), alone(counts[1], 0), alone(counts[2], 1)]
            );
            assert!(alone(count, 1) <= 192);
        }
    }
}
