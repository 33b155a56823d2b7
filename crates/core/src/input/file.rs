//! An input file, and what it is called.

use std::path::{Path, PathBuf};

use crate::error::Result;

/// Name prefixes of files that document a folder, and are no input.
const NOTES: [&str; 7] = ["readme", "license", "licence", "copying", "credits", "notes", "changelog"];

#[derive(Debug, Clone, PartialEq)]
pub struct InputFile {
    /// The file's own name, or its path below the folder that was asked for.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// An input, such as a level, that users keep in folders and sometimes several to a file.
pub trait Collected: Sized + Send + Sync + 'static {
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

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The file called `name` among those of `path`, for messages.
pub(super) fn place_of(path: &str, name: &str) -> PathBuf {
    let path = Path::new(path);
    if path.ends_with(name) { path.to_owned() } else { before_wildcards(path).join(name) }
}

pub(super) fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

pub(super) fn before_wildcards(pattern: &Path) -> PathBuf {
    pattern.components().take_while(|part| !has_wildcard(&part.as_os_str().to_string_lossy())).collect()
}
