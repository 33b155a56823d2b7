//! Games whose trial is one episode.
//!
//! A game says what its episodes are as [`TurnBased`], or else as an [`Environment`]. An [`EpisodeGame`] adds its
//! agents, and is the [`Game`](crate::Game) to register.

pub mod conformance;

pub use plyground_core::episode::*;
#[doc(hidden)]
pub use plyground_core::game::caught;
