//! Trees of parameters, addressed by dotted keys such as `physics.gravity`.

use serde_json::Value;

use super::document::Table;

/// The key that a bare name stands for, so that `a = "draw"` is `a = { kind = "draw" }`.
const KIND: &str = "kind";

pub(crate) fn get<'t>(tree: &'t Value, key: &str) -> Option<&'t Value> {
    key.split('.').try_fold(tree, |node, part| node.get(part))
}

/// Lays `value` over what `key` holds: tables join, and anything else replaces.
pub(crate) fn set(tree: &mut Value, key: &str, value: &Value) {
    let slot = key.split('.').fold(tree, |node, part| {
        match node {
            Value::Object(_) => {}
            Value::String(_) => *node = Table::from_iter([(KIND.to_owned(), node.take())]).into(),
            _ => *node = Table::new().into(),
        }
        &mut node[part]
    });
    match value {
        Value::Object(table) if !table.is_empty() || slot.is_object() => set_all(slot, table),
        Value::String(_) if slot.get(KIND).is_some() => slot[KIND] = value.clone(),
        _ => *slot = value.clone(),
    }
}

/// Sets each key of `table`, wholes before their parts.
pub(crate) fn set_all(tree: &mut Value, table: &Table) {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.matches('.').count());
    entries.into_iter().for_each(|(key, value)| set(tree, key, value));
}

/// Takes `key` out, and with it any table that this leaves empty.
pub(crate) fn remove(table: &mut Table, key: &str) -> Option<Value> {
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
pub(crate) fn leaves(table: &Table) -> Table {
    let mut found = Table::new();
    for (key, value) in table {
        match value {
            Value::Object(inner) => {
                found.extend(leaves(inner).into_iter().map(|(rest, leaf)| (format!("{key}.{rest}"), leaf)))
            }
            _ => drop(found.insert(key.clone(), value.clone())),
        }
    }
    found
}

/// `key` and each shorter key that contains it: `a.b.c`, `a.b`, `a`.
pub(crate) fn key_and_parents(key: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(key), |key| Some(key.rsplit_once(['.', '['])?.0))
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
    fn removing_the_last_key_removes_its_table() {
        let mut table = json!({"physics": {"run": 5}, "d": 1}).as_object().unwrap().clone();
        assert_eq!(remove(&mut table, "physics.run"), Some(json!(5)));
        assert_eq!(Value::from(table), json!({"d": 1}));
    }
}
