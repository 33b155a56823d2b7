//! Writing files so that a crash or a full disk never leaves half of one, and so that a link in
//! someone else's folder never leads a write outside it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::atomic::replace;
use super::ledger;
use super::ledger::Kind;
use crate::{Error, Result};

/// Writes `path` atomically, by renaming a temporary file, and creates its folder if need be. If `path` is a
/// link, the link is replaced, and its target stays as it is. A file that is not in the [`ledger`] is refused.
pub(crate) fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    write_on_record(path, Kind::Output, fill)
}

fn write_on_record(
    path: &Path,
    kind: Kind,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, fill, |draft| ledger::check(path, kind).and_then(|()| ledger::record(path, kind, draft)))
}

/// Writes a file that the user named. A link or a device, such as `/dev/stdout`, is written through.
pub(crate) fn write_named(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::symlink_metadata(path).map_or(true, |found| found.is_file()) {
        return write_on_record(path, Kind::Named, |file| file.write_all(contents.as_ref()));
    }
    let target = || path.canonicalize().ok().filter(|target| target.is_file());
    target().map_or(Ok(()), |target| ledger::check(&target, Kind::Named))?;
    fs::write(path, contents).map_err(|cause| Error::writing(path, cause))?;
    // The file may be writable where its folder is not.
    if let Some(target) = target() {
        ledger::adopt(&target, Kind::Named).ok();
    }
    Ok(())
}

/// Refuses now what [`write_with`] would refuse later, so that no work is done in vain.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    ledger::check(path, Kind::Output)
}

/// Removes what an earlier run wrote at `path`. Any other file stays.
pub(crate) fn remove_outdated(path: &Path) {
    if ledger::lists(path) && ledger::check(path, Kind::Output).is_ok() {
        fs::remove_file(path).ok();
    }
}

/// Removes `path` if it is a symbolic link, so that a file or folder of our own can take its place.
pub(crate) fn remove_link(path: &Path) -> Result<()> {
    if !path.is_symlink() {
        return Ok(());
    }
    // Windows takes a link to a folder for a folder.
    fs::remove_file(path).or_else(|_| fs::remove_dir(path)).map_err(|cause| Error::writing(path, cause))
}

/// Makes the subfolder `path` safe to write into: removes a link in its place, and the temporary files of
/// killed runs.
pub(crate) fn prepare_subfolder(path: &Path) -> Result<()> {
    remove_link(path)?;
    clear_temporaries(path);
    Ok(())
}

/// The entries of `folder` that can be read. A missing folder has none.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Removes the half-written files that killed processes left in `folder`.
pub(crate) fn clear_temporaries(folder: &Path) {
    for entry in entries(folder) {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_file && is_temporary(&entry.file_name().to_string_lossy()) && !is_locked(&entry.path()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_temporary(name: &str) -> bool {
    let parts = name.strip_prefix('.').and_then(|rest| rest.strip_suffix(".draft")?.rsplit_once('.'));
    parts.is_some_and(|(_, process)| process.parse::<u32>().is_ok())
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_with(path, as_json(value))
}

/// What fills a file with `value`.
pub(crate) fn as_json(value: &impl Serialize) -> impl FnOnce(&mut dyn Write) -> io::Result<()> {
    move |file| {
        serde_json::to_writer_pretty(&mut *file, value)?;
        writeln!(file)
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("summary.json");
        write(&path, "old").unwrap();
        let error =
            write_with(&path, |file| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(error.unwrap_err().to_string().contains("summary.json"));
        let late = |_: &File| Err(Error::failure("the quota is exceeded"));
        assert!(replace(&path, |file| file.write_all(b"new"), late).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert!(entries(folder.path()).all(|entry| !is_temporary(&entry.file_name().to_string_lossy())));
    }

    #[test]
    fn a_draft_that_is_still_being_written_is_not_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("summary.json");
        let fill = |file: &mut dyn Write| {
            clear_temporaries(folder.path());
            file.write_all(b"whole")
        };
        write_with(&path, fill).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "whole");
    }
}
