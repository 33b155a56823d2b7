//! What a game declares, so that sweeps and reports need not know it.

use std::sync::Arc;

use super::{League, Metric};
use crate::error::Result;
use crate::input::tree::Table;
use crate::wording::format::{capitalised, with_unit};

/// A game's name, parameters, metrics and figures.
///
/// ```
/// use plyground_core::{Description, Metric};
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
    #[doc(hidden)]
    pub title: String,
    #[doc(hidden)]
    pub summary: String,
    #[doc(hidden)]
    pub rules: u32,
    oldest_rules: Option<u32>,
    /// The keys of the parameters that set the task.
    #[doc(hidden)]
    pub conditions: Vec<String>,
    /// The keys of the parameters that decide which worlds the trials meet.
    #[doc(hidden)]
    pub world_keys: Vec<String>,
    #[doc(hidden)]
    pub params: Vec<Param>,
    #[doc(hidden)]
    pub metrics: Vec<Metric>,
    /// Each replaces the metric of the same name in an experiment that sets the parameter with this key.
    metric_overrides: Vec<(String, Metric)>,
    #[doc(hidden)]
    pub composition: Option<Composition>,
    #[doc(hidden)]
    pub payoff: Option<String>,
    #[doc(hidden)]
    pub league: Option<League>,
    #[doc(hidden)]
    pub world: String,
    #[doc(hidden)]
    pub depths: Vec<u32>,
    #[doc(hidden)]
    pub rungs: Option<Rungs>,
    #[doc(hidden)]
    pub script: Option<Arc<Script>>,
    #[doc(hidden)]
    pub member: String,
    /// All that can follow the name of a family of metrics, if that is known before any trial.
    pub(crate) members: Option<Vec<String>>,
    /// The parameters under which an episode has no random opening.
    #[doc(hidden)]
    pub true_start: Table,
}

#[derive(Debug, Clone)]
pub struct Param {
    pub key: String,
    pub meaning: String,
    pub unit: String,
}

/// The code of a game that an interpreter runs, one thread at a time.
#[derive(Debug)]
pub struct Script {
    /// It changes when the code does, which stands in for a rules version.
    pub fingerprint: String,
    /// What another process needs to define the game. It is empty if the name is enough.
    pub source: String,
}

/// A built-in game's default ladder, which takes about a minute on two cores.
#[derive(Debug, Clone)]
pub struct Rungs {
    pub key: &'static str,
    pub values: Vec<u32>,
    pub trials: u32,
    /// The measure of strength, if it is not the game's first objective.
    pub objective: Option<&'static str>,
    /// If the game's usual agent gains nothing from compute.
    pub agent: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Composition {
    pub axis: String,
    pub share: String,
}

impl Description {
    /// A game called `name`, at rules version 1. `summary` says what it is in a line.
    pub fn new(name: &str, summary: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: capitalised(name),
            summary: summary.to_owned(),
            rules: 1,
            oldest_rules: None,
            conditions: Vec::new(),
            world_keys: Vec::new(),
            params: Vec::new(),
            metrics: Vec::new(),
            metric_overrides: Vec::new(),
            composition: None,
            payoff: None,
            league: None,
            world: "world".to_owned(),
            depths: vec![1, 2, 3, 4, 6, 8],
            rungs: None,
            script: None,
            member: "kind".to_owned(),
            members: None,
            true_start: Table::new(),
        }
    }

    /// The name that experiments and replays use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its [title](Self::title).
    pub fn full_name(&self) -> &str {
        &self.title
    }

    /// The metrics that follow from the actions alone, unlike costs.
    pub fn outcomes(&self) -> impl Iterator<Item = &str> {
        let names =
            self.metrics.iter().filter(|metric| metric.is_outcome()).map(|metric| metric.name.as_str());
        names.filter(|&name| self.league.iter().all(|league| league.returns.as_deref() != Some(name)))
    }

