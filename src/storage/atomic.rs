//! Replacing a file whole or not at all, and the checks of what stands in its place.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use crate::{Error, Result};

/// Writes `path` with no look at the ledger, for a name that is known to be ours, as those of a results folder's store are.
pub(crate) fn overwrite(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, fill, |_| Ok(()))
}

/// As [`overwrite`], for a file that cannot be made again. It is on the disk before it replaces the old one, so
/// that a power cut or a late quota error leaves one of the two whole.
pub(crate) fn write_durably(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, fill, |draft| draft.sync_all().map_err(|cause| Error::writing(path, cause)))?;
    // Not every system can sync a folder, and either name is whole by now.
    File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// `approve` is given the finished draft.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    approve: impl FnOnce(&File) -> Result<()>,
) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}.draft", std::process::id()));
    let filled = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
        fs::remove_file(&draft).ok();
        let file = File::create_new(&draft)?;
        // This tells `clear_temporaries` in another process that the writer is alive.
        file.try_lock().ok();
        let mut writer = BufWriter::with_capacity(1 << 16, file);
        fill(&mut writer)?;
        writer.into_inner().map_err(io::IntoInnerError::into_error)
    });
    let unwritable = |cause| Error::writing(path, cause);
    let replaced = filled.map_err(unwritable).and_then(|file| {
        approve(&file)?;
        fs::rename(&draft, path).map_err(unwritable)
    });
    replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Refuses a broken link, and a pipe or a device, which a reader could wait on for ever.
/// Returns whether there is a file.
pub(crate) fn check_plain(path: &Path) -> Result<bool> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => Ok(true),
        Ok(_) => Err(Error::reading(path, "it is not a plain file")),
        Err(_) if path.is_symlink() => Err(Error::reading(path, "it is a link to a file that is missing")),
        Err(_) => Ok(false),
    }
}

/// Whether `path` has another name too, as a symbolic or a hard link.
pub(crate) fn is_shared(path: &Path) -> bool {
    #[cfg(unix)]
    if fs::metadata(path).is_ok_and(|found| std::os::unix::fs::MetadataExt::nlink(&found) > 1) {
        return true;
    }
    path.is_symlink()
}

/// A quick hash of all of `file`.
pub(crate) fn digest(mut file: &File) -> io::Result<u128> {
    file.rewind()?;
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, file), Xxh3::new());
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        reader.consume(length);
    }
    Ok(hasher.digest128())
}
