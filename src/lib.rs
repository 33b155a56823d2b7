//! A harness for game-AI research: parallel parameter sweeps, look-ahead search, plots and replays.
//!
//! A [`Model`] is a world that can be copied and advanced. A [`Searchable`] model can be played by
//! everything in [`search`]. An [`Agent`] chooses actions. [`episode`] joins those into a [`Game`],
//! which turns parameters into metrics and a replay: all that sweeps and reports need. A game draws
//! itself once, as a [`scene`].
//!
//! A program that adds games or agents of its own hands a [`Registry`] to [`cli::run`], and has
//! the whole command line. Or it runs a [`Sweep`] itself, and writes its [`Report`].

/// Compiles the Rust in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/extending.md")]
mod manual {}

#[cfg(test)]
mod audit;
pub mod bots;
pub mod cli;
mod contest;
pub mod dynamics;
pub mod episode;
mod error;
pub mod games;
mod input;
mod interface;
mod limits;
mod model;
mod plot;
mod report;
pub mod scene;
pub mod search;
mod stats;
mod storage;
mod summary;
mod sweep;
mod tuning;
mod wording;

pub use dynamics::analysis::{Dynamics, DynamicsOptions};
pub use error::{Error, ErrorKind, Result};
pub use input::Inputs;
pub use interface::{Description, Game, Metric, Recording, Registry, Replay, Trial, Variety};
pub use model::{Agent, Chance, Effort, Metrics, Model, Observer, Rng, Searchable, Seed, Turn};
pub use report::{Conclusions, Plots, Report};
pub use stats::Estimate;
pub use summary::{CellSummary, Summary};
pub use sweep::{Entry, Results, Sweep, Watcher};
