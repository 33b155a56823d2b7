//! Table shuffleboard, simulated from event to event with no time step.
//!
//! Units are metres, seconds and radians. `y` runs from the shooter's end and `x` from the centre
//! line; positive `x`, `aim` and `spin` all mean right.
//!
//! ```
//! use plyground_core::Model;
//! use plyground_games::shuffleboard::{Round, Shot, Table, Team, Vector};
//!
//! let table = Table::default();
//! let mut round = Round::new(table, Team::B)?;
//! round.step(Shot::to_rest_at(&table, 0.0, Vector::new(0.1, 6.24), 0.3));
//! assert_eq!((round.score().team, round.score().points), (Some(Team::A), 3));
//! # Ok::<(), plyground_core::Error>(())
//! ```

// For the viewer, and no part of the promised API.
#[doc(hidden)]
pub mod art;
mod environment;
mod flight;
mod model;
mod noise;
mod observation;
mod physics;
mod players;
mod round;
mod run;
mod score;
mod setup;
mod shot;
mod table;
mod vector;
mod weight;

pub use environment::ShuffleboardEnv;
pub use flight::Flight;
pub use model::{Rules, Shuffleboard};
pub use noise::Noise;
pub use players::Settings;
pub use round::Round;
pub use run::{Run, Turn};
pub use score::Score;
pub use setup::{FirstHammer, Params};
pub use shot::Shot;
pub use table::{Size, Table};
pub use vector::Vector;
pub use weight::{State, Team, Weight};

/// The [`Game`](plyground_core::Game) called `shuffleboard`. Its own players run from weakest to strongest.
pub type ShuffleboardGame = plyground_core::episode::EpisodeGame<ShuffleboardEnv>;

/// Checked [`Params`].
pub type Setup = plyground_core::episode::EpisodeSetup<ShuffleboardEnv>;
