//! Reading a trial's metrics by what its game has declared of them.

use super::{Description, Metric, Role};
use crate::error::Result;
use crate::model::Metrics;
use crate::wording::format::printable;
use crate::wording::suggest;

#[doc(hidden)]
impl Description {
    /// How `again` differs from `recorded`, costs aside. A metric that the game has gained since is
    /// no difference, but a record without its objectives, or with nothing to check, proves nothing.
    pub fn first_difference(&self, recorded: &Metrics, again: &Metrics) -> Option<String> {
        let is_outcome = |&(name, _): &(&str, f64)| self.metric_of(name).is_outcome();
        let is_blank = !recorded.iter().any(|metric| is_outcome(&metric));
        let is_needed = |name: &str| is_blank || self.metric_of(name).role == Role::Objective;
        let mut outcome = again.iter().filter(is_outcome);
        if let Some((name, _)) = outcome.find(|&(name, _)| is_needed(name) && recorded.get(name).is_none()) {
            return Some(format!("`{}` was not recorded", printable(name)));
        }
        let (name, then) =
            recorded.iter().filter(is_outcome).find(|&(name, then)| again.get(name) != Some(then))?;
        let now = again.get(name).map_or_else(|| "missing".to_owned(), |now| now.to_string());
        Some(format!("`{}` was {then} and is now {now}", printable(name)))
    }

    /// Refuses a metric that the game does not declare.
    pub fn check_metric(&self, name: &str) -> Result<()> {
        let unknown = || suggest::unknown("metric", name, self.metrics.iter().map(|metric| &metric.name));
        let metric = &self.metrics[self.declared(name).ok_or_else(unknown)?];
        let Some(members) = &self.members else { return Ok(()) };
        let extended = |stems: Vec<String>| {
            stems
                .iter()
                .flat_map(|stem| members.iter().map(move |member| format!("{stem}.{member}")))
                .collect()
        };
        let mut known: Vec<String> = extended(vec![metric.name.clone()]);
        if self.payoff.as_ref() == Some(&metric.name) {
            known = extended(known);
        }
        known.push(metric.name.clone());
        if known.iter().any(|known| known == name) {
            Ok(())
        } else {
            Err(suggest::unknown("metric", name, known))
        }
    }

    /// Who gains and who loses what the metric `name` measures, if it is a payoff. Declared members
    /// may have dots in their names.
    pub fn payoff_pair<'n>(&self, name: &'n str) -> Option<(&'n str, &'n str)> {
        let pair = name.strip_prefix(self.payoff.as_ref()?)?.strip_prefix('.')?;
        let splits = || pair.match_indices('.').map(|(at, _)| (&pair[..at], &pair[at + 1..]));
        let is_declared = |member: &str| self.members.iter().flatten().any(|known| known == member);
        splits().find(|&(own, other)| is_declared(own) && is_declared(other)).or_else(|| splits().next())
    }

    /// The declaration that covers `name`, or else that of a plain mean.
    pub fn metric_of(&self, name: &str) -> Metric {
        self.declared(name).map_or_else(|| Metric::mean(name, name, ""), |index| self.metrics[index].clone())
    }

    /// The place among the declared metrics of the one that covers `name`.
    pub fn declared(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.member(name).is_some())
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Metric> {
        self.metrics.iter().filter(move |metric| metric.role == role)
    }

    /// The rate with which the other metrics may jump: the first objective, if it is one.
    pub fn outcome(&self) -> Option<Outcome<'_>> {
        self.with_role(Role::Objective).next().filter(|metric| metric.is_rate()).map(Outcome)
    }
}

/// The rate that tells a win from a loss.
#[derive(Clone, Copy)]
pub struct Outcome<'d>(&'d Metric);

impl<'d> Outcome<'d> {
    pub fn name(self) -> &'d str {
        &self.0.name
    }

    /// 1 for a trial that was won, and 0 for one that was lost.
    pub fn win_in(self, metrics: &Metrics) -> Option<f64> {
        metrics.get(self.name()).map(|rate| self.win_rate(rate))
    }

    /// From the metric's own value, which may count losses.
    pub fn win_rate(self, rate: f64) -> f64 {
        if self.0.less_is_better { 1.0 - rate } else { rate }
    }
}
