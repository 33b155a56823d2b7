//! The window of Plyground. This library is the inside of the `plyground-viewer` program, and only
//! [`run`] is promised to last.

mod app;
mod args;
mod backend;
mod browser;
mod landmarks;
mod noise;
mod paint;
mod platformer;
mod player;
mod rps;
mod shell;
mod shuffleboard;
mod start;
#[cfg(test)]
mod storm;
mod theme;
mod worker;

#[doc(hidden)]
pub use app::App;
pub use args::run;
