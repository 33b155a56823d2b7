//! Rock-paper-scissors tournaments: a round robin, then elimination.
//!
//! ```
//! use plyground::Seed;
//! use plyground::games::rps::{Contestant, Roster, RpsGame, Rules, play_tournament};
//!
//! let roster: Roster = "ada 17 smart\nbo 4 simple".parse()?;
//! let mut contestants = Vec::new();
//! for entrant in roster.entrants() {
//!     let player = RpsGame::default().player(entrant.kind(), Seed::new(entrant.id()))?;
//!     contestants.push(Contestant::new(entrant.clone(), player));
//! }
//! let tournament = play_tournament(&mut contestants, Rules::default())?;
//! assert_eq!(tournament.winner().unwrap().entrant.name(), "ada");
//! # Ok::<(), plyground::Error>(())
//! ```

pub(crate) mod bot;
mod bracket;
mod game;
mod gesture;
mod metrics;
mod mix;
mod play;
mod players;
pub(crate) mod protocol;
mod record;
mod roster;
mod run;
mod setup;
mod tournament;

pub use bracket::Pairing;
pub use game::RpsGame;
pub use gesture::{Gesture, Throw};
pub use play::{Contestant, play_elimination_game, play_single_game, play_tournament};
pub use players::Player;
pub use record::{Record, Standing};
pub use roster::{Entrant, Roster};
pub use run::Run;
pub use setup::{OnBotError, Params, Setup};
pub use tournament::{Rules, Tournament};
