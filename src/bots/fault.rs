//! What a player did wrong, and what follows from it.

use serde::{Deserialize, Serialize};

/// In an error message, this comes before the end of the bot's standard error.
pub(super) const STDERR_PREFIX: &str = "; its standard error ends with: ";

/// What follows when a bot hangs, crashes or talks nonsense.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnBotError {
    /// The trial fails, with the cause.
    #[default]
    Fail,
    /// The bot loses, and the trial counts.
    Forfeit,
}

/// How the agent in one seat of an episode failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub seat: usize,
    /// The steps played before it.
    pub step: u64,
    pub cause: String,
    /// The return that it gets, in a game whose returns have no declared bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub penalty: Option<f64>,
}

/// `cause` without the bot's log or traceback, and without any word that could be a path.
pub(crate) fn public_cause(cause: &str) -> String {
    let cause = cause.lines().next().unwrap_or_default();
    let words = cause.split(STDERR_PREFIX).next().unwrap_or_default().split_inclusive([' ', '`']);
    let redacted = |word: &str| {
        let bare = word.trim_end_matches([' ', '`']);
        if bare.contains(['/', '\\']) { format!("…{}", &word[bare.len()..]) } else { word.to_owned() }
    };
    words.map(redacted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_cause_has_no_log_and_no_path() {
        let cause = format!("the bot answered `in /home/prof/class` instead{STDERR_PREFIX}a secret");
        assert_eq!(public_cause(&cause), "the bot answered `in …` instead");
        assert_eq!(public_cause("the agent raised KeyError\nTraceback"), "the agent raised KeyError");
    }
}
