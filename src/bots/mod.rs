//! Agents that are other programs: finding them, starting them, and handling their faults. Each game has its
//! own protocol for talking to them.

mod cause;
mod command;
mod entries;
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

pub(crate) use cause::{is_time_out, public_cause};
pub(crate) use command::{Launch, wrapper};
pub(crate) use entries::{Found, in_folder};
pub(crate) use fingerprint::Versions;
pub(crate) use isolation::{Isolation, Sandbox};
pub use plyground_core::bots::{Connection, Launcher, OnBotError, Process, Program};
pub(crate) use pool::dismiss_idle;
use process::ChildProcess;
pub(crate) use program::{Executable, Terms};
pub use python::Interpreter;
pub(crate) use system::kill_all;
