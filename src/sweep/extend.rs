//! Whether an experiment can resume or extend a folder that already holds results.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::experiment::with_values;
use super::manifest::Manifest;
use super::{Cell, Coordinates, journal};
use crate::Result;
use crate::bots::Versions;
use crate::search::Kind;
use plyground_core::input::tree::{self, label, settings};
use plyground_core::wording::format::{counted, grouped};
use plyground_core::wording::suggest::excerpt;

const BUDGET_HITS: &str = "budget_hits";

impl Manifest {
    /// What keeps `new` from adding to these results, which are in the folder at `path`.
    pub(super) fn incompatibilities_with(&self, new: &Self, path: &Path) -> Result<Vec<String>> {
        let mut differences = self.differences_ignoring(self.experiment.seats(), new);
        if differences.is_empty() {
            differences.extend(self.changed_agent(new, path)?);
        }
        // The trials would serve, but the verdict that they gave would be lost.
        if self.experiment.duel.is_some()
            && (self.experiment.duel, &self.experiment.grids) != (new.experiment.duel, &new.experiment.grids)
            && differences.is_empty()
        {
            differences.push("it is a duel with other sides, hypotheses or error rates".to_owned());
        }
        if self.experiment.contest.is_some() {
            return Ok(differences);
        }
        if !self.changed_programs(new, self.versions(), |_| true).is_empty() {
            // A bot may change if none of its trials has succeeded yet.
            let done = journal::seen(path, &self.cells, |entry| entry.metrics.is_some())?;
            differences
                .extend(self.changed_programs(new, self.versions(), |number| !done[number].is_clear()));
        }
        Ok(differences)
    }

    /// A built-in agent of which `new` has another version than the stored trials in the folder at `path`.
    pub(super) fn changed_agent(&self, new: &Self, path: &Path) -> Result<Option<String>> {
        let version = |manifest: &Self, agent: &String| manifest.agents.get(agent).copied().unwrap_or(1);
        let mut changed =
            Vec::from_iter(new.agents.keys().filter(|agent| version(self, agent) != version(new, agent)));
        let seats = |cell: &Cell, agent: &String| {
            self.params_of(&cell.params.to_table()).to_string().contains(&json!(agent).to_string())
        };
        // A folder from before agents had versions lists none, and neither does one in which the agent is new.
        let plays = |agent: &String| self.cells.iter().any(|cell| seats(cell, agent));
        changed.retain(|agent| self.agents.contains_key(*agent) || plays(agent));
        let is_mcts = |agent: &str| agent == Kind::Mcts.name();
        let Some(&agent) = changed.iter().max_by_key(|agent| is_mcts(agent)) else {
            return Ok(None);
        };
        let (before, now) = (version(self, agent), version(new, agent));
        // Version 2 of the look-aheads plays as version 1 does, except where its budget cuts it short.
        let mut cut_short = IndexSet::new();
        journal::scan(
            path,
            &self.cells,
            |name| name == BUDGET_HITS,
            |line, _| {
                if line.metrics.as_ref().is_some_and(|metrics| metrics.get(BUDGET_HITS) > Some(0.0)) {
                    cut_short.insert(line.cell as usize);
                }
            },
        )?;
        let differs = (before, now) != (1, 2)
            || is_mcts(agent)
            || cut_short.iter().any(|&cell| new.agents.keys().any(|agent| seats(&self.cells[cell], agent)));
        Ok(differs
            .then(|| format!("it has version {before} of the agent `{agent}`, and this is version {now}")))
    }

    /// How `new` differs, bots aside. More trials and more cells are no difference.
    pub(super) fn differences(&self, new: &Self) -> Vec<String> {
        self.differences_ignoring(&[], new)
    }

