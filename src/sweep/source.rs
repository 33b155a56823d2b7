//! An experiment as the user wrote it, with any `--set` flags, and where each key came from.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::experiment_file::{ExperimentFile, ON_BOT_ERROR, SEED_IS_NO_AXIS, game_defaults};
use super::manifest::Manifest;
use super::{Contest, Experiment};
use crate::bots::OnBotError;
use crate::input::document::Document;
use crate::input::flags::Assignment;
use crate::input::syntax;
use crate::storage::version;
use crate::{Description, Error, Inputs, Registry, Result};
use plyground_core::input::disk::{self, has_extension};
use plyground_core::input::{Origin, text, tree, typed};
use plyground_core::wording::suggest;

/// The top-level keys that `--set` can replace.
const SETTABLE: [&str; 4] = ["seed", "trials", "objective", "baseline"];

/// And these too, unless the game has a parameter of that name.
const SETTABLE_IF_FREE: [&str; 9] =
    ["league", "ladder", "duel", "conditions", "unit", ON_BOT_ERROR, "precision", "exclude", "sample"];

/// The experiments that come with the program, and the rosters that they need.
static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/experiments");

/// The name and text of each experiment that comes with the program.
pub(crate) fn built_in_experiments() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?)))
}

pub(crate) struct Source {
    /// The file's stem, which names the results folder.
    pub name: String,
    /// What messages call the file, if there is one.
    shown: String,
    origin: Origin,
    document: Document,
    /// Parameters and axes from flags, in the order given.
    overrides: Vec<(String, Value)>,
    /// The flag that set each key.
    flags: HashMap<String, String>,
    /// The game and rules version of the results that it runs again.
    earlier_rules: Option<(String, u32)>,
    contest: Option<Contest>,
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
            Some((_, text)) => (
                text::normalise(text).into_owned(),
                Origin::BuiltIn(|path| Some(BUILT_IN.get_file(path)?.contents())),
            ),
            None if !path.exists() && !word.contains(['.', '/', '\\']) => {
                return Err(suggest::unknown(
                    "experiment",
                    &word,
                    built_in_experiments().map(|(name, _)| name),
                ));
            }
            None => (disk::read(path)?, Origin::Folder(path.parent().unwrap_or(path).to_owned())),
        };
        let is_json = has_extension(path, "json");
        let document = if is_json { syntax::parse_json(&text) } else { syntax::parse(&text) };
        let document = document.map_err(|error| error.at(&word))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self::of(name, word, origin, document))
    }

    /// An experiment from memory, whose paths are relative to the working folder.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let document = syntax::parse(&text::normalise(text)).map_err(|error| error.at(name))?;
        Ok(Self::in_memory(name, name, document))
    }

    /// As [`parse`](Self::parse), from what the text would hold.
    pub fn of_table(name: &str, root: tree::Table) -> Result<Self> {
        tree::check_keys(&root)?;
        Ok(Self::in_memory(name, "", root.into()))
    }

    /// A contest of these `entries`.
    pub fn of_contest(game: &str, contest: Contest, entries: &[&str]) -> Self {
        let axes: tree::Table = contest.seats.iter().map(|seat| (seat.clone(), json!(entries))).collect();
        // The whole grid of three seats or more could be too large even to be checked.
        let players = if axes.len() > 2 {
            ("league".to_owned(), json!(entries))
        } else {
            ("sweep".to_owned(), axes.into())
        };
        let root = tree::Table::from_iter([("game".to_owned(), game.into()), players]);
        Self { contest: Some(contest), ..Self::in_memory(&Contest::name(game), "the contest", root.into()) }
    }

    fn in_memory(name: &str, shown: &str, document: Document) -> Self {
        Self::of(name.to_owned(), shown.to_owned(), Origin::Folder(PathBuf::new()), document)
    }

    fn of(name: String, shown: String, origin: Origin, document: Document) -> Self {
        Self {
            name,
            shown,
            origin,
            document,
            overrides: Vec::new(),
            flags: HashMap::new(),
            earlier_rules: None,
            contest: None,
        }
    }

    /// The rules version to play by: that of the first results in the `earlier` folders, or of the
    /// results that it runs again, or else the newest.
    pub(super) fn rules(&self, earlier: &[&Path], description: &Description) -> Result<u32> {
        let earlier = earlier
            .iter()
            .find_map(|folder| Manifest::rules_in(folder))
            .or_else(|| self.earlier_rules.clone());
        let Some((_, rules)) = earlier.filter(|(game, _)| game == description.name()) else {
            return Ok(description.rules);
        };
        version::check_rules(description, rules)?;
        Ok(if description.plays_rules(rules) { rules } else { description.rules })
    }

    /// The experiment that made a results folder, reading the folder's copies of its inputs.
    fn of_results(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        if manifest.experiment.contest.is_some() {
            return Err(Error::input(format!(
                "{} holds a contest, which `contest` runs again",
                folder.display()
            )));
        }
        Self::beside(folder, &manifest, &manifest.experiment)
    }

    /// An `experiment` with the input files and the rules of the results in `folder`.
    pub(super) fn beside(folder: &Path, manifest: &Manifest, experiment: &Experiment) -> Result<Self> {
        let origin = Origin::Copies(manifest.read_copies(folder)?);
        let (shown, document) = (folder.display().to_string(), Document::from(typed::table_of(experiment)));
        // The name comes from a file, and must not lead out of `results/`.
        let name = Path::new(&manifest.name)
            .file_name()
            .unwrap_or("results".as_ref())
            .to_string_lossy()
            .into_owned();
        let earlier_rules = Some((experiment.game.clone(), manifest.rules));
        Ok(Self { earlier_rules, ..Self::of(name, shown, origin, document) })
    }

    /// Applies `--set KEY=VALUE`. Values with commas between them make an axis.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        let assignment = Assignment::parse(assignment)?;
        self.set_value(assignment.key, assignment.one_or_several()?, assignment.flag)
    }

    /// A list makes an axis. Messages call the change `flag`.
    pub fn set_value(&mut self, key: &str, value: Value, flag: String) -> Result<()> {
        let key =
            key.strip_prefix("params.").or_else(|| key.strip_prefix("sweep.")).unwrap_or(key).to_owned();
        let is_seat = |seat: &String| [seat.clone(), tree::child_key(seat, tree::NAME_KEY)].contains(&key);
        if self.contest.as_ref().is_some_and(|contest| {
            key == ON_BOT_ERROR || key == "league" || contest.seats.iter().any(is_seat)
        }) {
            return Err(Error::input("a contest sets this itself; --with adds built-in agents").at(&flag));
        }
        if key == "seed" && (value.is_array() || value.is_object()) {
            return Err(Error::param("seed", SEED_IS_NO_AXIS).at(&flag));
        }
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
                Value::String(text) => {
                    typed.insert(text.clone());
                }
                Value::Array(items) => pending.extend(items),
                Value::Object(table) => pending.extend(table.values()),
                _ => {}
            }
        }
        Inputs::new(self.origin.clone(), typed)
    }

    /// Puts the flag, or the file and line, that `error` blames in front of it.
    pub(super) fn locate(&self, error: Error) -> Error {
        let line_of = |path: &str| Some(format!("{}: line {}", self.shown, self.document.lines.get(path)?));
        let is_exclusion = error.entry().is_some_and(|entry| entry.starts_with("exclude"));
        let place = tree::key_and_parents(error.key().unwrap_or_default()).find_map(|key| {
            let tables = if is_exclusion { &["exclude"][..] } else { &["sweep", "sample", "params", ""] };
            let mut paths = error
                .entry()
                .iter()
                .chain(tables)
                .map(|table| tree::child_key(table, key))
                .collect::<Vec<_>>()
                .into_iter();
            let flag = self
                .flags
                .get(if is_exclusion { "exclude" } else { key })
                .or(self.flags.get(&format!("sample.{key}")))
                .or(self.flags.get(&tree::child_key(key, tree::NAME_KEY)));
            flag.cloned().or_else(|| paths.find_map(|path| line_of(&path)))
        });
        let place = place.or_else(|| line_of(error.entry()?));
        match place.unwrap_or_else(|| self.shown.clone()) {
            nowhere if nowhere.is_empty() => error,
            place => error.at(place),
        }
    }

    /// The experiment, and what the user should know of how it was read.
    pub(super) fn resolve(&self, registry: &Registry) -> Result<(Experiment, Vec<String>)> {
        let mut root = self.document.root.clone();
        let params = game_defaults(&root, registry);
        let is_top_key = |(key, _): &(String, Value)| {
            let top = if key.starts_with("sample.") { "sample" } else { key };
            SETTABLE_IF_FREE.contains(&top) && !params.contains_key(top)
        };
        let (top_keys, overrides): (Vec<_>, Vec<_>) = self.overrides.iter().cloned().partition(is_top_key);
        for (key, value) in top_keys {
            match key.strip_prefix("sample.") {
                Some(part) => set_in_sample(&mut root, part, value),
                None => root.extend([(key, value)]),
            }
        }
        let written = ExperimentFile::read(&root, registry)?;
        let (mut experiment, mut notices) = written.resolve(&overrides, self.inputs(), registry)?;
        if let Some(contest) = &self.contest {
            if experiment.precision.is_some()
                || experiment.sample.is_some()
                || !experiment.exclude.is_empty()
                || experiment.ladder.is_some()
                || experiment.duel.is_some()
            {
                return Err(Error::input(
                    "a contest plays every match in full, so it takes no `precision`, `sample`, `exclude`, `ladder` or `duel`",
                ));
            }
            if contest.seats.len() > 1 && experiment.objective.is_some() {
                return Err(Error::param(
                    "objective",
                    "a contest for several ranks by the game's own objective",
                ));
            }
            (experiment.contest, experiment.on_bot_error) =
                (Some(contest.clone()), Some(OnBotError::Forfeit));
        }
        let nulls = root.iter().filter(|(_, value)| value.is_null());
        notices.extend(nulls.map(|(key, _)| format!("`{key}` is null, so it has its default.")));
        Ok((experiment, notices))
    }
}

/// Replaces a key of `[sample]`, or a part of one, however it was spelled there.
fn set_in_sample(root: &mut tree::Table, key: &str, value: Value) {
    let Value::Object(sample) = root.entry("sample").or_insert(json!({})) else { return };
    let written = tree::key_and_parents(key).find(|&written| sample.contains_key(written)).unwrap_or(key);
    let slot = key[written.len()..]
        .split('.')
        .skip(1)
        .try_fold(sample.entry(written).or_insert(json!({})), |node, part| {
            Some(node.as_object_mut()?.entry(part).or_insert(json!({})))
        });
    match slot {
        Some(slot) => *slot = value,
        None => sample.extend([(key.to_owned(), value)]),
    }
}
