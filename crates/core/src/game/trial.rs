//! One run of a cell: its number, its chance, and what it leaves behind.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Moves, Recording};
use crate::bots::{Fault, OnBotError};
use crate::error::Result;
use crate::model::{Chance, Seed};

/// Why and where a run on a named world was lost.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    pub cause: String,
    /// The place on the world's map.
    pub at: [f32; 2],
}

/// Reads a time that never goes back.
pub(super) type Clock = fn() -> Duration;

/// What a sweep wants measured in an episode, and what has been.
#[derive(Debug, Clone, Copy, Default)]
pub struct Meter {
    /// If the first seat's decisions are to be timed: a clock for an agent on this thread, and one for waiting on a bot.
    pub clocks: Option<[Clock; 2]>,
    pub wants_start: bool,
    /// Of all seats.
    pub decisions: u64,
    /// The first seat's decisions and their time, if they were timed.
    pub timed: (u64, Duration),
    /// A hash of all that the seats could see before the first move.
    pub start: Option<u64>,
}

/// One run of a cell. Trial `t` has the same seed in every cell, so cells compare in pairs.
#[derive(Debug)]
pub struct Trial {
    experiment_seed: u64,
    number: u32,
    #[doc(hidden)]
    pub world: Option<String>,
    #[doc(hidden)]
    pub loss: Option<Loss>,
    /// For the journal: something that went wrong without failing the trial.
    #[doc(hidden)]
    pub note: Option<String>,
    wants_recording: bool,
    /// If nobody asked for it, the trial might not play the same way again, and it goes into the journal.
    #[doc(hidden)]
    pub recording: Option<Recording>,
    /// Whether an episode is to leave its `moves`, for the journal.
    #[doc(hidden)]
    pub wants_moves: bool,
    #[doc(hidden)]
    pub moves: Option<Moves>,
    #[doc(hidden)]
    pub on_bot_error: OnBotError,
    /// The faults in an episode that counted as forfeits.
    #[doc(hidden)]
    pub faults: Vec<Fault>,
    /// The name of each agent that wrote a log, and the log.
    #[doc(hidden)]
    pub logs: Vec<(String, String)>,
    #[doc(hidden)]
    pub meter: Meter,
}

impl Trial {
    /// Trial `number`, from 0, of an experiment with this `seed`.
    pub fn new(seed: u64, number: u32) -> Self {
        Self {
            experiment_seed: seed,
            number,
            world: None,
            loss: None,
            note: None,
            wants_recording: false,
            recording: None,
            wants_moves: false,
            moves: None,
            on_bot_error: OnBotError::Fail,
            faults: Vec::new(),
            logs: Vec::new(),
            meter: Meter::default(),
        }
    }

    /// The same trial, asking the game for a recording.
    #[must_use]
    pub fn recorded(self) -> Self {
        Self { wants_recording: true, ..self }
    }

    /// The same trial, with this policy for a player's fault.
    #[must_use]
    #[doc(hidden)]
    pub fn on_bot_error(self, on_bot_error: OnBotError) -> Self {
        Self { on_bot_error, ..self }
    }

    /// Where the chance steps of its episode come from.
    pub(super) fn chance(&self, is_recorded: bool) -> Chance {
        Chance::new(self.seed().named("chance"), is_recorded)
    }

    /// The experiment's seed and the trial's number.
    #[doc(hidden)]
    pub fn origin(&self) -> (u64, u32) {
        (self.experiment_seed, self.number)
    }

    /// The trial's number within its cell, from 0.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The root of all chance in this trial.
    pub fn seed(&self) -> Seed {
        Seed::new(self.experiment_seed).nth(self.number.into())
    }

    /// Names what this trial played, such as a level file, for the journal and `trials.csv`.
    pub fn name_world(&mut self, name: &str) {
        self.world = Some(name.to_owned());
    }

    /// Tells the journal of something that went wrong without failing the trial.
    pub fn note(&mut self, note: &str) {
        self.note = Some(note.to_owned());
    }

    /// Hands over what the agent `name` has written for people to read, for the results folder.
    pub fn log(&mut self, name: &str, text: String) {
        if !text.is_empty() {
            self.logs.push((name.to_owned(), text));
        }
    }

    /// Whether a replay is wanted, for games that would otherwise not keep their actions.
    pub fn is_recorded(&self) -> bool {
        self.wants_recording
    }

    /// Hands over the trial's recording. `make` runs only when a replay is wanted.
    pub fn record(&mut self, make: impl FnOnce() -> Result<Recording>) -> Result<()> {
        if self.wants_recording {
            self.recording = Some(make()?);
        }
        Ok(())
    }
}
