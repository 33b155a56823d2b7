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
    pub fn likeliest(self, rng: &mut Rng) -> Option<Gesture> {
        let leaders = self.leaders();
        let mut tied = Gesture::ALL.into_iter().filter(|&gesture| leaders[gesture as usize]);
        match tied.clone().count() {
            count @ 2.. => tied.nth(rng.random_range(0..count as u32) as usize),
            _ => tied.next(),
        }
    }
}
