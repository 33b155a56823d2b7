//! The real `plyground` program, each test in a folder of its own.

mod bad_input;
#[cfg(unix)]
mod bots;
mod commands;
mod platformer;
mod replay;
mod rps;
mod sandbox;
mod shuffleboard;
mod sweep;
