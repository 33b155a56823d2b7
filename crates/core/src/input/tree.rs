//! Trees of parameters, addressed by dotted keys such as `physics.gravity`.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::wording::suggest::excerpt;

pub type Table = serde_json::Map<String, Value>;

/// Experiment files may write a table by its name alone: `a = "draw"` is `a = { kind = "draw" }`.
/// This is part of their format, and what `AgentParams` calls an agent's name.
pub const NAME_KEY: &str = "kind";

/// The name of a table that has one.
pub fn name_of(table: &Value) -> Option<&Value> {
    table.get(NAME_KEY)
}

/// A parameter's value in short: text without quotes, and a table as `name key=value`.
pub fn label(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "none".to_owned(),
        Value::Array(items) => format!("[{}]", items.iter().map(label).collect::<Vec<_>>().join(", ")),
        Value::Object(table) => {
            let others = table.iter().filter(|(key, _)| *key != NAME_KEY);
            let settings = others.map(|pair| settings([pair]));
            name_of(value).map(label).into_iter().chain(settings).collect::<Vec<_>>().join(" ")
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

/// `d=35, k=6`.
pub fn settings<'a>(pairs: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    let setting = |(key, value): (&String, &Value)| match value {
        Value::Object(_) => format!("{key}=({})", label(value)),
        _ => format!("{key}={}", label(value)),
    };
    pairs.into_iter().map(setting).collect::<Vec<_>>().join(", ")
}

/// ` at d=35, k=6`, to follow a claim. It is empty for an empty table.
pub fn at_settings(table: &Table) -> String {
    if table.is_empty() { String::new() } else { format!(" at {}", settings(table)) }
}

/// These bound the recursion depth, and the memory for the full key that is stored with each line number.
const MAX_KEY_PARTS: usize = 32;
const MAX_KEY_BYTES: usize = 1000;

/// Refuses a dotted key that is beyond the limits.
pub fn check_key(key: &str) -> Result<()> {
    if key.len() <= MAX_KEY_BYTES && key.split('.').count() <= MAX_KEY_PARTS {
        return Ok(());
    }
    Err(Error::input(format!(
        "the key `{}` is beyond the limit of {MAX_KEY_PARTS} parts and 1,000 bytes",
        excerpt(key)
    )))
}

/// As [`check_key`], for every key in `table`, however deep.
pub fn check_keys(table: &Table) -> Result<()> {
    table.iter().try_for_each(|(key, value)| check_keys_below(key, value))
}

/// As [`check_key`], for `key` and every key in its `value`.
pub fn check_keys_below(key: &str, value: &Value) -> Result<()> {
    check_key(key)?;
    match value {
        Value::Object(table) => {
            table.iter().try_for_each(|(name, inner)| check_keys_below(&child_key(key, name), inner))
        }
        Value::Array(items) => items.iter().try_for_each(|item| check_keys_below(key, item)),
        _ => Ok(()),
    }
}

pub fn get<'t>(tree: &'t Value, key: &str) -> Option<&'t Value> {
    key.split('.').try_fold(tree, |node, part| node.get(part))
}

/// Merges `value` into what `key` holds: tables are merged, and anything else replaces.
pub fn set(tree: &mut Value, key: &str, value: &Value) {
    let slot = key.split('.').fold(tree, |node, part| {
        match node {
            Value::Object(_) => {}
            Value::String(_) => *node = Table::from_iter([(NAME_KEY.to_owned(), node.take())]).into(),
            _ => *node = Table::new().into(),
        }
        &mut node[part]
    });
    match value {
        Value::Object(table) if !table.is_empty() || slot.is_object() => set_all(slot, table),
        Value::String(_) if name_of(slot).is_some() => slot[NAME_KEY] = value.clone(),
        _ => *slot = value.clone(),
    }
}

/// Sets each key of `table`, parents before their children.
pub fn set_all(tree: &mut Value, table: &Table) {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.matches('.').count());
    for (key, value) in entries {
        set(tree, key, value);
    }
}

/// Takes `key` out, and with it any table that this leaves empty.
pub fn remove(table: &mut Table, key: &str) -> Option<Value> {
    let Some((first, rest)) = key.split_once('.') else {
        return table.shift_remove(key);
    };
    let inner = table.get_mut(first)?.as_object_mut()?;
    let removed = remove(inner, rest)?;
    if inner.is_empty() {
        table.shift_remove(first);
    }
    Some(removed)
}

/// Everything in `table` that is not itself a table, by dotted key.
pub fn leaves(table: &Table) -> Table {
    let mut found = Table::new();
    for (key, value) in table {
        match value {
            Value::Object(inner) => {
                found.extend(leaves(inner).into_iter().map(|(rest, leaf)| (format!("{key}.{rest}"), leaf)))
            }
            _ => {
                found.insert(key.clone(), value.clone());
            }
        }
    }
    found
}

/// `key` and each shorter key that contains it: `a.b.c`, `a.b`, `a`.
pub fn key_and_parents(key: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(key), |key| Some(key.rsplit_once(['.', '['])?.0))
}

/// The dotted key of `name` in the table at `parent`, which is empty for the root.
pub fn child_key(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

/// Whether `key` is `whole` or lies within it.
pub fn is_within(key: &str, whole: &str) -> bool {
    key_and_parents(key).any(|key| key == whole)
}

/// Whether either key is the other or lies within it.
pub fn overlaps(one: &str, other: &str) -> bool {
    is_within(one, other) || is_within(other, one)
}

/// A finite number, as an integer if it is one, so that `2` and `2.0` are the same value.
pub fn number(value: f64) -> Value {
    as_whole(value).map_or_else(|| value.into(), Value::from)
}

/// `value` as an integer, if it is whole and below 2^53 in size, where floats are exact.
#[inline]
pub fn as_whole(value: f64) -> Option<i64> {
    const EXACT_BELOW: f64 = (1_u64 << 53) as f64;
    Some(value as i64).filter(|&whole| whole as f64 == value && value.abs() < EXACT_BELOW)
}

pub fn whole_where_possible(value: Value) -> Value {
    match value {
        Value::Number(float) if float.is_f64() => float.as_f64().map_or(Value::Null, number),
        Value::Array(items) => items.into_iter().map(whole_where_possible).collect(),
        Value::Object(table) => {
            table.into_iter().map(|(key, value)| (key, whole_where_possible(value))).collect()
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_name_and_its_settings_combine_in_any_order() {
        let mut tree = json!({"a": {"kind": "knock", "d": 2}, "b": "draw", "mix": null});
        let given = json!({"a.d": 3, "a": "lookahead", "b.k": 1, "mix": {"smart": 2}});
        set_all(&mut tree, given.as_object().unwrap());
        assert_eq!(
            tree,
            json!({"a": {"kind": "lookahead", "d": 3}, "b": {"kind": "draw", "k": 1}, "mix": {"smart": 2}})
        );
    }

    #[test]
    fn a_table_leads_with_its_name() {
        assert_eq!(label(&json!({"d": 2, "kind": "lookahead"})), "lookahead d=2");
        assert_eq!(label(&json!({"kind": "own", "options": {"x": 1}})), "own options=(x=1)");
    }

    #[test]
    fn removing_the_last_key_removes_its_table() {
        let mut table = json!({"physics": {"run": 5}, "d": 1}).as_object().unwrap().clone();
        assert_eq!(remove(&mut table, "physics.run"), Some(json!(5)));
        assert_eq!(Value::from(table), json!({"d": 1}));
    }
}
