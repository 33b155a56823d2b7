//! What a player is, and the built-in kinds.

mod baselines;
mod ensemble;
mod learner;
mod noisy;
mod smart;
mod tally;

use std::sync::Arc;

use super::Gesture;
use ensemble::{Ensemble, OpponentModel, OutguessModel};
use learner::Learner;
pub(super) use noisy::Noisy;
use plyground_core::{Result, Rng, Seed};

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

    /// As [`Agent::take_log`](plyground_core::Agent::take_log).
    fn take_log(&mut self) -> String {
        String::new()
    }
}

/// The bytes that a player keeps after a number of opponents and of games against each.
pub(super) type Footprint = fn(usize, u32) -> f64;

/// A kind of player.
#[derive(Clone)]
pub(super) struct KindEntry {
    pub make: Arc<dyn Fn(Seed) -> Box<dyn Player> + Send + Sync>,
    pub footprint: Footprint,
    /// Whether it can return an error. None of the built-in kinds can.
    pub can_fail: bool,
}

impl KindEntry {
    /// A kind that is taken to keep nothing worth counting.
    pub fn new<P: Player + 'static>(make: impl Fn(Seed) -> P + Send + Sync + 'static) -> Self {
        Self { make: Arc::new(move |seed| Box::new(make(seed))), can_fail: false, footprint: |_, _| 0.0 }
    }

    fn learner<M: learner::OpponentMemory + 'static>() -> Self {
        Self { footprint: Learner::<M>::footprint, ..Self::new(Learner::<M>::new) }
    }

    fn ensemble<M: ensemble::Predictor + 'static>() -> Self {
        Self { footprint: Ensemble::<M>::footprint, ..Self::new(Ensemble::<M>::new) }
    }
}

/// Each kind's name, and a line about it.
pub(super) fn built_in() -> Vec<(&'static str, &'static str, KindEntry)> {
    vec![
        (
            "simple",
            "picks one gesture, and keeps to it",
            KindEntry::new(|seed| Simple(Gesture::random(&mut seed.rng()))),
        ),
        ("random", "cannot be predicted, and predicts nothing", KindEntry::new(|seed| Random(seed.rng()))),
        ("smart", "learns your habits and your reactions", KindEntry::learner::<smart::Smart>()),
        ("cycle", "goes round rock, paper and scissors", KindEntry::learner::<baselines::Cycle>()),
        ("copy", "repeats your last gesture", KindEntry::learner::<baselines::Copier>()),
        ("beat-last", "expects you to repeat yourself", KindEntry::learner::<baselines::BeatLast>()),
        ("frequency", "expects your favourite gesture", KindEntry::learner::<baselines::Frequency>()),
        ("markov", "learns which of your gestures follows which", KindEntry::learner::<baselines::Markov>()),
        ("ensemble", "combines hundreds of predictors", KindEntry::ensemble::<OpponentModel>()),
        ("rock", "always plays rock", KindEntry::new(|_| Simple(Gesture::Rock))),
        ("paper", "always plays paper", KindEntry::new(|_| Simple(Gesture::Paper))),
        ("scissors", "always plays scissors", KindEntry::new(|_| Simple(Gesture::Scissors))),
        ("outguess", "also learns how you try to outguess it", KindEntry::ensemble::<OutguessModel>()),
    ]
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
