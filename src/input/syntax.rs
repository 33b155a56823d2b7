//! Telling TOML from JSON, and reading a text as the one that it is.

use super::document::Document;
use super::{json, toml};
use crate::Result;

/// The content decides the format, since no TOML file starts with a brace.
pub(crate) fn parse(text: &str) -> Result<Document> {
    let plain = json::without_comments(text);
    if plain.trim_start().starts_with('{') { json::document(&plain) } else { toml::document(text) }
}

/// For a file that is named as JSON. It may still hold TOML, but any error is in JSON's terms.
pub(crate) fn parse_json(text: &str) -> Result<Document> {
    let is_used = |document: &Document| document.root.values().any(|value| !value.is_object());
    toml::document(text)
        .ok()
        .filter(is_used)
        .map_or_else(|| json::document(&json::without_comments(text)), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        parse(text).unwrap_err().to_string()
    }

    #[test]
    fn toml_and_json_give_one_tree() {
        let toml = parse("a = 1_000\n\n[b]\nc.d = [2.0, 0.5, 'x']").unwrap();
        let json = parse("{\"a\": 1e3,\n\"b\": {\"c\": {\n\"d\": [2, 0.5, \"x\"]}}}").unwrap();
        assert_eq!(toml.root, json.root);
        assert_eq!((toml.lines["b.c.d"], json.lines["b.c.d"]), (4, 3));
    }

    #[test]
    fn json_may_have_comments_and_trailing_commas_and_keeps_its_lines() {
        let text = "// née\n/* two\nlines */ {\"a\": \"x//y\", # why\n\"b\": [1, 2,],\n}";
        let document = parse(text).unwrap();
        assert_eq!(document.root, parse(r#"{"a": "x//y", "b": [1, 2]}"#).unwrap().root);
        assert_eq!((document.lines["a"], document.lines["b"]), (3, 4));
    }

    #[test]
    fn every_json_error_gives_a_line() {
        for text in ["\n[1]", "\n\"game\": \"rps\"}", "// note\n{\"a\" 1}", "\n{/* open", "\n{'a': 1}", "\n"]
        {
            let error = parse_json(text).unwrap_err().to_string();
            assert!(error.contains("line 2"), "{text:?}: {error}");
        }
    }

    #[test]
    fn nothing_is_dropped_or_changed_in_silence() {
        assert_eq!(error("\nnoise = nan"), "line 2: `noise`: `nan` is not a finite number that fits 64 bits");
        assert!(error(r#"{"a": [{"d": 1, "d": 2}]}"#).starts_with("duplicate key `d` at line 1"));
        assert!(error("a = 1\na = 2").starts_with("line 2: duplicate key"));
    }
}
