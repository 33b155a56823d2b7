//! An entry's files: whether they may be copied, and the copy.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use plyground_core::wording::format::grouped;
use plyground_core::wording::suggest::excerpt;

/// What editors, archivers, Python and a bot's own logging leave behind.
pub(crate) fn is_junk(name: &str) -> bool {
    name.starts_with('.')
        || ["~", ".pyc", ".log"].iter().any(|ending| name.ends_with(ending))
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Every match copies the whole entry.
pub(super) const MAX_MEBIBYTES: u64 = 256;
const MAX_FILES: usize = 10_000;

/// Why the file or folder at `entry` cannot take part. It reads no file's content.
pub(in crate::bots) fn objection(entry: &Path) -> Option<String> {
    let root = entry.canonicalize().ok()?;
    let is_kept = |file: &DirEntry| file.depth() == 0 || !is_junk(&file.file_name().to_string_lossy());
    let kept = |walk: WalkDir| walk.sort_by_file_name().into_iter().filter_entry(is_kept).flatten();
    let leaves = |link: &DirEntry| {
        fs::read_link(link.path()).is_ok_and(|target| {
            target.has_root() || !link.path().canonicalize().is_ok_and(|end| end.starts_with(&root))
        })
    };
    excess(WalkDir::new(&root).into_iter().flatten())
        .or_else(|| {
            // A hidden `.venv` has such links. They are copied as links, and nothing here follows them.
            let link = kept(WalkDir::new(&root)).find(leaves)?;
            let name = excerpt(&link.path().strip_prefix(&root).ok()?.to_string_lossy());
            Some(format!("`{name}` is a link that leaves the entry's folder"))
        })
        // The fingerprint follows links, which can multiply the files.
        .or_else(|| excess(kept(WalkDir::new(&root).follow_links(true))))
}

fn excess(files: impl Iterator<Item = DirEntry>) -> Option<String> {
    let sizes = files.take(MAX_FILES + 1).map(|file| file.metadata().map_or(0, |found| found.len()));
    let (count, bytes) =
        sizes.fold((0, 0_u64), |(count, bytes), size| (count + 1, bytes.saturating_add(size)));
    (count > MAX_FILES || bytes > MAX_MEBIBYTES << 20).then(|| {
        format!("an entry may have at most {MAX_MEBIBYTES} MiB and {} files", grouped(MAX_FILES as u64))
    })
}

/// A temporary folder with the file at `entry`, or with what the folder there holds.
pub(super) fn private_copy(entry: &Path) -> io::Result<TempDir> {
    let copy = tempfile::tempdir()?;
    if let Some(name) = entry.file_name().filter(|_| entry.is_file()) {
        fs::copy(entry, copy.path().join(name))?;
    }
    for file in WalkDir::new(entry).min_depth(1) {
        let file = file?;
        let to = copy.path().join(file.path().strip_prefix(entry).map_err(io::Error::other)?);
        match file.file_type() {
            kind if kind.is_dir() => fs::create_dir(to)?,
            #[cfg(unix)]
            kind if kind.is_symlink() => std::os::unix::fs::symlink(fs::read_link(file.path())?, to)?,
            _ if file.path().is_file() => drop(fs::copy(file.path(), to)?),
            _ => {}
        }
    }
    Ok(copy)
}
