//! A TOML or JSON file as one tree, with the line that each key stood on.

use std::collections::HashMap;

use super::tree::Table;
use super::{json, toml};
use crate::error::Result;

#[derive(Debug, Default)]
pub(crate) struct Document {
    pub root: Table,
    /// The line of each dotted key.
    pub lines: HashMap<String, usize>,
}

impl Document {
    /// The content decides the format, since no TOML file starts with a brace.
    pub fn parse(text: &str) -> Result<Self> {
        if text.trim_start().starts_with('{') { json::document(text) } else { toml::document(text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Document::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn toml_and_json_give_one_tree() {
        let toml = Document::parse("a = 1_000\n\n[b]\nc.d = [2.0, 0.5, 'x']").unwrap();
        let json = Document::parse("{\"a\": 1e3,\n\"b\": {\"c\": {\n\"d\": [2, 0.5, \"x\"]}}}").unwrap();
        assert_eq!(toml.root, json.root);
        assert_eq!((toml.lines["b.c.d"], json.lines["b.c.d"]), (4, 3));
    }

    #[test]
    fn nothing_is_dropped_or_changed_in_silence() {
        assert_eq!(error("\nnoise = nan"), "line 2: `noise`: `nan` is not a finite number that fits 64 bits");
        assert!(error(r#"{"a": [{"d": 1, "d": 2}]}"#).starts_with("duplicate key `d` at line 1"));
        assert!(error("a = 1\na = 2").starts_with("line 2: duplicate key"));
    }
}
