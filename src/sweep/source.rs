//! An experiment as the user wrote it, with any `--set` flags, and where each key came from.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::axis;
use super::experiment::{Experiment, with_values};
use super::manifest::Manifest;
use crate::error::{Error, Result, in_range};
use crate::game::{AnyGame, Registry};
use crate::input::document::{Document, Table, parse_value, split_list};
use crate::input::{BUILT_IN, Inputs, Origin, text, tree, typed};
use crate::{suggest, version};

const FORMAT: u32 = 1;
const TOP_KEYS: [&str; 8] = ["game", "seed", "trials", "params", "sweep", "objective", "baseline", "format"];

/// The top-level keys that `--set` can replace.
const SETTABLE: [&str; 4] = ["seed", "trials", "objective", "baseline"];

#[derive(Deserialize)]
struct Written {
    format: Option<u32>,
    game: Option<String>,
    seed: Option<u64>,
    trials: Option<u32>,
    objective: Option<String>,
    baseline: Option<Table>,
    #[serde(default)]
    params: Table,
    #[serde(default)]
    sweep: Table,
}

/// The name and text of each experiment that comes with the program.
pub(crate) fn built_in_experiments() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?)))
}

pub(crate) struct Source {
    /// The file's stem, which names the results folder.
    pub name: String,
    /// What messages call the file.
    shown: String,
    origin: Origin,
    document: Document,
    /// Parameters and axes from flags, in the order given.
    overrides: Vec<(String, Value)>,
    /// The flag that set each key.
    flags: HashMap<String, String>,
}

impl Source {
    /// The file or results folder at `path`, or the built-in experiment of that name.
    pub fn open(path: &Path) -> Result<Self> {
        let word = path.to_string_lossy().into_owned();
        let built_in = built_in_experiments().find(|&(name, _)| name == word && !path.is_file());
        if built_in.is_none() && path.is_dir() {
            return Self::of_results(path);
        }
        let (text, origin) = match built_in {
            Some((_, text)) => (text::normalise(text).into_owned(), Origin::BuiltIn),
            None if !path.exists() && !word.contains(['.', '/', '\\']) => {
                return Err(suggest::unknown(
                    "experiment",
                    &word,
                    built_in_experiments().map(|(name, _)| name),
                ));
            }
            None => (text::read(path)?, Origin::Folder(path.parent().unwrap_or(path).to_owned())),
        };
        let document = Document::parse(&text).map_err(|error| error.at(&word))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, shown: word, origin, document, overrides: Vec::new(), flags: HashMap::new() })
    }

    /// The experiment that made a results folder, reading the folder's copies of its inputs.
    fn of_results(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let origin = Origin::Copies(manifest.read_copies(folder)?);
        let root = serde_json::to_value(&manifest.experiment)
            .and_then(serde_json::from_value)
            .map_err(Error::failure)?;
        let (shown, document) = (folder.display().to_string(), Document { root, lines: HashMap::new() });
        // The name comes from a file, and must not lead out of `results/`.
        let name = Path::new(&manifest.name)
            .file_name()
            .unwrap_or("results".as_ref())
            .to_string_lossy()
            .into_owned();
        Ok(Self { name, shown, origin, document, overrides: Vec::new(), flags: HashMap::new() })
    }

    /// Applies `--set KEY=VALUE`. Values with commas between them make an axis.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let flag = format!("--set {}", suggest::excerpt(assignment));
        let (key, text) =
            assignment.split_once('=').ok_or_else(|| Error::input("expected KEY=VALUE").at(&flag))?;
        let key = key.trim();
        let key =
            key.strip_prefix("params.").or_else(|| key.strip_prefix("sweep.")).unwrap_or(key).to_owned();
        let values = split_list(text).into_iter().map(parse_value).collect::<Result<Vec<_>>>();
        let value = match values.map_err(|error| error.at(&flag))? {
            values if values.is_empty() => return Err(Error::input("the value is missing").at(&flag)),
            mut values if values.len() == 1 => values.remove(0),
            values => values.into(),
        };
        if SETTABLE.contains(&key.as_str()) {
            self.document.root.insert(key.clone(), value);
        } else {
            self.overrides.push((key.clone(), value));
        }
        self.flags.insert(key, flag);
        Ok(())
    }

    pub(super) fn inputs(&self) -> Inputs {
        let mut typed = HashSet::new();
        let mut pending: Vec<&Value> = self.overrides.iter().map(|(_, value)| value).collect();
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => drop(typed.insert(text.clone())),
                Value::Array(items) => pending.extend(items),
                Value::Object(table) => pending.extend(table.values()),
                _ => {}
            }
        }
        Inputs::new(self.origin.clone(), typed)
    }

    /// Puts the flag, or the file and line, that `error` blames in front of it.
    pub(super) fn locate(&self, error: Error) -> Error {
        let place = tree::key_and_parents(error.key().unwrap_or_default()).find_map(|key| {
            let written = [format!("sweep.{key}"), format!("params.{key}"), key.to_owned()];
            let line = written.iter().find_map(|key| self.document.lines.get(key));
            self.flags.get(key).cloned().or_else(|| Some(format!("{}: line {}", self.shown, line?)))
        });
        error.at(place.unwrap_or_else(|| self.shown.clone()))
    }

    pub(super) fn resolve(&self, registry: &Registry) -> Result<Experiment> {
        let mut written = self.written(registry)?;
        let games = || {
            registry.iter().map(|game| game.description().name().to_owned()).collect::<Vec<_>>().join(", ")
        };
        let game_name =
            written.game.ok_or_else(|| Error::input(format!("`game` is missing: add one of {}", games())))?;
        let game = registry.get(&game_name).map_err(|error| error.in_param("game"))?;
        let mut experiment = Experiment {
            game: game_name,
            seed: written.seed.unwrap_or(1),
            trials: written.trials.map(|trials| in_range("trials", trials, 1..=u32::MAX)).transpose()?,
            objective: written.objective,
            baseline: written.baseline,
            params: nested(&written.params),
            sweep: IndexMap::new(),
        };
        // `--set mix.size=4` changes a range or a shorthand before it is spelled out.
        let overrides: Vec<_> = self
            .overrides
            .iter()
            .filter(|(key, value)| !set_in_shorthand(&mut written.sweep, game, key, value))
            .collect();
        for (key, written) in &written.sweep {
            for (key, values) in axis::read(game, key, written)? {
                if tree::get(&experiment.params.clone().into(), &key).is_some()
                    || experiment.sweep.contains_key(&key)
                {
                    return Err(Error::param(
                        &key,
                        "it is set twice; keep it in either [params] or [sweep], once",
                    ));
                }
                experiment.sweep.insert(key, values);
            }
        }
        if let Some(key) = experiment.sweep.keys().find(|key| {
            whole_of(&experiment, key).is_some_and(|(whole, part)| {
                experiment.sweep[whole].iter().any(|value| tree::get(value, part).is_some())
            })
        }) {
            return Err(Error::param(key, "it is an axis, and is also set in the values of another"));
        }
        overrides.into_iter().try_for_each(|(key, value)| apply(&mut experiment, game, key, value))?;
        Ok(experiment)
    }

    /// The top level of the file, with advice for a key that stands in the wrong table.
    fn written(&self, registry: &Registry) -> Result<Written> {
        let root = &self.document.root;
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
        let written: Written = typed::from_tree(&root.clone().into(), || TOP_KEYS.map(str::to_owned).into())?;
        in_range("format", written.format.unwrap_or(FORMAT), 1..=FORMAT)?;
        Ok(written)
    }
}

