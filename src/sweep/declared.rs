//! A description as a results folder keeps it, so that a program without the game can browse the results.

use serde::{Deserialize, Serialize};

use crate::{Description, Metric};
use plyground_core::game::{League, MetricKind, Role};
use plyground_core::model::MAX_SEATS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Declared {
    conditions: Vec<String>,
    worlds_from: Vec<String>,
    /// The two sides, and the rates of wins and of draws.
    league: Option<[String; 4]>,
    /// If the league has a return for each seat: its seats, and that family of metrics.
    #[serde(skip_serializing_if = "Option::is_none")]
    returns: Option<(Vec<String>, String)>,
    metrics: Vec<DeclaredMetric>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct DeclaredMetric {
    name: String,
    label: String,
    unit: String,
    rate: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    rate_over: Option<[String; 2]>,
    role: String,
    less_is_better: bool,
    bounds: [Option<f64>; 2],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    smooth: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    constant: bool,
}

const ROLES: [(&str, Role); 4] = [
    ("objective", Role::Objective),
    ("plotted", Role::Plotted),
    ("cost", Role::Cost),
    ("decisions", Role::Decisions),
];

impl Declared {
    pub fn of(description: &Description) -> Self {
        let metric = |metric: &Metric| DeclaredMetric {
            name: metric.name.clone(),
            label: metric.label.clone(),
            unit: metric.unit.clone(),
            rate: metric.is_rate(),
            rate_over: match &metric.kind {
                MetricKind::RateOver { rate, divisor } => Some([rate.clone(), divisor.clone()]),
                _ => None,
            },
            role: ROLES
                .iter()
                .find(|&&(_, role)| role == metric.role)
                .map_or("", |(name, _)| name)
                .to_owned(),
            less_is_better: metric.less_is_better,
            smooth: metric.is_smooth,
            constant: metric.is_constant,
            bounds: metric.bounds.map(|bound| Some(bound).filter(|bound| bound.is_finite())),
        };
        Self {
            conditions: description.conditions.clone(),
            worlds_from: description.world_keys.clone(),
            league: description
                .league
                .clone()
                .map(|League { sides, win, draw, .. }| [sides[0].clone(), sides[1].clone(), win, draw]),
            returns: description.league.clone().and_then(|league| Some((league.sides, league.returns?))),
            metrics: description.metrics.iter().map(metric).collect(),
        }
    }

    pub fn description(&self, game: &str, rules: u32) -> Description {
        let mut description = Description::new(game, "")
            .rules(rules)
            .conditions(self.conditions.iter().map(String::as_str))
            .worlds_from(self.worlds_from.iter().map(String::as_str));
        if let Some([a, b, win, draw]) = &self.league {
            description = description.league([a, b], win, draw);
        }
        if let Some((seats, family)) =
            self.returns.clone().filter(|(seats, _)| (2..=MAX_SEATS).contains(&seats.len()))
        {
            description = description.league_of(seats, &family);
        }
        for DeclaredMetric {
            name,
            label,
            unit,
            rate,
            rate_over,
            role,
            less_is_better,
            bounds,
            smooth,
            constant,
        } in &self.metrics
        {
            let mut metric = if *rate { Metric::rate(name, label) } else { Metric::mean(name, label, unit) };
            if let Some([rate, divisor]) = rate_over {
                metric = metric.rate_over(rate, divisor);
            }
            metric.role = ROLES.iter().find(|(name, _)| name == role).map_or(Role::Detail, |&(_, role)| role);
            (metric.less_is_better, metric.is_smooth, metric.is_constant) =
                (*less_is_better, *smooth, *constant);
            let [least, most] = [bounds[0].unwrap_or(f64::NEG_INFINITY), bounds[1].unwrap_or(f64::INFINITY)];
            description = description.metric(metric.at_least(least).at_most(most.max(least)));
        }
        description
    }
}
