//! Reading a results folder.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::index::{Entries, Index, Reader};
use super::journal::JournalLine;
use super::manifest::Manifest;
use super::{Clause, Entry, Evidence, Lock, Relation, Roles};
use crate::{Description, Error, Registry, Result};
use plyground_core::input::tree::{self, Table};
use plyground_core::wording::format::counted;

/// The trials in a results folder, finished or not.
pub struct Results {
    path: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) description: Description,
    /// The number of each cell, in the experiment's order.
    pub(crate) numbers: Vec<u32>,
    /// Every metric in the journal, in the game's order.
    pub(crate) metric_names: Vec<String>,
    pub(crate) names_worlds: bool,
    /// If it is a duel.
    pub(crate) evidence: Option<Evidence>,
    index: Index,
    pub(crate) registry: Registry,
    lock: Option<Lock>,
    /// The folder, if it is temporary. This field comes last, so its files are closed before it is deleted.
    _scratch: Option<TempDir>,
}

/// Reads the entries of any cell.
pub(crate) struct TrialReader<'r> {
    index: &'r Index,
    reader: Reader,
}

impl TrialReader<'_> {
    /// Those of the cell with this number, in the order of their trials.
    pub fn of(&mut self, cell: u32) -> Entries<'_, impl Fn(&str) -> bool> {
        self.index.entries(cell, &mut self.reader, |_| true)
    }

    /// As [`of`](Self::of), but quicker, since it may leave out all metrics but these.
    pub fn with_metrics(&mut self, cell: u32, names: &[&str]) -> Entries<'_, impl Fn(&str) -> bool> {
        self.index.entries(cell, &mut self.reader, move |name| names.contains(&name))
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Results").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Results {
    /// Opens the folder at `path`, whose game must be in `registry`.
    pub fn open(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        let path = path.as_ref();
        Self::of(path.to_owned(), Manifest::read(path)?, registry)
    }

    /// As [`open`](Self::open), but a game that is not in `registry` is taken as the folder describes
    /// it. Its trials cannot then be [replayed](Self::replay).
    pub fn browse(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        let manifest = Manifest::read(path.as_ref())?;
        let stored = |_| manifest.declared.description(&manifest.experiment.game, manifest.rules);
        let description = manifest.game_in(registry).map_or_else(stored, |game| game.describe());
        Self::described(path.as_ref().to_owned(), manifest, description, registry)
    }

    pub(super) fn of(path: PathBuf, manifest: Manifest, registry: &Registry) -> Result<Self> {
        let game = manifest.game_in(registry).map_err(|error| error.at(path.display()))?;
        Self::described(path, manifest, game.describe(), registry)
    }

    pub(super) fn described(
        path: PathBuf,
        manifest: Manifest,
        description: Description,
        registry: &Registry,
    ) -> Result<Self> {
        let description = description.adapted(|key| manifest.experiment.sets(key));
        let here = |error: Error| error.at(path.display());
        let numbers = manifest.numbers().map_err(here)?;
        let index = Index::build(&path, &manifest.cells)?;
        let (mut metric_names, names_worlds) =
            (Vec::from_iter(index.metric_names.iter().cloned()), index.names_worlds);
        metric_names
            .sort_by_cached_key(|name| (description.declared(name).unwrap_or(usize::MAX), name.clone()));
        let mut results = Self {
            path,
            manifest,
            description,
            numbers,
            metric_names,
            names_worlds,
            evidence: None,
            index,
            registry: registry.clone(),
            lock: None,
            _scratch: None,
        };
        if results.manifest.experiment.stops_early() {
            results.stop_where_settled()?;
        }
        if names_worlds && !results.manifest.inputs.is_empty() {
            results.count_worlds();
        }
        Ok(results)
    }

    /// Truncates each cell where it reached its `precision`, or a duel its verdict. Later trials, as from a run with a
    /// finer precision, are ignored.
    fn stop_where_settled(&mut self) -> Result<()> {
        let trial_targets;
        (trial_targets, self.evidence) = self.manifest.trial_targets(&self.index)?;
        for (cell, target) in
            self.manifest.cells.iter_mut().zip(trial_targets).filter(|(_, target)| target.is_final)
        {
            cell.trials = target.trials;
        }
        self.index.ends = self.manifest.cells.iter().map(|cell| cell.trials).collect();
        Ok(())
    }

    pub(super) fn owning(self, scratch: TempDir) -> Self {
        Self { _scratch: Some(scratch), ..self }
    }

    /// These results in `scratch`, under the name of the `whole` that they are another view of.
    pub(super) fn standing_for(self, whole: &Self, scratch: TempDir) -> Self {
        Self { path: whole.path.clone(), ..self.owning(scratch) }
    }

    /// Forgets all but these trials of each cell number.
    pub(super) fn keep_only(&mut self, trials: &[fixedbitset::FixedBitSet]) {
        self.index.retain(|cell, trial| trials[cell as usize].contains(trial as usize));
        for (cell, kept) in self.manifest.cells.iter_mut().zip(trials) {
            cell.trials = kept.count_ones(..) as u32;
        }
    }

    pub(super) fn compact(&mut self, lock: Lock) -> Result<()> {
        self.lock = Some(lock);
        self.index.compact()
    }

    /// Has reports compare the cells with the one that `selection` chooses in each condition.
    pub(crate) fn set_baseline(&mut self, selection: &str) -> Result<()> {
        let mut baseline = Table::new();
        for Clause { key, relation, values } in Clause::parse_all(selection)? {
            let (Relation::Is, [value]) = (relation, &values[..]) else {
                return Err(Error::input(format!("several cells match; give `{key}` one value")));
            };
            baseline.insert(key.to_owned(), value.clone());
        }
        self.manifest.experiment.baseline = Some(baseline);
        self.manifest.experiment.baselines(&self.description).map(drop)
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the tables call an [entry's world](Entry::world), if any has one.
    pub fn world_heading(&self) -> Option<&str> {
        self.names_worlds.then_some(&self.description.world)
    }

    /// If cells can be mixtures: the family of metrics that has each part's share, as `share` has `share.smart`.
    pub fn share_metric(&self) -> Option<&str> {
        Some(&self.description.composition.as_ref()?.share)
    }

    /// The experiment's name.
    pub(crate) fn name(&self) -> &str {
        &self.manifest.name
    }

    pub(crate) fn roles(&self) -> Roles<'_> {
        Roles::of(&self.description, &self.manifest.defaults)
    }

    /// A key, short or in full, with its unit.
    pub(crate) fn axis_label(&self, key: &str) -> String {
        let full = self.roles().in_full(key);
        self.description.axis_label(&full).replacen(&full, key, 1)
    }

    /// The axes that set the task.
    pub(crate) fn condition_axes(&self) -> Vec<&str> {
        self.manifest.experiment.condition_axes(&self.description)
    }

    /// The journal's entries for the cell with this number, in the order of their trials.
    pub fn entries(&self, cell: u32) -> Result<Vec<Entry>> {
        self.trials().of(cell).map(|line| line.map(Entry)).collect()
    }

    /// Calls `visit` with the entries of these cells, one in memory at a time.
    pub(crate) fn each_entry(
        &self,
        cells: &[u32],
        mut visit: impl FnMut(usize, JournalLine) -> Result<()>,
    ) -> Result<()> {
        let mut trials = self.trials();
        for (position, &cell) in cells.iter().enumerate() {
            trials.of(cell).try_for_each(|entry| visit(position, entry?))?;
        }
        Ok(())
    }

    /// The journal, opened once for reading cell after cell.
    pub(crate) fn trials(&self) -> TrialReader<'_> {
        TrialReader { index: &self.index, reader: self.index.reader() }
    }

    /// The hashes of the files that the worlds of a cell with these `params` come from.
    pub(crate) fn world_files(&self, params: &Value) -> Vec<&str> {
        let paths = self.description.world_keys.iter().filter_map(|key| tree::get(params, key)?.as_str());
        let files = paths.filter_map(|path| self.manifest.inputs.get(path)).flatten();
        files.map(|file| file.sha256.as_str()).collect()
    }

    /// Manifests from older versions do not store `worlds`. In those, each input file was one world.
    fn count_worlds(&mut self) {
        for number in 0..self.manifest.cells.len() {
            let cell = &self.manifest.cells[number];
            if cell.distinct.or(cell.worlds).is_none() {
                let files = self.world_files(&self.manifest.params_of(&cell.params.to_table())).len() as u32;
                self.manifest.cells[number].worlds = (files > 0).then_some(files);
            }
        }
    }

    /// For each cell number, the figure under `heading` in `timings.csv`.
    pub(crate) fn timings(&self, heading: &str) -> Vec<Option<f64>> {
        let column = super::TIMINGS.iter().position(|known| *known == heading);
        let timings = super::timings::read(&self.path, self.manifest.cells.len());
        timings.iter().map(|timing| timing.figures()[column?].filter(|_| timing.trials > 0)).collect()
    }

    /// For each cell number of a ladder: how many of the first seat's decisions were timed, and their seconds.
    pub(crate) fn decision_times(&self) -> Vec<[f64; 2]> {
        super::timings::read(&self.path, self.manifest.cells.len())
            .iter()
            .map(|timing| timing.first_seat)
            .collect()
    }

    /// The numbers of the journal's lines that could not be read.
    pub(crate) fn damaged_lines(&self) -> &[u64] {
        &self.index.skipped.lines
    }

    pub(crate) fn check_cell(&self, cell: u32) -> Result<&super::Cell> {
        let cells = &self.manifest.cells;
        let missing = || {
            Error::input(format!(
                "there is no cell {cell}: it has {}, counted from 0",
                counted(cells.len() as u64, "cell")
            ))
        };
        cells.get(cell as usize).ok_or_else(missing)
    }

    /// The journal's entry for one trial.
    pub(crate) fn journalled(&self, cell: u32, trial: u32) -> Result<JournalLine> {
        let trials = self.check_cell(cell)?.trials;
        if trial >= trials {
            return Err(Error::input(format!(
                "there is no trial {trial}: cell {cell} has {}, counted from 0",
                counted(trials.into(), "trial")
            )));
        }
        let or_else =
            if self.damaged_lines().is_empty() { "" } else { ", or its line in the journal is damaged" };
        let missing = || Error::input(format!("trial {trial} of cell {cell} has not been run{or_else}"));
        self.index.entry(cell, trial).ok_or_else(missing)?
    }
}