    /// Sets the heading of its replays, which is otherwise its name.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Sets the rules version. Raise it whenever the same trial would end differently: a folder
    /// never mixes two versions.
    #[must_use]
    pub fn rules(self, rules: u32) -> Self {
        Self { rules, ..self }
    }

    /// The game can still play by every rules version from `oldest` on, so older results folders go
    /// on under their own. [`Inputs::rules`](crate::Inputs::rules) says which one is wanted.
    #[must_use]
    pub fn oldest_rules(self, oldest: u32) -> Self {
        Self { oldest_rules: Some(oldest), ..self }
    }

    /// These parameters set the task, as a level or an opponent does, and are no choice of the
    /// player's. Cells are ranked only against others that agree in them, and `tune` averages over
    /// them. A key covers all that lies within it.
    #[must_use]
    pub fn conditions<'k>(self, keys: impl IntoIterator<Item = &'k str>) -> Self {
        Self { conditions: keys.into_iter().map(str::to_owned).collect(), ..self }
    }

    /// These parameters decide which worlds the trials meet, so cells that differ in them are
    /// compared unpaired. Where one names input files, their contents alone decide.
    #[must_use]
    pub fn worlds_from<'k>(self, keys: impl IntoIterator<Item = &'k str>) -> Self {
        Self { world_keys: keys.into_iter().map(str::to_owned).collect(), ..self }
    }

    /// With this `value` of the parameter `key`, an episode has no random opening. Test positions count their actions
    /// from there.
    #[must_use]
    pub fn true_start(mut self, key: &str, value: impl Into<serde_json::Value>) -> Self {
        self.true_start.insert(key.to_owned(), value.into());
        self
    }

    /// Explains the parameter with this dotted `key`. `unit` may be empty.
    #[must_use]
    pub fn param(mut self, key: &str, meaning: &str, unit: &str) -> Self {
        self.params.push(Param { key: key.to_owned(), meaning: meaning.to_owned(), unit: unit.to_owned() });
        self
    }

    /// Explains the [`AgentParams`](super::AgentParams) at the key `seat`, or with an empty `seat`
    /// the keys `agent`, `d`, `k`, `budget` and `options`. `steps` is the unit of `d` and `k`. A key
    /// that is explained already stays as it is.
    #[must_use]
    pub fn agent_params(self, seat: &str, agents: &str, steps: &str) -> Self {
        let key = |name| crate::input::tree::child_key(seat, name);
        self.param(&key(if seat.is_empty() { "agent" } else { "kind" }), agents, "")
            .param(&key("d"), "how far the agent looks ahead; unset, 2, and for mcts to the end", steps)
            .param(&key("k"), "the gap between its branchings", steps)
            .param(
                &key("budget"),
                "the most updates for one decision; unset, it suits the agent: for mcts 10,000, or 1,000 in a platformer, and for most 10,000,000",
                "updates",
            )
            .param(&key("options"), "a table for an agent that has options of its own", "")
    }

    /// The depths that `plyground depth` times, and that `ladder` picks from, unless they are told otherwise.
    #[must_use]
    pub fn depths(self, depths: impl IntoIterator<Item = u32>) -> Self {
        Self { depths: depths.into_iter().collect(), ..self }
    }

    /// Declares a metric. One that is not declared is summarised as a plain mean.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metrics.push(metric);
        self
    }

    pub(super) fn metric_if(self, is_wanted: bool, metric: Metric) -> Self {
        if is_wanted { self.metric(metric) } else { self }
    }

    /// The parameter `axis` is a mixture, and the family of metrics `share` has each part's share of
    /// it. Sweeps over it get plots against share, and ternary maps for three parts.
    #[must_use]
    pub fn composition(self, axis: &str, share: &str) -> Self {
        Self { composition: Some(Composition { axis: axis.to_owned(), share: share.to_owned() }), ..self }
    }

    /// In the family of metrics `family`, the member `a.b` is what `a` gains and `b` loses when they
    /// meet. Where the sum is not zero, report `b.a` and `a.a` too. Sweeps get a matrix of it, and population dynamics.
    #[must_use]
    pub fn payoff(self, family: &str) -> Self {
        Self { payoff: Some(family.to_owned()), ..self }
    }

    /// Sets the column heading for the names given to [`Trial::name_world`](super::Trial::name_world).
    #[must_use]
    pub fn world(self, heading: &str) -> Self {
        Self { world: heading.to_owned(), ..self }
    }

    /// What plots call a member of a family of metrics, such as the `smart` of `win.smart`. It is
    /// `kind` unless this says otherwise, and must be no parameter's key.
    #[must_use]
    pub fn member(self, noun: &str) -> Self {
        Self { member: noun.to_owned(), ..self }
    }

    /// All that can follow the name of a family of metrics. It lets a sweep refuse an objective such
    /// as `win.smrat` before it runs.
    #[must_use]
    pub fn members<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Self {
        Self { members: Some(names.into_iter().map(str::to_owned).collect()), ..self }
    }
}

