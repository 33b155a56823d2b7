//! How the seats of a league's game did against each other. Ratings, dynamics and contests all ask here.

use super::Summary;
use crate::Metric;
use crate::sweep::Results;
use plyground_core::game::{League, Role};
use plyground_stats::Goal;

#[derive(Debug, Clone)]
pub(crate) struct Scoring {
    pub league: League,
    /// The objective, where it has a size, as chips do. Otherwise only the finishing order counts.
    pub amount: Option<(Metric, Goal)>,
}

impl Scoring {
    pub fn of(results: &Results, summary: &Summary) -> Option<Self> {
        let league = results.description.league.clone()?;
        let objective = summary
            .objectives
            .first()
            .map(|first| (summary.columns[first.column].metric.clone(), first.goal));
        let has_size = |(metric, _): &(Metric, Goal)| {
            !league.is_by_wins
                && !metric.is_rate()
                && (metric.role == Role::Objective || metric.name == "payoff")
        };
        Some(Self { amount: objective.filter(has_size), league })
    }

    /// Each seat's result, by the `metric`s of a trial or a cell. Higher is better.
    pub fn results(&self, metric: impl Fn(&str) -> Option<f64>) -> Vec<f64> {
        let returns = self.league.returns_in(&metric);
        match &self.amount {
            // Any other metric speaks for the first of two seats.
            Some((own, goal))
                if returns.len() == 2 && (own.name != "payoff" || self.league.returns.is_none()) =>
            {
                let first = goal.utility(metric(&own.name).unwrap_or(0.0));
                vec![first, 0.0 - first]
            }
            _ => returns,
        }
    }

    /// What the seat `own` earned against the seat `other`: its amount, or else from −1 for a loss to 1 for a win.
    /// Two that tie behind a third have shown nothing of each other. As draws, they would put a ceiling on every lead.
    pub fn payoff(&self, results: &[f64], [own, other]: [usize; 2]) -> Option<f64> {
        let (own, other) = (*results.get(own)?, *results.get(other)?);
        let is_as_it_is = self.amount.is_some() || self.league.returns.is_none();
        let have_both_lost = own == other && results.iter().any(|&third| third > own);
        if is_as_it_is {
            return Some(own);
        }
        (!have_both_lost).then(|| f64::from(own > other) - f64::from(own < other))
    }
}
