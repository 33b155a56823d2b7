//! From a replay to the screen that shows it.

use plyground::{Registry, Replay, Result};

use crate::games;
use crate::player::Player;

/// It plays from the start.
pub fn player(replay: &Replay, registry: &Registry) -> Result<Player> {
    Ok(Player::new(replay.film(registry)?).continued_by(games::continuation(replay)))
}
