//! A Python agent in a tournament.

use std::collections::HashMap;

use super::duel::Length;
use super::{Gesture, PairingEnv, Player};
use plyground_core::bots::{EpisodeStart, Program, Worker};
use plyground_core::episode::Environment;
use plyground_core::game::initial_snapshot;
use plyground_core::{Result, Seed};

/// A player is not told how long it will meet an opponent.
const OPEN_ENDED: Length = Length { throws: u32::MAX, sudden_death: false };

/// All its games against one opponent are one episode, with an agent of their own.
pub(super) struct PythonPlayer {
    worker: Worker,
    seed: Seed,
    /// For each opponent that it has met, the gestures that its agent has not been told.
    unsent: HashMap<u64, Vec<Gesture>>,
}

impl PythonPlayer {
    pub fn new(program: Program, seed: Seed) -> Self {
        Self { worker: Worker::new(program), seed, unsent: HashMap::new() }
    }
}

impl Player for PythonPlayer {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        if !self.unsent.contains_key(&opponent) {
            let (game, snapshot) = (
                PairingEnv.describe("").name().to_owned(),
                initial_snapshot::<PairingEnv>(&OPEN_ENDED, &[])?,
            );
            let seed = self.seed.nth(self.unsent.len() as u64);
            self.worker.start(
                opponent,
                &EpisodeStart { script: None, game, snapshot, seat: 0, seed, options: Default::default() },
            )?;
        }
        let unsent = self.unsent.entry(opponent).or_default();
        // Its last gesture was never thrown if the opponent failed.
        unsent.truncate(unsent.len() / 2 * 2);
        let gesture = self.worker.act(opponent, unsent, &[])?;
        *unsent = vec![gesture];
        Ok(gesture)
    }

    fn slipped(&mut self, opponent: u64, thrown: Gesture) {
        self.unsent.insert(opponent, vec![thrown]);
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        self.unsent.entry(opponent).or_default().push(gesture);
    }

    fn finish(&mut self) -> Result<()> {
        self.unsent.clear();
        self.worker.finish()
    }

    fn take_log(&mut self) -> String {
        self.worker.take_log()
    }
}
