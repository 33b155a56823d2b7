//! `manifest.json`: what a results folder holds, and the copies of its input files.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Coordinates, Experiment, Plan, Shard, journal};
use crate::storage::{atomic, files, version};
use crate::sweep::Declared;
use crate::{Error, Inputs, Result};
use plyground_core::game::AnyGame;
use plyground_core::input::tree::{self, Table};
use plyground_core::input::{Files, InputFile, Origin, disk};
use plyground_core::limits;
use plyground_core::wording::suggest::excerpt;

pub(super) const FILE: &str = "manifest.json";
const INPUTS: &str = "inputs";
const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub name: String,
    pub program: String,
    pub rules: u32,
    /// A hash of the game's code, if an interpreter runs that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    pub machine: Machine,
    pub experiment: Experiment,
    /// The values of the parameters that the experiment leaves out.
    pub defaults: Table,
    /// What the game declares, for a reader that does not have it.
    #[serde(default)]
    pub declared: Declared,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The version of each built-in agent that plays, where that is not the first.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub agents: BTreeMap<String, u32>,
    /// In a shard, a hash of how each repeatable outside agent plays two trials that all shards try.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub probes: BTreeMap<String, String>,
    /// What a reader of the results should know.
    pub notices: Vec<String>,
    /// The files behind each path that a parameter names.
    pub inputs: IndexMap<String, Vec<Input>>,
    /// A cell's number is its place here, so cells are only ever appended.
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    /// The value of each axis.
    pub params: Coordinates,
    pub trials: u32,
    /// Set where trial `t` only repeats trial `t % distinct`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u32>,
    /// Set where the `distinct` runs do not come in turn, and each trial names the one that it drew.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn: bool,
    /// Set where trial `t` meets the fixed world `t % worlds`, with fresh chance each time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worlds: Option<u32>,
    /// A hash of each outside program that plays in it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub programs: BTreeMap<String, String>,
}

impl Cell {
    /// Depends on the axis values alone, not on their order.
    pub(super) fn hash(&self) -> u64 {
        let mut params = Value::from(self.params.to_table());
        params.sort_all_objects();
        xxhash_rust::xxh3::xxh3_64(params.to_string().as_bytes())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub os: String,
    pub arch: String,
    pub cores: usize,
}

impl Machine {
    pub fn this() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { os: std::env::consts::OS.to_owned(), arch: std::env::consts::ARCH.to_owned(), cores }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Input {
    pub name: String,
    pub sha256: String,
}

impl Input {
    fn of(file: &InputFile) -> Self {
        Self { name: file.name.clone(), sha256: files::sha256(&file.bytes) }
    }

    fn copy_in(&self, folder: &Path) -> PathBuf {
        // A manifest may come from anyone, and must not point outside its folder.
        let hash: String = self.sha256.chars().filter(char::is_ascii_hexdigit).collect();
        let is_checkpoint = disk::has_extension(Path::new(&self.name), disk::CHECKPOINT_ENDING);
        folder.join(INPUTS).join(hash).with_extension(if is_checkpoint {
            disk::CHECKPOINT_ENDING
        } else {
            "txt"
        })
    }
}

impl Manifest {
    /// The game that made these results. One of that name with other code is another game.
    pub fn game_in<'r>(&self, registry: &'r crate::Registry) -> Result<&'r AnyGame> {
        let advice = match self.script {
            Some(_) => format!(
                "give the class that made these results, as --game {}=FILE.py:CLASS or games=",
                self.experiment.game
            ),
            None => "use the program that made these results".to_owned(),
        };
        let is_same = |game: &&AnyGame| game.describe().check_code(self.script.as_ref());
        let game = self.experiment.game_in(registry).and_then(|game| is_same(&game).map(|()| game));
        game.map_err(|error| error.with_advice(advice))
    }

