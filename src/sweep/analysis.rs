//! The keys of an experiment that change its conclusions, and none of its trials.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::design::parent_axis;
use super::{CellSelection, Experiment};
use crate::{Description, Error, Result};
use plyground_core::game::Role;
use plyground_core::input::tree::{self, Table};
use plyground_core::input::typed;
use plyground_core::limits;
use plyground_core::wording::suggest;
use plyground_stats::{Domain, Goal};

/// Each is fitted a thousand times, and tested against every other.
const MAX_RUNGS: f64 = 200.0;

/// The metric that ranks cells, as an experiment writes it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Objective {
    /// With `-` in front to minimise it.
    Named(String),
    Target(Target),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Target {
    metric: String,
    target: f64,
}

impl Objective {
    pub(super) fn read(written: &Value) -> Result<Self> {
        match written {
            Value::String(name) => Ok(Self::Named(name.clone())),
            Value::Object(_) => {
                typed::from_tree(written, || vec!["metric".into(), "target".into()]).map(Self::Target)
            }
            _ => {
                Err(Error::input("expected a metric, or a table such as { metric = \"win\", target = 0.5 }"))
            }
        }
    }

    pub fn metric_and_goal(&self) -> (&str, Goal) {
        match self {
            Self::Named(name) => {
                name.strip_prefix('-').map_or((name, Goal::Maximise), |name| (name, Goal::Minimise))
            }
            Self::Target(Target { metric, target }) => (metric, Goal::Target(*target)),
        }
    }

    fn check(&self, description: &Description) -> Result<()> {
        let (name, goal) = self.metric_and_goal();
        description.check_metric(name)?;
        let metric = description.metric_of(name);
        let domain = Domain::of(&metric);
        match goal {
            Goal::Maximise if metric.role == Role::Cost => {
                Err(Error::input(format!("`{name}` is a cost; to minimise it, write \"-{name}\"")))
            }
            Goal::Target(target) if !domain.contains(target) => Err(Error::input(format!(
                "`{name}` can never be {target}: it lies from {} to {}",
                domain.low, domain.high
            ))),
            _ => Ok(()),
        }
    }
}

/// What counts as one observation, where trials go round several fixed worlds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unit {
    /// Each world's trials are averaged first, so conclusions hold for worlds like these.
    #[default]
    World,
    /// Conclusions hold for exactly these worlds.
    Trial,
}

impl Experiment {
    /// The axes that set the task.
    pub fn condition_axes(&self, description: &Description) -> Vec<&str> {
        let keys = self.conditions.as_ref().unwrap_or(&description.conditions);
        let axes = self.axes.keys().map(String::as_str);
        axes.filter(|axis| keys.iter().any(|key| tree::is_within(axis, key))).collect()
    }

    /// The cells that the baseline stands for. It may leave out conditions, and no other axis.
    pub fn baselines(&self, description: &Description) -> Result<Option<CellSelection>> {
        let Some(table) = &self.baseline else { return Ok(None) };
        let selection = CellSelection::of_table(table, self)?;
        selection.check_only_differ_in(&self.condition_axes(description), self)?;
        Ok(Some(selection))
    }

    pub(super) fn check_analysis(&self, description: &Description, defaults: &Table) -> Result<()> {
        if let Some(objective) = &self.objective {
            objective.check(description).map_err(|error| error.in_param("objective"))?;
        }
        self.check_precision(description)?;
        self.check_ladder(description).map_err(|error| error.in_param("ladder"))?;
        for key in self.conditions.iter().flatten() {
            self.check_condition(key, defaults).map_err(|error| error.in_param("conditions"))?;
        }
        self.baselines(description).map(drop).map_err(|error| error.in_param("baseline"))
    }

    /// The value of the ladder's key for each of the league's players, or else on its axis.
    pub fn rung_values(&self, key: &str) -> Vec<Option<&Value>> {
        match &self.league {
            Some(players) => players.iter().map(|player| tree::get(player, key)).collect(),
            None => self.axes.get(key).into_iter().flatten().map(Some).collect(),
        }
    }

    fn check_ladder(&self, description: &Description) -> Result<()> {
        let Some(key) = &self.ladder else { return Ok(()) };
        let values = self.rung_values(key);
        if let Some((player, _)) =
            self.league.iter().flatten().zip(&values).find(|(_, value)| value.is_none())
        {
            return Err(Error::input(format!("the player `{}` has no `{key}`", tree::label(player))));
        }
        if values.is_empty() {
            return Err(suggest::unknown("axis", key, self.axes.keys()));
        }
        if values.iter().all(|value| *value == values[0])
            || !values.iter().all(|value| value.is_some_and(Value::is_number))
        {
            return Err(Error::input(format!(
                "`{key}` needs two different numbers or more, one for each rung"
            )));
        }
        if self.sample.is_some() {
            return Err(Error::input("it takes no `sample`"));
        }
        if self.league.is_none() && self.first_objective(description).is_none() {
            return Err(Error::input("the game names no objective; give it one as `objective`"));
        }
        limits::at_most(MAX_RUNGS, "it has", values.len() as f64, "rungs")
    }

    fn check_condition(&self, key: &str, defaults: &Table) -> Result<()> {
        if let Some((axis, _)) = parent_axis(&self.axes, key).filter(|_| !self.axes.contains_key(key)) {
            return Err(Error::input(format!("`{key}` is a part of the axis `{axis}`; name the whole axis")));
        }
        let params = tree::leaves(defaults);
        let known = self.axes.keys().chain(params.keys());
        if known.clone().any(|known| tree::is_within(known, key)) {
            return Ok(());
        }
        Err(suggest::unknown("parameter", key, known))
    }
}
