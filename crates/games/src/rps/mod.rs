//! Rock-paper-scissors tournaments: a round robin, then elimination.
//!
//! ```
//! use plyground_core::Seed;
//! use plyground_games::rps::{Contestant, Entrant, RpsGame, Rules, play_tournament};
//!
//! let mut contestants = Vec::new();
//! for (name, id, kind) in [("ada", 17, "smart"), ("bo", 4, "simple")] {
//!     let player = RpsGame::default().player(kind, Seed::new(id))?;
//!     contestants.push(Contestant::new(Entrant::new(name, id, kind), player));
//! }
//! let tournament = play_tournament(&mut contestants, Rules::default())?;
//! assert_eq!(tournament.winner().unwrap().entrant.name(), "ada");
//! # Ok::<(), plyground_core::Error>(())
//! ```

mod art;
mod bot;
mod bracket;
mod duel;
mod entrant;
mod environment;
mod game;
mod gesture;
mod metrics;
mod mix;
mod play;
mod players;
mod points;
#[doc(hidden)]
pub mod protocol;
mod python;
mod record;
mod roster;
mod run;
mod setup;
mod tournament;

pub use bracket::Pairing;
use duel::Duel;
pub use entrant::Entrant;
use environment::PairingEnv;
pub use game::RpsGame;
pub use gesture::{Gesture, Throw};
pub use play::{Contestant, play_elimination_game, play_single_game, play_tournament};
pub use players::Player;
pub use points::Points;
pub use record::{Record, Standing};
use roster::Roster;
pub use run::Run;
pub use setup::{Params, Setup};
pub use tournament::{Rules, Tournament};
