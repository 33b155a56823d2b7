//! A player with a separate memory of each opponent, so that nothing leaks between them.

use rustc_hash::FxHashMap;

use super::Player;
use crate::error::Result;
use crate::games::rps::Gesture;
use crate::limits::hash_table_bytes;
use crate::model::{Rng, Seed};

/// What is known of one opponent.
pub(super) trait Memory: Default + Send {
    /// `None` leaves the gesture to chance.
    fn choose(&mut self, rng: &mut Rng) -> Option<Gesture>;

    fn learn(&mut self, own: Gesture, theirs: Gesture);
}

#[derive(Default)]
struct Acquaintance<M> {
    memory: M,
    /// The player's own gesture in the game under way.
    own: Option<Gesture>,
}

pub(super) struct Learner<M> {
    rng: Rng,
    /// The latest opponent stays out of the table, since games come in runs.
    opponent: Option<u64>,
    current: Acquaintance<M>,
    others: FxHashMap<u64, Acquaintance<M>>,
}

impl<M: Memory> Learner<M> {
    pub fn new(seed: Seed) -> Self {
        Self {
            rng: seed.rng(),
            opponent: None,
            current: Acquaintance::default(),
            // Enough for a small tournament never to grow it.
            others: FxHashMap::with_capacity_and_hasher(7, Default::default()),
        }
    }

    pub fn footprint(opponents: usize, games: u32) -> f64 {
        if games == 0 { 0.0 } else { hash_table_bytes::<(u64, Acquaintance<M>)>(opponents) }
    }

    #[inline]
    fn face(&mut self, opponent: u64) {
        if self.opponent != Some(opponent) {
            let earlier =
                std::mem::replace(&mut self.current, self.others.remove(&opponent).unwrap_or_default());
            self.others.extend(self.opponent.replace(opponent).map(|id| (id, earlier)));
        }
    }
}

impl<M: Memory> Player for Learner<M> {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        self.face(opponent);
        let gesture =
            self.current.memory.choose(&mut self.rng).unwrap_or_else(|| Gesture::random(&mut self.rng));
        Ok(*self.current.own.insert(gesture))
    }

    fn slipped(&mut self, _opponent: u64, thrown: Gesture) {
        self.current.own = Some(thrown);
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        self.face(opponent);
        // A host may show a gesture without having asked for one; that counts as a tie.
        let own = self.current.own.take().unwrap_or(gesture);
        self.current.memory.learn(own, gesture);
    }
}
