//! All that the viewer shows, as triangles. It knows of no window, so its tests need none.
//!
//! It is a part of `plyground-viewer`, and may change in any release.

mod app;
mod args;
mod browser;
mod fonts;
mod games;
mod landmarks;
mod paint;
mod picker;
mod player;
mod preferences;
mod reading;
mod recorded;
mod scenes;
mod shell;
mod start;
#[cfg(test)]
mod tests;
mod theme;
mod values;
mod worker;

pub use app::{App, Frame};
pub use args::Args;
