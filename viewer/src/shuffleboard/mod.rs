//! Shuffleboard. `session`, `grip` and `power` hold the state and take the input, and draw nothing.

mod aids;
mod board;
mod computer;
mod disc;
mod furniture;
mod grip;
mod layout;
mod maple;
mod menu;
mod play;
mod power;
mod recorded;
mod scoreboard;
mod session;
#[cfg(test)]
mod tests;

pub use board::poster;
pub use computer::Computer;
pub use maple::Maple;
pub use play::Play;
pub use recorded::Recorded;
pub use session::Session;
