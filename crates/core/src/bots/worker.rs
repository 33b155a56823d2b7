//! The talk with an agent that is written against the Python package. It runs in a worker, `plyground._worker`, which
//! keeps its own copy of the episode. What is said to it is private, so both ends must be one version.

use std::sync::Arc;

use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Connection, Launcher, Process, Program, read_action};
use crate::error::{Error, Result};
use crate::game::Script;
use crate::input::tree::Table;
use crate::model::Seed;
use crate::wording::suggest::excerpt;

pub fn ask_worker<T: DeserializeOwned>(
    program: &dyn Launcher,
    process: &mut dyn Connection,
    message: &Value,
) -> Result<T> {
    #[derive(Deserialize)]
    struct Raised {
        error: Option<String>,
    }
    let answer = process.ask(format!("{message}\n").as_bytes())?;
    match serde_json::from_str(&answer) {
        Ok(Raised { error: Some(traceback) }) => {
            program.check_unchanged()?;
            Err(Error::failure(traceback))
        }
        _ => serde_json::from_str(&answer)
            .map_err(|_| process.fault(format!("the worker answered `{}`", excerpt(&answer)))),
    }
}

/// What a worker needs to make an agent and its copy of an episode.
pub struct EpisodeStart {
    pub game: String,
    pub script: Option<Arc<Script>>,
    pub snapshot: String,
    pub seat: usize,
    pub seed: Seed,
    pub options: Table,
}

/// A worker for the length of one trial, in which it may have several episodes, each with a number.
pub struct Worker {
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
        EpisodeStart { game, script, snapshot, seat, seed, options }: &EpisodeStart,
    ) -> Result<()> {
        let is_first = self.process.is_none();
        if is_first {
            self.process = Some(self.program.kept().map_or_else(|| self.program.start(), Ok)?);
        }
        // Small enough for every library's generator.
        let seed: u32 = seed.rng().random();
        self.ask::<Table>(&json!({
            "type": "start",
            "episode": episode,
            "is_first": is_first,
            "game": game,
            "source": script.as_ref().map(|script| &script.source),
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
        std::mem::take(&mut self.log)
            + &self.process.as_mut().map(|process| process.take_log()).unwrap_or_default()
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &Value) -> Result<T> {
        let process = self.process.as_mut().ok_or_else(|| Error::failure("the agent has not started"))?;
        ask_worker(&*self.program, process.as_mut(), message)
    }

    /// Returns the process to the pool if it is sound. An agent's exception does its worker no harm, and a
    /// new one would take long to start.
    fn release(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        let is_reusable = process.unasked().is_ok_and(|lines| lines.is_empty()) && process.is_running();
        self.log += &process.take_log();
        if is_reusable && self.program.keeps_processes() {
            process.keep();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.release();
    }
}
