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
#[doc = include_str!("../docs/episodes.md")]
#[doc = include_str!("../docs/extending.md")]
mod manual {}

#[cfg(test)]
mod audit;
pub mod bots;
pub mod cli;
mod contest;
pub mod dynamics;
pub mod episode;
mod input;
mod lab;
mod plot;
mod replay;
mod report;
pub mod scene;
mod storage;
mod summary;
mod sweep;
mod training;
mod tuning;
mod wording;

pub use dynamics::{Dynamics, DynamicsOptions};
pub use plyground_core::{
    Agent, Board, Chance, Description, Effort, Error, ErrorKind, Game, Inputs, Metric, Metrics, Model,
    Observer, Recording, Registry, Result, Rng, Searchable, Seed, Symmetry, Trial, Turn, Variety, search,
};
#[doc(inline)]
pub use plyground_games as games;
pub use plyground_stats::Estimate;
pub use replay::Replay;
pub use report::{Conclusions, Plots, Report, SheetLayout};
pub use summary::{CellSummary, Summary};
pub use sweep::{Entry, Results, Sweep, Watcher};
