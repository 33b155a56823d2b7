//! A side-scroller in which the runner always runs right, over tubes and pits, among goombas.
//!
//! ```
//! use plyground_core::{Model, Seed};
//! use plyground_games::platformer::{Generator, Physics, Weights, World};
//! use plyground_core::search::{Kind, Settings};
//!
//! let level = Generator::default().level(Seed::new(1));
//! let world = World::new(level, Physics::default(), Weights::default())?;
//! let mut agent = Kind::Steady.build(Settings::new(35, 6, 10_000_000)?, Seed::new(1));
//! let mut state = world.start();
//! while !state.is_over() {
//!     state.step(agent.act(&state));
//! }
//! assert!(state.has_won());
//! # Ok::<(), plyground_core::Error>(())
//! ```

mod action;
mod art;
mod body;
mod bounds;
mod environment;
mod generate;
mod level;
mod model;
mod observation;
mod outcome;
mod physics;
mod recording;
mod score;
mod searchable;
mod setup;
mod sprite;
mod world;

pub use action::Action;
pub use environment::PlatformerEnv;
pub use generate::Generator;
pub use level::{Level, Tile};
pub use model::Platformer;
pub use outcome::Outcome;
pub use physics::Physics;
pub use score::{Counters, Weights};
#[doc(hidden)]
pub use searchable::Prospect;
pub use setup::Params;
pub use sprite::Sprite;
pub use world::World;

/// The [`Game`](plyground_core::Game) called `platformer`, with the agents it knows.
pub type PlatformerGame = plyground_core::episode::EpisodeGame<PlatformerEnv>;

/// Checked [`Params`], from which each trial takes its world and a fresh agent.
pub type Setup = plyground_core::episode::EpisodeSetup<PlatformerEnv>;
