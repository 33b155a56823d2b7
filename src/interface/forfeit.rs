//! What a forfeit does to the metrics of an episode.

use super::{Description, League, Metric, Metrics, Role};
use crate::bots::Fault;
use crate::stats::Goal;

const FORFEITS: &str = "forfeits";

impl Metric {
    /// The count that a trial reports where players may forfeit.
    pub(crate) fn forfeits() -> Self {
        Self::mean(FORFEITS, "players that forfeited", "")
            .at_least(0.0)
            .less_is_better()
            .warns("bots forfeited their games, for the causes that trials.jsonl gives as `note`")
    }
}

impl Metrics {
    pub(crate) fn with_forfeits(mut self, count: usize) -> Self {
        self.set(FORFEITS, count as f64);
        self
    }
}

impl Description {
    /// Rewrites the `metrics` of the play up to `faults` so that whoever had a fault loses. An objective with
    /// no bound stays as it was, and if both players forfeit they draw.
    pub(crate) fn after_forfeits(&self, mut metrics: Metrics, faults: &[Fault]) -> Metrics {
        if faults.is_empty() {
            return metrics;
        }
        let [first, second] = [0, 1].map(|seat| faults.iter().any(|fault| fault.seat == seat));
        let second = second && self.league.is_some();
        for metric in self.with_role(Role::Objective).filter(|_| first != second) {
            let is_high = second == (metric.goal() == Goal::Maximise);
            let bound = metric.bounds[usize::from(is_high)];
            if bound.is_finite() {
                metrics.set(&metric.name, bound);
            }
        }
        if let Some(League { win, draw, .. }) = self.league.as_ref().filter(|_| first || second) {
            metrics.set(win, !first);
            metrics.set(draw, first && second);
        }
        metrics.with_forfeits(faults.len())
    }
}
