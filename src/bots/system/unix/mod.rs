//! Child processes on Unix: each in a group of its own, and spoken to without any thread.

mod limits;
mod watchdog;

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use arrayvec::ArrayVec;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::{Launch, Terms};
pub(super) use limits::capacity;

/// A shell script that waits until the watchdog knows of it, sets the memory limit, and `exec`s the bot. The
/// bot's words are only ever arguments here. If the machine runs out of memory, Linux is to kill a bot before
/// anything else.
const LAUNCH_SCRIPT: &str = r#"read -r _ || exit
[ -z "$1" ] || ulimit -d "$1" 2>/dev/null
[ ! -w /proc/self/oom_score_adj ] || echo 1000 >/proc/self/oom_score_adj
shift
exec "$@""#;

/// A scheduler that ends a job signals its processes one by one. The host waits this long for its own
/// turn before it blames a bot for being signalled.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

/// It is killed when it is dropped, with all that it has started.
pub(super) struct Child {
    process: std::process::Child,
    status: Option<ExitStatus>,
    input: Option<File>,
    /// Indexed by [`Stream`].
    outputs: [Option<File>; 2],
    memory_kills_before: Option<u64>,
}

impl Child {
    pub fn spawn(launch: &Launch, terms: &Terms) -> io::Result<Self> {
        let kibibytes = terms.memory.map(|mebibytes| (mebibytes << 10).to_string()).unwrap_or_default();
        let mut command = Command::new("/bin/sh");
        command.args(["-c", LAUNCH_SCRIPT, "bot", &kibibytes]).args(&terms.wrapper).args(&launch.words);
        launch.prepare(command.process_group(0));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (memory_kills_before, mut process) = (limits::memory_kills(), watchdog::spawn(&mut command)?);
        let file = |pipe: Option<OwnedFd>| pipe.map(File::from);
        let input = file(process.stdin.take().map(Into::into));
        let outputs =
            [process.stdout.take().map(Into::into), process.stderr.take().map(Into::into)].map(file);
        let mut child = Self { process, status: None, input, outputs, memory_kills_before };
        for pipe in child.outputs.iter().chain([&child.input]).flatten() {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        child.send(b"\n");
        Ok(child)
    }

    /// Returns how many of `bytes` are dealt with, without waiting. A closed input takes them all.
    pub fn send(&mut self, bytes: &[u8]) -> usize {
        let Some(input) = self.input.as_mut().filter(|_| !bytes.is_empty()) else { return bytes.len() };
        input.write(bytes).unwrap_or_else(|cause| if is_transient(&cause) { 0 } else { bytes.len() })
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn is_output_open(&self) -> bool {
        self.outputs[Stream::Output as usize].is_some()
    }

    /// Waits until it has written something, which `take` is given, or has room for more if it `is_sending`.
    pub fn wait(&mut self, at_most: Duration, is_sending: bool, mut take: impl FnMut(Stream, &[u8])) {
        let readable = self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writable = self.input.iter().filter(|_| is_sending).map(|pipe| PollFd::new(pipe, PollFlags::OUT));
        let mut pipes: ArrayVec<PollFd, 3> = readable.chain(writable).collect();
        // An interrupted wait is only a short one.
        poll(&mut pipes, Timespec::try_from(at_most).ok().as_ref()).ok();
        let are_ready: ArrayVec<bool, 3> = pipes.into_iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open =
            self.outputs.iter_mut().zip([Stream::Output, Stream::Error]).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, stream), _) in open.zip(are_ready).filter(|&(_, is_ready)| is_ready) {
            let mut buffer = [0; 8 << 10];
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer)) {
                Ok(length @ 1..) => take(stream, &buffer[..length]),
                Err(cause) if is_transient(&cause) => {}
                _ => *pipe = None,
            }
        }
    }

    /// How it has ended, if it has. Whatever it started is then killed.
    pub fn status(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() && self.process.try_wait().is_ok_and(|status| status.is_some()) {
            self.kill();
            if self.status.is_some_and(|status| {
                [Signal::TERM, Signal::HUP, Signal::KILL].into_iter().any(|signal| ended_by(status, signal))
            }) {
                std::thread::sleep(SHUTDOWN_GRACE);
            }
        }
        self.status
    }

    pub fn kill(&mut self) {
        if self.status.is_none() {
            kill_process_group(Pid::from_child(&self.process), Signal::KILL).ok();
            self.process.kill().ok();
            watchdog::forget(self.process.id());
            self.status = Some(self.process.wait().unwrap_or_default());
        }
    }

    pub fn was_killed_for_memory(&self, status: ExitStatus) -> bool {
        ended_by(status, Signal::KILL) && limits::memory_kills() > self.memory_kills_before
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A shell or a wrapper in between reports a signal as 128 more than its number.
fn ended_by(status: ExitStatus, signal: Signal) -> bool {
    status.signal().or(status.code().map(|code| code - 128)) == Some(signal.as_raw())
}

fn is_transient(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

/// Nothing to do on Unix, where the watchdog kills the bots once the host has gone.
pub(crate) fn kill_all() {}

/// The file's `ctime`. Unlike the time of modification, no program can set it back.
pub(super) fn changed_at(file: &Metadata) -> [i64; 2] {
    [file.ctime(), file.ctime_nsec()]
}
