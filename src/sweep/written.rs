//! The format of an experiment file, and the experiment that it stands for.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::experiment::{Experiment, nested};
use super::{Objective, Unit, axis, overrides};
use crate::bots::OnBotError;
use crate::error::{Error, Result, in_range};
use crate::input::tree::Table;
use crate::input::{tree, typed};
use crate::interface::{AnyGame, Registry};
use crate::storage::version;

const FORMAT: u32 = 1;

const TOP_KEYS: [&str; 11] = [
    "game",
    "seed",
    "trials",
    "params",
    "sweep",
    "objective",
    "baseline",
    "conditions",
    "unit",
    ON_BOT_ERROR,
    "format",
];

pub(super) const ON_BOT_ERROR: &str = "on_bot_error";

#[derive(Deserialize)]
pub(super) struct Written {
    format: Option<u32>,
    game: Option<String>,
    seed: Option<u64>,
    trials: Option<u32>,
    objective: Option<Value>,
    baseline: Option<Table>,
    /// A list of keys, or one.
    conditions: Option<Value>,
    unit: Option<Unit>,
    on_bot_error: Option<OnBotError>,
    #[serde(default)]
    params: Table,
    #[serde(default)]
    sweep: Table,
}

impl Written {
    /// The top level of the file, with advice for a key that stands in the wrong table.
    pub fn read(root: &Table, registry: &Registry) -> Result<Self> {
        if let Some(format) =
            root.get("format").and_then(Value::as_u64).filter(|&format| format > FORMAT.into())
        {
            return Err(version::too_new("experiment format", format.try_into().unwrap_or(u32::MAX), FORMAT));
        }
        let game = root.get("game").and_then(Value::as_str).and_then(|name| registry.get(name).ok());
        let params = game.map(AnyGame::defaults).unwrap_or_default();
        if let Some(key) =
            root.keys().find(|&key| params.contains_key(key) && !TOP_KEYS.contains(&key.as_str()))
        {
            return Err(Error::param(key, "this parameter belongs under [params] or [sweep]"));
        }
        let is_below = |key: &str| {
            ["params", "sweep"]
                .iter()
                .any(|table| root.get(*table).and_then(|table| table.get(key)).is_some())
        };
        if let Some(key) = TOP_KEYS.into_iter().find(|&key| is_below(key) && !params.contains_key(key)) {
            return Err(Error::param(
                key,
                "this is no parameter: give it one value, above [params] and [sweep]",
            ));
        }
        let written: Self = typed::from_tree(&root.clone().into(), || TOP_KEYS.map(str::to_owned).into())?;
        in_range("format", written.format.unwrap_or(FORMAT), 1..=FORMAT)?;
        Ok(written)
    }

    /// With each of `overrides`, a key and a value from a flag, applied in turn. Also returns what
    /// the user should know.
    pub fn resolve(
        mut self,
        overrides: &[(String, Value)],
        registry: &Registry,
    ) -> Result<(Experiment, Vec<String>)> {
        let missing = || Error::input(format!("`game` is missing: add one of {}", registry.listed()));
        let game_name = self.game.ok_or_else(missing)?;
        let game = registry.get(&game_name).map_err(|error| error.in_param("game"))?;
        refuse_two_spellings("", &self.params, &mut HashSet::new())?;
        if let Some(choice) = self.on_bot_error.take_if(|_| game.defaults().contains_key(ON_BOT_ERROR)) {
            self.params.entry(ON_BOT_ERROR).or_insert(serde_json::json!(choice));
        }
        let mut experiment = Experiment {
            game: game_name,
            seed: self.seed.unwrap_or(1),
            trials: self.trials.map(|trials| in_range("trials", trials, 1..=u32::MAX)).transpose()?,
            objective: self
                .objective
                .as_ref()
                .map(Objective::read)
                .transpose()
                .map_err(|error| error.in_param("objective"))?,
            baseline: self.baseline,
            conditions: self
                .conditions
                .map(read_keys)
                .transpose()
                .map_err(|error| error.in_param("conditions"))?,
            unit: self.unit,
            on_bot_error: self.on_bot_error.filter(|&choice| choice != OnBotError::default()),
            contest: None,
            params: nested(&self.params),
            sweep: IndexMap::new(),
        };
        // `--set mix.size=4` changes a range or a shorthand before it is spelled out.
        let others: Vec<_> = overrides
            .iter()
            .filter(|(key, value)| !overrides::set_in_shorthand(&mut self.sweep, game, key, value))
            .collect();
        add_axes(&mut experiment, game, &self.sweep)?;
        for (key, value) in others {
            overrides::apply(&mut experiment, game, key, value)?;
            self.sweep.insert(key.clone(), value.clone());
        }
        Ok((
            experiment,
            self.sweep.iter().flat_map(|(key, written)| axis::short_ranges(key, written)).collect(),
        ))
    }
}

/// `"a.b"` and `a = { b }` are different keys to TOML and JSON, and one parameter here.
fn refuse_two_spellings(path: &str, table: &Table, seen: &mut HashSet<String>) -> Result<()> {
    for (name, value) in table {
        let key = tree::child_key(path, name);
        match value {
            Value::Object(inner) => refuse_two_spellings(&key, inner, seen)?,
            _ if seen.insert(key.clone()) => {}
            _ => return Err(Error::param(&key, "it is set twice, in two spellings; keep one")),
        }
    }
    Ok(())
}

fn read_keys(written: Value) -> Result<Vec<String>> {
    typed::from_tree(&if written.is_array() { written } else { vec![written].into() }, Vec::new)
}

/// Spells out `sweep`, and refuses a parameter that would get its value from two places.
fn add_axes(experiment: &mut Experiment, game: &dyn AnyGame, sweep: &Table) -> Result<()> {
    let params = Value::from(experiment.params.clone());
    for (key, written) in sweep {
        for (key, values) in axis::read(game, key, written)? {
            if tree::get(&params, &key).is_some() || experiment.sweep.contains_key(&key) {
                return Err(Error::param(
                    &key,
                    "it is set twice; keep it in either [params] or [sweep], once",
                ));
            }
            experiment.sweep.insert(key, values);
        }
    }
    for key in experiment.sweep.keys() {
        if let Some((whole, part)) = experiment.whole_of(key)
            && experiment.sweep[whole].iter().any(|value| tree::get(value, part).is_some())
        {
            return Err(Error::param(key, "it is an axis, and is also set in the values of another"));
        }
    }
    Ok(())
}
