//! The rule that no file of a user's is replaced or deleted. Each folder that is written to has a hidden ledger of
//! what was written there, and a file may go only if the ledger has its name with the hash of its content.
//!
//! A line is `KIND:HASH "NAME"`. Lines are appended, so that processes which share a folder need no lock.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use super::atomic;
use crate::{Error, Result};
use plyground_core::sync::lock;

const FILE: &str = ".written-by-plyground";

/// A ledger is compacted once more than half of its lines, and so many, are outdated.
const SPARE_LINES: usize = 100;

/// A file gives way only to another of its kind, so that `--out report.html` spoils no report.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    /// The user chose its name.
    Named,
    /// A command chose its name, in a folder of outputs.
    Output,
    /// It is kept up by its own code, and nothing takes its place.
    Kept,
}

/// Refuses if writing `path` would lose anything. A link or an empty file holds nothing to lose.
pub(crate) fn check(path: &Path, kind: Kind) -> Result<()> {
    if !fs::symlink_metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0) {
        return Ok(());
    }
    // The file is read first, since another writer lists a new version before that takes its place.
    let hash = File::open(path)
        .and_then(|file| atomic::digest(&file))
        .map_err(|cause| Error::reading(path, cause))?;
    let ledger = read(path);
    if ledger.contains(&line(path, kind, hash)) {
        return Ok(());
    }
    let (start, name) = (format!("{kind:?}:"), quoted_name(path));
    let is_listed = ledger.lines().any(|line| line.starts_with(&start) && line.ends_with(&name));
    let cause = if is_listed {
        "has been changed since plyground wrote it"
    } else {
        "was not written by this command"
    };
    Err(Error::input(format!("{} {cause}, so it is not overwritten", path.display()))
        .with_advice("write somewhere else, or move that file"))
}

/// Whether any version of `path` is on record.
pub(crate) fn lists(path: &Path) -> bool {
    read(path).contains(&quoted_name(path))
}

/// Puts the file at `path` on record as it is.
pub(crate) fn adopt(path: &Path, kind: Kind) -> Result<()> {
    record(path, kind, &File::open(path).map_err(|cause| Error::reading(path, cause))?)
}

/// Puts on record that `path` is about to get this `content`.
pub(super) fn record(path: &Path, kind: Kind, content: &File) -> Result<()> {
    static TURN: Mutex<()> = Mutex::new(());
    let (ledger, hash) = (path.with_file_name(FILE), atomic::digest(content));
    let new = line(path, kind, hash.map_err(|cause| Error::reading(path, cause))?);
    let _turn = lock(&TURN);
    // Appending to a link would change a file elsewhere.
    let is_link = atomic::is_shared(&ledger);
    if is_link || path.exists() {
        let old = read(path);
        let latest =
            BTreeMap::from_iter(old.lines().filter_map(|line| Some((line.split_once(' ')?.1, line))));
        if is_link || old.lines().count() > 2 * latest.len() + SPARE_LINES {
            atomic::overwrite(&ledger, |file| latest.values().try_for_each(|line| writeln!(file, "{line}")))?;
        }
    }
    atomic::check_plain(&ledger)?;
    let opened = OpenOptions::new().create(true).append(true).open(&ledger);
    opened
        .and_then(|mut file| file.write_all(format!("{new}\n").as_bytes()))
        .map_err(|cause| Error::writing(&ledger, cause))
}

/// The ledger of the folder that `path` is in. One that cannot be read lists nothing.
fn read(path: &Path) -> String {
    let ledger = Some(path.with_file_name(FILE)).filter(|ledger| ledger.is_file());
    ledger.and_then(|ledger| fs::read_to_string(ledger).ok()).unwrap_or_default()
}

fn line(path: &Path, kind: Kind, hash: u128) -> String {
    format!("{kind:?}:{hash:032x}{}", quoted_name(path))
}

fn quoted_name(path: &Path) -> String {
    format!(" {}", serde_json::Value::from(path.file_name().unwrap_or_default().to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::files;

    #[test]
    fn a_ledger_stays_short_and_forgets_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let [once, often] = ["a \"name\"\n.csv", "often.csv"].map(|name| folder.path().join(name));
        let once = if cfg!(unix) { once } else { folder.path().join("once.csv") };
        files::write(&once, "once").unwrap();
        (0..3 * SPARE_LINES).for_each(|version| files::write(&often, version.to_string()).unwrap());
        assert!(read(&once).lines().count() < SPARE_LINES + 10);
        files::write(&once, "twice").unwrap();
    }
}
