//! Reading a journal in order of cell and trial, whatever order it was written in.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::journal::{FILE, JournalLine, MAX_LINE, Skipped};
use super::line_parser::LineParser;
use super::{Cell, journal};
use crate::storage::atomic;
use crate::{Error, Metrics, Result};

/// The byte offset of a trial's line in the journal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LineLocation {
    cell: u32,
    trial: u32,
    /// With [`FAILED`] set for an error, so that a later success sorts before it.
    offset: u64,
}

const FAILED: u64 = 1 << 63;

impl LineLocation {
    fn start(self) -> u64 {
        if self.offset & FAILED == 0 { self.offset } else { !self.offset }
    }
}

/// Where each trial is in the journal. It keeps 16 bytes a trial, and reads the rest when asked.
#[derive(Debug)]
pub(super) struct Index {
    path: PathBuf,
    locations: Vec<LineLocation>,
    pub skipped: Skipped,
    is_compact: bool,
    /// By cell number, the trial at which `precision` stopped the cell. Later trials stay in the file, and
    /// are not read.
    pub ends: Vec<u32>,
    pub metric_names: FxHashSet<String>,
    /// Whether any trial says what world it played.
    pub names_worlds: bool,
}

impl Index {
    pub fn build(folder: &Path, cells: &[Cell]) -> Result<Self> {
        let (mut locations, mut names_worlds) = (Vec::new(), false);
        let names = RefCell::new(FxHashSet::<String>::default());
        let is_new = |name: &str| !names.borrow().contains(name);
        let skipped = journal::scan(folder, cells, is_new, |entry, offset| {
            names_worlds |= entry.world.is_some();
            for (name, _) in entry.metrics.iter().flat_map(Metrics::iter).filter(|(name, _)| is_new(name)) {
                names.borrow_mut().insert(name.to_owned());
            }
            // Of two errors the later one says more, so their offsets count down.
            let offset = if entry.error.is_some() { !offset } else { offset };
            locations.push(LineLocation { cell: entry.cell, trial: entry.trial, offset });
        })?;
        let is_compact = skipped.lines.is_empty()
            && locations.is_sorted_by(|one, next| (one.cell, one.trial) < (next.cell, next.trial));
        locations.sort_unstable();
        locations.dedup_by_key(|location| (location.cell, location.trial));
        Ok(Self {
            path: folder.join(FILE),
            locations,
            skipped,
            is_compact,
            ends: Vec::new(),
            metric_names: names.into_inner(),
            names_worlds,
        })
    }

    /// Rewrites the file in order, one line a trial, so that it too is the same however it was run.
    /// Unplanned trials stay, at the end, since it may be the manifest that is wrong.
    pub fn compact(&mut self) -> Result<()> {
        if self.is_compact {
            return Ok(());
        }
        let mut reader = self.reader().lines;
        let (mut lengths, mut offset) = (Vec::with_capacity(self.locations.len()), 0);
        let kept = self
            .locations
            .iter()
            .map(|location| location.start())
            .chain(self.skipped.unplanned.iter().copied());
        atomic::write_durably(&self.path, |file| {
            for start in kept {
                let line = reader.line(start)?.trim_ascii();
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                lengths.push(line.len() as u32 + 1);
                file.write_all(line)?;
                file.write_all(b"\n")?;
            }
            // Windows cannot replace a file that is open.
            reader.file = None;
            Ok(())
        })?;
        self.skipped.lines = (self.locations.len() as u64 + 1..=lengths.len() as u64).collect();
        for (location, length) in self.locations.iter_mut().zip(lengths) {
            location.offset = if location.offset & FAILED == 0 { offset } else { !offset };
            offset += u64::from(length);
        }
        self.is_compact = true;
        Ok(())
    }

    /// `keep` is given a cell and a trial.
    pub fn retain(&mut self, keep: impl Fn(u32, u32) -> bool) {
        self.locations.retain(|location| keep(location.cell, location.trial));
    }

    pub fn reader(&self) -> Reader {
        let lines = LineReader { path: self.path.clone(), file: None, position: 0, line: Vec::new() };
        Reader { lines, parser: LineParser::default() }
    }

    /// The entries of one cell, in the order of their trials. Metrics that are not `wanted` may be left out.
    pub fn entries<'a, W: Fn(&str) -> bool>(
        &'a self,
        cell: u32,
        reader: &'a mut Reader,
        wanted: W,
    ) -> Entries<'a, W> {
        let before = |trial| {
            self.locations.partition_point(|location| (location.cell, location.trial) < (cell, trial))
        };
        let end = self.ends.get(cell as usize).copied().unwrap_or(u32::MAX);
        Entries { locations: &self.locations[before(0)..before(end)], reader, wanted }
    }

    pub fn entry(&self, cell: u32, trial: u32) -> Option<Result<JournalLine>> {
        let found = self
            .locations
            .binary_search_by_key(&(cell, trial), |location| (location.cell, location.trial))
            .ok()?;
        Some(self.reader().entry(self.locations[found], |_| true).map(std::mem::take))
    }
}

/// The lines of one cell.
pub(crate) struct Entries<'a, W> {
    locations: &'a [LineLocation],
    reader: &'a mut Reader,
    wanted: W,
}

impl<W: Fn(&str) -> bool> Entries<'_, W> {
    /// The next line, which is quicker to borrow than to take.
    pub fn lend(&mut self) -> Result<Option<&mut JournalLine>> {
        let next = self.locations.split_off_first();
        next.map(|&location| self.reader.entry(location, &self.wanted)).transpose()
    }
}

impl<W: Fn(&str) -> bool> Iterator for Entries<'_, W> {
    type Item = Result<JournalLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lend().transpose().map(|entry| entry.map(std::mem::take))
    }
}

pub(super) struct Reader {
    lines: LineReader,
    parser: LineParser,
}

impl Reader {
    fn entry(&mut self, location: LineLocation, wanted: impl Fn(&str) -> bool) -> Result<&mut JournalLine> {
        let entry = match self.lines.line(location.start()) {
            Ok(line) => self.parser.parse(line, wanted),
            Err(cause) => return Err(Error::reading(&self.lines.path, cause)),
        };
        let expected = entry.filter(|entry| (entry.cell, entry.trial) == (location.cell, location.trial));
        expected.ok_or_else(|| {
            Error::failure(format!(
                "{} changed while it was being read; try again",
                self.lines.path.display()
            ))
        })
    }
}

/// An open journal that keeps its buffer from one line to the next.
struct LineReader {
    path: PathBuf,
    file: Option<BufReader<File>>,
    position: u64,
    line: Vec<u8>,
}

impl LineReader {
    fn line(&mut self, offset: u64) -> io::Result<&[u8]> {
        let file = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(BufReader::with_capacity(1 << 14, File::open(&self.path)?)),
        };
        file.seek_relative(offset as i64 - self.position as i64)?;
        self.position = offset;
        // Most lines lie whole in the buffer, and need no copy.
        if let Some(end) = memchr::memchr(b'\n', file.fill_buf()?) {
            return Ok(&file.buffer()[..=end]);
        }
        self.line.clear();
        self.position += file.take(MAX_LINE).read_until(b'\n', &mut self.line)? as u64;
        Ok(&self.line)
    }
}
