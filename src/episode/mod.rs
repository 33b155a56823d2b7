//! One layer for every game whose trial is an episode.
//!
//! A game says what its episodes are, as an [`Environment`] or, more simply, as [`TurnBased`]. An
//! [`EpisodeGame`] adds its agents, and is the [`Game`](crate::Game) to register. One driver,
//! [`Episode`], plays, records and replays them all.

mod agents;
mod bot;
pub mod conformance;
mod driver;
mod environment;
mod erased;
mod film;
mod futures;
mod game;
mod lineup;
mod mechanics;
mod noise;
mod owned;
mod player;
mod python;
mod setup;
mod turn_based;

pub use agents::Briefing;
pub use driver::{Episode, Seats};
pub use environment::{Drawing, Environment, Observations, Recordings};
pub use film::Moment;
pub use game::EpisodeGame;
pub use lineup::Watch;
pub use mechanics::{Limits, Mechanics, Movers};
pub(crate) use owned::initial_snapshot;
pub use setup::EpisodeSetup;
pub(crate) use setup::seat_key;
pub use turn_based::{TurnBased, Turns};

pub use crate::interface::{
    ActionSpace, AgentParams, AnyAgent, AnyEnvironment, AnyEpisode, AnySetup, Deliberation, Ending, Pilot,
};
