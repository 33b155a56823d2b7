//! A bot before it runs.

use std::any::Any;
use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::fingerprint::Fingerprint;
use super::{ChildProcess, Isolation, Launch, Launcher, Process, pool};
use crate::{Error, Result};

/// What all the bots of a command run under.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    /// The time limit for one decision.
    pub time_limit: Duration,
    /// The flag that sets `time_limit`, for messages.
    pub timeout_flag: &'static str,
    /// Whether it plays a game's trials, and is no bot.
    pub is_deputy: bool,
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

/// A [`Program`](super::Program) on this machine.
#[derive(Debug, Clone)]
pub(crate) struct Executable {
    pub(super) launch: Arc<Launch>,
    pub(crate) terms: Arc<Terms>,
    pub(super) fingerprint: Arc<Fingerprint>,
    is_seated: Arc<AtomicBool>,
}

impl Executable {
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

    pub(super) fn spawn(&self) -> Result<ChildProcess> {
        self.check_unchanged()?;
        match self.obstacle() {
            Some(cause) => Err(Error::failure(format!("the bot cannot start: {cause}"))),
            None => ChildProcess::start(self),
        }
    }

    /// Why it cannot start.
    pub(crate) fn obstacle(&self) -> Option<&str> {
        self.launch.obstacle.as_deref()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.launch, &other.launch)
    }
}

impl Launcher for Executable {
    fn start(&self) -> Result<Process> {
        Ok(Box::new(self.spawn()?))
    }

    fn check(&self, name: &str) -> Result<()> {
        self.is_seated.store(true, Relaxed);
        match self.obstacle().filter(|_| !self.terms.admits_unstartable) {
            Some(cause) => Err(Error::input(format!("the bot `{name}` cannot start: {cause}"))),
            None => Ok(()),
        }
    }

    fn is_seated(&self) -> bool {
        self.is_seated.load(Relaxed)
    }

    fn fingerprint(&self) -> &str {
        self.fingerprint.hash()
    }

    fn check_unchanged(&self) -> Result<()> {
        self.fingerprint.check()
    }

    fn is_fully_hashed(&self) -> bool {
        self.launch.entry.is_some() || matches!(self.terms.isolation, Isolation::Sandbox(_))
    }

    fn is_in_contest(&self) -> bool {
        !matches!(self.terms.isolation, Isolation::None)
    }

    fn is_python(&self) -> bool {
        self.launch.is_python
    }

    fn keeps_processes(&self) -> bool {
        self.terms.keeps_processes
    }

    fn kept(&self) -> Option<Process> {
        Some(Box::new(pool::take_kept(self)?))
    }

    fn reserve(&self, bots: usize) -> Result<Box<dyn Any>> {
        Ok(Box::new(pool::reserve(bots)?))
    }
}
