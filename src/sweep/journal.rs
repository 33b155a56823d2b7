//! `trials.jsonl`: a line for each trial, appended as it ends.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::Cell;
use crate::error::{Error, Result};
use crate::files;
use crate::game::Metrics;

pub(super) const FILE: &str = "trials.jsonl";

/// No trial writes a longer line, so one is damage, and is never held whole.
const MAX_LINE: u64 = 16 << 20;

/// One trial as the journal has it: with its metrics, or with the error that it ended in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The cell's number.
    pub cell: u32,
    /// The trial's number within the cell.
    pub trial: u32,
    /// What the trial played, if that has a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<String>,
    /// The result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Metrics>,
    /// Why there is no result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What went wrong without failing the trial, such as the cause of a forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Entry {
    fn parse(line: &[u8]) -> Option<Self> {
        let entry: Self =
            serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).ok()?;
        (entry.metrics.is_some() != entry.error.is_some()).then_some(entry)
    }

    pub(super) fn write_to(&self, file: &mut (impl io::Write + ?Sized)) -> io::Result<()> {
        serde_json::to_writer(&mut *file, self)?;
        file.write_all(b"\n")
    }
}

/// Shows `visit` each sound line and its offset. Returns the numbers of the other lines.
pub(super) fn scan(folder: &Path, cells: &[Cell], mut visit: impl FnMut(Entry, u64)) -> Result<Vec<u64>> {
    let path = folder.join(FILE);
    let mut reader = match File::open(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        opened => BufReader::with_capacity(1 << 16, opened.map_err(|cause| Error::reading(&path, cause))?),
    };
    let is_planned =
        |entry: &Entry| cells.get(entry.cell as usize).is_some_and(|cell| entry.trial < cell.trials);
    let (mut line, mut offset, mut damaged) = (Vec::new(), 0, Vec::new());
    for number in 1.. {
        line.clear();
        if (&mut reader)
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)
            .map_err(|cause| Error::reading(&path, cause))?
            == 0
        {
            break;
        }
        match Entry::parse(&line).filter(is_planned) {
            Some(entry) => visit(entry, offset),
            None if line.trim_ascii().is_empty() => {}
            None => damaged.push(number),
        }
        offset += line.len() as u64;
    }
    Ok(damaged)
}

/// For each cell, the trials that have a line which `counts`.
pub(super) fn seen(
    folder: &Path,
    cells: &[Cell],
    counts: impl Fn(&Entry) -> bool,
) -> Result<Vec<FixedBitSet>> {
    let mut seen: Vec<_> =
        cells.iter().map(|cell| FixedBitSet::with_capacity(cell.trials as usize)).collect();
    scan(folder, cells, |entry, _| {
        if counts(&entry) {
            seen[entry.cell as usize].insert(entry.trial as usize);
        }
    })?;
    Ok(seen)
}

/// Opens the journal for more lines. A torn last line is closed off, so that it spoils no other.
pub(super) fn append_to(folder: &Path) -> io::Result<File> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(folder.join(FILE))?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    if last != [b'\n'] {
        io::Write::write_all(&mut file, b"\n")?;
    }
    Ok(file)
}

/// Where a trial's line starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    cell: u32,
    trial: u32,
    /// With [`FAILED`] set for an error, so that a later success sorts before it.
    offset: u64,
}

const FAILED: u64 = 1 << 63;

/// The journal in order of cell and trial, whatever order it was written in. It keeps 16 bytes a
/// trial, and reads the rest from the file when asked.
#[derive(Debug)]
pub(super) struct Index {
    path: PathBuf,
    places: Vec<Place>,
    /// The numbers of the lines that could not be read.
    pub damaged: Vec<u64>,
    is_tidy: bool,
}

impl Index {
    pub fn build(folder: &Path, cells: &[Cell], mut visit: impl FnMut(&Entry)) -> Result<Self> {
        let mut places = Vec::new();
        let damaged = scan(folder, cells, |entry, offset| {
            visit(&entry);
            // Of two errors the later one says more, so their offsets count down.
            let offset = if entry.error.is_some() { !offset } else { offset };
            places.push(Place { cell: entry.cell, trial: entry.trial, offset });
        })?;
        let is_tidy = damaged.is_empty()
            && places.is_sorted_by(|one, next| (one.cell, one.trial) < (next.cell, next.trial));
        places.sort_unstable();
        places.dedup_by_key(|place| (place.cell, place.trial));
        Ok(Self { path: folder.join(FILE), places, damaged, is_tidy })
    }

    /// Rewrites the file in order, one line a trial, so that it too is the same however it was run.
    pub fn tidy(&mut self) -> Result<()> {
        if self.is_tidy {
            return Ok(());
        }
        let mut reader = self.reader();
        let (mut lengths, mut offset) = (Vec::with_capacity(self.places.len()), 0);
        files::write_with(&self.path, |file| {
            for &place in &self.places {
                let line = reader.line(place)?.trim_ascii();
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                lengths.push(line.len() as u32 + 1);
                file.write_all(line)?;
                file.write_all(b"\n")?;
            }
            // Windows cannot replace a file that is open.
            reader.file = None;
            Ok(())
        })?;
        for (place, length) in self.places.iter_mut().zip(lengths) {
            place.offset = if place.offset & FAILED == 0 { offset } else { !offset };
            offset += u64::from(length);
        }
        (self.is_tidy, self.damaged) = (true, Vec::new());
        Ok(())
    }

    pub fn reader(&self) -> Reader {
        Reader { path: self.path.clone(), file: None, position: 0, line: Vec::new() }
    }

    /// The entries of one cell, in the order of their trials.
    pub fn entries<'a>(&'a self, cell: u32, reader: &'a mut Reader) -> impl Iterator<Item = Result<Entry>> {
        let first = self.places.partition_point(|place| place.cell < cell);
        self.places[first..]
            .iter()
            .take_while(move |place| place.cell == cell)
            .map(|&place| reader.entry(place))
    }

    pub fn entry(&self, cell: u32, trial: u32) -> Option<Result<Entry>> {
        let found =
            self.places.binary_search_by_key(&(cell, trial), |place| (place.cell, place.trial)).ok()?;
        Some(self.reader().entry(self.places[found]))
    }
}

/// An open journal that keeps its buffer from one line to the next.
pub(crate) struct Reader {
    path: PathBuf,
    file: Option<BufReader<File>>,
    position: u64,
    line: Vec<u8>,
}

impl Reader {
    fn line(&mut self, place: Place) -> io::Result<&[u8]> {
        let offset = if place.offset & FAILED == 0 { place.offset } else { !place.offset };
        let file = match &mut self.file {
            Some(file) => file,
            unopened => unopened.insert(BufReader::new(File::open(&self.path)?)),
        };
        file.seek_relative(offset as i64 - self.position as i64)?;
        self.line.clear();
        self.position = offset + file.take(MAX_LINE).read_until(b'\n', &mut self.line)? as u64;
        Ok(&self.line)
    }

    fn entry(&mut self, place: Place) -> Result<Entry> {
        let entry = self.line(place).map(Entry::parse).map_err(|cause| Error::reading(&self.path, cause))?;
        let expected = entry.filter(|entry| (entry.cell, entry.trial) == (place.cell, place.trial));
        expected.ok_or_else(|| {
            Error::failure(format!("{} changed while it was being read; try again", self.path.display()))
        })
    }
}
