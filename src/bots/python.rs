//! Agents that are written against the Python package. Each runs in a worker, `plyground._worker`, which
//! keeps its own copy of the episode. What is said to it is private, so both ends must be one version.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::entries::PYTHON_ENVIRONMENT;
use super::fingerprint::Fingerprint;
use super::isolation::THREAD_COUNTS;
use super::{Launch, Process, Program, Terms, dismiss_idle, read_action};
use crate::error::{Error, Result, in_range};
use crate::input::tree::Table;
use crate::model::Seed;
use crate::storage::version::PROGRAM;
use crate::wording::suggest::excerpt;

const DAY: f64 = 86_400.0;

/// A Python that has the `plyground` package, and the workers that it runs.
#[derive(Debug)]
pub struct Interpreter {
    path: PathBuf,
    terms: Arc<Terms>,
}

impl Interpreter {
    /// An agent may take `timeout` seconds over one decision.
    pub fn new(path: PathBuf, timeout: f64) -> Result<Self> {
        let terms = Terms {
            time_limit: Duration::from_secs_f64(in_range("timeout", timeout, 0.001..=DAY)?),
            start_time_limit: Duration::from_secs_f64(DAY),
            timeout_flag: "`timeout`",
            keeps_processes: true,
            ..Terms::default()
        };
        Ok(Self { path, terms: Arc::new(terms) })
    }

    /// Loads `agent`, which is `MODULE:CLASS` or `FILE.py:CLASS`. If that fails, a sweep that uses it says why.
    pub fn program(&self, agent: &str) -> Program {
        Program::new(Launch::python(&self.path, agent), &self.terms)
    }

    /// Makes every worker fail where it is, from now on. It is for a sweep that has been cancelled.
    pub fn stop(&self) {
        self.terms.is_stopped.store(true, Relaxed);
    }

    /// Ends the workers that wait for another trial.
    pub fn dismiss(&self) {
        dismiss_idle();
    }
}

impl Launch {
    pub(crate) fn python(interpreter: &Path, agent: &str) -> Self {
        let mut words = vec![OsString::from(interpreter)];
        words.extend(["-P", "-m", "plyground._worker", agent].map(OsString::from));
        // There is a worker on each core already.
        let unset = THREAD_COUNTS.into_iter().filter(|name| std::env::var_os(name).is_none());
        let environment = unset
            .map(|name| (name, "1"))
            .chain(PYTHON_ENVIRONMENT)
            .map(|(name, value)| (name, value.into()))
            .collect();
        Self { words, environment, is_python: true, ..Self::default() }
    }
}

impl Program {
    /// Only a worker that has loaded an agent knows what that is made of.
    pub(super) fn described_by_worker(&self) -> Result<Self> {
        #[derive(Deserialize)]
        struct Described {
            version: String,
            declared: Option<String>,
            #[serde(default)]
            sources: String,
            files: Vec<PathBuf>,
        }
        let mut process = self.start()?;
        let Described { version, declared, sources, files } =
            ask(&mut process, &json!({"type": "describe"}))?;
        if version != PROGRAM {
            return Err(Error::input(format!(
                "its Python has plyground {}, and this is {PROGRAM}",
                excerpt(&version)
            )));
        }
        process.program.fingerprint = Arc::new(Fingerprint::of_python(declared, sources, files));
        let described = process.program.clone();
        if self.terms.keeps_processes {
            process.keep();
        }
        Ok(described)
    }
}

fn ask<T: DeserializeOwned>(process: &mut Process, message: &Value) -> Result<T> {
    #[derive(Deserialize)]
    struct Raised {
        error: Option<String>,
    }
    let answer = process.ask(format!("{message}\n").as_bytes())?;
    match serde_json::from_str(&answer) {
        Ok(Raised { error: Some(traceback) }) => {
            process.program.check_unchanged()?;
            Err(Error::failure(traceback))
        }
        _ => serde_json::from_str(&answer)
            .map_err(|_| process.fault(format!("the worker answered `{}`", excerpt(&answer)))),
    }
}

/// What a worker needs to make an agent and its copy of an episode.
pub(crate) struct EpisodeStart {
    pub game: String,
    pub snapshot: String,
    pub seat: usize,
    pub seed: Seed,
    pub options: Table,
}

/// A worker for the length of one trial, in which it may have several episodes, each with a number.
pub(crate) struct Worker {
    program: Program,
    process: Option<Process>,
    /// The standard error of the processes that it has released.
    log: String,
    updates: u64,
}

impl Worker {
    pub fn new(program: Program) -> Self {
        Self { program, process: None, log: String::new(), updates: 0 }
    }

    pub fn start(
        &mut self,
        episode: u64,
        EpisodeStart { game, snapshot, seat, seed, options }: &EpisodeStart,
    ) -> Result<()> {
        let is_first = self.process.is_none();
        if is_first {
            self.process = Some(Process::kept(&self.program).map_or_else(|| self.program.start(), Ok)?);
        }
        // Small enough for every library's generator.
        let seed: u32 = seed.rng().random();
        self.ask::<Table>(&json!({
            "type": "start",
            "episode": episode,
            "is_first": is_first,
            "game": game,
            "snapshot": snapshot,
            "seat": seat,
            "seed": seed,
            "options": options,
        }))
        .map(drop)
    }

    /// Its next action, once it has followed those that were `played` since its last, with the
    /// outcomes that chance has `drawn`.
    pub fn act<A: Serialize + DeserializeOwned>(
        &mut self,
        episode: u64,
        played: &[A],
        drawn: &[u64],
    ) -> Result<A> {
        #[derive(Deserialize)]
        struct Decision {
            action: Box<RawValue>,
            updates: u64,
        }
        let Decision { action, updates } =
            self.ask(&json!({"type": "act", "episode": episode, "played": played, "drawn": drawn}))?;
        self.updates += updates;
        read_action(&action)
    }

    /// The steps that its agent has imagined.
    pub fn updates(&self) -> u64 {
        self.updates
    }

    /// The trial is over.
    pub fn finish(&mut self) -> Result<()> {
        let result = self.program.check_unchanged();
        self.release();
        result
    }

    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.log) + &self.process.as_mut().map(Process::take_log).unwrap_or_default()
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &Value) -> Result<T> {
        ask(self.process.as_mut().ok_or_else(|| Error::failure("the agent has not started"))?, message)
    }

    /// Returns the process to the pool if it is sound. An agent's exception does its worker no harm, and a
    /// new one would take long to start.
    fn release(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        let is_reusable = process.unasked().is_ok_and(|lines| lines.is_empty()) && process.is_running();
        self.log += &process.take_log();
        if is_reusable && self.program.terms.keeps_processes {
            process.keep();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.release();
    }
}
