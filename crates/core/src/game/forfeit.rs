//! What a forfeit does to the metrics of an episode.

use super::{Description, League, Metric, Role};
use crate::bots::Fault;
use crate::model::Metrics;

const FORFEITS: &str = "forfeits";

impl Metric {
    /// The count that a trial reports where players may forfeit.
    #[doc(hidden)]
    pub fn forfeits() -> Self {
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
    /// no bound stays as it was, and if all the players forfeit they draw.
    #[doc(hidden)]
    pub fn after_forfeits(&self, mut metrics: Metrics, faults: &[Fault]) -> Metrics {
        if faults.is_empty() {
            return metrics;
        }
        let has_forfeited = |seat: usize| faults.iter().any(|fault| fault.seat == seat);
        let mut returns =
            self.league.as_ref().map_or(vec![0.0], |league| league.returns_in(|name| metrics.get(name)));
        let left = (0..returns.len()).filter(|&seat| !has_forfeited(seat)).count();
        let (has_lost, has_won) = (
            has_forfeited(0) && (left > 0 || self.league.is_none()),
            !has_forfeited(0) && left == 1 && self.league.is_some(),
        );
        for metric in self.with_role(Role::Objective).filter(|_| has_lost || has_won) {
            let bound = metric.bounds[usize::from(has_won != metric.less_is_better)];
            if bound.is_finite() {
                metrics.set(&metric.name, bound);
            }
        }
        match &self.league {
            Some(League { returns: Some(family), .. }) => {
                // Quitting must never pay, so it costs the most that a seat can lose.
                let ([least, most], seats) = (self.metric_of("payoff").bounds, returns.len());
                let penalty = faults.iter().find_map(|fault| fault.penalty).unwrap_or(-1.0);
                let worst =
                    if least.is_finite() { least } else { returns.iter().copied().fold(penalty, f64::min) };
                for (seat, own) in returns.iter_mut().enumerate() {
                    if has_forfeited(seat) {
                        *own = worst;
                    } else if seats == 2 {
                        // More seats have played on to the end.
                        *own = (-worst).max(worst + 1.0).min(most);
                    }
                }
                metrics.set_returns(family, &returns, true);
            }
            Some(League { win, draw, .. }) => {
                metrics.set(win, has_won);
                metrics.set(draw, left == 0);
            }
            None => {}
        }
        metrics.with_forfeits(faults.len())
    }
}
