//! Which files a path stands for: a file, a folder, or a pattern such as `levels/*.txt`.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::text;
use crate::error::{Error, Result};

/// Name prefixes of files that document a folder, and are no input.
const NOTES: [&str; 7] = ["readme", "license", "licence", "copying", "credits", "notes", "changelog"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct InputFile {
    /// The file's own name, or its path below the folder that was asked for.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl InputFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        Ok(Self { name: file_name(path), bytes: text::read_bytes(path)? })
    }
}

/// An input, such as a level, that users keep in folders and sometimes several to a file.
pub(crate) trait Collected: Sized + Send + Sync + 'static {
    /// Parses every item in `text`. There is at least one.
    fn parse_all(text: &str) -> Result<Vec<Self>>;

    /// Whether `text`, which cannot be parsed, is unrelated text and not a damaged item.
    fn is_other_text(text: &str) -> bool;
}

/// Whether a file that cannot be parsed may be passed over in its folder.
pub(super) fn is_unrelated_file<T: Collected>(name: &str, text: &str) -> bool {
    let name = file_name(Path::new(name)).to_lowercase();
    NOTES.iter().any(|start| name.starts_with(start)) || T::is_other_text(text)
}

/// A file written on Windows may separate folders with backslashes.
pub(super) fn join(start: &Path, path: &str) -> PathBuf {
    let portable = start.join(path.replace('\\', "/"));
    if portable.exists() { portable } else { start.join(path) }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file called `name` among those of `path`, for messages.
pub(super) fn place_of(path: &str, name: &str) -> PathBuf {
    let path = Path::new(path);
    if path.ends_with(name) { path.to_owned() } else { before_wildcards(path).join(name) }
}

/// The files that `path` stands for, from the folder `start`, in natural order. Each has its own name, or its path
/// below the folder that was asked for.
pub(crate) fn named_paths(start: &Path, path: &str) -> Result<Vec<(String, PathBuf)>> {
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

pub(super) fn read(start: &Path, path: &str) -> Result<Vec<InputFile>> {
    let read = |(name, path): (String, PathBuf)| Ok(InputFile { name, bytes: text::read_bytes(&path)? });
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

fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

fn before_wildcards(pattern: &Path) -> PathBuf {
    pattern.components().take_while(|part| !has_wildcard(&part.as_os_str().to_string_lossy())).collect()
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
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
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
        read(folder.path(), path).unwrap().into_iter().map(|file| file.name).collect()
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
