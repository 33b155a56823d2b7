//! A player that is another process.

use std::fmt::Write;

use rand::RngExt;

use super::protocol::Message;
use super::{Gesture, Player};
use crate::bots::{Process, Program};
use crate::error::{Error, Result};
use crate::model::Seed;
use crate::wording::suggest::excerpt;

enum State {
    NotStarted,
    Running(Process),
    Ended,
}

/// Each seat of each tournament gets a process of its own, so nothing can leak between them.
pub(super) struct Bot {
    program: Program,
    state: State,
    /// Lines that need no answer wait for the next that does.
    unsent: String,
}

impl Bot {
    pub fn new(program: Program, seed: Seed) -> Self {
        // Small enough for the integers of any language.
        let seed = seed.rng().random_range(0..1 << 31);
        Self { program, state: State::NotStarted, unsent: format!("{}\n", Message::New { seed }) }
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
            State::NotStarted => self.program.start()?,
            State::Running(process) => process,
            State::Ended => return Err(Error::failure("the bot has ended")),
        };
        let answer = process.ask(std::mem::take(&mut self.unsent))?;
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
        let State::Running(process) = std::mem::replace(&mut self.state, State::Ended) else {
            return Ok(());
        };
        match process.finish(std::mem::take(&mut self.unsent)) {
            Some(extra) => Err(Error::failure(format!(
                "the bot said `{}` unasked; it must answer only `play`, once",
                excerpt(&extra)
            ))),
            None => Ok(()),
        }
    }
}
