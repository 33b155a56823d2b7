//! A share of a sweep's trials.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Shard `number` of `of`, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub number: u32,
    pub of: u32,
}

impl Shard {
    /// Trials are dealt round like cards, so slow cells spread over all shards. The deal starts
    /// from the cell's settings, which stay the same when the sweep grows.
    pub(super) fn has(self, cell_hash: u64, trial: u32) -> bool {
        let of = u64::from(self.of.max(1));
        (cell_hash % of + u64::from(trial)) % of + 1 == u64::from(self.number)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, of)| Some((number.trim().parse().ok()?, of.trim().parse().ok()?)));
        let valid = numbers.filter(|&(number, of)| (1..=of).contains(&number));
        valid
            .map(|(number, of)| Self { number, of })
            .ok_or_else(|| Error::input("expected I/N with I from 1 to N, such as 2/4"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}
