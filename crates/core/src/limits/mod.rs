//! Refusing work that is too large, with its size and the limit in the message.

mod memory;

pub use memory::{Memory, hash_table_bytes};

use crate::error::{Error, Result};
use crate::wording::format::number;

const MAX_CELLS: f64 = 1e6;
const MAX_TRIALS: f64 = 1e9;

/// Refuses a `count` beyond `limit`, as in "`lead` 12 `noun`, and the limit is 10". Counts are floats,
/// since those that are refused can overflow any integer.
pub fn at_most(limit: f64, lead: &str, count: f64, noun: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::input(format!("{lead} {} {noun}, and the limit is {}", number(count), number(limit))))
}

/// For anything that gives a sweep its cells.
pub fn cells(lead: &str, count: f64, noun: &str) -> Result<usize> {
    at_most(MAX_CELLS, lead, count, noun).map(|()| count as usize)
}

/// For the trials of all of a sweep's cells together.
pub fn trials(count: u64) -> Result<()> {
    at_most(MAX_TRIALS, "the sweep has", count as f64, "in all").map_err(|error| error.in_param("trials"))
}
