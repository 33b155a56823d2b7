//! A player that is another process.

mod process;

use std::ffi::OsString;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;

use super::protocol::Message;
use super::{Gesture, Player};
use crate::error::{Error, Result};
use crate::model::Seed;
use crate::storage::files;
use crate::wording::format::{duration, without_trailing_zeros};
use crate::wording::suggest::excerpt;

pub(crate) use process::kill_all;
use process::{Process, Silence};

/// A bot that has not ended this long after its input did is killed, which is no failure.
const TIME_TO_END: Duration = Duration::from_millis(500);

/// How to start a bot, and how long it may take over an answer.
#[derive(Debug, Clone)]
pub(crate) struct Launcher {
    pub command: Arc<[OsString]>,
    pub time_limit: Duration,
}

impl Launcher {
    /// Of the command's words, with each one that is a file standing for its content.
    pub fn hash(&self) -> String {
        let content = |word: &OsString| {
            Some(word)
                .filter(|word| std::path::Path::new(word).is_file())
                .and_then(|file| std::fs::read(file).ok())
        };
        let hashes: String = self
            .command
            .iter()
            .map(|word| files::sha256(&content(word).unwrap_or_else(|| word.as_encoded_bytes().to_vec())))
            .collect();
        files::sha256(hashes.as_bytes())
    }
}

enum State {
    NotStarted,
    Running(Process),
    Ended,
}

/// Each seat of each tournament gets a process of its own, so nothing can leak between them.
pub(crate) struct Bot {
    launcher: Launcher,
    state: State,
    /// Lines that need no answer wait for the next that does.
    unsent: String,
}

impl Bot {
    pub fn new(launcher: Launcher, seed: Seed) -> Self {
        // Small enough for the integers of any language.
        let seed = seed.rng().random_range(0..1 << 31);
        Self { launcher, state: State::NotStarted, unsent: format!("{}\n", Message::New { seed }) }
    }

    fn queue(&mut self, message: Message) {
        writeln!(self.unsent, "{message}").ok();
    }
}

impl Player for Bot {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        self.queue(Message::Play { opponent });
        // After any failure the process is dropped, and so killed.
        let mut process = match std::mem::replace(&mut self.state, State::Ended) {
            State::NotStarted => Process::start(&self.launcher.command)?,
            State::Running(process) => process,
            State::Ended => return Err(Error::failure("the bot has ended")),
        };
        let answer =
            process.ask(std::mem::take(&mut self.unsent), self.launcher.time_limit).map_err(|silence| {
                match silence {
                    Silence::TimedOut => {
                        let limit = without_trailing_zeros(&duration(self.launcher.time_limit.as_secs_f64()));
                        Error::failure(format!("the bot gave no answer within {limit}"))
                            .advising("it must flush each line, or needs a longer --bot-timeout")
                    }
                    Silence::Closed => {
                        Error::failure(format!("the bot ended without an answer ({})", process.kill()))
                    }
                }
            })?;
        let nonsense = |_| {
            Error::failure(format!(
                "the bot answered `{}` instead of rock, paper or scissors",
                excerpt(&answer)
            ))
        };
        let gesture = answer.parse().map_err(nonsense)?;
        self.state = State::Running(process);
        Ok(gesture)
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        self.queue(Message::Saw { opponent, gesture });
    }

    /// A bot that said more than it was asked has been playing stale answers.
    fn finish(&mut self) -> Result<()> {
        let State::Running(mut process) = std::mem::replace(&mut self.state, State::Ended) else {
            return Ok(());
        };
        match process.end_input(std::mem::take(&mut self.unsent), TIME_TO_END) {
            Ok(extra) if !extra.is_empty() => Err(Error::failure(format!(
                "the bot said `{}` unasked; it must answer only `play`, once",
                excerpt(&extra)
            ))),
            _ => Ok(()),
        }
    }
}
