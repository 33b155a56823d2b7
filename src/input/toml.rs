//! TOML as a tree of values.

use std::collections::HashMap;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{Document, LineIndex, entry_path};
use crate::{Error, Result};
use plyground_core::input::tree::{self, Table, number};

pub(super) fn document(text: &str) -> Result<Document> {
    let mut reader = TomlReader::new(text);
    let table = DeTable::parse(text).map_err(|error| reader.syntax_error(&error))?;
    Ok(Document { root: reader.table("", table.get_ref())?, lines: reader.lines })
}

/// One value with no key, or `None` for plain words.
pub(super) fn value(text: &str) -> Result<Option<Value>> {
    match DeValue::parse(text) {
        Ok(value) => TomlReader::new(text).value("", &value).map(Some),
        Err(error) if text.starts_with(['[', '{']) => Err(Error::input(error.message())),
        Err(_) => Ok(None),
    }
}

struct TomlReader<'t> {
    text: &'t str,
    index: LineIndex,
    lines: HashMap<String, usize>,
}

impl<'t> TomlReader<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, index: LineIndex::of(text), lines: HashMap::new() }
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let line = self.index.line_of(error.span().map_or(0, |span| span.start));
        let source = self.text.lines().nth(line - 1).unwrap_or_default().trim();
        let advice = if source.contains(['“', '”', '‘', '’']) {
            "; use straight quotes"
        } else if source.contains('\u{a0}') {
            "; it has a non-breaking space"
        } else if source.starts_with("---") || source.split('=').next().is_some_and(|key| key.contains(':')) {
            "; an experiment is TOML (`key = value`) or JSON, and YAML is not read"
        } else if source.starts_with("```") {
            "; leave out the Markdown fence"
        } else if source.contains('\\') {
            "; write a path with `/`, or in single quotes"
        } else {
            ""
        };
        let source = plyground_core::wording::suggest::excerpt(source);
        Error::input(format!("{} in `{source}`{advice}", error.message())).at(format!("line {line}"))
    }

    fn table(&mut self, path: &str, table: &DeTable) -> Result<Table> {
        let mut converted = Table::new();
        for (key, value) in table {
            let name = key.get_ref().to_string();
            let path = tree::child_key(path, &name);
            let line = self.index.line_of(key.span().start);
            tree::check_key(&path).map_err(|error| error.at(format!("line {line}")))?;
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
                let item = |(number, item): (usize, &Spanned<DeValue>)| {
                    let Some(entry) = entry_path(path, number).filter(|_| item.get_ref().is_table()) else {
                        return self.value(path, item);
                    };
                    self.lines.insert(entry.clone(), self.index.line_of(item.span().start));
                    self.value(&entry, item)
                };
                Some(items.iter().enumerate().map(item).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Some(self.table(path, table)?.into()),
        };
        converted.ok_or_else(|| {
            let error = Error::input(format!(
                "`{}` is not a finite number that fits 64 bits",
                plyground_core::wording::suggest::excerpt(source)
            ));
            if path.is_empty() {
                error
            } else {
                error.in_param(path).at(format!("line {}", self.index.line_of(value.span().start)))
            }
        })
    }
}
