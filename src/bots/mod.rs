//! Agents that are other programs. What is said to them is the game's own affair.

mod process;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use process::Process;
pub(crate) use process::kill_all;

use crate::error::Result;
use crate::storage::files;

/// How to start a bot, and how long it may take over an answer.
#[derive(Debug, Clone)]
pub struct Program {
    pub(crate) command: Arc<[OsString]>,
    pub(crate) time_limit: Duration,
}

impl Program {
    /// Starts a process, which is killed when it is dropped.
    pub fn start(&self) -> Result<Process> {
        Process::start(&self.command, self.time_limit)
    }

    /// A hash of the command's words, with each one that is a file standing for its content.
    pub fn fingerprint(&self) -> String {
        let content = |word: &OsString| {
            let file = Path::new(word).is_file().then(|| std::fs::read(word).ok()).flatten();
            files::sha256(file.as_deref().unwrap_or(word.as_encoded_bytes()))
        };
        files::sha256(self.command.iter().map(content).collect::<String>().as_bytes())
    }
}
