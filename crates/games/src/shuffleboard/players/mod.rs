//! The computer players.

mod aiming;
mod basic;
mod candidates;
mod expert;
mod ideas;
mod kr_uct;
mod lookahead;
mod worth;

pub(super) use lookahead::Outlook;

use super::{Noise, ShuffleboardGame};
use plyground_core::episode::Briefing;
use plyground_core::search;

/// What a player is told when it is made.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// `d` in shots, `k` in each side's own turns, and the budget of simulated shots a move.
    pub search: search::Settings,
    /// The law of the error in its shots.
    pub noise: Noise,
}

/// Each player's name, its level, and a line about it.
const LEVELS: [[&str; 3]; 7] = [
    ["random", "Beginner", "shoots without aiming"],
    ["draw", "Novice", "goes for the far end, and ignores your weights"],
    ["knock", "Casual", "knocks your best weight off whenever it leads"],
    ["lookahead", "Club player", "tries the usual shots, and your answers to them"],
    ["kr-uct", "Strong", "plays out the round, and allows for its own errors"],
    ["expert", "Expert", "tries thousands of shots, and has learnt what wins"],
    ["master", "Master", "refines its shots further, and plays to the score"],
];

/// From weakest to strongest.
pub(super) fn add_to(game: ShuffleboardGame) -> ShuffleboardGame {
    let game = game
        .with_seeded_agent("random", |_, seed| basic::Random(seed.rng()))
        .with_agent("draw", |_| basic::Rule(basic::draw))
        .with_agent("knock", |_| basic::Rule(basic::knock))
        .with_agent("lookahead", lookahead::LookaheadPlayer::new)
        .with_configured_agent("kr-uct", |options: kr_uct::Options| {
            Ok(move |briefing: Briefing<Settings>| {
                kr_uct::KrUct::new(options, briefing.settings, briefing.seed)
            })
        })
        .with_seeded_agent("expert", expert::Expert::new)
        .with_seeded_agent("master", expert::Master::new);
    let game = LEVELS.iter().fold(game, |game, [name, level, about]| game.introducing(name, level, about));
    let game = ["random", "draw", "knock"]
        .iter()
        .fold(game, |game, name| game.ignoring(name, &["d", "k", "budget"]));
    ["kr-uct", "expert", "master"].iter().fold(game, |game, name| game.ignoring(name, &["d", "k"]))
}
