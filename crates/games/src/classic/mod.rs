//! The classic platformer: an independent implementation of the rules of the Mario AI Framework's benchmark,
//! with its five buttons and all its enemies and items.
//!
//! ```
//! use plyground_core::Model;
//! use plyground_games::classic::{Check, Level, Mode, Status, Verdict, World};
//!
//! let level: Level = "------------\nM---g---t--F\nXXXXXX-XXXXX".parse()?;
//! let world = World::new(level, Mode::Small, World::SECONDS)?;
//! let check = Check::of(&world, Check::BUDGET);
//! assert_eq!(check.result, Verdict::Won);
//!
//! let mut state = world.start();
//! for buttons in check.actions {
//!     state.step(buttons);
//! }
//! assert_eq!(state.status(), Status::Won);
//! # Ok::<(), plyground_core::Error>(())
//! ```

mod art;
mod buttons;
mod check;
mod environment;
mod generate;
mod kind;
mod level;
mod observation;
mod rules;
mod searchable;
mod setup;
mod simulate;
mod solve;
mod world;

pub use buttons::Buttons;
pub use check::{Check, Verdict};
#[doc(hidden)]
pub use check::{Checked, Symbols, advice, tally};
pub use environment::ClassicEnv;
pub use kind::Kind;
pub use level::Level;
pub use rules::{Body, Classic, Counts, Runner, Status};
pub use setup::Params;
#[doc(hidden)]
pub use simulate::Simulation;
pub use world::{Mode, World};

/// The [`Game`](plyground_core::Game) called `classic`, with the agents it knows.
pub type ClassicGame = plyground_core::episode::EpisodeGame<ClassicEnv>;
