//! The computer players.

mod aiming;
mod basic;
mod candidates;
mod expert;
mod kr_uct;
mod lookahead;
mod worth;

use super::{Noise, Shuffleboard};
use crate::game::{self, Catalogue};
use crate::model::Agent;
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

pub(super) type Maker = game::Maker<Settings, dyn Agent<Shuffleboard> + Send>;

/// From weakest to strongest.
pub(super) fn built_in() -> Catalogue<Maker> {
    Catalogue::new(
        "player",
        [
            ("random", Maker::seeded(|_, seed| Box::new(basic::Random(seed.rng())))),
            ("draw", Maker::deterministic(|_| Box::new(basic::Rule(basic::draw)))),
            ("knock", Maker::deterministic(|_| Box::new(basic::Rule(basic::knock)))),
            ("lookahead", Maker::deterministic(|settings| Box::new(lookahead::Searcher::new(settings)))),
            ("kr-uct", Maker::seeded(|settings, seed| Box::new(kr_uct::KrUct::new(settings, seed)))),
            ("expert", Maker::seeded(|settings, seed| Box::new(expert::Expert::new(settings, seed)))),
        ],
    )
}
