//! The core of Plyground: what a game and an agent are, the driver, the searches, and shapes to draw with.
//!
//! The crate `plyground` has all of this under the same paths, beside sweeps, reports and the command line. Depend on
//! this one alone to keep a game's rules quick to build.

// What is hidden from the documentation is shared with Plyground's other crates, and may change in any release.
#[doc(hidden)]
pub mod bots;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod learning;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod model;
pub mod scene;
pub mod search;
#[doc(hidden)]
pub mod sync;
#[doc(hidden)]
pub mod wording;

#[doc(inline)]
pub use {
    error::{Error, ErrorKind, Result},
    game::{Description, Game, Metric, Recording, Registry, Trial, Variety},
    input::Inputs,
    model::{Agent, Board, Chance, Effort, Metrics, Model, Observer, Rng, Searchable, Seed, Symmetry, Turn},
};

/// Games whose trial is one episode.
///
/// A game says what its episodes are as [`TurnBased`](episode::TurnBased), or else as an
/// [`Environment`](episode::Environment). An [`EpisodeGame`](episode::EpisodeGame) adds its agents, and is the [`Game`]
/// to register.
pub mod episode {
    #[doc(inline)]
    pub use crate::game::{
        ActionSpace, AgentParams, AnyAgent, AnyEnvironment, AnyEpisode, AnySetup, Briefing, Choice, Control,
        Deliberation, Ending, Environment, Episode, EpisodeGame, EpisodeSetup, Limits, Moment, Movers, Pilot,
        Seats, TurnBased, Turns, Watch,
    };
}
