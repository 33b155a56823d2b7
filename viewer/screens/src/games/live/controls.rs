//! What a game must say to be played live.

use egui::Key;
use plyground::Metrics;
use serde_json::Value;

/// From keys to one action a frame, in one game.
pub trait Controls: Default + 'static {
    /// Its name in the registry.
    const GAME: &'static str;

    /// What a person should know before the first frame.
    const GOAL: &'static str;

    /// Each group of keys, with what it does.
    const HINTS: &'static [(&'static str, &'static str)];

    /// The most that the slider offers for `d`.
    const DEEPEST: u32;

    /// `key` has gone down, or come up.
    fn take(&mut self, key: Key, is_down: bool);

    /// Drops the presses that wait for the next frame. Keys that are held stay held.
    fn forget_presses(&mut self);

    /// The action for the frame in which the player has `seen` this.
    fn action(&mut self, seen: &Value) -> Value;

    /// The game's own fields of the window's state. An episode that has ended has `metrics`.
    fn state(seen: &Value, metrics: Option<&Metrics>) -> Value;
}
