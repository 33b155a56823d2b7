//! The ways to write the values of an axis.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result, in_range};
use crate::input::tree::{label, number};
use crate::input::{tree, typed};
use crate::interface::AnyGame;
use crate::limits;
use crate::wording::suggest::excerpt;

const RANGE_KEYS: [&str; 4] = ["from", "to", "step", "count"];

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
        // `count` alone may be a part of one of the game's own parameters.
        Value::Object(table) if RANGE_KEYS[..3].iter().any(|&key| table.contains_key(key)) => {
            Some(range(written))
        }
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

#[derive(Deserialize)]
struct Range {
    from: f64,
    to: f64,
    step: Option<f64>,
    count: Option<u32>,
}

fn range(written: &Value) -> Result<Vec<Value>> {
    let Range { from, to, step, count } = typed::from_tree(written, || RANGE_KEYS.map(str::to_owned).into())?;
    match (step, count) {
        (Some(_), Some(_)) => Err(Error::input("give either `step` or `count`, not both")),
        (None, Some(count)) => evenly_spaced(from, to, count),
        (None, None) if from != to && to - from < 1.0 - TOLERANCE => Err(Error::input(format!(
            "the usual step of 1 does not lead from {from} to {to}; give a `step` or a `count`"
        ))),
        (step, None) => stepped(from, to, step.unwrap_or(1.0)),
    }
}

/// 0.3 / 0.1 falls just short of 3, and the end must still count.
const TOLERANCE: f64 = 1e-9;

fn stepped(from: f64, to: f64, step: f64) -> Result<Vec<Value>> {
    let steps = ((to - from) / step + TOLERANCE).floor();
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

fn evenly_spaced(from: f64, to: f64, count: u32) -> Result<Vec<Value>> {
    limits::cells("the range has", count.into(), "values")?;
    let gaps = f64::from(in_range("count", count, 2..=u32::MAX)? - 1);
    // Rounded to 12 digits of the larger end, for the same reason.
    let decimals = (11.0 - libm::log10(from.abs().max(to.abs())).floor()).clamp(0.0, 320.0) as usize;
    let nth = |index: u32| {
        let share = f64::from(index) / gaps;
        let value = from * (1.0 - share) + to * share;
        number(format!("{value:.decimals$}").parse().unwrap_or(value))
    };
    Ok((0..count).map(nth).collect())
}

/// What to tell the user of each range in `written` whose steps miss its end.
pub(super) fn short_ranges(key: &str, written: &Value) -> Vec<String> {
    let Value::Object(table) = written else { return Vec::new() };
    let Ok(values) = range(written) else {
        return table
            .iter()
            .flat_map(|(part, inner)| short_ranges(&tree::child_key(key, part), inner))
            .collect();
    };
    let (end, last) = (&written["to"], &values[values.len() - 1]);
    if last == end || table.contains_key("count") {
        return Vec::new();
    }
    vec![format!("The range of `{key}` stops at {last}, since its next step would pass {end}.")]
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
        assert_eq!(values(json!({"from": 0.5, "to": 2.5})), json!([0.5, 1.5, 2.5]));
        assert_eq!(
            values(json!({"from": 0.04, "to": 0.08, "count": 5})),
            json!([0.04, 0.05, 0.06, 0.07, 0.08])
        );
        assert_eq!(values(json!({"from": 0.1, "to": -0.2, "count": 4})), json!([0.1, 0, -0.1, -0.2]));
    }

    #[test]
    fn a_range_that_never_ends_is_refused() {
        for step in [0.0, -1.0, 1e-300] {
            assert!(range(&json!({"from": 1, "to": 2, "step": step})).is_err(), "{step}");
        }
    }
}
