//! A child process that is asked for a line at a time, and that leaves nothing behind.

use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::cause::{STDERR_PREFIX, TIME_OUTS};
use super::isolation::isolated;
use super::log::StderrLog;
use super::system::{Child, Stream};
use super::{Connection, Executable, Launcher, pool};
use crate::{Error, Result};
use plyground_core::error::Cause;
use plyground_core::wording::format::{duration, without_trailing_zeros};
use plyground_core::wording::suggest::excerpt;

/// A bot that has not ended this long after its input did is killed, which is no failure.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// The host waits this long at a time. It then looks whether the bot is alive, and charges the bot no
/// more than this: any more has passed while the host was suspended.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The most unread output that is kept, so that an endless answer cannot fill the memory.
const MAX_OUTPUT: usize = 4 << 20;

pub(super) struct ChildProcess {
    pub(super) program: Executable,
    child: Child,
    /// Its working folder, which is removed once the child has been killed.
    _copy: Option<tempfile::TempDir>,
    output: Vec<u8>,
    /// Whether `output` holds a whole line.
    has_line: bool,
    log: StderrLog,
    /// What is left of the time for the present decision.
    time_left: Duration,
    is_starting: bool,
    closed_at: Option<Instant>,
}

enum NoAnswer {
    TimedOut { has_read: bool },
    Ended,
    TooMuchOutput,
    Stopped,
}

impl Connection for ChildProcess {
    fn ask(&mut self, lines: &[u8]) -> Result<String> {
        self.time_left = self.time_limit();
        self.ask_further(lines)
    }

    fn ask_further(&mut self, mut lines: &[u8]) -> Result<String> {
        loop {
            self.exchange(std::mem::take(&mut lines), true).map_err(|reason| self.explain(reason))?;
            if let Some(answer) = self.take_line() {
                self.is_starting = false;
                return Ok(answer);
            }
        }
    }

    fn tell(&mut self, lines: &[u8]) {
        self.time_left = EXIT_GRACE;
        self.exchange(lines, false).ok();
    }

    fn close(&mut self) {
        self.child.close_input();
        self.closed_at.get_or_insert_with(Instant::now);
    }

    fn finish(&mut self) -> Result<Vec<String>> {
        self.close();
        self.await_exit(self.closed_at.unwrap_or_else(Instant::now) + EXIT_GRACE);
        self.child.kill();
        self.unasked()
    }

    fn unasked(&mut self) -> Result<Vec<String>> {
        self.program.check_unchanged()?;
        self.receive(Duration::ZERO, false);
        Ok(std::iter::from_fn(|| self.take_line()).take(4).collect())
    }

    fn is_running(&mut self) -> bool {
        self.child.status().is_none()
    }

    fn keep(self: Box<Self>) {
        pool::keep(*self);
    }

    fn fault(&mut self, cause: String) -> Error {
        self.child.kill();
        self.drain();
        // A file that is being replaced is not the bot's fault.
        self.program.check_unchanged().err().unwrap_or_else(|| match self.log.last_lines().as_str() {
            "" => Error::failure(cause),
            words => Error::failure(format!("{cause}{STDERR_PREFIX}{words}")),
        })
    }

    fn take_log(&mut self) -> String {
        self.log.take()
    }
}

impl ChildProcess {
    pub(super) fn start(program: &Executable) -> Result<Self> {
        let started = isolated(&program.launch, &program.terms)
            .and_then(|(launch, copy)| Ok((Child::spawn(&launch, &program.terms)?, copy)));
        let (child, copy) = started.map_err(|cause| {
            Error::failure(format!("the host cannot start a process: {cause}")).caused_by(Cause::Host)
        })?;
        Ok(Self {
            program: program.clone(),
            child,
            _copy: copy,
            output: Vec::new(),
            has_line: false,
            log: StderrLog::new(program.terms.echoes),
            time_left: Duration::ZERO,
            is_starting: true,
            closed_at: None,
        })
    }

    fn time_limit(&self) -> Duration {
        let terms = &self.program.terms;
        if self.is_starting { terms.start_time_limit.max(terms.time_limit) } else { terms.time_limit }
    }

