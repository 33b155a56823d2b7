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
use crate::episode::Briefing;
use crate::search;

/// What a player is told when it is made.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// `d` in shots, `k` in each side's own turns, and the budget of simulated shots a move.
    pub search: search::Settings,
    /// The law of the error in its shots.
    pub noise: Noise,
}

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
    let game = ["random", "draw", "knock"]
        .iter()
        .fold(game, |game, name| game.ignoring(name, &["d", "k", "budget"]));
    ["kr-uct", "expert", "master"].iter().fold(game, |game, name| game.ignoring(name, &["d", "k"]))
}
