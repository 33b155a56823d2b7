//! A harness for game-AI research: parallel parameter sweeps, look-ahead search, plots and replays.
//!
//! Four traits carry it. A [`Model`] is a world that can be copied and advanced. A [`Searchable`]
//! model can be played by everything in [`search`]. An [`Agent`] chooses actions. A [`Game`] turns
//! parameters into metrics and a replay, which is all that sweeps and reports need.
//!
//! A program that adds games or agents of its own hands a [`Registry`] to [`cli::run`], and has
//! the whole command line. Or it runs a [`Sweep`] itself, and writes its [`Report`].

pub mod cli;
mod error;
mod game;
pub mod games;
mod input;
mod limits;
mod model;
mod plot;
mod report;
pub mod search;
mod stats;
mod storage;
mod sweep;
mod wording;

pub use error::{Error, ErrorKind, Result};
pub use game::{Description, Game, Metric, Metrics, Recording, Registry, Replay, Trial, Variety};
pub use input::Inputs;
pub use model::{Agent, Effort, Model, Observer, Rng, Searchable, Seed};
pub use report::{CellSummary, Conclusions, Plots, Report, Summary};
pub use stats::Estimate;
pub use sweep::{Entry, Results, Sweep, Watcher};
