//! The classic simple strategies. Each opens at random.

use super::learner::OpponentMemory;
use super::tally::Tally;
use crate::rps::Gesture;
use plyground_core::Rng;

/// Rock, paper, scissors, and round again.
#[derive(Default)]
pub(super) struct Cycle(Option<Gesture>);

impl OpponentMemory for Cycle {
    const PREDICTS: bool = false;

    fn choose(&mut self, _rng: &mut Rng) -> Option<Gesture> {
        self.0.map(Gesture::beaten_by)
    }

    fn learn(&mut self, own: Gesture, _theirs: Gesture) {
        self.0 = Some(own);
    }
}

/// The opponent's last gesture.
#[derive(Default)]
pub(super) struct Copier(Option<Gesture>);

impl OpponentMemory for Copier {
    const PREDICTS: bool = false;

    fn choose(&mut self, _rng: &mut Rng) -> Option<Gesture> {
        self.0
    }

    fn learn(&mut self, _own: Gesture, theirs: Gesture) {
        self.0 = Some(theirs);
    }
}

/// What beats the opponent's last gesture.
#[derive(Default)]
pub(super) struct BeatLast(Copier);

impl OpponentMemory for BeatLast {
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture> {
        self.0.choose(rng).map(Gesture::beaten_by)
    }

    fn learn(&mut self, own: Gesture, theirs: Gesture) {
        self.0.learn(own, theirs);
    }
}

/// What beats the opponent's most frequent gesture.
#[derive(Default)]
pub(super) struct Frequency(Tally<u32>);

impl OpponentMemory for Frequency {
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture> {
        self.0.likeliest(rng).map(Gesture::beaten_by)
    }

    fn learn(&mut self, _own: Gesture, theirs: Gesture) {
        let count = &mut self.0.0[theirs as usize];
        *count = count.saturating_add(1);
    }
}

/// What beats the gesture that has most often followed the opponent's last one.
#[derive(Default)]
pub(super) struct Markov {
    last: Option<Gesture>,
    after: [Frequency; 3],
}

impl OpponentMemory for Markov {
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture> {
        self.after[self.last? as usize].choose(rng)
    }

    fn learn(&mut self, own: Gesture, theirs: Gesture) {
        if let Some(last) = self.last.replace(theirs) {
            self.after[last as usize].learn(own, theirs);
        }
    }
}
