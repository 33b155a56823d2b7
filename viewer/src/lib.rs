//! The window of Plyground. A program with games or agents of its own hands its registry to
//! [`run_with`], and has all of it.
//!
//! This crate only takes the triangles of `plyground-screens` to piston. It blends sRGB values as they are, which is
//! what egui draws for, and what exports and pages do.

mod gpu;
mod input;
mod opening;
mod window;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use plyground::episode::caught;
use plyground::{ErrorKind, Registry};
use plyground_screens::Args;

/// Runs the command in this process's arguments on the built-in games.
pub fn run() -> ExitCode {
    run_with(plyground::games::registry())
}

/// As [`run`], on the games and agents in `registry`.
pub fn run_with(registry: Registry) -> ExitCode {
    run_from(registry, std::env::args_os()).into()
}

/// As [`run_with`], for a host that has `arguments` of its own. Returns the exit code.
#[doc(hidden)]
pub fn run_from(registry: Registry, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Err(error) = caught(|| Args::parse_from(arguments).run(registry, window::run)) else { return 0 };
    writeln!(std::io::stderr(), "error: {error}").ok();
    if error.kind() == ErrorKind::Input { 2 } else { 1 }
}
