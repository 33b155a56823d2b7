//! How often each gesture has come up.

use rand::RngExt;

use crate::games::rps::Gesture;
use crate::model::Rng;

/// Counts by gesture, of type `C`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally<C>(pub [C; 3]);

impl<C: Copy + Default + Ord> Tally<C> {
    /// A bit for each gesture that came up most, or none while all counts are zero.
    #[inline]
    pub fn leaders(self) -> u8 {
        let most = self.0[0].max(self.0[1]).max(self.0[2]);
        let [rock, paper, scissors] = self.0.map(|count| u8::from(count == most));
        (rock | paper << 1 | scissors << 2) * u8::from(most > C::default())
    }

    /// One of the [`leaders`](Self::leaders), by lot.
    #[inline]
    pub fn likeliest(self, rng: &mut Rng) -> Option<Gesture> {
        let mut leaders = self.leaders();
        if leaders & leaders.wrapping_sub(1) != 0 {
            for _ in 0..rng.random_range(0..leaders.count_ones()) {
                leaders &= leaders - 1;
            }
        }
        Gesture::ALL.get(leaders.trailing_zeros() as usize).copied()
    }
}
