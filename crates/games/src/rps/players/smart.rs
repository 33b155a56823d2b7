//! A quick learner that fits in 32 bytes, since a large tournament has millions of them.
//!
//! It guesses the opponent's next gesture in three ways: from all its gestures, from what followed
//! its own last one, and from what followed ours. It trusts the way that has lately been right most.

use std::hint::select_unpredictable;

use rand::RngExt;

use super::learner::OpponentMemory;
use crate::rps::Gesture;
use plyground_core::Rng;

/// What one observation adds to a count. Each one first takes an eighth off, so old habits fade, and no count
/// passes 192.
const INCREMENT: u32 = 24;

#[derive(Default)]
pub(super) struct Smart {
    /// The counts of all the opponent's gestures, of those after each of its own, and of those after each of
    /// ours.
    counts: [Counts; 7],
    /// How often each way of guessing has lately been right.
    credit: [u8; 3],
    /// The places in `counts` of the second and the third way, in four bits each. It is 0 before the first game.
    context: u8,
}

impl Smart {
    /// The place of the counts that each way would guess from now.
    #[inline(always)]
    fn places(&self) -> [usize; 3] {
        [0, self.context & 3, self.context >> 4].map(|place| usize::from(place).min(6))
    }
}

impl OpponentMemory for Smart {
    #[inline(always)]
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture> {
        // Of equals the simplest way is trusted, which comes first.
        let ([first, second, third], places) = (self.credit, self.places());
        let simpler = select_unpredictable(second > first, places[1], places[0]);
        let trusted = self.counts[select_unpredictable(third > first.max(second), places[2], simpler)];
        select_unpredictable(trusted.0 == 0, self.counts[0], trusted).likeliest(rng).map(Gesture::beaten_by)
    }

    #[inline(always)]
    fn learn(&mut self, own: Gesture, theirs: Gesture) {
        if self.context == 0 {
            self.counts[0].see(theirs);
        } else {
            for (place, credit) in self.places().into_iter().zip(&mut self.credit) {
                let was_right = self.counts[place].leaders() >> (LANE * theirs as u32) & 1;
                *credit = *credit - credit.div_ceil(8) + (was_right * INCREMENT) as u8;
                self.counts[place].see(theirs);
            }
        }
        self.context = (1 + theirs as u8) | (4 + own as u8) << 4;
    }
}

/// The bits that each gesture has in [`Counts`]: eight for its count, and a ninth that catches a borrow.
const LANE: u32 = 9;

/// A 1 in each lane.
const ONES: u32 = 1 | 1 << LANE | 1 << (2 * LANE);

/// A fading count for each gesture. They share one word, so that one operation works on all three.
#[derive(Debug, Clone, Copy, Default)]
struct Counts(u32);

impl Counts {
    #[inline(always)]
    fn see(&mut self, gesture: Gesture) {
        let eighths = (self.0 + 7 * ONES) >> 3 & (31 * ONES);
        self.0 = self.0 - eighths + (INCREMENT << (LANE * gesture as u32));
    }

    /// A 1 in the lane of each gesture that came up most, or none while all counts are zero.
    #[inline(always)]
    fn leaders(self) -> u32 {
        let twice_over = u64::from(self.0) | u64::from(self.0) << (3 * LANE);
        // A lane keeps its ninth bit if its count is at least that of the lane so many further on.
        let against = |lanes: u32| (self.0 | ONES << 8).wrapping_sub((twice_over >> (lanes * LANE)) as u32);
        if self.0 == 0 { 0 } else { (against(1) & against(2)) >> 8 & ONES }
    }

    /// One of the [`leaders`](Self::leaders), at random.
    #[inline(always)]
    fn likeliest(self, rng: &mut Rng) -> Option<Gesture> {
        let mut leaders = self.leaders();
        if leaders & leaders.checked_sub(1)? != 0 {
            for _ in 0..rng.random_range(0..leaders.count_ones()) {
                leaders &= leaders - 1;
            }
        }
        Some(Gesture::ALL[(leaders.trailing_zeros() / 8).min(2) as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rps::players::tally::Tally;
    use plyground_core::Seed;

    #[test]
    fn counts_in_one_word_do_what_three_counts_do() {
        let (mut rng, mut packed, mut plain) = (Seed::new(1).rng(), Counts::default(), Tally([0_u32; 3]));
        let mut seen = Gesture::Rock;
        for step in 0..20_000 {
            assert_eq!(packed.likeliest(&mut rng.clone()), plain.likeliest(&mut rng.clone()));
            assert_eq!([0, 1, 2].map(|lane| packed.0 >> (LANE * lane) & 511), plain.0);
            // Long runs reach the highest counts, and short ones make ties.
            if step < 10_000 || rng.random_bool(0.03) {
                seen = Gesture::random(&mut rng);
            }
            packed.see(seen);
            plain.0 = plain.0.map(|count| count - count.div_ceil(8));
            plain.0[seen as usize] += INCREMENT;
        }
    }
}
