//! What a game needs of an agent that is another program. The host, in `plyground`, starts and limits the processes.

mod answer;
mod fault;
mod program;
mod worker;

pub(crate) use answer::read_action;
pub use fault::{Fault, OnBotError};
pub use program::{Connection, Launcher, Process, Program, check_name, is_plain};
pub use worker::{EpisodeStart, Worker, ask_worker};

/// Advice for an agent's name that no game knows.
pub const NEEDS_FLAG: &str = "a bot needs --bot NAME=COMMAND";
