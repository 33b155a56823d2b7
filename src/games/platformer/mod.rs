//! A side-scroller in which the runner always runs right, over tubes and pits, among goombas.
//!
//! ```
//! use plyground::Seed;
//! use plyground::games::platformer::{Episode, Generator, Outcome, Physics, Weights, World};
//! use plyground::search::{Kind, Settings};
//!
//! let level = Generator::default().level(Seed::new(1));
//! let world = World::new(level, Physics::default(), Weights::default())?;
//! let mut agent = Kind::Steady.build(Settings::new(35, 6, 10_000_000)?, Seed::new(1));
//! assert_eq!(Episode::new(&world, None).finish(agent.as_mut()), Outcome::Won);
//! # Ok::<(), plyground::Error>(())
//! ```

mod action;
mod art;
mod body;
mod bounds;
mod environment;
mod episode;
mod generate;
mod level;
mod model;
mod observation;
mod physics;
mod run;
mod score;
mod searchable;
mod setup;
mod sprite;
mod world;

pub use action::Action;
pub use environment::PlatformerEnv;
pub use episode::{Episode, Outcome};
pub use generate::Generator;
pub use level::{Level, Tile};
pub use model::Platformer;
pub use physics::Physics;
pub use run::Run;
pub use score::{Counters, Weights};
pub(crate) use searchable::Prospect;
pub use setup::Params;
pub use sprite::Sprite;
pub use world::World;

pub use crate::episode::Pilot;

/// The [`Game`](crate::Game) called `platformer`, with the agents it knows.
pub type PlatformerGame = crate::episode::EpisodeGame<PlatformerEnv>;

/// Checked [`Params`], from which each trial takes its world and a fresh agent.
pub type Setup = crate::episode::EpisodeSetup<PlatformerEnv>;
