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
    /// The weakest and the strongest of the built-in players.
    pub fn extremes() -> [String; 2] {
        let stock = ShuffleboardGame::default();
        [stock.agents().next(), stock.agents().last()].map(|kind| kind.unwrap_or_default().to_owned())
    }

    pub fn new(players: &ShuffleboardGame, player: Player) -> Result<Self> {
        let mut params = Params::default();
        params.b = player.clone();
        Ok(Self { player, setup: players.prepare(params, &mut Inputs::default())? })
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
