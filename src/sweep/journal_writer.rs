//! Appending to the journal from many threads.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::JournalLine;
use plyground_core::sync::lock;

/// A thread saves its lines once it has so many bytes of them.
const MAX_UNSAVED: usize = 1 << 16;

/// Each thread gathers its own lines, since quick trials would otherwise spend their time on one lock.
pub(super) struct JournalWriter {
    /// After one failure nothing more is written, so that at most the last line is torn.
    file: Mutex<io::Result<File>>,
    by_thread: Vec<Unsaved>,
    saved: AtomicU64,
}

/// It has a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Unsaved(Mutex<Lines>);

#[derive(Default)]
struct Lines {
    bytes: Vec<u8>,
    count: u64,
}

impl JournalWriter {
    pub fn new(file: File, threads: usize) -> Self {
        let by_thread = (0..threads).map(|_| Unsaved::default()).collect();
        Self { file: Mutex::new(Ok(file)), by_thread, saved: AtomicU64::new(0) }
    }

    /// Returns `false` if it finds that the journal cannot be written.
    #[must_use]
    pub fn append(&self, thread: usize, line: &JournalLine) -> bool {
        let mut lines = lock(&self.by_thread[thread].0);
        line.write_to(&mut lines.bytes).expect("a line is JSON, and a vector takes any bytes");
        lines.count += 1;
        lines.bytes.len() < MAX_UNSAVED || self.save(&mut lines)
    }

    /// Saves every thread's lines. Returns whether the journal can still be written.
    #[must_use]
    pub fn flush(&self) -> bool {
        self.by_thread.iter().all(|Unsaved(lines)| self.save(&mut lock(lines)))
    }

    /// How many lines are in the file.
    pub fn saved(&self) -> u64 {
        self.saved.load(Relaxed)
    }

    /// The first failure, if there was one.
    pub fn into_failure(self) -> Option<io::Error> {
        self.file.into_inner().unwrap_or_else(PoisonError::into_inner).err()
    }

    fn save(&self, lines: &mut Lines) -> bool {
        let mut file = lock(&self.file);
        match file.as_mut().map(|file| file.write_all(&lines.bytes)) {
            Ok(Ok(())) => _ = self.saved.fetch_add(lines.count, Relaxed),
            Ok(Err(cause)) => *file = Err(cause),
            Err(_) => {}
        }
        lines.bytes.clear();
        lines.count = 0;
        file.is_ok()
    }
}
