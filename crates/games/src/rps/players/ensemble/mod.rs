//! The general learners, `ensemble` and `outguess`: many simple forecasts, mixed by how well each has done.
//! They differ only in their model of an opponent.
//!
//! A model of an opponent is large, so as a rule only the latest is kept. Of other opponents the
//! player remembers just the games, from which the same model can be rebuilt.

mod contexts;
mod fallback;
mod forecasts;
mod habits;
mod hedge;
mod opponent;
mod outguess;
mod regression;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Player;
use super::learner::OpponentMemory;
use super::smart::Smart;
use crate::rps::{Gesture, Throw};
pub(super) use opponent::OpponentModel;
pub(super) use outguess::OutguessModel;
use plyground_core::limits::hash_table_bytes;
use plyground_core::{Result, Rng, Seed};

/// This many games against each opponent are left to `smart`. They hold too little for a model to
/// learn from, and so a tournament of short pairings builds hardly any.
const OPENING: usize = 5;
/// A model built this often is kept for good, or opponents who take turns would cost a replay on
/// every throw. A tournament brings two players together twice at most.
const BUILDS_TO_KEEP: u8 = 3;
/// After this many ties in a row chance decides, or two ensembles could mirror each other for ever.
const DEADLOCK: u8 = 6;

/// What is learnt of one opponent. Learning draws on no chance, so replaying a history rebuilds it exactly.
pub(super) trait Predictor: Send + Sized {
    fn new() -> Self;

    /// The player's own gesture comes first.
    fn learn(&mut self, throw: Throw);

    /// `None` leaves the gesture to chance.
    fn answer(&self, rng: &mut Rng) -> Option<Gesture>;

    fn replaying(history: &[Throw]) -> Self {
        let mut model = Self::new();
        for &throw in history {
            model.learn(throw);
        }
        model
    }
}

struct Opponent<M> {
    /// The player's own gesture comes first.
    history: SmallVec<[Throw; 8]>,
    /// The player's own gesture in the game under way.
    own: Option<Gesture>,
    model: Option<Box<M>>,
    builds: u8,
    ties_in_a_row: u8,
}

impl<M> Default for Opponent<M> {
    fn default() -> Self {
        Self { history: SmallVec::new(), own: None, model: None, builds: 0, ties_in_a_row: 0 }
    }
}

pub(super) struct Ensemble<M> {
    rng: Rng,
    opponents: FxHashMap<u64, Opponent<M>>,
    /// The opponent whose model is evicted when another is built.
    evictable: Option<u64>,
    /// Its last gesture, unless that was left to chance.
    choice: Option<Gesture>,
}

impl<M> Ensemble<M> {
    pub fn new(seed: Seed) -> Self {
        Self { rng: seed.rng(), opponents: FxHashMap::default(), evictable: None, choice: None }
    }

    /// The latest opponent's model is left out, since its size does not grow with the tournament.
    pub fn footprint(opponents: usize, games: u32) -> f64 {
        let is_on_heap = games as usize > Opponent::<M>::default().history.inline_size();
        let history =
            if is_on_heap { u64::from(games).next_power_of_two() * size_of::<Throw>() as u64 } else { 0 };
        let table = if games == 0 { 0.0 } else { hash_table_bytes::<(u64, Opponent<M>)>(opponents) };
        table + opponents as f64 * history as f64
    }

    fn evict_model(&mut self) {
        if let Some(evictable) = self.evictable.take().and_then(|id| self.opponents.get_mut(&id)) {
            evictable.model = None;
        }
    }
}

impl<M: Predictor> Player for Ensemble<M> {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        let known = self.opponents.entry(opponent).or_default();
        let needs_model = known.model.is_none() && known.history.len() >= OPENING;
        if needs_model {
            known.model = Some(Box::new(M::replaying(&known.history)));
            known.builds = known.builds.saturating_add(1);
        }
        self.choice = match &known.model {
            _ if known.ties_in_a_row >= DEADLOCK => None,
            Some(model) => model.answer(&mut self.rng),
            None => opening_gesture(&known.history, &mut self.rng),
        };
        let gesture = *known.own.insert(self.choice.unwrap_or_else(|| Gesture::random(&mut self.rng)));
        if needs_model && known.builds < BUILDS_TO_KEEP {
            self.evict_model();
            self.evictable = Some(opponent);
        }
        Ok(gesture)
    }

    fn prediction(&self) -> Option<Gesture> {
        self.choice.map(Gesture::beats)
    }

    fn slipped(&mut self, opponent: u64, thrown: Gesture) {
        self.opponents.entry(opponent).or_default().own = Some(thrown);
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        let known = self.opponents.entry(opponent).or_default();
        known.ties_in_a_row =
            if known.own == Some(gesture) { known.ties_in_a_row.saturating_add(1) } else { 0 };
        // A host may show a gesture without having asked for one; that counts as a tie.
        let throw = (known.own.take().unwrap_or(gesture), gesture);
        known.history.push(throw);
        if let Some(model) = &mut known.model {
            model.learn(throw);
        }
    }
}

fn opening_gesture(history: &[Throw], rng: &mut Rng) -> Option<Gesture> {
    let mut smart = Smart::default();
    for &(own, theirs) in history {
        smart.learn(own, theirs);
    }
    smart.choose(rng)
}
