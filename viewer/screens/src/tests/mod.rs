//! Tests of whole screens, with no window.

mod export;
mod monkey;
mod own_game;
mod screens;
mod turns;
mod user;

/// The stored results folder or replay of a game.
pub fn fixture(name: &str) -> String {
    format!("{}/../../tests/fixtures/v1/{name}", env!("CARGO_MANIFEST_DIR"))
}
