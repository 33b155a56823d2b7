//! How often each gesture has come up.

use rand::RngExt;

use crate::rps::Gesture;
use plyground_core::Rng;

/// Counts by gesture, of type `C`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally<C>(pub [C; 3]);

impl<C: Copy + Default + Ord> Tally<C> {
    /// Those that came up most, or none while all counts are zero.
    pub fn leaders(self) -> [bool; 3] {
        let most = self.0[0].max(self.0[1]).max(self.0[2]);
        self.0.map(|count| count == most && most > C::default())
    }

    /// One of the [`leaders`](Self::leaders), by lot.
    #[inline]
    pub fn likeliest(self, rng: &mut Rng) -> Option<Gesture> {
        // A bit for each leader, so that counting them takes no branch.
        let [rock, paper, scissors] = self.leaders().map(u32::from);
        let (mut tied, count) = (rock | paper << 1 | scissors << 2, rock + paper + scissors);
        if count > 1 {
            for _ in 0..rng.random_range(0..count) {
                tied &= tied - 1;
            }
        }
        Gesture::ALL.get(tied.trailing_zeros() as usize).copied()
    }
}
