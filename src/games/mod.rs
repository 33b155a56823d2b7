//! The built-in games.

pub mod classic;
pub mod platformer;
mod platforming;
pub mod rps;
pub mod shuffleboard;

use crate::interface::Registry;

/// A registry of every built-in game. Add games of your own with [`Registry::with`].
pub fn registry() -> Registry {
    Registry::default()
        .with(platformer::PlatformerGame::default())
        .with(rps::RpsGame::default())
        .with(shuffleboard::ShuffleboardGame::default())
        .with(classic::ClassicGame::default())
}
