//! The transposition table.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::{Searchable, Seed};

/// It starts small, so that a short search stays in the cache.
const MIN_ENTRIES: usize = 1 << 6;

/// 24 MiB. A full table costs speed and never exactness.
const MAX_ENTRIES: usize = 1 << 20;

/// What a search has shown of a value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    pub hash: u64,
    /// For the mover.
    pub value: f64,
    /// The place of the best action among the legal ones.
    pub best: u32,
    /// The moves that were left to the horizon. It is 0 in an empty slot.
    pub steps: u16,
    pub bound: Bound,
    /// Whether no line behind it met the horizon, so that it holds for any deeper search.
    pub is_proved: bool,
}

/// Equal for states with the same future in one search. A merge key leaves out the score so far and the depth, and
/// sampled outcomes follow from `seed`.
#[inline]
pub(super) fn hash(
    state: &impl Searchable,
    depth: u32,
    seed: Seed,
    score: impl FnOnce() -> u64,
) -> Option<u64> {
    let key = state.merge_key()?;
    let words = [(key >> 64) as u64, key as u64, score(), depth.into()].map(u64::to_le_bytes);
    Some(xxh3_64_with_seed(words.as_flattened(), seed.bits()))
}

#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    entries: Vec<Entry>,
    stored: usize,
}

impl Table {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.stored = 0;
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<&Entry> {
        let slot = hash as usize & self.entries.len().wrapping_sub(1);
        self.entries.get(slot).filter(|entry| entry.hash == hash && entry.steps > 0)
    }

    /// Of two states that share a slot, the one with more work behind it stays.
    #[inline]
    pub fn put(&mut self, entry: Entry) {
        if self.stored >= self.entries.len() / 2 && self.entries.len() < MAX_ENTRIES {
            self.grow();
        }
        let place = entry.hash as usize & (self.entries.len() - 1);
        let slot = &mut self.entries[place];
        self.stored += usize::from(slot.hash != entry.hash);
        if entry.steps >= slot.steps {
            *slot = entry;
        }
    }

    fn grow(&mut self) {
        let (before, after) = (self.entries.len(), (4 * self.entries.len()).max(MIN_ENTRIES));
        self.entries.resize(after, Entry::default());
        for place in 0..before {
            let moved = self.entries[place].hash as usize & (after - 1);
            if moved >= before {
                self.entries.swap(place, moved);
            }
        }
    }
}
