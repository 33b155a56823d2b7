//! A harness for game-AI research.

mod error;
mod files;
mod format;
mod game;
pub mod games;
pub mod input;
mod model;
pub mod search;
pub mod stats;
mod suggest;
mod version;
