//! What a player is, and the built-in kinds.

mod baselines;
mod ensemble;
mod learner;
mod shaky;
mod smart;
mod tally;

use std::sync::Arc;

use super::Gesture;
use crate::bots::Program;
use crate::error::Result;
use crate::interface::Catalogue;
use crate::model::{Rng, Seed};
use ensemble::{Ensemble, OpponentModel, OutguessModel};
use learner::Learner;
pub(super) use shaky::Shaky;

/// Chooses gestures, knowing only its opponents' ids. A player lasts for one tournament.
pub trait Player: Send {
    /// The gesture for the next game against `opponent`. An error fails the tournament.
    fn play(&mut self, opponent: u64) -> Result<Gesture>;

    /// Noise has turned the gesture that it just chose into `thrown`.
    fn slipped(&mut self, _opponent: u64, _thrown: Gesture) {}

    /// The gesture that its last choice was meant to beat, to show a person. `None` if it made no guess.
    fn prediction(&self) -> Option<Gesture> {
        None
    }

    /// What `opponent` played in that game.
    fn saw(&mut self, _opponent: u64, _gesture: Gesture) {}

    /// All players are told this before any is asked to [`finish`](Self::finish), so that slow ones can
    /// wind down side by side.
    fn prepare_to_finish(&mut self) {}

    /// The tournament is over. This is the last chance to report that something went wrong. If that
    /// makes a forfeit, the others play the elimination rounds again, and finish once more.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }

    /// As [`Agent::take_log`](crate::Agent::take_log).
    fn take_log(&mut self) -> String {
        String::new()
    }
}

/// The bytes that a player keeps after a number of opponents and of games against each.
pub(super) type Footprint = fn(usize, u32) -> f64;

/// A kind of player.
#[derive(Clone)]
pub(super) struct Listing {
    pub make: Arc<dyn Fn(Seed) -> Box<dyn Player> + Send + Sync>,
    pub footprint: Footprint,
    /// None of the built-in kinds can.
    pub can_fail: bool,
    /// If it is a bot.
    pub program: Option<Program>,
}

impl Listing {
    /// A kind that is taken to keep nothing worth counting.
    pub fn new<P: Player + 'static>(make: impl Fn(Seed) -> P + Send + Sync + 'static) -> Self {
        Self {
            make: Arc::new(move |seed| Box::new(make(seed))),
            can_fail: false,
            program: None,
            footprint: |_, _| 0.0,
        }
    }

    fn learner<M: learner::Memory + 'static>() -> Self {
        Self { footprint: Learner::<M>::footprint, ..Self::new(Learner::<M>::new) }
    }

    fn ensemble<M: ensemble::Predictor + 'static>() -> Self {
        Self { footprint: Ensemble::<M>::footprint, ..Self::new(Ensemble::<M>::new) }
    }
}

/// Users may have given these names to players of their own before they were built in, so theirs take their place.
pub(super) const REPLACEABLE: [&str; 4] = ["rock", "paper", "scissors", "outguess"];

pub(super) fn built_in() -> Catalogue<Listing> {
    Catalogue::new(
        "kind",
        [
            ("simple", Listing::new(|seed| Simple(Gesture::random(&mut seed.rng())))),
            ("random", Listing::new(|seed| Random(seed.rng()))),
            ("smart", Listing::learner::<smart::Smart>()),
            ("cycle", Listing::learner::<baselines::Cycle>()),
            ("copy", Listing::learner::<baselines::Copier>()),
            ("beat-last", Listing::learner::<baselines::BeatLast>()),
            ("frequency", Listing::learner::<baselines::Frequency>()),
            ("markov", Listing::learner::<baselines::Markov>()),
            ("ensemble", Listing::ensemble::<OpponentModel>()),
            ("rock", Listing::new(|_| Simple(Gesture::Rock))),
            ("paper", Listing::new(|_| Simple(Gesture::Paper))),
            ("scissors", Listing::new(|_| Simple(Gesture::Scissors))),
            ("outguess", Listing::ensemble::<OutguessModel>()),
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