/// `table` with its dotted keys turned into tables.
fn nested(table: &Table) -> Table {
    with_values(&Table::new().into(), table).as_object_mut().map(std::mem::take).unwrap_or_default()
}

/// Returns whether `key` is part of a range or a shorthand, and so has been set.
fn set_in_shorthand(sweep: &mut Table, game: &dyn AnyGame, key: &str, value: &Value) -> bool {
    let found = key.rsplit_once('.').and_then(|(axis, part)| {
        let written = sweep.get_mut(axis).filter(|written| axis::several(game, axis, written).is_some())?;
        written.as_object_mut()?.get_mut(part)
    });
    found.map(|slot| *slot = value.clone()).is_some()
}

/// The axis that `key` is a part of, and the rest of `key`.
fn whole_of<'k>(experiment: &Experiment, key: &'k str) -> Option<(&'k str, &'k str)> {
    let whole = tree::key_and_parents(key).skip(1).find(|&whole| experiment.sweep.contains_key(whole))?;
    Some((whole, &key[whole.len() + 1..]))
}

/// Replaces a parameter or an axis. An axis that is given one value stays an axis.
fn apply(experiment: &mut Experiment, game: &dyn AnyGame, key: &str, value: &Value) -> Result<()> {
    tree::remove(&mut experiment.params, key);
    experiment.sweep.retain(|axis, _| !tree::key_and_parents(axis).skip(1).any(|parent| parent == key));
    // Or the values of the whole would hide this part, or be labelled with one that they do not have.
    if let Some((whole, part)) = whole_of(experiment, key) {
        let values = &mut experiment.sweep[whole];
        values.iter_mut().filter_map(Value::as_object_mut).for_each(|value| drop(tree::remove(value, part)));
        *values = values.drain(..).collect::<indexmap::IndexSet<_>>().into_iter().collect();
    }
    if axis::several(game, key, value).is_some() {
        experiment.sweep.extend(axis::read(game, key, value)?);
    } else if let Some(values) = experiment.sweep.get_mut(key) {
        *values = vec![value.clone()];
    } else {
        experiment.params.insert(key.to_owned(), value.clone());
        experiment.params = nested(&experiment.params);
    }
    Ok(())
}
