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
pub enum Cause {
    /// The player itself. Only this can count as a forfeit.
    Player,
    /// The host ran out of a resource, or could not read a file. The trial fails, and the next run retries it.
    Host,
    /// A bot's files have changed, which stops the run.
    Change,
}

/// A message for the user that names the place and the cause.
#[derive(Clone)]
pub struct Error(Box<Parts>);

/// The message, since this is what `main` and `unwrap` print.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}

/// It reads as the place, the named key, the message and the advice.
#[derive(Clone)]
struct Parts {
    kind: ErrorKind,
    cause: Cause,
    /// Each from the outermost in, with a colon after it.
    places: String,
    /// The parameter at fault, if the message does not name it.
    named_key: Option<String>,
    message: String,
    advice: Vec<String>,
    /// Whether the last advice is a guess at what was meant.
    has_guess: bool,
    key: Option<String>,
    entry: Option<String>,
}

impl Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Parts { places, named_key, message, advice, .. } = &*self.0;
        let key = named_key.as_ref().map(|key| format!("`{key}`: ")).unwrap_or_default();
        write!(formatter, "{places}{key}{message}")?;
        advice.iter().try_for_each(|advice| write!(formatter, "; {advice}"))
    }
}

impl std::error::Error for Error {}

impl Error {
    fn with(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(&mut self.0);
        self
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
    pub fn in_param(self, key: &str) -> Self {
        self.with(|parts| {
            // Its places lie within the parameter, such as in a file that this names.
            parts.message.insert_str(0, &std::mem::take(&mut parts.places));
            parts.key = Some(parts.key.as_ref().map_or(key.to_owned(), |inner| format!("{key}.{inner}")));
            parts.named_key.clone_from(&parts.key);
        })
    }

    /// Puts a place, such as a file and line, in front of the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        self.with(|parts| parts.places.insert_str(0, &format!("{place}: ")))
    }

    /// Adds the word that the user has probably `meant`.
    #[must_use]
    pub(crate) fn with_guess(self, meant: &str) -> Self {
        self.with_advice(format!("did you mean `{meant}`?")).with(|parts| parts.has_guess = true)
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}

#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let (places, named_key, advice, has_guess, key, entry) = Default::default();
        let (cause, message) = (Cause::Player, message.to_string());
        Self(Box::new(Parts { kind, cause, places, named_key, message, advice, has_guess, key, entry }))
    }

    /// Adds what the user can do about it.
    #[must_use]
    pub fn with_advice(mut self, advice: impl Display) -> Self {
        self.0.advice.push(advice.to_string());
        self.with(|parts| parts.has_guess = false)
    }

    /// Adds `advice`, unless it ends in a guess.
    #[must_use]
    pub fn unless_guessed(self, advice: &str) -> Self {
        if self.0.has_guess { self } else { self.with_advice(advice) }
    }

    #[must_use]
    pub fn caused_by(self, cause: Cause) -> Self {
        self.with(|parts| parts.cause = cause)
    }

    pub fn root_cause(&self) -> Cause {
        self.0.cause
    }

    /// Turns any kind of error into a failure of the player `who`.
    #[must_use]
    pub fn of_player(&self, who: impl Display) -> Self {
        Self::failure(self).at(who).caused_by(self.0.cause)
    }

    /// Ties this error to the parameter `key`, which its message names already.
    pub fn with_key(self, key: String) -> Self {
        self.with(|parts| parts.key = Some(key))
    }

    /// Records that the key is in entry `number`, from 0, of the top-level `list`, such as `sweep[2]`.
    pub fn in_entry(self, list: &str, number: usize) -> Self {
        self.with(|parts| parts.entry = Some(format!("{list}[{number}]")))
    }

    pub fn entry(&self) -> Option<&str> {
        self.0.entry.as_deref()
    }

    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    pub fn reading(path: &Path, cause: impl Display) -> Self {
        Self::input(format!("cannot read {}: {cause}", path.display()))
    }

    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::failure(format!("cannot write {}: {cause}", path.display()))
    }
}

/// Passes `value` through if it lies in `range`, and otherwise blames the parameter `key`.
pub fn in_range<T: PartialOrd + Display>(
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
