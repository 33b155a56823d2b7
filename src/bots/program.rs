//! A bot before it runs.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::fingerprint::Fingerprint;
use super::{Isolation, Launch, Process};
use crate::error::{Error, Result};

/// What all the bots of a command run under.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    /// The time limit for one decision.
    pub time_limit: Duration,
    /// The flag that sets `time_limit`, for messages.
    pub timeout_flag: &'static str,
    /// The time limit for the first answer of a process.
    pub start_time_limit: Duration,
    /// The memory limit in mebibytes.
    pub memory: Option<u64>,
    /// Words that go in front of the command.
    pub wrapper: Vec<OsString>,
    pub isolation: Isolation,
    /// Whether a process may go on to another episode.
    pub keeps_processes: bool,
    /// Whether its standard error is passed on to ours, where there is no folder to save it in.
    pub echoes: bool,
    /// Whether a bot that cannot start is entered all the same, and forfeits.
    pub admits_unstartable: bool,
    /// Once this is set, no bot is waited for.
    pub is_stopped: AtomicBool,
}

/// Whether a bot's name may hold `symbol`. Others would read as gaps in a roster, or as nesting in a
/// parameter's key.
pub(crate) fn is_plain(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '-' | '_')
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err(Error::input("a bot's name takes only letters, digits, `-` and `_`"));
    }
    Ok(())
}

/// How to start a bot, and what it may use.
#[derive(Debug, Clone)]
pub struct Program {
    pub(super) launch: Arc<Launch>,
    pub(crate) terms: Arc<Terms>,
    pub(super) fingerprint: Arc<Fingerprint>,
    is_seated: Arc<AtomicBool>,
}

impl Program {
    pub(crate) fn new(launch: Launch, terms: &Arc<Terms>) -> Self {
        let fingerprint = Arc::new(Fingerprint::of(&launch));
        let program = Self {
            launch: Arc::new(launch),
            terms: Arc::clone(terms),
            fingerprint,
            is_seated: Arc::default(),
        };
        if !program.is_python() {
            return program;
        }
        program.described_by_worker().unwrap_or_else(|error| {
            let launch = Launch { obstacle: Some(error.to_string()), ..Launch::clone(&program.launch) };
            Self { launch: Arc::new(launch), ..program }
        })
    }

    /// Whether it is an agent for the Python package, which does not speak the bot protocol.
    pub(crate) fn is_python(&self) -> bool {
        self.launch.is_python
    }

    /// Starts a process, which is killed when it is dropped.
    pub fn start(&self) -> Result<Process> {
        self.check_unchanged()?;
        match self.obstacle() {
            Some(cause) => Err(Error::failure(format!("the bot cannot start: {cause}"))),
            None => Process::start(self),
        }
    }

    /// Refuses a bot that is known not to start. Call it before any trial does.
    pub fn check(&self, name: &str) -> Result<()> {
        self.is_seated.store(true, Relaxed);
        match self.obstacle().filter(|_| !self.terms.admits_unstartable) {
            Some(cause) => Err(Error::input(format!("the bot `{name}` cannot start: {cause}"))),
            None => Ok(()),
        }
    }

    /// Whether any cell has [checked](Self::check) it, and so is to play it.
    pub fn is_seated(&self) -> bool {
        self.is_seated.load(Relaxed)
    }

    /// A hash of its command and its files.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.hash()
    }

    /// Whether that hash covers all that it can read, besides what is installed: it is a contest's entry.
    pub(crate) fn is_fully_hashed(&self) -> bool {
        self.launch.entry.is_some() || matches!(self.terms.isolation, Isolation::Sandbox(_))
    }

    pub(crate) fn is_in_contest(&self) -> bool {
        !matches!(self.terms.isolation, Isolation::None)
    }

    /// Why it cannot start.
    pub(crate) fn obstacle(&self) -> Option<&str> {
        self.launch.obstacle.as_deref()
    }

    pub(super) fn check_unchanged(&self) -> Result<()> {
        self.fingerprint.check()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.launch, &other.launch)
    }
}
