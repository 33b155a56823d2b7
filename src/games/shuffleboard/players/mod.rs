//! The computer players.

mod aiming;
mod basic;
mod candidates;
mod expert;
mod kr_uct;
mod lookahead;
mod worth;

use std::sync::Arc;

use super::{Noise, Shuffleboard};
use crate::model::{Agent, Seed};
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

pub(super) type Maker = Arc<dyn Fn(Settings, Seed) -> Box<dyn Agent<Shuffleboard> + Send> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Kind {
    pub make: Maker,
    pub is_deterministic: bool,
}

impl Kind {
    pub fn seeded<A: Agent<Shuffleboard> + Send + 'static>(
        make: impl Fn(Settings, Seed) -> A + Send + Sync + 'static,
    ) -> Self {
        Self { make: Arc::new(move |settings, seed| Box::new(make(settings, seed))), is_deterministic: false }
    }

    pub fn deterministic<A: Agent<Shuffleboard> + Send + 'static>(
        make: impl Fn(Settings) -> A + Send + Sync + 'static,
    ) -> Self {
        Self { is_deterministic: true, ..Self::seeded(move |settings, _| make(settings)) }
    }
}

pub(super) fn built_in() -> [(&'static str, Kind); 6] {
    [
        ("random", Kind::seeded(|_, seed| basic::Random(seed.rng()))),
        ("draw", Kind::deterministic(|_| basic::Rule(basic::draw))),
        ("knock", Kind::deterministic(|_| basic::Rule(basic::knock))),
        ("lookahead", Kind::deterministic(lookahead::Searcher::new)),
        ("kr-uct", Kind::seeded(kr_uct::KrUct::new)),
        ("expert", Kind::seeded(expert::Expert::new)),
    ]
}
