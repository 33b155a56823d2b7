//! What a game declares of each number that its trials report.

use crate::model::{Effort, Metrics};
use crate::wording::format::with_unit;

const DEPTH_REACHED: &str = "depth_reached";

/// The first seat's search cost, in a form that compares across games.
pub const UPDATES_PER_DECISION: &str = "updates_per_decision";

impl Metrics {
    /// Adds what the `decisions` behind `effort` cost on average, if the game counts updates or there were any.
    pub(super) fn with_updates_per_decision(self, effort: Effort, decisions: u64) -> Self {
        if decisions == 0 || (effort.updates == 0 && self.get("updates").is_none()) {
            self
        } else {
            self.with(UPDATES_PER_DECISION, effort.updates as f64 / decisions as f64)
        }
    }

    /// Adds the mean depth that the decisions of `effort` finished, if they searched to a depth.
    pub(super) fn with_depth_reached(self, effort: Effort) -> Self {
        if effort.searches == 0 {
            self
        } else {
            self.with(DEPTH_REACHED, effort.depths as f64 / effort.searches as f64)
        }
    }
}

/// A number that trials report. Declaring `win` also covers a family such as `win.smart` and
/// `win.simple`, whose members are plotted side by side.
#[derive(Debug, Clone)]
pub struct Metric {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub label: String,
    #[doc(hidden)]
    pub unit: String,
    #[doc(hidden)]
    pub kind: MetricKind,
    #[doc(hidden)]
    pub role: Role,
    #[doc(hidden)]
    pub warning: Option<String>,
    /// The least and the most that it can be.
    #[doc(hidden)]
    pub bounds: [f64; 2],
    #[doc(hidden)]
    pub less_is_better: bool,
    #[doc(hidden)]
    pub is_smooth: bool,
    #[doc(hidden)]
    pub is_constant: bool,
    is_from_agent: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MetricKind {
    Rate,
    Mean,
    /// A rate over a metric that is the same in all of a cell's trials.
    RateOver {
        rate: String,
        divisor: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Detail,
    Objective,
    Plotted,
    Cost,
    Decisions,
}

impl Metric {
    /// A number from 0 to 1 in each trial, usually one or the other. It gets a Wilson interval.
    pub fn rate(name: &str, label: &str) -> Self {
        Self { kind: MetricKind::Rate, bounds: [0.0, 1.0], ..Self::mean(name, label, "") }
    }

    /// Any other number. It gets Student's t interval, widened for skew and for rare jumps. If the game's first
    /// objective is a rate, such as wins, it is taken to jump with that. `unit` may be empty.
    pub fn mean(name: &str, label: &str, unit: &str) -> Self {
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            unit: unit.to_owned(),
            kind: MetricKind::Mean,
            role: Role::Detail,
            warning: None,
            bounds: [f64::NEG_INFINITY, f64::INFINITY],
            less_is_better: false,
            is_smooth: false,
            is_constant: false,
            is_from_agent: false,
        }
    }

    /// No trial reports less than `least`, so no interval reaches below it.
    #[must_use]
    pub fn at_least(self, least: f64) -> Self {
        Self { bounds: [least, self.bounds[1]], ..self }
    }

    /// No trial reports more than `most`, so no interval reaches above it.
    #[must_use]
    pub fn at_most(self, most: f64) -> Self {
        Self { bounds: [self.bounds[0], most], ..self }
    }

    /// Without this, more is better. A [cost](Self::cost) is minimised anyway.
    #[must_use]
    pub fn less_is_better(self) -> Self {
        Self { less_is_better: true, ..self }
    }

    /// It does not jump between a win and a loss, as a margin of victory does not. Its interval then
    /// need not allow for a loss that the trials have not shown.
    #[must_use]
    pub fn smooth(self) -> Self {
        Self { is_smooth: true, ..self }
    }

    /// It is the same in all of a cell's trials, so its mean is exact.
    #[must_use]
    pub fn constant(self) -> Self {
        Self { is_constant: true, ..self }
    }

    /// This decides the best cell. Later objectives break ties. Objectives are always plotted.
    #[must_use]
    pub fn objective(self) -> Self {
        Self { role: Role::Objective, ..self }
    }

    /// Plotted, though it decides nothing.
    #[must_use]
    pub fn plotted(self) -> Self {
        Self { role: Role::Plotted, ..self }
    }

    /// Counts the agent's work. The first cost is plotted and tells equally good cells apart.
    /// Replays are not checked against costs, so a faster search breaks none.
    #[must_use]
    pub fn cost(self) -> Self {
        Self { role: Role::Cost, ..self }
    }

    /// The agent reports this, so a replay, which has no agent, is not checked against it.
    #[must_use]
    pub fn reported_by_agent(self) -> Self {
        Self { is_from_agent: true, ..self }
    }

    /// Counts the trial's decisions, for the time per decision in `timings.csv`.
    #[must_use]
    pub fn decisions(self) -> Self {
        Self { role: Role::Decisions, ..self }
    }

    /// This metric is the metric `rate` over the metric `divisor`, which is the same in all of a
    /// cell's trials. It gets the rate's Wilson interval, scaled.
    #[must_use]
    pub fn rate_over(self, rate: &str, divisor: &str) -> Self {
        Self { kind: MetricKind::RateOver { rate: rate.to_owned(), divisor: divisor.to_owned() }, ..self }
    }

    /// Adds `warning` to the results of any sweep in which this metric is above 0.
    #[must_use]
    pub fn warns(self, warning: &str) -> Self {
        Self { warning: Some(warning.to_owned()), ..self }
    }
}

#[doc(hidden)]
impl Metric {
    pub fn depth_reached() -> Self {
        Self::mean(DEPTH_REACHED, "mean depth finished", "").at_least(0.0).smooth().reported_by_agent()
    }

    pub fn updates_per_decision() -> Self {
        Self::mean(UPDATES_PER_DECISION, "updates a decision", "").at_least(0.0).reported_by_agent()
    }

    /// What follows this metric's name in `name`: nothing for itself, `smart` for `win.smart`.
    pub fn member<'n>(&self, name: &'n str) -> Option<&'n str> {
        let rest = name.strip_prefix(&self.name)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
    }

    /// Whether it follows from the actions alone.
    pub fn is_outcome(&self) -> bool {
        self.role != Role::Cost && !self.is_from_agent
    }

    pub fn is_rate(&self) -> bool {
        self.kind == MetricKind::Rate
    }

    /// Whether the game has said that this matters. More jumps, say, are neither better nor worse.
    pub fn has_direction(&self) -> bool {
        self.less_is_better || !matches!(self.role, Role::Detail | Role::Decisions)
    }

    /// Its label with its unit, such as `score (points)`.
    pub fn axis_label(&self) -> String {
        with_unit(&self.label, &self.unit)
    }

    pub fn show(&self, value: f64) -> String {
        if self.is_rate() {
            crate::wording::format::percent(value)
        } else {
            crate::wording::format::number(value)
        }
    }
}
