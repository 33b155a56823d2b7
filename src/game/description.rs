//! What a game declares, so that sweeps and reports need not know it.

/// A game's name, parameters, metrics and figures.
///
/// ```
/// use plyground::{Description, Metric};
///
/// let description = Description::new("maze", "Find the way out")
///     .param("size", "the side of the maze", "squares")
///     .metric(Metric::rate("win", "win rate").objective())
///     .metric(Metric::mean("updates", "model updates", "").cost());
/// assert_eq!(description.name(), "maze");
/// ```
#[derive(Debug, Clone)]
pub struct Description {
    name: String,
    pub(crate) summary: String,
    pub(crate) rules: u32,
    pub(crate) params: Vec<Param>,
    pub(crate) metrics: Vec<Metric>,
    pub(crate) composition: Option<Composition>,
    pub(crate) payoff: Option<String>,
    pub(crate) world: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Param {
    pub key: String,
    pub meaning: String,
    pub unit: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Composition {
    pub axis: String,
    pub share: String,
}

impl Description {
    /// A game called `name`, at rules version 1. `summary` says what it is in a line.
    pub fn new(name: &str, summary: &str) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            rules: 1,
            params: Vec::new(),
            metrics: Vec::new(),
            composition: None,
            payoff: None,
            world: "world".to_owned(),
        }
    }

    /// The name that experiments and replays use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the rules version. Raise it whenever the same trial would end differently: a folder
    /// never mixes two versions.
    #[must_use]
    pub fn rules(self, rules: u32) -> Self {
        Self { rules, ..self }
    }

    /// Explains the parameter with this dotted `key`. `unit` may be empty.
    #[must_use]
    pub fn param(mut self, key: &str, meaning: &str, unit: &str) -> Self {
        self.params.push(Param { key: key.to_owned(), meaning: meaning.to_owned(), unit: unit.to_owned() });
        self
    }

    /// Declares a metric. One that is not declared is summarised as a plain mean.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metrics.push(metric);
        self
    }

    /// The parameter `axis` is a mixture, and the family of metrics `share` has each part's share of
    /// it. Sweeps over it get plots against share, and ternary maps for three parts.
    #[must_use]
    pub fn composition(self, axis: &str, share: &str) -> Self {
        Self { composition: Some(Composition { axis: axis.to_owned(), share: share.to_owned() }), ..self }
    }

    /// In the family of metrics `family`, the member `a.b` is what `a` gains and `b` loses when they
    /// meet. Sweeps get a matrix of it.
    #[must_use]
    pub fn payoff(self, family: &str) -> Self {
        Self { payoff: Some(family.to_owned()), ..self }
    }

    /// Sets the column heading for the names given to [`Trial::name_world`](super::Trial::name_world).
    #[must_use]
    pub fn world(self, heading: &str) -> Self {
        Self { world: heading.to_owned(), ..self }
    }

    /// The declaration that covers `name`, or else that of a plain mean.
    pub(crate) fn metric_of(&self, name: &str) -> Metric {
        self.declared(name).map_or_else(|| Metric::mean(name, name, ""), |index| self.metrics[index].clone())
    }

    /// The place among the declared metrics of the one that covers `name`.
    pub(crate) fn declared(&self, name: &str) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.member(name).is_some())
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Metric> {
        self.metrics.iter().filter(move |metric| metric.role == role)
    }

    /// `d (frames)`.
    pub(crate) fn axis_label(&self, key: &str) -> String {
        with_unit(key, self.params.iter().find(|param| param.key == key).map_or("", |param| &param.unit))
    }
}

fn with_unit(label: &str, unit: &str) -> String {
    if unit.is_empty() { label.to_owned() } else { format!("{label} ({unit})") }
}

/// A number that trials report. Declaring `win` also covers a family such as `win.smart` and
/// `win.simple`, whose members are plotted side by side.
#[derive(Debug, Clone)]
pub struct Metric {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) unit: String,
    pub(crate) kind: MetricKind,
    pub(crate) role: Role,
    pub(crate) warning: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum MetricKind {
    Rate,
    Mean,
    /// A rate over a metric that is the same in all of a cell's trials.
    RateOver {
        rate: String,
        divisor: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Detail,
    Objective,
    Plotted,
    Cost,
    Decisions,
}

impl Metric {
    /// A number from 0 to 1 in each trial, usually one or the other. It gets a Wilson interval.
    pub fn rate(name: &str, label: &str) -> Self {
        Self { kind: MetricKind::Rate, ..Self::mean(name, label, "") }
    }

    /// Any other number. It gets a Student's t interval. `unit` may be empty.
    pub fn mean(name: &str, label: &str, unit: &str) -> Self {
        Self {
            name: name.to_owned(),
            label: label.to_owned(),
            unit: unit.to_owned(),
            kind: MetricKind::Mean,
            role: Role::Detail,
            warning: None,
        }
    }

    /// Higher is better, and this decides the best cell. Later objectives break ties. Objectives
    /// are always plotted.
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

    /// What follows this metric's name in `name`: nothing for itself, `smart` for `win.smart`.
    pub(crate) fn member<'n>(&self, name: &'n str) -> Option<&'n str> {
        let rest = name.strip_prefix(&self.name)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
    }

    pub(crate) fn is_rate(&self) -> bool {
        self.kind == MetricKind::Rate
    }

    /// `score (points)`.
    pub(crate) fn axis_label(&self) -> String {
        with_unit(&self.label, &self.unit)
    }

    pub(crate) fn show(&self, value: f64) -> String {
        if self.is_rate() { crate::format::percent(value) } else { crate::format::number(value) }
    }
}