#[doc(hidden)]
impl Description {
    /// Declares a metric anew, for the experiments that set the parameter `key`.
    pub fn metric_with(mut self, key: &str, metric: Metric) -> Self {
        self.metric_overrides.push((key.to_owned(), metric));
        self
    }

    /// With the metric overrides applied for those parameters that an experiment `sets`.
    pub fn adapted(mut self, sets: impl Fn(&str) -> bool) -> Self {
        for (key, metric) in std::mem::take(&mut self.metric_overrides) {
            if let Some(place) = self.declared(&metric.name).filter(|_| sets(&key)) {
                self.metrics[place] = metric;
            }
        }
        self
    }

    /// The same game and rules, with nothing declared.
    pub(super) fn bare(&self) -> Self {
        Self {
            title: self.title.clone(),
            rules: self.rules,
            oldest_rules: self.oldest_rules,
            script: self.script.clone(),
            ..Self::new(&self.name, &self.summary)
        }
    }

    pub fn ladder(self, key: &'static str, values: &[u32], trials: u32) -> Self {
        Self {
            rungs: Some(Rungs { key, values: values.to_vec(), trials, objective: None, agent: None }),
            ..self
        }
    }

    pub fn ladder_on(self, objective: &'static str) -> Self {
        Self { rungs: self.rungs.map(|rungs| Rungs { objective: Some(objective), ..rungs }), ..self }
    }

    pub fn ladder_of(self, agent: &'static str) -> Self {
        Self { rungs: self.rungs.map(|rungs| Rungs { agent: Some(agent), ..rungs }), ..self }
    }

    /// Turns any random opening off, unless `params` say otherwise.
    pub fn start_truly(&self, params: &mut Table) {
        for (key, value) in &self.true_start {
            params.entry(key).or_insert_with(|| value.clone());
        }
    }

    /// A hash of the game's code, if an interpreter runs that.
    pub fn fingerprint(&self) -> Option<&String> {
        self.script.as_ref().map(|script| &script.fingerprint)
    }

    /// Refuses what was stored with another `fingerprint`.
    pub fn check_code(&self, fingerprint: Option<&String>) -> Result<()> {
        let changed = || crate::Error::input(format!("the code of the game `{}` has changed", self.name));
        (self.fingerprint() == fingerprint).then_some(()).ok_or_else(changed)
    }

    pub fn plays_rules(&self, version: u32) -> bool {
        (self.oldest_rules.unwrap_or(self.rules)..=self.rules).contains(&version)
    }

    /// A parameter's key with its unit, such as `d (frames)`.
    pub fn axis_label(&self, key: &str) -> String {
        with_unit(key, self.params.iter().find(|param| param.key == key).map_or("", |param| &param.unit))
    }
}