    fn differences_ignoring(&self, axes: &[String], new: &Self) -> Vec<String> {
        if self.experiment.game != new.experiment.game {
            return vec![changed("`game`", &self.experiment.game, &new.experiment.game)];
        }
        let mut found = Vec::new();
        match (&self.experiment.contest, &new.experiment.contest) {
            (Some(_), None) => return vec!["it is a contest".to_owned()],
            (None, Some(_)) => return vec!["it is no contest".to_owned()],
            (Some(before), Some(now)) => found.extend(before.limits.iter().filter_map(|(flag, limit)| {
                now.limits.get(flag).filter(|&now| now != limit).map(|now| changed(flag, limit, now))
            })),
            (None, None) => {}
        }
        let [before, now] =
            [self, new].map(|own| label(&json!(own.experiment.on_bot_error.unwrap_or_default())));
        if before != now {
            found.push(changed("`on_bot_error`", &before, &now));
        }
        if self.script != new.script {
            found.push(format!("the code of the game `{}` has changed", self.experiment.game));
        }
        if self.rules != new.rules {
            found.push(changed("the rules version", &self.rules, &new.rules));
        }
        if self.experiment.seed != new.experiment.seed {
            found.push(changed("`seed`", &self.experiment.seed, &new.experiment.seed));
        }
        found.extend(self.changed_axes(axes, new));
        let planned: HashMap<&Coordinates, u32> =
            new.cells.iter().map(|cell| (&cell.params, cell.trials)).collect();
        let mut lost = self.cells.iter().filter(|cell| !planned.contains_key(&cell.params));
        if let Some(first) = lost.next().filter(|_| axes.is_empty() && found.is_empty()) {
            let (count, first) =
                (counted(1 + lost.count() as u64, "cell"), excerpt(&settings(&first.params.to_table())));
            found.push(format!("it has {count} that this lacks, such as {first}"));
        }
        found.extend(self.changed_params(new));
        found.extend(self.changed_inputs(new));
        let mut trials =
            self.cells.iter().filter_map(|cell| Some((cell.trials, *planned.get(&cell.params)?)));
        if let Some((before, now)) = trials.find(|(before, now)| now < before) {
            let what = if self.experiment.duel.is_some() { "the cap on pairs of trials" } else { "`trials`" };
            found.push(changed(what, &grouped(before.into()), &grouped(now.into())));
        }
        found
    }

    /// A sentence for each of the [`outdated_programs`](Self::outdated_programs).
    pub(super) fn changed_programs(
        &self,
        new: &Self,
        versions: Versions,
        counts: impl Fn(usize) -> bool,
    ) -> IndexSet<String> {
        let changed = |name| format!("the bot `{name}` has changed: its command, its code or its data");
        self.outdated_programs(new, versions, counts).into_iter().map(changed).collect()
    }

