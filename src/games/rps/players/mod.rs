//! What a player is, and the built-in kinds.

mod baselines;
mod ensemble;
mod learner;
mod smart;
mod tally;

use super::Gesture;
use crate::error::Result;
use crate::game::{self, Catalogue};
use crate::model::{Rng, Seed};
use learner::Learner;

/// Chooses gestures, knowing only its opponents' ids. A player lasts for one tournament.
pub trait Player: Send {
    /// The gesture for the next game against `opponent`. An error fails the tournament.
    fn play(&mut self, opponent: u64) -> Result<Gesture>;

    /// What `opponent` played in that game.
    fn saw(&mut self, _opponent: u64, _gesture: Gesture) {}

    /// The tournament is over. This is the last chance to report that something went wrong.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

pub(super) type Maker = game::Maker<(), dyn Player>;

pub(super) fn maker<P: Player + 'static>(make: impl Fn(Seed) -> P + Send + Sync + 'static) -> Maker {
    Maker::seeded(move |(), seed| Box::new(make(seed)))
}

pub(super) fn built_in() -> Catalogue<Maker> {
    Catalogue::new(
        "kind",
        [
            ("simple", maker(|seed| Simple(Gesture::random(&mut seed.rng())))),
            ("random", maker(|seed| Random(seed.rng()))),
            ("smart", maker(Learner::<smart::Smart>::new)),
            ("cycle", maker(Learner::<baselines::Cycle>::new)),
            ("copy", maker(Learner::<baselines::Copier>::new)),
            ("beat-last", maker(Learner::<baselines::BeatLast>::new)),
            ("frequency", maker(Learner::<baselines::Frequency>::new)),
            ("markov", maker(Learner::<baselines::Markov>::new)),
            ("ensemble", maker(ensemble::Ensemble::new)),
        ],
    )
}

struct Simple(Gesture);

impl Player for Simple {
    fn play(&mut self, _opponent: u64) -> Result<Gesture> {
        Ok(self.0)
    }
}

struct Random(Rng);

impl Player for Random {
    fn play(&mut self, _opponent: u64) -> Result<Gesture> {
        Ok(Gesture::random(&mut self.0))
    }
}
