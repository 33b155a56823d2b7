//! Reads TOML or JSON into one tree, remembering where each key stood.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};

pub(crate) type Table = Map<String, Value>;

/// A parsed file.
#[derive(Debug, Default)]
pub(crate) struct Document {
    pub root: Table,
    /// The line of each dotted key. JSON gives none.
    pub lines: HashMap<String, usize>,
}

impl Document {
    /// The content decides the format, since no TOML file starts with a brace.
    pub fn parse(text: &str) -> Result<Self> {
        if text.trim_start().starts_with('{') {
            let root = parse_json(text)?.as_object_mut().map(std::mem::take).unwrap_or_default();
            return Ok(Self { root, lines: HashMap::new() });
        }
        let mut reader = TomlReader::new(text);
        let table = DeTable::parse(text).map_err(|error| reader.syntax_error(&error))?;
        Ok(Self { root: reader.table("", table.get_ref())?, lines: reader.lines })
    }
}

/// JSON in which no object repeats a key.
pub(crate) fn parse_json(text: &str) -> Result<Value> {
    let parsed = serde_json::from_str::<UniqueKeys>(text).and_then(|_| serde_json::from_str(text));
    parsed.map(whole_where_possible).map_err(Error::input)
}

/// A value as typed in a flag: TOML if it is that, and otherwise plain text.
pub(crate) fn parse_value(text: &str) -> Result<Value> {
    let text = text.trim();
    let mut reader = TomlReader::new(text);
    match DeValue::parse(text) {
        Ok(value) => reader.value("", &value),
        Err(error) if text.starts_with(['[', '{']) => Err(Error::input(error.message())),
        Err(_) => Ok(text.into()),
    }
}

/// Splits a flag's text at the commas that are in no quotes or brackets.
pub(crate) fn split_list(text: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0_i32, false);
    let is_separator = |symbol| {
        match symbol {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        symbol == ',' && depth == 0 && !quoted
    };
    text.split(is_separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// A finite number, as an integer if it is one, so that `2` and `2.0` are the same value.
pub(crate) fn number(value: f64) -> Value {
    const EXACT_BELOW: f64 = (1_u64 << 53) as f64;
    if value.fract() == 0.0 && value.abs() < EXACT_BELOW { (value as i64).into() } else { value.into() }
}

pub(crate) fn whole_where_possible(value: Value) -> Value {
    match value {
        Value::Number(float) if float.is_f64() => float.as_f64().map_or(Value::Null, number),
        Value::Array(items) => items.into_iter().map(whole_where_possible).collect(),
        Value::Object(table) => {
            table.into_iter().map(|(key, value)| (key, whole_where_possible(value))).collect()
        }
        other => other,
    }
}

struct TomlReader<'t> {
    text: &'t str,
    line_starts: Vec<usize>,
    lines: HashMap<String, usize>,
}

impl<'t> TomlReader<'t> {
    fn new(text: &'t str) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts, lines: HashMap::new() }
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let line = self.line_of(error.span().map_or(0, |span| span.start));
        let source = self.text.lines().nth(line - 1).unwrap_or_default().trim();
        let advice = if source.contains(['“', '”', '‘', '’']) {
            "; use straight quotes"
        } else if source.contains('\u{a0}') {
            "; it has a non-breaking space"
        } else if source.contains('\\') {
            "; write a path with `/`, or in single quotes"
        } else {
            ""
        };
        let source = crate::suggest::excerpt(source);
        Error::input(format!("{} in `{source}`{advice}", error.message())).at(format!("line {line}"))
    }

    fn table(&mut self, path: &str, table: &DeTable) -> Result<Table> {
        let mut converted = Table::new();
        for (key, value) in table {
            let name = key.get_ref().to_string();
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            let line = self.line_of(key.span().start);
            converted.insert(name, self.value(&path, value)?);
            self.lines.insert(path, line);
        }
        Ok(converted)
    }

    fn value(&mut self, path: &str, value: &Spanned<DeValue>) -> Result<Value> {
        let source = &self.text[value.span()];
        let converted = match value.get_ref() {
            DeValue::String(text) => Some(text.as_ref().into()),
            DeValue::Datetime(_) => Some(source.into()),
            DeValue::Boolean(flag) => Some((*flag).into()),
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .and_then(serde_json::Number::from_i128)
                .map(Value::Number),
            DeValue::Float(float) => {
                float.as_str().parse().ok().filter(|float: &f64| float.is_finite()).map(number)
            }
            DeValue::Array(items) => {
                Some(items.iter().map(|item| self.value(path, item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Some(self.table(path, table)?.into()),
        };
        converted.ok_or_else(|| {
            let error = Error::input(format!(
                "`{}` is not a finite number that fits 64 bits",
                crate::suggest::excerpt(source)
            ));
            if path.is_empty() {
                error
            } else {
                error.in_param(path).at(format!("line {}", self.line_of(value.span().start)))
            }
        })
    }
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
                return Err(de::Error::custom(format!("duplicate key `{}`", crate::suggest::excerpt(&key))));
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn error(text: &str) -> String {
        Document::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn toml_and_json_give_one_tree() {
        let toml = Document::parse("a = 1_000\n\n[b]\nc.d = [2.0, 0.5, 'x']").unwrap();
        let json = Document::parse(r#"{"a": 1e3, "b": {"c": {"d": [2, 0.5, "x"]}}}"#).unwrap();
        assert_eq!(toml.root, json.root);
        assert_eq!(toml.lines["b.c.d"], 4);
    }

    #[test]
    fn nothing_is_dropped_or_changed_in_silence() {
        assert_eq!(error("\nnoise = nan"), "line 2: `noise`: `nan` is not a finite number that fits 64 bits");
        assert!(error(r#"{"a": [{"d": 1, "d": 2}]}"#).starts_with("duplicate key `d` at line 1"));
        assert!(error("a = 1\na = 2").starts_with("line 2: duplicate key"));
    }

    #[test]
    fn a_flag_needs_no_quotes_around_text() {
        let items = split_list(r#"steady, 3, {a = 1, b = 2}, "x,y", my levels/1.txt"#);
        let values: Vec<_> = items.into_iter().map(|item| parse_value(item).unwrap()).collect();
        assert_eq!(Value::from(values), json!(["steady", 3, {"a": 1, "b": 2}, "x,y", "my levels/1.txt"]));
    }
}
