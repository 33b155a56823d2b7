//! The strongest general learner: many simple forecasts, mixed by how well each has done.
//!
//! A model of an opponent is large, so as a rule only the latest is kept. Of other opponents the
//! player remembers just the games, from which the same model can be rebuilt.

mod contexts;
mod forecasts;
mod habits;
mod hedge;
mod opponent;
mod regression;
#[cfg(test)]
mod tests;

use rand::RngExt;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Player;
use super::learner::Memory;
use super::smart::Smart;
use crate::error::Result;
use crate::games::rps::{Gesture, Throw};
use crate::limits::hash_table_bytes;
use crate::model::{Rng, Seed};
use opponent::{OpponentModel, favourite};

/// This many games against each opponent are left to `smart`. They hold too little for a model to
/// learn from, and so a tournament of short pairings builds hardly any.
const OPENING: usize = 5;
/// A model built this often is kept for good, or opponents who take turns would cost a replay on
/// every throw. A tournament brings two players together twice at most.
const BUILDS_TO_KEEP: u8 = 3;
/// After this many ties in a row chance decides, or two ensembles could mirror each other for ever.
const DEADLOCK: u8 = 6;
/// Votes closer than this are partly left to chance.
const DITHER: f32 = 0.01;

#[derive(Default)]
struct Acquaintance {
    /// The player's own gesture comes first.
    history: SmallVec<[Throw; 8]>,
    /// The player's own gesture in the game under way.
    own: Option<Gesture>,
    model: Option<Box<OpponentModel>>,
    builds: u8,
    ties_in_a_row: u8,
}

pub(super) struct Ensemble {
    rng: Rng,
    acquaintances: FxHashMap<u64, Acquaintance>,
    /// The opponent whose model gives way when another is built.
    visitor: Option<u64>,
}

impl Ensemble {
    pub fn new(seed: Seed) -> Self {
        Self { rng: seed.rng(), acquaintances: FxHashMap::default(), visitor: None }
    }

    /// The latest opponent's model is left out, since its size does not grow with the tournament.
    pub fn footprint(opponents: usize, games: u32) -> f64 {
        let is_on_heap = games as usize > Acquaintance::default().history.inline_size();
        let history =
            if is_on_heap { u64::from(games).next_power_of_two() * size_of::<Throw>() as u64 } else { 0 };
        let table = if games == 0 { 0.0 } else { hash_table_bytes::<(u64, Acquaintance)>(opponents) };
        table + opponents as f64 * history as f64
    }

    fn forget_visitors_model(&mut self) {
        if let Some(visitor) = self.visitor.take().and_then(|id| self.acquaintances.get_mut(&id)) {
            visitor.model = None;
        }
    }
}

impl Player for Ensemble {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        let known = self.acquaintances.entry(opponent).or_default();
        let needs_model = known.model.is_none() && known.history.len() >= OPENING;
        if needs_model {
            known.model = Some(Box::new(OpponentModel::replaying(&known.history)));
            known.builds = known.builds.saturating_add(1);
        }
        let choice = match &known.model {
            _ if known.ties_in_a_row >= DEADLOCK => None,
            Some(model) => answer(model, &mut self.rng),
            None => open(&known.history, &mut self.rng),
        };
        let gesture = *known.own.insert(choice.unwrap_or_else(|| Gesture::random(&mut self.rng)));
        if needs_model && known.builds < BUILDS_TO_KEEP {
            self.forget_visitors_model();
            self.visitor = Some(opponent);
        }
        Ok(gesture)
    }

    fn slipped(&mut self, opponent: u64, thrown: Gesture) {
        self.acquaintances.entry(opponent).or_default().own = Some(thrown);
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        let known = self.acquaintances.entry(opponent).or_default();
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

fn open(history: &[Throw], rng: &mut Rng) -> Option<Gesture> {
    let mut smart = Smart::default();
    for &(own, theirs) in history {
        smart.learn(own, theirs);
    }
    smart.choose(rng)
}

fn answer(model: &OpponentModel, rng: &mut Rng) -> Option<Gesture> {
    let support = model.support()?.map(|support| support + DITHER * rng.random::<f32>());
    Some(Gesture::ALL[favourite(support)].beaten_by())
}
