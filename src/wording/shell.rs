//! Words of the commands that are shown for users to type.

use std::path::Path;

/// `word` as one argument of a POSIX shell command.
pub(crate) fn shell_word(word: impl AsRef<Path>) -> String {
    let word = word.as_ref().to_string_lossy().replace('\0', "");
    shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
}

/// As [`shell_word`], with forward slashes. Windows takes those too, and they need no quotes.
pub(crate) fn shell_path(path: impl AsRef<Path>) -> String {
    shell_word(path.as_ref().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
