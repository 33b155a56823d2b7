//! The discs, and the teams that own them.

use std::fmt;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Vector;
use plyground_core::Seed;

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// The side that metrics speak for.
    #[serde(alias = "A")]
    A,
    /// Its opponent.
    #[serde(alias = "B")]
    B,
}

impl Team {
    /// In the order of arrays that have an entry for each team.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// The team that wins the toss in a game with this seed.
    pub fn by_toss(seed: Seed) -> Self {
        Self::BOTH[usize::from(seed.named("toss").rng().random::<bool>())]
    }

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

impl fmt::Display for Team {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Whether a weight still counts. One that does not touches nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// On the table.
    InPlay,
    /// It came to rest without being wholly past the short foul line.
    Foul,
    /// Its centre passed an edge, and it stopped there.
    Off,
}

/// A disc on the table.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Weight {
    /// Its owner.
    pub team: Team,
    /// Of its centre.
    pub position: Vector,
    /// Zero at rest.
    pub velocity: Vector,
    /// From −1 to 1. It lasts until the weight stops, and is never passed on.
    pub spin: f64,
    /// Whether it still counts.
    pub state: State,
}

impl Weight {
    /// In metres.
    pub const RADIUS: f64 = 0.0294;

    pub(super) const DIAMETER: f64 = 2.0 * Self::RADIUS;

    /// A weight in play, at rest.
    pub fn resting(team: Team, position: Vector) -> Self {
        Self { team, position, velocity: Vector::ZERO, spin: 0.0, state: State::InPlay }
    }

    #[inline]
    pub(super) fn is_in_play(&self) -> bool {
        self.state == State::InPlay
    }

    #[inline]
    pub(super) fn stop(&mut self) {
        (self.velocity, self.spin) = (Vector::ZERO, 0.0);
    }
}
