//! Child processes where pipes cannot be polled, as on Windows: each pipe has a thread.

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::{Launch, Terms};
use plyground_core::sync::lock;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

/// The ids of the processes that are running, for Ctrl-C.
fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    lock(&RUNNING)
}

fn kill_tree(id: u32) {
    Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output().ok();
}

/// Kills every bot and lets no other start. Only for a program that is about to exit.
pub(crate) fn kill_all() {
    let running = running();
    running.iter().copied().for_each(kill_tree);
    std::mem::forget(running);
}

/// It is killed when it is dropped, with all that it has started.
pub(super) struct Child {
    process: std::process::Child,
    input: Option<SyncSender<Vec<u8>>>,
    /// No bytes stand for the end of a stream.
    outputs: Receiver<(Stream, Vec<u8>)>,
    is_output_open: bool,
}

fn in_background(work: impl FnOnce() -> Option<()> + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(64 << 10).spawn(work).map(drop)
}

fn relay(mut pipe: impl Read, stream: Stream, outputs: &SyncSender<(Stream, Vec<u8>)>) -> Option<()> {
    let mut buffer = [0; 8 << 10];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        outputs.send((stream, buffer[..length].to_vec())).ok()?;
    }
    outputs.send((stream, Vec::new())).ok()
}

impl Child {
    pub fn spawn(launch: &Launch, terms: &Terms) -> io::Result<Self> {
        let mut words = terms.wrapper.iter().chain(&launch.words);
        let named = words.next().ok_or(io::ErrorKind::InvalidInput)?;
        // A relative program would be looked for in our folder, not in the bot's.
        let own = launch.folder.as_ref().map(|folder| folder.join(named)).filter(|own| own.is_file());
        let mut command = Command::new(own.unwrap_or_else(|| named.into()));
        launch.prepare(command.args(words));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = {
            let mut running = running();
            command.spawn().inspect(|process| running.extend([process.id()]))?
        };
        let (stdin, stdout, stderr) = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let ((input, unsent), (written, outputs)) = (mpsc::sync_channel::<Vec<u8>>(4), mpsc::sync_channel(4));
        let (child, logged) =
            (Self { process, input: Some(input), outputs, is_output_open: true }, written.clone());
        in_background(move || {
            let mut stdin = stdin?;
            unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes).ok())
        })?;
        in_background(move || relay(stdout?, Stream::Output, &written))?;
        in_background(move || relay(stderr?, Stream::Error, &logged))?;
        Ok(child)
    }

    /// Returns how many of `bytes` are dealt with, without waiting. A closed input takes them all.
    pub fn send(&mut self, bytes: &[u8]) -> usize {
        match self.input.as_ref().filter(|_| !bytes.is_empty()).map(|input| input.try_send(bytes.to_vec())) {
            Some(Err(TrySendError::Full(_))) => 0,
            _ => bytes.len(),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn is_output_open(&self) -> bool {
        self.is_output_open
    }

    /// Waits until it has written something, which `take` is given.
    pub fn wait(&mut self, at_most: Duration, _is_sending: bool, mut take: impl FnMut(Stream, &[u8])) {
        match self.outputs.recv_timeout(at_most) {
            Ok((Stream::Output, bytes)) if bytes.is_empty() => self.is_output_open = false,
            Ok((stream, bytes)) => take(stream, &bytes),
            Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(at_most),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
    }

    /// How it has ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }

    pub fn kill(&mut self) {
        if running().remove(&self.process.id()) {
            kill_tree(self.process.id());
        }
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub fn was_killed_for_memory(&self, _status: ExitStatus) -> bool {
        false
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// How many bots can run at once.
pub(super) fn capacity() -> usize {
    usize::MAX / 2
}

pub(super) fn changed_at(_file: &Metadata) -> [i64; 2] {
    [0; 2]
}
