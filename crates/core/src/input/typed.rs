//! Turns a tree of values into a typed struct, with errors in the user's terms.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::tree;
use super::tree::Table;
use crate::error::{Error, Result};
use crate::wording::suggest;

/// Reads `tree` as a `T`, and refuses keys that `T` does not have; `known` lists those it has.
pub fn from_tree<T: DeserializeOwned>(tree: &Value, known: impl FnOnce() -> Vec<String>) -> Result<T> {
    let mut ignored = None;
    let mut note_ignored = |path: serde_ignored::Path| {
        // A `?` in the path stands for an `Option`, which the user does not see.
        ignored.get_or_insert_with(|| path.to_string().replace(".?", ""));
    };
    let parsed = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(tree, &mut note_ignored));
    if let Some(key) = ignored {
        return Err(unknown_key(key, &known()));
    }
    parsed.map_err(|error| {
        let reworded = reword(&error.inner().to_string());
        if error.path().iter().len() == 0 { reworded } else { reworded.in_param(&error.path().to_string()) }
    })
}

/// An agent's own options are in no list of keys, so a key beside an `options` table may be meant for it.
fn unknown_key(key: String, known: &[String]) -> Error {
    let mut error = suggest::unknown("key", &key, known);
    let (parent, name) = key.rsplit_once('.').unwrap_or(("", &key));
    let options = tree::child_key(parent, "options");
    if known.contains(&options) {
        let name = suggest::excerpt(name);
        error = error.unless_guessed(&format!("if it is an option of the agent, write `{options}.{name}`"));
    }
    error.with_key(key)
}

/// Every field of `T` at its default. A type with no fields has none.
pub fn defaults<T: Default + Serialize>() -> Table {
    table_of(&T::default())
}

/// The fields of `value`, if it has any.
pub fn table_of(value: &impl Serialize) -> Table {
    match serde_json::to_value(value).map(tree::whole_where_possible) {
        Ok(Value::Object(table)) => table,
        _ => Table::new(),
    }
}

/// Every key that `defaults` has, tables included.
pub fn keys(defaults: &Table) -> Vec<String> {
    let keys = defaults.keys().cloned().chain(tree::leaves(defaults).into_iter().map(|(key, _)| key));
    keys.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// Reads `given` as a `T`. What it leaves out keeps its default.
pub fn over_defaults<T: Default + Serialize + DeserializeOwned>(given: &Table) -> Result<T> {
    let defaults = defaults::<T>();
    if given.is_empty() {
        return Ok(T::default());
    }
    if let Some(key) =
        given.keys().next().filter(|_| !serde_json::to_value(T::default()).is_ok_and(|own| own.is_object()))
    {
        return Err(suggest::unknown("key", key, keys(&defaults)).with_key(key.clone()));
    }
    let mut whole = defaults.clone().into();
    tree::set_all(&mut whole, given);
    from_tree(&whole, || keys(&defaults))
}

/// Whether [`from_tree`] refused a value for being no whole number.
pub fn asks_for_whole_number(error: &Error) -> bool {
    error.to_string().contains("expected a whole number")
}

/// Replaces serde's words for types by those of someone who writes a file.
fn reword(message: &str) -> Error {
    if let Some(rest) = message.strip_prefix("unknown variant `") {
        let mut quoted = rest.split('`').step_by(2);
        return suggest::unknown(
            "value",
            quoted.next().unwrap_or_default(),
            quoted.filter(|word| !word.is_empty()),
        );
    }
    let mismatch = message.strip_prefix("invalid type: ").or_else(|| message.strip_prefix("invalid value: "));
    let Some((found, wanted)) = mismatch.and_then(|rest| rest.rsplit_once(", expected ")) else {
        return Error::input(message);
    };
    let wanted = match wanted {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65,535",
        "u32" if found.starts_with("integer") && !found.contains('-') => "a whole number below 4,294,967,296",
        "u32" | "u64" | "usize" => "a whole number that is not negative",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text",
        "string or map" => "a name",
        "a sequence" => "a list",
        other if other == "a map" || other.starts_with("struct ") => "a table",
        other => other,
    };
    let found = match found {
        "sequence" => "a list",
        "map" => "a table",
        other => ["integer ", "floating point ", "boolean ", "string "]
            .iter()
            .find_map(|kind| other.strip_prefix(kind))
            .unwrap_or(other),
    };
    Error::input(format!("expected {wanted}, not {}", suggest::excerpt(found)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[derive(Debug, Default, serde::Deserialize)]
    #[serde(default)]
    struct Outer {
        depth: u32,
        inner: Option<Box<Outer>>,
        speed: Option<Speed>,
    }

    #[derive(Debug, serde::Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Speed {
        Fast,
        Slow,
    }

    fn error(tree: Value) -> String {
        from_tree::<Outer>(&tree, || vec!["inner.depth".to_owned()]).unwrap_err().to_string()
    }

    #[test]
    fn errors_name_the_key_and_use_plain_words() {
        assert_eq!(
            error(json!({"depth": -1})),
            "`depth`: expected a whole number that is not negative, not `-1`"
        );
        assert_eq!(error(json!({"inner": 1})), "`inner`: expected a table, not `1`");
        assert_eq!(error(json!({"speed": "fsat"})), "`speed`: unknown value `fsat`; did you mean `fast`?");
        assert_eq!(
            error(json!({"inner": {"dpth": 1}})),
            "unknown key `inner.dpth`; did you mean `inner.depth`?"
        );
    }
}
