//! Values as they are typed in flags.

use serde_json::Value;

use super::toml;
use crate::{Error, Result};
use plyground_core::input::tree;
use plyground_core::wording::suggest::excerpt;

/// `--set KEY=VALUE`.
pub(crate) struct Assignment<'t> {
    pub key: &'t str,
    pub value: &'t str,
    /// What messages call it.
    pub flag: String,
}

impl<'t> Assignment<'t> {
    pub fn parse(text: &'t str) -> Result<Self> {
        Self::of_flag("--set", text)
    }

    pub fn of_flag(name: &str, text: &'t str) -> Result<Self> {
        let flag = format!("{name} {}", excerpt(text));
        let (key, value) =
            text.split_once('=').ok_or_else(|| Error::input("expected KEY=VALUE").at(&flag))?;
        tree::check_key(key).map_err(|error| error.at(&flag))?;
        Ok(Self { key: key.trim(), value, flag })
    }

    /// Values with commas between them make a list.
    pub fn one_or_several(&self) -> Result<Value> {
        let values = split_list(self.value).into_iter().map(parse_value).collect::<Result<Vec<_>>>();
        match values.map_err(|error| error.at(&self.flag))? {
            values if values.is_empty() => Err(Error::input("the value is missing").at(&self.flag)),
            mut values if values.len() == 1 => Ok(values.remove(0)),
            values => Ok(values.into()),
        }
    }
}

/// The value of each `KEY=VALUE`, by its dotted key.
pub(crate) fn assignments(texts: &[impl AsRef<str>]) -> Result<tree::Table> {
    let entry = |text: &str| {
        let Assignment { key, value, flag } = Assignment::parse(text)?;
        Ok((key.to_owned(), parse_value(value).map_err(|error| error.at(&flag))?))
    };
    texts.iter().map(|text| entry(text.as_ref())).collect()
}

/// TOML if it is that, and otherwise plain text.
pub(crate) fn parse_value(text: &str) -> Result<Value> {
    let text = text.trim();
    Ok(toml::value(text)?.unwrap_or_else(|| text.into()))
}

/// Splits a flag's text at the commas that are in no quotes or brackets.
pub fn split_list(text: &str) -> Vec<&str> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_flag_needs_no_quotes_around_text() {
        let items = split_list(r#"steady, 3, {a = 1, b = 2}, "x,y", my levels/1.txt"#);
        let values: Vec<_> = items.into_iter().map(|item| parse_value(item).unwrap()).collect();
        assert_eq!(Value::from(values), json!(["steady", 3, {"a": 1, "b": 2}, "x,y", "my levels/1.txt"]));
    }
}