    pub(super) fn of(plan: &Plan, shard: Option<Shard>) -> Self {
        Self {
            format: FORMAT,
            name: plan.name.clone(),
            program: version::PROGRAM.to_owned(),
            rules: plan.rules,
            script: plan.description.fingerprint().cloned(),
            machine: Machine::this(),
            experiment: plan.experiment.clone(),
            defaults: plan.defaults.clone(),
            declared: Declared::of(&plan.description),
            shard,
            agents: plan.agent_versions.clone(),
            probes: BTreeMap::new(),
            notices: plan.notices.clone(),
            inputs: plan
                .files
                .iter()
                .map(|(path, files)| (path.clone(), files.iter().map(Input::of).collect()))
                .collect(),
            cells: plan.cells.clone(),
        }
    }

    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if !atomic::check_plain(&path)? {
            return Err(no_results(folder));
        }
        let bytes = fs::read(&path).map_err(|cause| Error::reading(&path, cause))?;
        let here = |error: Error| error.at(path.display());
        let mut manifest: Self =
            disk::decode(&bytes).and_then(|text| version::parse(&text, "manifest", FORMAT)).map_err(here)?;
        manifest.check().map_err(|cause| here(version::damaged("manifest", cause)))?;
        Ok(manifest)
    }

    /// The game and rules version of any results in `folder`.
    pub(super) fn rules_in(folder: &Path) -> Option<(String, u32)> {
        #[derive(Deserialize)]
        struct Start {
            rules: u32,
            experiment: OfGame,
        }

        #[derive(Deserialize)]
        struct OfGame {
            game: String,
        }

        let path = Some(folder.join(FILE)).filter(|path| path.is_file())?;
        let Start { rules, experiment } =
            serde_json::from_str(&disk::decode(&fs::read(path).ok()?).ok()?).ok()?;
        Some((experiment.game, rules))
    }

    /// A manifest is untrusted input, so this refuses whatever no sweep could have written.
    fn check(&mut self) -> Result<()> {
        self.experiment.list_axes()?;
        let Experiment { params, axes, baseline, .. } = &self.experiment;
        [params, &self.defaults].into_iter().chain(baseline).try_for_each(tree::check_keys)?;
        for (key, values) in axes {
            values.iter().try_for_each(|value| tree::check_keys_below(key, value))?;
        }
        let trials: u64 = self.cells.iter().map(|cell| u64::from(cell.trials)).sum();
        limits::trials(trials)?;
        if self.cells.is_empty() {
            return Err(Error::input("it has no cells"));
        }
        let counts = |cell: &Cell| [Some(cell.trials), cell.distinct, cell.worlds];
        if let Some(number) = self.cells.iter().position(|cell| counts(cell).contains(&Some(0))) {
            return Err(Error::input(format!("cell {number} has a count of 0")));
        }
        if let Some((path, _)) = self.inputs.iter().find(|(_, files)| files.is_empty()) {
            return Err(Error::input(format!("the input `{}` has no files", excerpt(path))));
        }
        if let Some(shard) = self.shard.filter(|shard| !(1..=shard.of).contains(&shard.number)) {
            return Err(Error::input(format!("there is no shard {shard}")));
        }
        if self.experiment.contest.is_some() && !self.experiment.is_valid_contest() {
            return Err(Error::input("its seats do not have the same entries"));
        }
        if let Some(terms) = self.experiment.duel {
            terms.check()?;
        }
        self.numbers().map(drop)
    }

    /// All the parameters of the cell with these axis values.
    pub fn params_of(&self, cell: &Table) -> Value {
        self.experiment.params_of(&self.experiment.base(&self.defaults), cell)
    }

    /// Saves the copies of `inputs`, and then itself.
    pub(super) fn write(&self, folder: &Path, inputs: &Files) -> Result<()> {
        files::prepare_subfolder(&folder.join(INPUTS))?;
        for file in inputs.values().flatten() {
            atomic::overwrite(&Input::of(file).copy_in(folder), |copy| copy.write_all(&file.bytes))?;
        }
        atomic::write_durably(&folder.join(FILE), files::as_json(self))
    }

    /// The folder's copies of the input files.
    pub(super) fn read_copies(&self, folder: &Path) -> Result<Files> {
        let read = |input: &Input| {
            let path = input.copy_in(folder);
            atomic::check_plain(&path)?;
            let file = InputFile { name: input.name.clone(), bytes: disk::read_bytes(&path)? };
            if Input::of(&file) != *input {
                return Err(Error::reading(&path, format!("this copy of {} has been changed", input.name)));
            }
            Ok(file)
        };
        self.inputs
            .iter()
            .map(|(path, inputs)| Ok((path.clone(), inputs.iter().map(read).collect::<Result<_>>()?)))
            .collect()
    }

    pub(super) fn inputs_from_copies(&self, folder: &Path) -> Result<Inputs> {
        let mut inputs = Inputs::new(Origin::Copies(self.read_copies(folder)?), Default::default());
        inputs.is_for_replay = true;
        Ok(inputs.under_rules(self.rules))
    }

    /// Each cell's hash by cell number, or nothing if this is not a shard.
    pub(super) fn hashes_for_sharding(&self) -> Vec<u64> {
        self.shard.map_or_else(Vec::new, |_| self.cells.iter().map(Cell::hash).collect())
    }

    /// Whether a trial of the cell with this hash falls to this folder. Under `precision` a shard has whole
    /// cells, since it must see all of a cell's trials to know where they end.
    pub(super) fn owns(&self, cell_hash: impl FnOnce() -> u64, trial: u32) -> bool {
        self.shard.is_none_or(|shard| {
            shard.has(cell_hash(), if self.experiment.precision.is_some() { 0 } else { trial })
        })
    }

    /// How many of its own trials the folder at `path` lacks. Under `precision` this is a lower bound.
    pub(super) fn missing_trials(&self, path: &Path, counts_failed_as_done: bool) -> Result<u64> {
        let seen =
            journal::seen(path, &self.cells, |entry| counts_failed_as_done || entry.metrics.is_some())?;
        let mut missing_trials = 0;
        for ((cell, seen), target) in self.cells.iter().zip(seen).zip(self.trial_targets_in(path)?.0) {
            let (hash, missing) = (cell.hash(), seen.zeroes().map(|trial| trial as u32));
            missing_trials += missing
                .take_while(|&trial| trial < target.trials)
                .filter(|&trial| self.owns(|| hash, trial))
                .count() as u64;
        }
        Ok(missing_trials)
    }

    /// The number of each cell, by its axis values.
    pub(super) fn numbers_by_params(&self) -> HashMap<&Coordinates, usize> {
        self.cells.iter().map(|cell| &cell.params).zip(0..).collect()
    }

    /// The number of each cell, in the experiment's order.
    pub(super) fn numbers(&self) -> Result<Vec<u32>> {
        let by_params = self.numbers_by_params();
        let numbers: Option<Vec<u32>> = self
            .experiment
            .cells()?
            .map(|params| by_params.get(&Coordinates::from(params)).map(|&number| number as u32))
            .collect();
        let whole = numbers.filter(|numbers| numbers.len() == self.cells.len());
        whole.ok_or_else(|| Error::input("its cells are not those of its experiment"))
    }
}

fn no_results(folder: &Path) -> Error {
    let Ok(entries) = fs::read_dir(folder) else {
        return Error::reading(folder, if folder.exists() { "it is no folder" } else { "no such folder" });
    };
    let error = Error::reading(folder, "it is no results folder, since it has no manifest.json");
    match entries.flatten().map(|entry| entry.path()).filter(|inner| inner.join(FILE).is_file()).min() {
        Some(inner) => error.with_advice(format!("try one inside it, such as {}", inner.display())),
        None => error,
    }
}
