//! The part of a fault's cause that may be published.

/// In an error message, this comes before the end of the bot's standard error.
pub(super) const STDERR_PREFIX: &str = "; its standard error ends with: ";

/// `cause` without the bot's log or traceback, and without any word that could be a path.
pub(crate) fn public_cause(cause: &str) -> String {
    let cause = cause.lines().next().unwrap_or_default();
    let words = cause.split(STDERR_PREFIX).next().unwrap_or_default().split_inclusive([' ', '`']);
    let redacted = |word: &str| {
        let bare = word.trim_end_matches([' ', '`']);
        let is_path = bare.contains(['/', '\\']) && bare.contains(char::is_alphabetic);
        if is_path { format!("…{}", &word[bare.len()..]) } else { word.to_owned() }
    };
    words.map(redacted).collect()
}

/// What a time-out says before its limit, for a bot that has read its input and for one that has not.
pub(super) const TIME_OUTS: [&str; 2] = ["gave no answer within", "did not read its input within"];

/// Whether a fault was the clock's doing. A journal keeps only its words.
pub(crate) fn is_time_out(cause: &str) -> bool {
    TIME_OUTS.iter().any(|words| cause.contains(words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_cause_has_no_log_and_no_path() {
        let cause = format!("the bot answered `in /home/prof/class` instead{STDERR_PREFIX}a secret");
        assert_eq!(public_cause(&cause), "the bot answered `in …` instead");
        assert_eq!(public_cause("it answered `debug: thinking 1/2`"), "it answered `debug: thinking 1/2`");
        assert_eq!(public_cause("the agent raised KeyError\nTraceback"), "the agent raised KeyError");
    }
}
