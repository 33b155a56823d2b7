//! The rules, a frame at a time. They match the benchmark's to the bit, so its oddities are kept, and so is
//! the order of every sum of floats.

mod blocks;
mod body;
mod contact;
mod counts;
mod runner;
mod spawning;
mod state;
mod strikes;
mod terrain;

pub use body::Body;
pub use counts::Counts;
pub(super) use runner::LIFT_SPEED;
pub use runner::Runner;
pub use state::{Classic, Detached, Status};
