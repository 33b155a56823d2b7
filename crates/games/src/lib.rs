//! The games that come with Plyground: a folder for each large one, and a file for each small one.

pub mod classic;
pub mod connect_four;
mod discs;
pub mod kuhn;
pub mod othello;
pub mod p_game;
pub mod pig;
pub mod platformer;
mod platforming;
pub mod rps;
pub mod shuffleboard;
pub mod twenty_forty_eight;

use plyground_core::Registry;
use plyground_core::episode::TurnBased;

/// A registry of every built-in game. Add games of your own with [`Registry::with`].
pub fn registry() -> Registry {
    Registry::default()
        .with(platformer::PlatformerGame::default())
        .with(rps::RpsGame::default())
        .with(shuffleboard::ShuffleboardGame::default())
        .with(classic::ClassicGame::default())
        .with(connect_four::ConnectFour::game().built_in())
        .with(othello::Othello::game().built_in())
        .with(twenty_forty_eight::TwentyFortyEight::game().built_in())
        .with(pig::Pig::game().built_in())
        .with(kuhn::Kuhn::game().built_in())
        .with(p_game::PGame::game().built_in())
}