    /// The outside programs that have changed or gone, in the cells for whose numbers `counts` holds.
    pub(super) fn outdated_programs(
        &self,
        new: &Self,
        versions: Versions,
        counts: impl Fn(usize) -> bool,
    ) -> IndexSet<&str> {
        let now: HashMap<&String, &String> = new.cells.iter().flat_map(|cell| &cell.programs).collect();
        let used = self
            .cells
            .iter()
            .enumerate()
            .filter(|&(number, _)| counts(number))
            .flat_map(|(_, cell)| &cell.programs);
        used.filter(|(name, hash)| !now.get(name).is_some_and(|now| versions.are_same(hash, now)))
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// A contest plays a changed entry's matches again, so it need not ask whether the change matters.
    pub(super) fn versions(&self) -> Versions {
        if self.experiment.contest.is_some() { Versions::Identical } else { Versions::Rechecked }
    }

    /// For each cell, the place of the one in `cells` that has its settings and the same versions of its bots.
    pub(super) fn cell_numbers_among(&self, cells: &[Cell]) -> Vec<Option<usize>> {
        let numbers: HashMap<&Coordinates, usize> = cells.iter().map(|cell| &cell.params).zip(0..).collect();
        let place = |cell: &Cell| {
            let number = *numbers.get(&cell.params)?;
            let (before, now) = (&cell.programs, &cells[number].programs);
            let is_same = |(before, now): (&String, &String)| self.versions().are_same(before, now);
            (before.keys().eq(now.keys()) && before.values().zip(now.values()).all(is_same)).then_some(number)
        };
        self.cells.iter().map(place).collect()
    }

    /// `new`, with the cell numbers and the origin of these results.
    pub(super) fn extended_by(self, mut new: Self) -> Self {
        let numbers = self.numbers_by_params();
        new.cells.sort_by_cached_key(|cell| numbers.get(&cell.params).copied().unwrap_or(usize::MAX));
        (new.program, new.machine) = (self.program, self.machine);
        new
    }

    fn changed_axes(&self, free: &[String], new: &Self) -> Vec<String> {
        let (before, now) = (&self.experiment.axes, &new.experiment.axes);
        let added =
            now.keys().filter(|&key| !before.contains_key(key)).map(|key| format!("`{key}` was no axis"));
        let shrunk = before.iter().filter(|(key, _)| !free.contains(key)).filter_map(|(key, values)| {
            let Some(kept) = now.get(key) else { return Some(format!("`{key}` was an axis")) };
            let kept: HashSet<&Value> = kept.iter().collect();
            let lost: Vec<_> = values.iter().filter(|value| !kept.contains(value)).map(label).collect();
            (!lost.is_empty() && !self.experiment.is_sampled(key))
                .then(|| format!("the axis `{key}` also had {}", excerpt(&lost.join(", "))))
        });
        added.chain(shrunk).collect()
    }

    fn changed_params(&self, new: &Self) -> Vec<String> {
        // A parameter that the older version lacked counts as having had its default.
        let mut defaults = with_values(&new.defaults.clone().into(), &self.defaults);
        // Up to 0.2.0 a turn-based game wrote out the `d` of 2 that an unset one stands for.
        for key in ["d", "a.d", "b.d"] {
            let is_unset = tree::get(&new.defaults.clone().into(), key).is_some_and(Value::is_null);
            if is_unset && tree::get(&defaults, key).is_some_and(|depth| depth == 2) {
                tree::set(&mut defaults, key, &Value::Null);
            }
        }
        let before = with_values(&defaults, &self.experiment.params);
        let [before, now] = [before, new.experiment.base(&new.defaults)]
            .map(|params| params.as_object().map(tree::leaves).unwrap_or_default());
        let is_axis =
            |key: &str| [self, new].iter().any(|manifest| manifest.experiment.axes.contains_key(key));
        let shown = |value: Option<&Value>| excerpt(&label(value.unwrap_or(&Value::Null)));
        let keys: IndexSet<&String> = before.keys().chain(now.keys()).filter(|key| !is_axis(key)).collect();
        let differing = keys
            .into_iter()
            .filter(|&key| before.get(key).unwrap_or(&Value::Null) != now.get(key).unwrap_or(&Value::Null));
        differing
            .map(|key| changed(&format!("`{key}`"), &shown(before.get(key)), &shown(now.get(key))))
            .collect()
    }

    fn changed_inputs(&self, new: &Self) -> Vec<String> {
        let changed = self.inputs.iter().filter_map(|(path, before)| {
            let now = new.inputs.get(path).filter(|&now| now != before)?;
            let same_names = before.iter().map(|file| &file.name).eq(now.iter().map(|file| &file.name));
            Some(match before.iter().zip(now).find(|(before, now)| before != now) {
                Some((file, _)) if same_names && path.ends_with(&file.name) => {
                    format!("{path} has been edited")
                }
                Some((file, _)) if same_names => format!("{} in {path} has been edited", file.name),
                _ => format!("files have been added to, renamed in or removed from {path}"),
            })
        });
        changed.collect()
    }
}

fn changed<T: std::fmt::Display>(what: &str, before: &T, now: &T) -> String {
    format!("{what} was {before} and is now {now}")
}
