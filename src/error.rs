//! The one error type: what went wrong, where, and whose fault it is.

use std::fmt::Display;
use std::path::Path;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// The broad cause of an [`Error`], which decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, flag or parameter is wrong. Exit code 2.
    Input,
    /// The input was fine and the work failed. Exit code 1.
    Failure,
    /// The user pressed Ctrl-C. Exit code 130.
    Interrupted,
}

/// What caused an error in a player's trial.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The player itself. Only this can count as a forfeit.
    Player,
    /// The host ran out of a resource, or could not read a file. The trial fails, and the next run retries it.
    Host,
    /// A bot's files have changed, which stops the run.
    Change,
}

/// A message for the user that names the place and the cause.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    key: Option<String>,
    entry: Option<Box<str>>,
    cause: Cause,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), key: None, entry: None, cause: Cause::Player }
    }

    /// Something the user supplied is wrong.
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The work failed through no fault of the input.
    pub fn failure(message: impl Display) -> Self {
        Self::new(ErrorKind::Failure, message)
    }

    /// The parameter `key` has a bad value. A sweep adds the line or flag that set it.
    pub fn param(key: &str, message: impl Display) -> Self {
        Self::input(message).in_param(key)
    }

    /// Blames this error on the parameter `key`, or on a part of it if one is named already.
    #[must_use]
    pub fn in_param(mut self, key: &str) -> Self {
        let (path, cause) = match self.key {
            Some(inner) => {
                let named = format!("`{inner}`: ");
                (format!("{key}.{inner}"), self.message.replacen(&named, "", 1))
            }
            None => (key.to_owned(), self.message),
        };
        self.message = format!("`{path}`: {cause}");
        self.key = Some(path);
        self
    }

    /// Puts a place, such as a file and line, in front of the message.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Adds what the user can do about it.
    #[must_use]
    pub(crate) fn with_advice(mut self, advice: impl Display) -> Self {
        self.message = format!("{}; {advice}", self.message);
        self
    }

    /// Adds `advice`, unless the message already ends in a "did you mean" suggestion.
    #[must_use]
    pub(crate) fn unless_guessed(self, advice: &str) -> Self {
        if self.message.ends_with('?') { self } else { self.with_advice(advice) }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[must_use]
    pub(crate) fn caused_by(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    pub(crate) fn root_cause(&self) -> Cause {
        self.cause
    }

    /// Turns any kind of error into a failure of the player `who`.
    #[must_use]
    pub(crate) fn of_player(&self, who: impl Display) -> Self {
        Self::failure(self).at(who).caused_by(self.cause)
    }

    /// Ties this error to the parameter `key`, which its message names already.
    pub(crate) fn with_key(self, key: String) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Records that the key is in entry `number`, from 0, of the top-level `list`, such as `sweep[2]`.
    pub(crate) fn in_entry(self, list: &str, number: usize) -> Self {
        Self { entry: Some(format!("{list}[{number}]").into()), ..self }
    }

    pub(crate) fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        Self::input(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::failure(format!("cannot write {}: {cause}", path.display()))
    }
}

/// Passes `value` through if it lies in `range`, and otherwise blames the parameter `key`.
pub(crate) fn in_range<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = (range.start(), range.end());
    Err(Error::param(key, format!("{value} is out of range: it must be from {low} to {high}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_parameters_read_as_one_dotted_key() {
        let error = Error::param("d", "too deep").in_param("a").at("file.toml:3");
        assert_eq!(error.to_string(), "file.toml:3: `a.d`: too deep");
        assert_eq!(error.key(), Some("a.d"));
    }

    #[test]
    fn nan_is_in_no_range() {
        assert!(in_range("noise", f64::NAN, 0.0..=1.0).is_err());
    }
}
