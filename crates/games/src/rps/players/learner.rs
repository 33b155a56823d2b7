//! A player with a separate memory of each opponent, so that nothing leaks between them.

use rustc_hash::FxHashMap;

use super::Player;
use crate::rps::Gesture;
use plyground_core::limits::hash_table_bytes;
use plyground_core::{Result, Rng, Seed};

/// What is known of one opponent.
pub(super) trait OpponentMemory: Default + Send {
    /// Whether it chooses what beats a guess, and not by a fixed rule.
    const PREDICTS: bool = true;

    /// `None` leaves the gesture to chance.
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture>;

    fn learn(&mut self, own: Gesture, theirs: Gesture);
}

pub(super) struct Learner<M> {
    rng: Rng,
    /// The latest opponent stays out of the tables, since games come in runs.
    opponent: Option<u64>,
    memory: M,
    /// The player's own gesture in the game under way.
    own: Option<Gesture>,
    /// Its last gesture, unless that was left to chance.
    choice: Option<Gesture>,
    other_memories: FxHashMap<u64, M>,
    /// Its own gestures in games that a host has left unfinished for now.
    other_gestures: FxHashMap<u64, Gesture>,
}

impl<M: OpponentMemory> Learner<M> {
    pub fn new(seed: Seed) -> Self {
        Self {
            rng: seed.rng(),
            opponent: None,
            memory: M::default(),
            own: None,
            choice: None,
            // Enough for a small tournament never to grow it.
            other_memories: FxHashMap::with_capacity_and_hasher(7, Default::default()),
            other_gestures: FxHashMap::default(),
        }
    }

    pub fn footprint(opponents: usize, games: u32) -> f64 {
        if games == 0 { 0.0 } else { hash_table_bytes::<(u64, M)>(opponents) }
    }

    #[inline(always)]
    fn face(&mut self, opponent: u64) {
        if self.opponent != Some(opponent) {
            self.turn_to(opponent);
        }
    }

    #[cold]
    #[inline(never)]
    fn turn_to(&mut self, opponent: u64) {
        let memory =
            std::mem::replace(&mut self.memory, self.other_memories.remove(&opponent).unwrap_or_default());
        let own = self.own.take();
        if !self.other_gestures.is_empty() {
            self.own = self.other_gestures.remove(&opponent);
        }
        if let Some(earlier) = self.opponent.replace(opponent) {
            self.other_memories.insert(earlier, memory);
            if let Some(own) = own {
                self.other_gestures.insert(earlier, own);
            }
        }
    }
}

impl<M: OpponentMemory> Player for Learner<M> {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        self.face(opponent);
        self.choice = self.memory.choose(&mut self.rng);
        let gesture = self.choice.unwrap_or_else(|| Gesture::random(&mut self.rng));
        Ok(*self.own.insert(gesture))
    }

    fn prediction(&self) -> Option<Gesture> {
        self.choice.filter(|_| M::PREDICTS).map(Gesture::beats)
    }

    fn slipped(&mut self, _opponent: u64, thrown: Gesture) {
        self.own = Some(thrown);
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        self.face(opponent);
        // A host may show a gesture without having asked for one; that counts as a tie.
        let own = self.own.take().unwrap_or(gesture);
        self.memory.learn(own, gesture);
    }
}
