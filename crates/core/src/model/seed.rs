//! Seeded random streams.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Rng;

/// The root of a tree of independent random streams. Each use of chance takes a stream of its own,
/// so drawing more numbers for one purpose never shifts another.
///
/// ```
/// use plyground_core::Seed;
/// use rand::RngExt;
///
/// let trial = Seed::new(1).nth(7);
/// let toss: bool = trial.named("toss").rng().random();
/// assert_eq!(toss, trial.named("toss").rng().random::<bool>());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(u64);

impl Seed {
    /// The seed that a user typed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The seed of a numbered part, such as a trial or a seat.
    #[must_use]
    #[inline]
    pub fn nth(self, index: u64) -> Self {
        self.child(b'#', &index.to_le_bytes())
    }

    /// The seed of a named purpose, such as `"level"` or `"noise"`.
    #[must_use]
    #[inline]
    pub fn named(self, purpose: &str) -> Self {
        self.child(b'"', purpose.as_bytes())
    }

    /// The stream itself, from its start.
    #[inline]
    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    // The parent is hashed on its own first, so that neighbouring seeds share no children.
    #[inline]
    fn child(self, tag: u8, label: &[u8]) -> Self {
        let parent = xxh3_64_with_seed(&self.0.to_le_bytes(), tag.into());
        Self(xxh3_64_with_seed(label, parent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;
    use std::collections::HashSet;

    #[test]
    fn neighbouring_seeds_share_no_trial() {
        let seeds: HashSet<u64> =
            (0..200).flat_map(|seed| (0..200).map(move |trial| Seed::new(seed).nth(trial).0)).collect();
        assert_eq!(seeds.len(), 200 * 200);
    }

    /// Stored results depend on these, so an upgrade of `rand` that moves them must be noticed.
    #[test]
    fn streams_are_pinned() {
        let mut rng = Seed::new(1).nth(2).named("level").rng();
        let drawn = (rng.random_range(0..1000_u32), rng.random_range(0..1000_usize), rng.random::<f64>());
        assert_eq!(drawn, (59, 74, 0.225_290_207_168_902_36));
    }
}
