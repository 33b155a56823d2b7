//! A computer player that thinks on another thread.

use plyground::games::shuffleboard::{Params, Player, Setup, Shot, Shuffleboard, ShuffleboardGame, Team};
use plyground::{Game, Inputs, Result, Seed};

use crate::worker::Job;

#[derive(Clone)]
pub struct Computer {
    pub player: Player,
    setup: Setup,
}

impl Computer {
    /// From weakest to strongest.
    pub fn kinds() -> Vec<String> {
        ShuffleboardGame::default().agents().map(str::to_owned).collect()
    }

    pub fn new(player: Player) -> Result<Self> {
        let mut params = Params::default();
        params.b = player.clone();
        Ok(Self { player, setup: ShuffleboardGame::default().prepare(params, &mut Inputs::default())? })
    }

    /// The shot that it means to play, and that shot as it comes out.
    pub fn think(&self, game: &Shuffleboard, seed: Seed) -> Job<[Shot; 2]> {
        let (setup, game) = (self.setup.clone(), game.clone());
        Job::start(move || {
            let shot = setup.agent(Team::B, seed.named("player")).act(&game);
            [shot, setup.noise().apply(shot, &mut seed.named("noise").rng())]
        })
    }
}