    /// Returns once `unsent` is sent, and a line has come if it `wants_line`.
    fn exchange(&mut self, mut unsent: &[u8], wants_line: bool) -> std::result::Result<(), NoAnswer> {
        loop {
            let (clock, is_late) = (Instant::now(), self.time_left.is_zero());
            unsent = &unsent[self.child.send(unsent)..];
            let is_done = |own: &Self| unsent.is_empty() && (own.has_line || !wants_line);
            let is_quiet =
                !is_done(self) && !self.receive(POLL_INTERVAL.min(self.time_left), !unsent.is_empty());
            self.time_left = self.time_left.saturating_sub(clock.elapsed().min(POLL_INTERVAL));
            if self.program.terms.is_stopped.load(Relaxed) {
                return Err(NoAnswer::Stopped);
            } else if is_late {
                return Err(NoAnswer::TimedOut { has_read: unsent.is_empty() });
            } else if is_done(self) {
                return Ok(());
            } else if self.output.len() > MAX_OUTPUT {
                return Err(NoAnswer::TooMuchOutput);
            } else if !self.child.is_output_open() || (is_quiet && self.child.status().is_some()) {
                // Its last answer may have come with its end.
                self.drain();
                if !self.has_line && !self.output.is_empty() {
                    self.output.push(b'\n');
                    self.has_line = true;
                }
                return if self.has_line && wants_line { Ok(()) } else { Err(NoAnswer::Ended) };
            }
        }
    }

    /// Waits for output, or for room in its input if that `is_sending`. Returns whether any output came.
    fn receive(&mut self, at_most: Duration, is_sending: bool) -> bool {
        let mut has_output = false;
        self.child.wait(at_most, is_sending, |stream, bytes| match stream {
            Stream::Error => self.log.add(bytes),
            Stream::Output if self.output.len() > MAX_OUTPUT => {}
            Stream::Output => {
                // Blank lines go at once, so that reading a flood of them counts towards the bot's time.
                let bytes = if self.output.is_empty() { bytes.trim_ascii_start() } else { bytes };
                has_output = true;
                self.has_line |= bytes.contains(&b'\n');
                self.output.extend(bytes);
            }
        });
        has_output
    }

    /// Takes what is left in the pipes of a bot that has ended. A child of its may be filling them still.
    fn drain(&mut self) {
        for _ in 0..16 {
            self.receive(Duration::ZERO, false);
        }
    }

    /// The next line of output that is not blank.
    fn take_line(&mut self) -> Option<String> {
        let (mut taken, mut found) = (0, None);
        for line in self.output.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
            taken += line.len();
            let text = String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().to_owned();
            if !text.is_empty() {
                found = Some(text);
                break;
            }
        }
        self.output.drain(..taken);
        self.has_line = self.output.contains(&b'\n');
        found
    }

    fn await_exit(&mut self, deadline: Instant) -> Option<ExitStatus> {
        // With its pipes closed there is nothing to wake the host, so it looks often at first.
        let mut pause = Duration::from_micros(100);
        while self.child.status().is_none() && Instant::now() < deadline {
            self.receive(pause, false);
            pause = POLL_INTERVAL.min(pause * 3 / 2);
        }
        self.drain();
        self.child.status()
    }

    fn explain(&mut self, reason: NoAnswer) -> Error {
        let limit = without_trailing_zeros(&duration(self.time_limit().as_secs_f64()));
        let flag = if self.is_starting { "--bot-start-timeout" } else { self.program.terms.timeout_flag };
        let who = if self.program.terms.is_deputy { "the game's process" } else { "the bot" };
        let [unanswered, unread] = TIME_OUTS;
        let cause = match reason {
            NoAnswer::Stopped => format!("{who} was stopped"),
            NoAnswer::TimedOut { .. } if self.program.is_python() => {
                format!("the agent {unanswered} {limit}; it may need a longer {flag}")
            }
            NoAnswer::TimedOut { has_read: false } => format!("{who} {unread} {limit}"),
            NoAnswer::TimedOut { has_read: true } => format!(
                "{who} {unanswered} {limit}; it must read and flush a line at a time, or needs a longer {flag}"
            ),
            NoAnswer::TooMuchOutput => {
                let start = excerpt(&String::from_utf8_lossy(&self.output[..256]));
                format!("{who} answered `{start}` and went on for over {} MiB", MAX_OUTPUT >> 20)
            }
            NoAnswer::Ended => match self.await_exit(Instant::now() + EXIT_GRACE) {
                Some(status) if self.child.was_killed_for_memory(status) => {
                    let advice = "--bot-memory makes a bot's greed its own fault";
                    return Error::failure(format!("the machine ran out of memory, and killed {who}"))
                        .with_advice(advice)
                        .caused_by(Cause::Host);
                }
                Some(status) => {
                    let exception =
                        self.log.exception().map(|name| format!(", after {name}")).unwrap_or_default();
                    format!("{who} ended without an answer ({status}){exception}")
                }
                None => format!("{who} closed its output without an answer"),
            },
        };
        self.fault(cause)
    }
}
