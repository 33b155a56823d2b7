//! The games that come with Plyground: a folder for each large one, and a file for each small one.

pub mod classic;
pub mod connect_four;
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

/// The bits of each byte as features, from the lowest.
static BITS: [[f32; 8]; 256] = {
    let (mut all, mut place) = ([[0.0; 8]; 256], 0);
    while place < 256 * 8 {
        all[place / 8][place % 8] = ((place / 8) >> (place % 8) & 1) as f32;
        place += 1;
    }
    all
};

/// A byte for each of these bits, from the lowest.
fn spread(bits: u8) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    ((((u64::from(bits) * EACH) & 0x8040_2010_0804_0201) + 0x7f * EACH) >> 7) & EACH
}
