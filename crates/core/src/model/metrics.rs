//! The numbers that one trial reports.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;

use crate::input::tree::as_whole;
use crate::wording::format::joined;

/// Named numbers in the order they were added. It reads and writes as a JSON object.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Metrics(Vec<(SmolStr, f64)>);

impl Metrics {
    /// No metrics yet.
    #[inline]
    pub fn new() -> Self {
        Self(Vec::with_capacity(24))
    }

    /// Adds a metric, whose name must be new. `true` counts as 1.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<f64>) -> Self {
        let name = match name.into() {
            Cow::Borrowed(name) => SmolStr::new_static(name),
            Cow::Owned(name) => name.into(),
        };
        self.push(name, value.into());
        self
    }

    /// As [`with`](Self::with). A short name needs no allocation.
    #[inline]
    #[doc(hidden)]
    pub fn push(&mut self, name: SmolStr, value: f64) {
        self.0.push((name, value));
    }

    /// Leaves none, and keeps their room.
    #[inline]
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Replaces a metric, or adds it.
    pub(crate) fn set(&mut self, name: &str, value: impl Into<f64>) {
        match self.0.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = value.into(),
            None => self.push(name.into(), value.into()),
        }
    }

    /// The name of a seat's member of `family`, such as `return.b`.
    pub(crate) fn of_seat(family: &str, seat: usize) -> SmolStr {
        joined(&[family, ".", &"abcdefgh"[seat..=seat]])
    }

    /// Sets `win`, `draw` and `payoff`, which speak for the first seat, and each seat's member of `family`. A game
    /// that `has_ended` is drawn if no seat alone has the highest return.
    pub(crate) fn set_returns(&mut self, family: &str, returns: &[f64], has_ended: bool) {
        let highest = returns.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let is_shared = returns.iter().filter(|&&own| own == highest).count() > 1;
        self.set("win", returns[0] == highest && !is_shared);
        self.set("draw", has_ended && is_shared);
        self.set("payoff", returns[0]);
        returns.iter().enumerate().for_each(|(seat, &own)| self.set(&Self::of_seat(family, seat), own));
    }

    /// The value of the metric with this name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().find(|&(own, _)| own == name).map(|(_, value)| value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, value)| (name, Number(value))))
    }
}

/// A number that is written without a fraction if it is whole.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match as_whole(self.0) {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.0),
        }
    }
}

// A map type would hash every name, and journals have millions of lines.
impl<'de> Deserialize<'de> for Metrics {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;

        impl<'de> Visitor<'de> for Entries {
            type Value = Metrics;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a table of numbers")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Metrics, A::Error> {
                let mut metrics = Metrics::new();
                while let Some((name, value)) = entries.next_entry()? {
                    metrics.push(name, value);
                }
                Ok(metrics)
            }
        }

        deserializer.deserialize_map(Entries)
    }
}
