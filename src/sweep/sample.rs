//! `[sample]`: points that fill a space of parameters evenly, from an Owen-scrambled Sobol sequence.

use indexmap::{IndexMap, IndexSet};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::range::{decimals_for_digits, rounded};
use crate::{Error, Result, Seed};
use plyground_core::error::in_range;
use plyground_core::input::tree::{Table, number};
use plyground_core::limits;

/// The length of the sequence.
const MAX_POINTS: u32 = 1 << 16;

/// Values are rounded to this many digits of their range, so that tables can show them whole.
const DIGITS: i32 = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sampling {
    pub count: u32,
    /// By dotted key.
    #[serde(flatten)]
    pub spans: IndexMap<String, Span>,
}

/// What one parameter is drawn from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Span {
    List(Vec<Value>),
    Range { from: f64, to: f64, log: bool, whole: bool },
}

impl Sampling {
    pub(super) fn check(&self) -> Result<()> {
        let check = || {
            in_range("count", self.count, 1..=MAX_POINTS)?;
            limits::at_most(
                sobol_burley::NUM_DIMENSIONS.into(),
                "it has",
                self.spans.len() as f64,
                "parameters",
            )?;
            self.spans.iter().try_for_each(|(key, span)| span.check().map_err(|error| error.in_param(key)))
        };
        check().map_err(|error| error.in_param("sample"))
    }

    /// Those that differ. A point depends neither on `count` nor on the order of the keys.
    pub(super) fn points(&self, seed: u64) -> Vec<Table> {
        let scramble = Seed::new(seed).named("sample").rng().random();
        let dimension = |key: &String| self.spans.keys().filter(|&other| other < key).count() as u32;
        let dimensions = Vec::from_iter(self.spans.keys().map(dimension));
        let point = |index: u32| -> Table {
            let value = |((key, span), &dimension): ((&String, &Span), &u32)| {
                (key.clone(), span.at(sobol_burley::sample(index, dimension, scramble).into()))
            };
            self.spans.iter().zip(&dimensions).map(value).collect()
        };
        (0..self.count).map(point).collect::<IndexSet<_>>().into_iter().collect()
    }
}

impl Span {
    fn check(&self) -> Result<()> {
        let fault = match *self {
            Self::List(ref values) if values.is_empty() => "the list has no values",
            Self::Range { from, to, .. } if from >= to => "`from` must be less than `to`",
            Self::Range { from, to, .. } if !(to - from).is_finite() => "the range is too wide",
            Self::Range { from, log: true, .. } if from <= 0.0 => "with `log`, `from` must be above 0",
            Self::Range { from, to, whole: true, .. } if from.fract() != 0.0 || to.fract() != 0.0 => {
                "this is a whole number, so `from` and `to` must be too"
            }
            _ => return Ok(()),
        };
        Err(Error::input(fault))
    }

    /// `share` is at least 0 and less than 1.
    fn at(&self, share: f64) -> Value {
        let (from, to, log, whole) = match *self {
            Self::List(ref values) => return values[(share * values.len() as f64) as usize].clone(),
            Self::Range { from, to, log, whole } => (from, to, log, whole),
        };
        // The last whole number gets as wide a share as the others.
        let end = if whole { to + 1.0 } else { to };
        let value = if log { from * libm::pow(end / from, share) } else { from + (end - from) * share };
        let value = match (whole, log) {
            (true, _) => value.floor(),
            (false, true) => rounded(value, decimals_for_digits(value.min(to - from), DIGITS)),
            (false, false) => rounded(value, decimals_for_digits(to - from, DIGITS)),
        };
        number(value.clamp(from, to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn sampling(count: u32) -> Sampling {
        let range = |from, to, log, whole| json!({"from": from, "to": to, "log": log, "whole": whole});
        let (x, n, size) =
            (range(0, 1, false, false), range(1, 4, false, true), range(1, 10_000, true, false));
        serde_json::from_value(json!({"count": count, "x": x, "n": n, "size": size, "name": ["a", "b"]}))
            .unwrap()
    }

    #[test]
    fn every_part_of_every_span_gets_its_share_of_the_points() {
        let points = sampling(64).points(5);
        let count = |is_in: &dyn Fn(&Table) -> bool| points.iter().filter(|point| is_in(point)).count();
        for quarter in 0..4 {
            assert_eq!(count(&|point| (point["x"].as_f64().unwrap() * 4.0) as u32 == quarter), 16);
            assert_eq!(count(&|point| point["size"].as_f64().unwrap().log10() as u32 == quarter), 16);
            assert_eq!(count(&|point| point["n"] == quarter + 1), 16);
        }
        assert_eq!(count(&|point| point["name"] == "a"), 32);
    }

    #[test]
    fn a_point_depends_on_the_seed_and_not_on_the_count_or_the_order_of_the_keys() {
        let mut reversed = sampling(100);
        reversed.spans.reverse();
        assert_eq!(reversed.points(1)[..10], sampling(10).points(1));
        assert_ne!(sampling(10).points(2), sampling(10).points(1));
    }

    /// A results folder stores the recipe, and must find its cells again.
    #[test]
    fn the_points_never_change() {
        assert_eq!(
            json!(sampling(3).points(1)[2]),
            json!({"x": 0.79463, "n": 2, "size": 6.89235, "name": "a"})
        );
    }
}
