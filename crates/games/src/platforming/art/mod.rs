//! The art that the two platformers share. Places are in tiles, with `y` upward.

mod camera;
pub mod figures;
pub mod overlay;
mod pen;
pub mod scenery;
pub mod tiles;

pub use camera::Camera;
pub use pen::{OUTLINE, PHASES, Pen, at_phase, cycle};

pub const FRAMES_A_SECOND: f64 = 30.0;

/// The frames for which a puff of smoke lasts.
pub const PUFF_FRAMES: usize = 10;
