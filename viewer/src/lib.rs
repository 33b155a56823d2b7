//! The window of Plyground. A program with games or agents of its own hands its registry to
//! [`run_with`], and has all of it.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     plyground_viewer::run_with(plyground::games::registry())
//! }
//! ```

mod app;
mod args;
mod backend;
mod browser;
mod fonts;
mod games;
mod landmarks;
mod paint;
mod picker;
mod player;
mod scenes;
mod shell;
mod start;
#[cfg(test)]
mod tests;
mod theme;
mod worker;

#[doc(hidden)]
pub use app::App;
pub use args::{run, run_with};
