//! The window of Plyground. A program with games or agents of its own hands its registry to
//! [`run_with`], and has all of it.
//!
//! This crate only takes the triangles of `plyground-screens` to piston. It blends sRGB values as they are, which is
//! what egui draws for, and what exports and pages do.

mod gpu;
mod input;
mod opening;
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use plyground::{ErrorKind, Registry};
use plyground_screens::Args;

/// Runs the command in this process's arguments on the built-in games.
pub fn run() -> ExitCode {
    run_with(plyground::games::registry())
}

/// As [`run`], on the games and agents in `registry`.
pub fn run_with(registry: Registry) -> ExitCode {
    let Err(error) = Args::parse().run(registry, window::run) else { return ExitCode::SUCCESS };
    writeln!(std::io::stderr(), "error: {error}").ok();
    ExitCode::from(if error.kind() == ErrorKind::Input { 2 } else { 1 })
}
