//! History matching: what both sides did after the last time that the latest games came up.

use super::super::contexts::Pair;

/// A match counts up to each of these lengths, in games.
pub(super) const LIMITS: [u8; 6] = [1, 2, 3, 4, 6, 24];
/// Older games are not searched, which bounds the cost of a throw.
const WINDOW: usize = 1024;
/// The bits of a symbol that must agree: our gesture, the opponent's, or both.
const VIEWS: [u8; 3] = [0b0011, 0b1100, 0b1111];

/// For each view, the latest match up to each limit and the earliest of the longest.
pub(super) const CONTINUATIONS: usize = VIEWS.len() * (LIMITS.len() + 1);

#[derive(Default)]
pub(super) struct Matches {
    /// The games, newest first.
    symbols: Vec<u8>,
    /// For each view and each game, how many games just before it are like the latest ones.
    lengths: [Vec<u8>; VIEWS.len()],
}

impl Matches {
    pub fn learn(&mut self, [own, theirs]: Pair) {
        let latest = (own | theirs << 2) as u8;
        self.symbols.truncate(WINDOW);
        for (lengths, view) in self.lengths.iter_mut().zip(VIEWS) {
            lengths.resize(self.symbols.len(), 0);
            for (length, symbol) in lengths.iter_mut().zip(&self.symbols) {
                *length = if (symbol ^ latest) & view == 0 { length.saturating_add(1) } else { 0 };
            }
        }
        self.symbols.insert(0, latest);
    }

    /// The game that followed each match, if there is one.
    pub fn continuations(&self) -> impl Iterator<Item = Option<Pair>> {
        let places = self.lengths.iter().flat_map(|lengths| {
            let longest = lengths.iter().copied().fold(1, u8::max);
            let latest = LIMITS.map(|limit| lengths.iter().position(|&length| length >= longest.min(limit)));
            latest.into_iter().chain([lengths.iter().rposition(|&length| length == longest)])
        });
        places.map(|place| {
            let symbol = usize::from(self.symbols[place?]);
            Some([symbol & 0b11, symbol >> 2])
        })
    }
}
