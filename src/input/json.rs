//! JSON as a tree of values.

use std::collections::{HashMap, HashSet};
use std::fmt;

use indexmap::IndexMap;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::document::{Document, LineIndex, entry_path};
use crate::{Error, Result};
use plyground_core::input::tree::{self, whole_where_possible};
use plyground_core::wording::suggest::excerpt;

/// JSON in which no object repeats a key.
pub(crate) fn parse(text: &str) -> Result<Value> {
    let parsed = serde_json::from_str::<UniqueKeys>(text).and_then(|_| serde_json::from_str(text));
    parsed.map(whole_where_possible).map_err(|error| syntax_error(text, &error))
}

/// `error` with the part of `text` that it is about.
pub(crate) fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    // The column may be in the middle of the word at fault.
    let before = &line[..line.floor_char_boundary(error.column().saturating_sub(1))];
    let rest = line
        [before.trim_end_matches(|symbol: char| symbol.is_alphanumeric() || "-+.".contains(symbol)).len()..]
        .trim();
    if !error.is_syntax() || rest.is_empty() {
        return Error::input(error);
    }
    let advice = match rest.trim_start_matches('-') {
        rest if rest.starts_with("NaN") || rest.starts_with("Infinity") => "; JSON has only finite numbers",
        rest if ["True", "False", "None"].iter().any(|word| rest.starts_with(word)) => {
            "; JSON has true, false and null"
        }
        rest if rest.starts_with(['\'', '“', '”']) => "; JSON needs straight double quotes",
        _ => "",
    };
    Error::input(format!("{error}, at `{}`{advice}", excerpt(rest)))
}

/// `text` with spaces in place of its comments and trailing commas, so that all else keeps its line.
pub(super) fn without_comments(text: &str) -> String {
    let mut plain = text.to_owned();
    if json_strip_comments::strip(&mut plain).is_err() {
        // The parser will name the cause.
        return text.to_owned();
    }
    // The line breaks within a block comment have become spaces too.
    plain
        .char_indices()
        .map(|(at, symbol)| if text.as_bytes()[at] == b'\n' { '\n' } else { symbol })
        .collect()
}

pub(super) fn document(text: &str) -> Result<Document> {
    let (index, mut lines) = (LineIndex::of(text), HashMap::new());
    let line_of = |slice: &str| index.line_of(slice.as_ptr().addr() - text.as_ptr().addr());
    let Value::Object(root) = parse(text)? else {
        let line = line_of(text.trim_start());
        return Err(Error::input("expected an object, as in {\"game\": …}").at(format!("line {line}")));
    };
    // A raw value is a slice of the text, which shows where it stands.
    let mut pending = vec![(String::new(), text)];
    while let Some((path, raw)) = pending.pop() {
        for (number, item) in
            serde_json::from_str::<Vec<&RawValue>>(raw).unwrap_or_default().into_iter().enumerate()
        {
            let entry = entry_path(&path, number).filter(|_| item.get().starts_with('{'));
            lines.extend(entry.clone().map(|entry| (entry, line_of(item.get()))));
            if item.get().starts_with(['{', '[']) {
                pending.push((entry.unwrap_or_else(|| path.clone()), item.get()));
            }
        }
        for (name, value) in serde_json::from_str::<IndexMap<String, &RawValue>>(raw).unwrap_or_default() {
            let (key, value) = (tree::child_key(&path, &name), value.get());
            tree::check_key(&key).map_err(|error| error.at(format!("line {}", line_of(value))))?;
            lines.insert(key.clone(), line_of(value));
            if value.starts_with(['{', '[']) {
                pending.push((key, value));
            }
        }
    }
    Ok(Document { root, lines })
}

/// Parses any JSON and keeps nothing; serde_json alone lets the last of two equal keys win.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> std::result::Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        IgnoredAny.expecting(formatter)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some((key, Self)) = entries.next_entry::<String, Self>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("duplicate key `{}`", excerpt(&key))));
            }
        }
        Ok(self)
    }
}
