//! Two players and their games against each other: the episode that tournaments are made of.

use serde::{Deserialize, Serialize};

use super::{Gesture, Record, Throw};
use plyground_core::Model;

/// How long a pairing lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length {
    pub(super) throws: u32,
    /// It ends as soon as someone wins a game.
    pub(super) sudden_death: bool,
}

/// A pairing between two games. Each game is two steps, the first seat's gesture and then the
/// second's, and players are only ever shown it before the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Duel {
    length: Length,
    throws_left: u32,
    /// The games so far, as the first seat has had them.
    pub(super) record: Record,
    pending: Option<Gesture>,
    last: Option<Throw>,
}

impl Duel {
    #[inline]
    pub(super) fn new(length: Length) -> Self {
        Self { length, throws_left: length.throws, record: Record::default(), pending: None, last: None }
    }

    /// The most games that are still to come.
    pub fn throws_left(&self) -> u32 {
        self.throws_left
    }

    /// The games so far, as `seat` has had them.
    pub fn record(&self, seat: usize) -> Record {
        if seat == 0 { self.record } else { self.record.reversed() }
    }

    /// The last game: the gesture of `seat`, and then its opponent's.
    #[inline]
    pub fn last(&self, seat: usize) -> Option<Throw> {
        self.last.map(|(first, second)| if seat == 0 { (first, second) } else { (second, first) })
    }
}

impl Model for Duel {
    type Action = Gesture;

    #[inline(always)]
    fn step(&mut self, gesture: Gesture) {
        if self.is_over() {
            return;
        }
        let Some(first) = self.pending.take() else {
            self.pending = Some(gesture);
            return;
        };
        self.record.add_one(first.against(gesture));
        self.last = Some((first, gesture));
        self.throws_left =
            if self.length.sudden_death && first != gesture { 0 } else { self.throws_left - 1 };
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.throws_left == 0
    }
}
