//! A side-scroller in which the runner always runs right, over tubes and pits, among goombas.
//!
//! ```
//! use plyground::Seed;
//! use plyground::games::platformer::{Episode, Generator, Outcome, Physics, Weights, World};
//! use plyground::search::{Kind, Settings};
//!
//! let level = Generator::default().level(Seed::new(1));
//! let world = World::new(level, Physics::default(), Weights::default())?;
//! let mut agent = Kind::Steady.build(Settings::new(35, 6, 1_000_000)?, Seed::new(1));
//! assert_eq!(Episode::new(&world, None).finish(agent.as_mut()), Outcome::Won);
//! # Ok::<(), plyground::Error>(())
//! ```

mod action;
mod agents;
mod body;
mod episode;
mod game;
mod generate;
mod level;
mod model;
mod physics;
mod pilot;
mod run;
mod score;
mod searchable;
mod setup;
mod sprite;
mod world;

pub use action::Action;
pub use episode::{Episode, Outcome};
pub use game::PlatformerGame;
pub use generate::Generator;
pub use level::{Level, Tile};
pub use model::Platformer;
pub use physics::Physics;
pub use pilot::Pilot;
pub use run::Run;
pub use score::{Counters, Weights};
pub(crate) use searchable::Prospect;
pub use setup::{Params, Setup};
pub use sprite::Sprite;
pub use world::World;
