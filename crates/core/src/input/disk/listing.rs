//! Which files a path stands for: a file, a folder, or a pattern such as `levels/*.txt`.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::read_bytes;
use crate::error::{Error, Result};
use crate::input::file::{InputFile, before_wildcards, file_name, has_wildcard};

/// A file written on Windows may separate folders with backslashes.
pub fn join(start: &Path, path: &str) -> PathBuf {
    let portable = start.join(path.replace('\\', "/"));
    if portable.exists() { portable } else { start.join(path) }
}

/// The files that `path` stands for, from the folder `start`, in natural order. Each has its own name, or its path
/// below the folder that was asked for.
pub fn named_paths(start: &Path, path: &str) -> Result<Vec<(String, PathBuf)>> {
    let found = join(start, path);
    let (folder, mut paths) = if found.is_dir() {
        let paths = text_files_below(&found)?;
        (found, paths)
    } else if !found.exists() && has_wildcard(path) {
        let pattern = path.replace('\\', "/");
        (start.join(before_wildcards(Path::new(&pattern))), matching(start, &pattern)?)
    } else {
        return Ok(vec![(file_name(&found), found)]);
    };
    paths.sort_by(|one, other| natural_order(one, other));
    let named = |path: PathBuf| {
        let below = without_dots(&path);
        let below = below.strip_prefix(without_dots(&folder)).unwrap_or(&below);
        (below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"), path)
    };
    Ok(paths.into_iter().map(named).collect())
}

pub fn read_all(start: &Path, path: &str) -> Result<Vec<InputFile>> {
    let read = |(name, path): (String, PathBuf)| Ok(InputFile { name, bytes: read_bytes(&path)? });
    named_paths(start, path)?.into_iter().map(read).collect()
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != std::path::Component::CurDir).collect()
}

/// Folder by folder, with `2` before `10`.
fn natural_order(one: &Path, other: &Path) -> Ordering {
    let by_part = one.iter().zip(other).map(|(one, other)| {
        let (one, other) = (one.to_string_lossy(), other.to_string_lossy());
        natord::compare(&one, &other).then_with(|| one.cmp(&other))
    });
    by_part.fold(Ordering::Equal, Ordering::then)
}

/// Hidden files are an editor's or a system's, such as the `._1.txt` that macOS leaves.
fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with('.')
}

fn text_files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            // A broken link is kept, so that reading it reports the error.
            Err(cause) => match cause.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => link.to_owned(),
                None => return Err(Error::reading(folder, cause)),
            },
        };
        if !is_hidden(&path) && has_extension(&path, "txt") {
            paths.push(path);
        }
    }
    if paths.is_empty() { Err(Error::reading(folder, "the folder holds no *.txt file")) } else { Ok(paths) }
}

fn matching(start: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let unreadable = |cause: &dyn std::fmt::Display| Error::reading(Path::new(pattern), cause);
    let whole = Path::new(&glob::Pattern::escape(&start.to_string_lossy())).join(pattern);
    let mut paths = Vec::new();
    for path in glob::glob(&whole.to_string_lossy()).map_err(|error| unreadable(&error.msg))? {
        let path = path.map_err(|error| unreadable(&error))?;
        if path.is_file() && !is_hidden(&path) {
            paths.push(path);
        }
    }
    if paths.is_empty() { Err(unreadable(&"no file matches")) } else { Ok(paths) }
}

/// Whether `path` has this `extension`, in upper or lower case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(path: &str) -> Vec<String> {
        let folder = tempfile::Builder::new().prefix("[odd]").tempdir().unwrap();
        for name in ["10.txt", "2.TXT", "3.txt", "b/1.txt", "b.txt", "._2.txt", "notes.md"] {
            let path = folder.path().join("set").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        read_all(folder.path(), path).unwrap().into_iter().map(|file| file.name).collect()
    }

    #[test]
    fn a_folder_gives_its_text_files_in_natural_order() {
        assert_eq!(names("set"), ["2.TXT", "3.txt", "10.txt", "b/1.txt", "b.txt"]);
    }

    #[test]
    fn a_pattern_picks_files_of_any_kind() {
        assert_eq!(names("./set/*.txt"), ["3.txt", "10.txt", "b.txt"]);
        assert_eq!(names("set\\**\\1*.txt"), ["10.txt", "b/1.txt"]);
        assert_eq!(names("s?t/*.md"), ["set/notes.md"]);
    }
}
