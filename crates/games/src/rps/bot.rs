//! A player that is another process.

use std::fmt::Write;

use rand::RngExt;

use super::protocol::Message;
use super::{Gesture, Player};
use plyground_core::bots::{Process, Program};
use plyground_core::wording::suggest::excerpt;
use plyground_core::{Result, Seed};

/// Each seat of each tournament gets a process of its own, so nothing can leak between them.
pub(super) struct Bot {
    program: Program,
    seed: u64,
    process: Option<Process>,
    /// Lines that need no answer wait for the next that does.
    unsent: String,
    /// The standard error of the processes that have ended.
    log: String,
}

impl Bot {
    pub fn new(program: Program, seed: Seed) -> Self {
        // Small enough for the integers of any language.
        let seed = seed.rng().random_range(0..1 << 31);
        Self { program, seed, process: None, unsent: String::new(), log: String::new() }
    }

    fn queue(&mut self, message: Message) {
        writeln!(self.unsent, "{message}").ok();
    }
}

impl Player for Bot {
    fn play(&mut self, opponent: u64) -> Result<Gesture> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                self.queue(Message::New { seed: self.seed });
                self.program.start()?
            }
        };
        self.queue(Message::Play { opponent });
        let gesture = process.ask(std::mem::take(&mut self.unsent).as_bytes()).and_then(|answer| {
            let cause =
                |_| format!("the bot answered `{}` instead of rock, paper or scissors", excerpt(&answer));
            answer.parse().map_err(cause).map_err(|cause| process.fault(cause))
        });
        match gesture {
            Ok(_) => self.process = Some(process),
            Err(_) => self.log += &process.take_log(),
        }
        gesture
    }

    fn saw(&mut self, opponent: u64, gesture: Gesture) {
        self.queue(Message::Saw { opponent, gesture });
    }

    fn prepare_to_finish(&mut self) {
        if let Some(process) = &mut self.process {
            process.tell(std::mem::take(&mut self.unsent).as_bytes());
            process.close();
        }
    }

    /// An extra gesture means that its answers have been out of step. Other extra lines do no harm.
    fn finish(&mut self) -> Result<()> {
        self.prepare_to_finish();
        let Some(mut process) = self.process.take() else { return Ok(()) };
        let result = process.finish().and_then(|unasked| {
            match unasked.iter().find(|line| line.parse::<Gesture>().is_ok()) {
                Some(extra) => Err(process
                    .fault(format!("the bot said `{extra}` unasked; it must answer only `play`, once"))),
                None => Ok(()),
            }
        });
        self.log += &process.take_log();
        result
    }

    fn take_log(&mut self) -> String {
        std::mem::take(&mut self.log)
            + &self.process.as_mut().map(|process| process.take_log()).unwrap_or_default()
    }
}
