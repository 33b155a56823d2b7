//! Agents that are other programs: finding them, starting them, and handling their faults. Each game has its
//! own protocol for talking to them.

mod answer;
mod command;
mod entries;
mod fault;
mod fingerprint;
mod isolation;
mod log;
mod pool;
mod process;
mod program;
mod python;
#[cfg_attr(unix, path = "system/unix/mod.rs")]
#[cfg_attr(not(unix), path = "system/portable.rs")]
mod system;

pub(crate) use answer::read_action;
pub(crate) use command::{Launch, wrapper};
pub(crate) use entries::{Found, in_folder};
pub use fault::OnBotError;
pub(crate) use fault::{Fault, public_cause};
pub(crate) use fingerprint::Versions;
pub(crate) use isolation::{Isolation, Sandbox};
pub(crate) use pool::{dismiss_idle, reserve};
pub use process::Process;
pub use program::Program;
pub(crate) use program::{Terms, check_name, is_plain};
pub use python::Interpreter;
pub(crate) use python::{EpisodeStart, Worker};
pub(crate) use system::kill_all;

/// Advice for an agent's name that no game knows.
pub(crate) const NEEDS_FLAG: &str = "a bot needs --bot NAME=COMMAND";
