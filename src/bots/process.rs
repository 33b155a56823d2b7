//! A child process that is asked for a line at a time, and that leaves nothing behind.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::wording::format::{duration, without_trailing_zeros};

/// A bot that has not ended this long after its input did is killed, which is no failure.
const TIME_TO_END: Duration = Duration::from_millis(500);

/// An answer is cut off here, so an endless one fills no memory.
const MAX_ANSWER: u64 = 256;

/// The ids of the processes that are running, for Ctrl-C.
fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every bot and lets no other start. Only for a program that is about to exit.
pub(crate) fn kill_all() {
    let running = running();
    running.iter().copied().for_each(kill_group);
    std::mem::forget(running);
}

#[cfg(unix)]
fn kill_group(id: u32) {
    if let Some(group) = rustix::process::Pid::from_raw(id.cast_signed()) {
        rustix::process::kill_process_group(group, rustix::process::Signal::KILL).ok();
    }
}

#[cfg(not(unix))]
fn kill_group(id: u32) {
    Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output().ok();
}

enum Silence {
    TimedOut,
    Closed,
}

struct Request {
    lines: String,
    is_last: bool,
}

/// A running bot.
pub struct Process {
    time_limit: Duration,
    child: Child,
    requests: Sender<Request>,
    answers: Receiver<String>,
}

impl Process {
    pub(super) fn start(words: &[OsString], time_limit: Duration) -> Result<Self> {
        let unstartable = |cause| Error::failure(format!("cannot start {}: {cause}", words[0].display()));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, whatever the bot starts dies with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = {
            let mut running = running();
            command.spawn().inspect(|child| running.extend([child.id()])).map_err(unstartable)?
        };
        let ((requests, incoming), (outgoing, answers)) = (mpsc::channel(), mpsc::channel());
        let (input, output) = (child.stdin.take(), child.stdout.take());
        let process = Self { time_limit, child, requests, answers };
        // Writing can block as well as reading, so both are on a thread that can be left waiting.
        let relay = std::thread::Builder::new()
            .stack_size(64 << 10)
            .spawn(move || relay(input, output?, &incoming, &outgoing));
        relay.map(|_| process).map_err(unstartable)
    }

    /// Sends `lines`, and waits for one in answer. After an error the process is of no more use.
    pub fn ask(&mut self, lines: String) -> Result<String> {
        self.exchange(Request { lines, is_last: false }, self.time_limit).map_err(|silence| match silence {
            Silence::TimedOut => {
                let limit = without_trailing_zeros(&duration(self.time_limit.as_secs_f64()));
                Error::failure(format!("the bot gave no answer within {limit}"))
                    .advising("it must flush each line, or needs a longer --bot-timeout")
            }
            Silence::Closed => Error::failure(format!("the bot ended without an answer ({})", self.kill())),
        })
    }

    /// Sends `lines` and closes the input. Returns anything more that the process then says.
    pub fn finish(mut self, lines: String) -> Option<String> {
        self.exchange(Request { lines, is_last: true }, TIME_TO_END).ok().filter(|extra| !extra.is_empty())
    }

    fn exchange(&mut self, request: Request, limit: Duration) -> std::result::Result<String, Silence> {
        self.requests.send(request).map_err(|_| Silence::Closed)?;
        self.answers.recv_timeout(limit).map_err(|cause| {
            if cause == RecvTimeoutError::Timeout { Silence::TimedOut } else { Silence::Closed }
        })
    }

    /// Returns how the process ended, in words.
    fn kill(&mut self) -> String {
        // The group goes before the wait, which frees its number for other processes.
        if running().remove(&self.child.id()) {
            kill_group(self.child.id());
        }
        self.child.kill().ok();
        self.child.wait().map_or_else(|cause| cause.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Ends when either side does.
fn relay(
    mut input: Option<ChildStdin>,
    output: ChildStdout,
    requests: &Receiver<Request>,
    answers: &Sender<String>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        let Request { lines, is_last } = requests.recv().ok()?;
        // If this fails the process has ended, which the read then shows.
        input.as_mut()?.write_all(lines.as_bytes()).ok();
        if is_last {
            input = None;
        }
        let mut answer = Vec::new();
        (&mut output).take(MAX_ANSWER).read_until(b'\n', &mut answer).ok().filter(|&bytes| bytes > 0)?;
        answers
            .send(String::from_utf8_lossy(&answer).trim_start_matches('\u{feff}').trim().to_owned())
            .ok()?;
    }
}
