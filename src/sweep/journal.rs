//! `trials.jsonl`: a line for each trial, appended as it ends.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::Cell;
use super::line_parser::LineParser;
use crate::storage::atomic;
use crate::{Error, Metrics, Result};
use plyground_core::bots::Fault;
use plyground_core::game::Loss;

pub(super) const FILE: &str = "trials.jsonl";

/// No trial writes a longer line, so one is damage, and is never held whole.
pub(super) const MAX_LINE: u64 = 16 << 20;

/// One trial as the journal has it: with its metrics, or with the error that it ended in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JournalLine {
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
    /// The forfeits in an episode.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loss: Option<Loss>,
    /// In a duel, a hash of what the seats could see before the first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<u64>,
    /// An episode's packed [`Moves`](plyground_core::game::Moves). A tournament with a fault has its whole packed
    /// recording, and so has a trial with bots from before 0.3.0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recording: Option<String>,
}

impl JournalLine {
    pub(super) fn write_to(&self, file: &mut (impl io::Write + ?Sized)) -> io::Result<()> {
        serde_json::to_writer(&mut *file, self)?;
        file.write_all(b"\n")
    }
}

/// The lines of a journal that are ignored.
#[derive(Debug, Default)]
pub(super) struct Skipped {
    /// Their numbers, from 1.
    pub lines: Vec<u64>,
    /// The offsets of valid lines whose trial is not in the manifest.
    pub unplanned: Vec<u64>,
}

/// Calls `visit` with each valid line of a planned trial, and its offset. Metrics that are not `wanted` may
/// be left out.
pub(super) fn scan(
    folder: &Path,
    cells: &[Cell],
    wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(&mut JournalLine, u64),
) -> Result<Skipped> {
    let (path, mut skipped) = (folder.join(FILE), Skipped::default());
    if !atomic::check_plain(&path)? {
        return Ok(skipped);
    }
    let unreadable = |cause| Error::reading(&path, cause);
    let mut reader = BufReader::with_capacity(1 << 16, File::open(&path).map_err(unreadable)?);
    let is_planned =
        |entry: &JournalLine| cells.get(entry.cell as usize).is_some_and(|cell| entry.trial < cell.trials);
    let (mut line, mut parser, mut offset) = (Vec::new(), LineParser::default(), 0);
    let mut has_valid_line = false;
    for number in 1.. {
        line.clear();
        if (&mut reader).take(MAX_LINE).read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            break;
        }
        let entry = parser.parse(&line, &wanted);
        has_valid_line |= entry.is_some();
        match entry {
            Some(entry) if is_planned(entry) => visit(entry, offset),
            Some(_) => {
                skipped.lines.push(number);
                skipped.unplanned.push(offset);
            }
            None if line.trim_ascii().is_empty() => {}
            None => skipped.lines.push(number),
        }
        offset += line.len() as u64;
    }
    // A crash damages at most one line. This is a whole file in another format, which compacting would throw
    // away.
    if !has_valid_line && skipped.lines.len() > 2 {
        let cause = format!("none of its {} lines is a trial", skipped.lines.len());
        return Err(Error::reading(&path, cause)
            .with_advice("save it as UTF-8 with one trial on each line, or delete it to start again"));
    }
    Ok(skipped)
}

/// Replaces a journal that is a link by a copy, since appending would change a file elsewhere.
/// Returns whether it was one.
pub(super) fn detach(folder: &Path) -> Result<bool> {
    let path = folder.join(FILE);
    let is_link = atomic::check_plain(&path)? && atomic::is_shared(&path);
    if is_link {
        atomic::write_durably(&path, |copy| io::copy(&mut File::open(&path)?, copy).map(drop))?;
    }
    Ok(is_link)
}

/// For each cell, the trials that have a line which `counts`.
pub(super) fn seen(
    folder: &Path,
    cells: &[Cell],
    counts: impl Fn(&JournalLine) -> bool,
) -> Result<Vec<FixedBitSet>> {
    let mut seen: Vec<_> =
        cells.iter().map(|cell| FixedBitSet::with_capacity(cell.trials as usize)).collect();
    scan(
        folder,
        cells,
        |_| false,
        |entry, _| {
            if counts(entry) {
                seen[entry.cell as usize].insert(entry.trial as usize);
            }
        },
    )?;
    Ok(seen)
}

/// Opens the journal for appending. An unfinished last line gets a newline, so that it does not corrupt the
/// next.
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
