//! A player whose gestures now and then come out wrong.

use rand::RngExt;

use super::Player;
use crate::rps::Gesture;
use plyground_core::{Result, Rng};

pub(in crate::rps) struct Noisy {
    pub player: Box<dyn Player>,
    /// The chance that a gesture is replaced by a random one, which may be the same.
    pub noise: f64,
    pub rng: Rng,
}

impl Player for Noisy {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        let meant = self.player.play(opponent)?;
        if !self.rng.random_bool(self.noise) {
            return Ok(meant);
        }
        let thrown = Gesture::random(&mut self.rng);
        self.player.slipped(opponent, thrown);
        Ok(thrown)
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        self.player.saw(opponent, gesture);
    }

    fn prepare_to_finish(&mut self) {
        self.player.prepare_to_finish();
    }

    fn finish(&mut self) -> Result<()> {
        self.player.finish()
    }

    fn take_log(&mut self) -> String {
        self.player.take_log()
    }
}
