//! How a run ended.

use std::fmt;

use serde::Serialize;

use plyground_core::Metrics;

/// How an episode ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The runner reached the goal column.
    Won,
    /// The runner touched a goomba or fell into a pit.
    Died,
    /// The runner gained no ground for 90 frames.
    Stalled,
    /// The episode reached its frame limit.
    Timeout,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl Outcome {
    /// The outcome of a run that has ended on these metrics.
    pub fn of(metrics: &Metrics) -> Self {
        let endings = [("win", Self::Won), ("died", Self::Died), ("stalled", Self::Stalled)];
        let found = endings.into_iter().find(|(name, _)| metrics.get(name) == Some(1.0));
        found.map_or(Self::Timeout, |(_, outcome)| outcome)
    }
}
