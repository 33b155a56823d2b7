//! Errors for a word that is not among the known ones.

use crate::error::Error;

/// A longer list would bury the message.
const MAX_LISTED: usize = 24;

/// Says that `word` is no known `what`, and names the word that was probably meant or else lists
/// the choices.
pub fn unknown<S: AsRef<str>>(what: &str, word: &str, known: impl IntoIterator<Item = S>) -> Error {
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let error = Error::input(format!("unknown {what} `{}`", excerpt(word)));
    match nearest(word, known.iter().copied()) {
        Some(meant) => error.with_guess(meant),
        None if known.is_empty() || known.len() > MAX_LISTED => error,
        None => error.with_advice(format!("expected one of {}", known.join(", "))),
    }
}

/// The known word that `word` is probably a typo of, by Damerau–Levenshtein distance. A dotted name also
/// matches by its last part.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let edit_distance = |candidate: &str| {
        let last_part = candidate.rsplit('.').next().unwrap_or(candidate);
        [candidate, last_part]
            .map(|name| strsim::damerau_levenshtein(&word, &name.to_lowercase()))
            .into_iter()
            .min()
    };
    let allowed = (word.chars().count() + 1) / 3;
    known
        .into_iter()
        .min_by_key(|candidate| edit_distance(candidate))
        .filter(|best| edit_distance(best) <= Some(allowed))
}

/// The start of a user's text, truncated and escaped for quoting in a message.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut shown = crate::wording::format::printable(&text.chars().take(MAX_CHARS).collect::<String>());
    if text.chars().nth(MAX_CHARS).is_some() {
        shown.push('…');
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_names_the_word_meant() {
        let known = ["d", "steady", "physics.gravity"];
        assert_eq!(nearest("staedy", known), Some("steady"));
        assert_eq!(nearest("D", known), Some("d"));
        assert_eq!(nearest("gravty", known), Some("physics.gravity"));
        assert_eq!(nearest("x", known), None);
    }

    #[test]
    fn a_far_miss_lists_the_choices() {
        let error = unknown("agent", "minimax", ["steady", "random"]);
        assert_eq!(error.to_string(), "unknown agent `minimax`; expected one of steady, random");
    }
}
