//! The ways to write the values of an axis.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::format::label;
use crate::game::AnyGame;
use crate::input::tree::number;
use crate::input::{tree, typed};
use crate::limits;
use crate::suggest::excerpt;

const RANGE_KEYS: [&str; 3] = ["from", "to", "step"];

/// The axes that `key = written` stands for: one, or several if it is a table of axes.
pub(super) fn read(game: &dyn AnyGame, key: &str, written: &Value) -> Result<Vec<(String, Vec<Value>)>> {
    let values = match (several(game, key, written), written) {
        (Some(values), _) => values,
        (None, Value::Object(table)) if !table.is_empty() => {
            let inner = table.iter().map(|(part, written)| read(game, &tree::child_key(key, part), written));
            return Ok(inner.collect::<Result<Vec<_>>>()?.concat());
        }
        (None, single) => Ok(vec![single.clone()]),
    };
    Ok(vec![(key.to_owned(), values.and_then(checked).map_err(|error| error.in_param(key))?)])
}

/// The values of a list, a range or a shorthand of the game's, if `written` is one of those.
pub(super) fn several(game: &dyn AnyGame, key: &str, written: &Value) -> Option<Result<Vec<Value>>> {
    game.expand(key, written).or_else(|| match written {
        Value::Array(values) => Some(Ok(values.clone())),
        Value::Object(table) if RANGE_KEYS.iter().any(|&key| table.contains_key(key)) => Some(range(written)),
        _ => None,
    })
}

fn checked(values: Vec<Value>) -> Result<Vec<Value>> {
    let mut seen = HashSet::new();
    if let Some(repeated) = values.iter().find(|&value| !seen.insert(value)) {
        return Err(Error::input(format!("the axis has `{}` twice", excerpt(&label(repeated)))));
    }
    if values.is_empty() { Err(Error::input("the axis has no values")) } else { Ok(values) }
}

fn range(written: &Value) -> Result<Vec<Value>> {
    #[derive(Deserialize)]
    struct Range {
        from: f64,
        to: f64,
        step: Option<f64>,
    }

    let Range { from, to, step } = typed::from_tree(written, || RANGE_KEYS.map(str::to_owned).into())?;
    let step = step.unwrap_or(1.0);
    // 0.3 / 0.1 falls just short of 3, and the end must still count.
    let steps = ((to - from) / step + 1e-9).floor();
    if step == 0.0 || steps < 0.0 {
        return Err(Error::input(format!("a step of {step} never gets from {from} to {to}")));
    }
    let count = limits::cells("the range has", steps + 1.0, "values")?;
    // Rounded to the decimals written, so that 0.1 + 0.2 is the 0.3 that a list would give.
    let decimals = |value: f64| value.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
    let decimals = decimals(from).max(decimals(step));
    let nth = |index: u32| {
        let value = from + step * f64::from(index);
        number(format!("{value:.decimals$}").parse().unwrap_or(value))
    };
    Ok((0..count as u32).map(nth).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_range_includes_both_ends_and_gives_the_values_a_list_would() {
        let values = |written| Value::from(range(&written).unwrap());
        assert_eq!(values(json!({"from": 2, "to": 8, "step": 2})), json!([2, 4, 6, 8]));
        assert_eq!(
            values(json!({"from": -0.3, "to": 0.3, "step": 0.1})),
            json!([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3])
        );
        assert_eq!(values(json!({"from": 3, "to": 0, "step": -2})), json!([3, 1]));
        assert_eq!(values(json!({"from": 5, "to": 5})), json!([5]));
    }

    #[test]
    fn a_range_that_never_ends_is_refused() {
        for step in [0.0, -1.0, 1e-300] {
            assert!(range(&json!({"from": 1, "to": 2, "step": step})).is_err(), "{step}");
        }
    }
}
