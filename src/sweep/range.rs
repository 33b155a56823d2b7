//! Ranges of numbers: by a step, by a factor, or so many evenly spaced.

use serde::Deserialize;
use serde_json::Value;

use crate::{Error, Result};
use plyground_core::error::in_range;
use plyground_core::input::typed;
use plyground_core::limits;

const KEYS: [&str; 7] = ["from", "to", "step", "count", "factor", "log", "whole"];

/// What other tools call the ends of a range.
const OTHER_ENDS: [&str; 10] =
    ["min", "max", "low", "high", "lower", "upper", "start", "stop", "begin", "end"];

/// Adds our spelling to an `error` about a table with these `keys`, if that looks like another tool's range.
pub(super) fn with_spelling<'k>(error: Error, mut keys: impl Iterator<Item = &'k str>) -> Error {
    if !keys.any(|key| OTHER_ENDS.contains(&key)) {
        return error;
    }
    error.with_advice("a range is written { from = 6, to = 12 }, under [sweep] or [sample]")
}

/// 0.3 / 0.1 falls just short of 3, and the end must still count.
const TOLERANCE: f64 = 1e-9;

/// Values are rounded to this many, so that 0.1 + 0.2 is the 0.3 that a list would give.
const DIGITS: i32 = 12;

#[derive(Deserialize)]
pub(super) struct Range {
    pub from: f64,
    pub to: f64,
    pub step: Option<f64>,
    pub count: Option<u32>,
    pub factor: Option<f64>,
    #[serde(default)]
    pub log: bool,
    /// Unset, it is as the parameter's type has it.
    pub whole: Option<bool>,
}

impl Range {
    /// `None` if `written` is no range. Its other keys alone may be parts of a game's own parameter.
    pub fn read(written: &Value) -> Option<Result<Self>> {
        let is_range = KEYS[..3].iter().any(|&key| written.get(key).is_some());
        let keys = written.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        is_range.then(|| {
            typed::from_tree(written, || KEYS.map(str::to_owned).into())
                .map_err(|error| with_spelling(error, keys))
        })
    }

    pub fn values(&self) -> Result<Vec<f64>> {
        let Self { from, to, .. } = *self;
        if (self.log || self.factor.is_some()) && (from == 0.0 || from.signum() * to <= 0.0) {
            return Err(Error::input("a geometric range cannot reach or cross 0"));
        }
        match (self.step, self.count, self.factor) {
            (None, Some(count), None) => self.evenly_spaced(count),
            (None, None, Some(factor)) => self.multiplied(factor),
            (Some(_), Some(_), None) => Err(Error::input("give either `step` or `count`, not both")),
            (Some(_), _, Some(_)) | (_, Some(_), Some(_)) => {
                Err(Error::input("give only one of `step`, `count` and `factor`"))
            }
            _ if self.log => Err(Error::input("`log` goes with `count`; for fixed ratios, give a `factor`")),
            (None, None, None) if from != to && to - from < 1.0 - TOLERANCE => Err(Error::input(format!(
                "the usual step of 1 does not lead from {from} to {to}; give a `step` or a `count`"
            ))),
            (step, None, None) => self.stepped(step.unwrap_or(1.0)),
        }
    }

    fn stepped(&self, step: f64) -> Result<Vec<f64>> {
        let count = self.count_of((self.to - self.from) / step, "step", step)?;
        let decimals = |value: f64| value.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        let decimals = decimals(self.from).max(decimals(step));
        Ok((0..count).map(|index| rounded(self.from + step * f64::from(index), decimals)).collect())
    }

    fn multiplied(&self, factor: f64) -> Result<Vec<f64>> {
        let steps = if factor > 0.0 { libm::log(self.to / self.from) / libm::log(factor) } else { f64::NAN };
        let values = (0..self.count_of(steps, "factor", factor)?)
            .map(|index| self.from * libm::pow(factor, index.into()));
        Ok(values.map(|value| rounded(value, decimals_for_digits(value, DIGITS))).collect())
    }

