//! The real `plyground` program, each test in a folder of its own.

mod bad_input;
mod commands;
mod platformer;
mod replay;
mod sandbox;
mod sweep;
