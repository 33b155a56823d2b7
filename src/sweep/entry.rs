//! A trial of a results folder, as the library shows it.

use super::JournalLine;
use crate::Metrics;

/// How one trial ended: with metrics, or with an error.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry(pub(super) JournalLine);

impl Entry {
    /// The cell's number.
    pub fn cell(&self) -> u32 {
        self.0.cell
    }

    /// The trial's number within the cell.
    pub fn trial(&self) -> u32 {
        self.0.trial
    }

    /// What the trial played, if that has a name.
    pub fn world(&self) -> Option<&str> {
        self.0.world.as_deref()
    }

    /// The result, unless the trial failed.
    pub fn metrics(&self) -> Option<&Metrics> {
        self.0.metrics.as_ref()
    }

    /// Why there is no result.
    pub fn error(&self) -> Option<&str> {
        self.0.error.as_deref()
    }
}