    /// The number of values, if it takes so many `steps` to reach the end.
    fn count_of(&self, steps: f64, noun: &str, stride: f64) -> Result<u32> {
        let (Self { from, to, .. }, steps) = (self, (steps + TOLERANCE).floor());
        if steps.is_nan() || steps < 0.0 || (steps.is_infinite() && (stride == 0.0 || stride == 1.0)) {
            return Err(Error::input(format!("a {noun} of {stride} never gets from {from} to {to}")));
        }
        Ok(limits::cells("the range has", steps + 1.0, "values")? as u32)
    }

    fn evenly_spaced(&self, count: u32) -> Result<Vec<f64>> {
        let Self { from, to, .. } = *self;
        limits::cells("the range has", count.into(), "values")?;
        let gaps = f64::from(in_range("count", count, 2..=u32::MAX)? - 1);
        let nth = |index: u32| {
            let share = f64::from(index) / gaps;
            let value =
                if self.log { from * libm::pow(to / from, share) } else { from * (1.0 - share) + to * share };
            rounded(
                value,
                decimals_for_digits(if self.log { value } else { from.abs().max(to.abs()) }, DIGITS),
            )
        };
        Ok((0..count).map(nth).collect())
    }
}

/// The decimals that give a number of this `size` so many significant `digits`.
pub(super) fn decimals_for_digits(size: f64, digits: i32) -> usize {
    (f64::from(digits - 1) - libm::log10(size.abs()).floor()).clamp(0.0, 320.0) as usize
}

pub(super) fn rounded(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn values(written: Value) -> Result<Vec<f64>> {
        Range::read(&written).unwrap()?.values()
    }

    #[test]
    fn a_range_includes_both_ends_and_gives_the_values_a_list_would() {
        let cases: [(Value, &[f64]); 12] = [
            (json!({"from": 2, "to": 8, "step": 2}), &[2.0, 4.0, 6.0, 8.0]),
            (json!({"from": -0.3, "to": 0.3, "step": 0.1}), &[-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3]),
            (json!({"from": 3, "to": 0, "step": -2}), &[3.0, 1.0]),
            (json!({"from": 5, "to": 5}), &[5.0]),
            (json!({"from": 0.5, "to": 2.5}), &[0.5, 1.5, 2.5]),
            (json!({"from": 0.04, "to": 0.08, "count": 5}), &[0.04, 0.05, 0.06, 0.07, 0.08]),
            (json!({"from": 0.1, "to": -0.2, "count": 4}), &[0.1, 0.0, -0.1, -0.2]),
            (json!({"from": 10, "to": 10000, "factor": 10}), &[10.0, 100.0, 1000.0, 10000.0]),
            (json!({"from": 1, "to": 0.001, "factor": 0.1}), &[1.0, 0.1, 0.01, 0.001]),
            (json!({"from": -1, "to": -5, "factor": 2}), &[-1.0, -2.0, -4.0]),
            (json!({"from": 0.001, "to": 1, "count": 4, "log": true}), &[0.001, 0.01, 0.1, 1.0]),
            (json!({"from": 64, "to": 1, "count": 4, "log": true}), &[64.0, 16.0, 4.0, 1.0]),
        ];
        for (written, expected) in cases {
            assert_eq!(values(written).unwrap(), expected);
        }
    }

    #[test]
    fn a_range_that_never_ends_is_refused() {
        for step in [0.0, -1.0, 1e-300] {
            assert!(values(json!({"from": 1, "to": 2, "step": step})).is_err(), "{step}");
        }
        for factor in [0.0, -2.0, 0.5, 1.0, 1.0 + 1e-12] {
            assert!(values(json!({"from": 1, "to": 2, "factor": factor})).is_err(), "{factor}");
        }
        for (from, to) in [(0, 2), (-1, 2), (2, 0)] {
            assert!(values(json!({"from": from, "to": to, "factor": 2})).is_err(), "{from} to {to}");
        }
    }
}
