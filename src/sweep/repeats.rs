//! Which of a duel's pairs of games only repeat an earlier pair.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use super::JournalLine;

/// Nobody can tell in advance whether a bot is deterministic, or how many openings a game has. Play is taken to follow
/// from the start until one start has led to two different games. After that a game that comes again, as a hand of
/// poker does, is a fresh draw like any other.
pub(super) struct Repeats {
    /// If the trials go round so many fixed worlds.
    lap: Option<u32>,
    /// If both sides are known to be deterministic, how many different pairs there can be.
    distinct: Option<u32>,
    /// A hash of the play that has followed each start.
    seen: HashMap<u64, u64>,
    is_by_chance: bool,
    /// The pairs that look like repeats so far.
    held_back: Vec<[f64; 2]>,
    in_a_row: usize,
}

impl Repeats {
    pub fn new(lap: Option<u32>, distinct: Option<u32>) -> Self {
        Self { lap, distinct, seen: HashMap::new(), is_by_chance: false, held_back: Vec::new(), in_a_row: 0 }
    }

    /// Takes the next `pair`, with its `values`. Returns the values that have now become evidence.
    pub fn admit(&mut self, pair: &[JournalLine; 2], values: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
        self.held_back.push(values);
        let can_tell = !self.is_by_chance && (self.distinct.is_some() || pair[0].start.is_some());
        let mut admitted = 1;
        if can_tell {
            let world = self.lap.map(|lap| pair[0].trial % lap);
            let start = hash((world, pair.each_ref().map(|line| (line.start, &line.world))));
            let moves =
                pair.each_ref().map(|line| line.recording.as_deref().filter(|_| self.distinct.is_none()));
            let play = hash((moves, values));
            match self.seen.insert(start, play) {
                Some(earlier) if earlier == play => admitted = 0,
                Some(_) => (self.is_by_chance, admitted) = (true, self.held_back.len()),
                None => {}
            }
        }
        self.in_a_row = if admitted == 0 { self.in_a_row + 1 } else { 0 };
        self.held_back.drain(self.held_back.len() - admitted..)
    }

    pub fn are_all_that_is_left(&self) -> bool {
        // A start that is as likely as the others stays away for so long less than once in a hundred times.
        let patience = self.lap.map_or(5 * self.seen.len(), |lap| lap as usize).max(100);
        self.in_a_row >= patience || self.distinct.is_some_and(|all| self.seen.len() >= all as usize)
    }
}

fn hash(parts: impl std::fmt::Debug) -> u64 {
    xxh3_64(format!("{parts:?}").as_bytes())
}
