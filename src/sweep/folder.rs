//! A results folder that this process alone is writing to.

use std::path::{Path, PathBuf};

use fixedbitset::FixedBitSet;

use super::manifest::Manifest;
use super::timings::Timing;
use super::{Cell, Experiment, Lock, Plan, Results, Shard, earlier, journal, manifest, outputs, timings};
use crate::storage::{files, version};
use crate::wording::shell::shell_path;
use crate::{Error, Registry, Result};
use plyground_core::game::Role;
use plyground_core::input::Files;
use plyground_core::wording::format::printable;

pub(crate) struct Folder {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
    /// The number of each cell, in the experiment's order.
    pub(super) numbers: Vec<u32>,
    /// For each cell number, the trials that have a result.
    pub(super) done: Vec<FixedBitSet>,
    pub(super) timings: Vec<Timing>,
    /// Whether a cell's trials are taken in strided order.
    is_strided: bool,
    /// What the user should know of the folder.
    pub notices: Vec<String>,
    lock: Lock,
}

impl Folder {
    /// Refuses `plan` if the folder at `path` holds anything that it would spoil. Writes nothing.
    pub fn check(path: &Path, plan: &Plan, shard: Option<Shard>) -> Result<()> {
        next_manifest(path, Manifest::of(plan, shard)).map(drop)
    }

    pub fn has_results(path: &Path) -> bool {
        path.join(manifest::FILE).exists()
    }

    pub fn experiment_of(path: &Path) -> Result<Experiment> {
        Ok(Manifest::read(path)?.experiment)
    }

    /// How many of its trials the folder at `path` lacks, or `None` if it has not been started.
    pub fn missing_trials(
        path: &Path,
        plan: &Plan,
        shard: Option<Shard>,
        counts_failed_as_done: bool,
    ) -> Result<Option<u64>> {
        if !Self::has_results(path) {
            return Ok(None);
        }
        next_manifest(path, Manifest::of(plan, shard))?.missing_trials(path, counts_failed_as_done).map(Some)
    }

    /// Creates the folder, or takes up the results of `plan` in it.
    pub fn open(path: &Path, plan: &Plan, shard: Option<Shard>) -> Result<Self> {
        Self::claim(path, Manifest::of(plan, shard), &plan.files, Some(plan))
    }

    /// `plan` is left out if no trial is to be played.
    pub(super) fn claim(
        path: &Path,
        manifest: Manifest,
        inputs: &Files,
        plan: Option<&Plan>,
    ) -> Result<Self> {
        // Before the lock, whose file would be a write.
        if !Self::has_results(path) {
            refuse_foreign_files(path, &manifest)?;
        }
        let lock = Lock::take(path)?.ok_or_else(|| {
            let in_use = format!("{} is in use by another plyground process", path.display());
            Error::input(in_use).with_advice(format!("wait for it, or {}", other_folder_advice(path)))
        })?;
        let mut manifest = next_manifest(path, manifest)?;
        let mut notices = Vec::new();
        if let Some(plan) = plan.filter(|_| Self::has_results(path)) {
            let found = plan.recheck(&[(path, Manifest::read(path)?)])?;
            if !found.changes.is_empty() {
                let listed: String = found.changes.iter().map(|change| format!("\n  {change}")).collect();
                return Err(Error::input(format!(
                    "{} holds the trials of another version of an agent:{listed}\nAn edited game can look like this too, and so can chance that the trial's seed does not set. Restore the agent, or {}",
                    path.display(),
                    other_folder_advice(path)
                )));
            }
            notices = found.notices;
        }
        manifest.probes = plan.filter(|_| manifest.shard.is_some()).map(Plan::probes).unwrap_or_default();
        files::clear_temporaries(path);
        outputs::adopt_report(path)?;
        if journal::detach(path)? {
            notices.push(format!(
                "{} was a link. The folder now has its own copy, and the linked file stays as it was.",
                path.join(journal::FILE).display()
            ));
        }
        notices.extend(notice_of_mixed_costs(path, &manifest));
        notices.extend(earlier::archive_if_outdated(path, &manifest)?);
        manifest.write(path, inputs)?;
        outputs::start_ledger(path)?;
        let done = journal::seen(path, &manifest.cells, |entry| entry.metrics.is_some())?;
        let (numbers, timings) = (manifest.numbers()?, timings::read(path, manifest.cells.len()));
        let mut folder = Self {
            path: path.to_owned(),
            manifest,
            numbers,
            done,
            timings,
            is_strided: false,
            notices,
            lock,
        };
        folder.restore_archived()?;
        Ok(folder)
    }

    /// Takes each cell's trials in strided order, for a race that plays only the first few of most cells. It
    /// applies only if all cells cycle through fixed worlds, since other cells are paired with them by trial
    /// number.
    pub fn use_strided_order(&mut self) {
        self.is_strided = self.manifest.cells.iter().all(Cell::cycles_worlds);
    }

    /// The trial that comes `nth` in the cell with this number.
    pub(super) fn nth_trial(&self, cell: u32, nth: u32) -> u32 {
        if self.is_strided { self.manifest.cells[cell as usize].strided_trial(nth) } else { nth }
    }

    /// For each cell number, its first trials. `wanted` has their counts, in the experiment's order.
    pub(super) fn first_trial_sets(&self, wanted: &[u32]) -> Vec<FixedBitSet> {
        let mut first_trial_sets = vec![FixedBitSet::new(); wanted.len()];
        for (&cell, &count) in self.numbers.iter().zip(wanted) {
            first_trial_sets[cell as usize].grow(self.manifest.cells[cell as usize].trials as usize);
            first_trial_sets[cell as usize].extend((0..count).map(|nth| self.nth_trial(cell, nth) as usize));
        }
        first_trial_sets
    }

    /// The results so far, as if the cells had only their `wanted` first trials.
    pub fn first_trials(&self, wanted: &[u32], registry: &Registry) -> Result<Results> {
        let mut results = Results::of(self.path.clone(), self.manifest.clone(), registry)?;
        results.keep_only(&self.first_trial_sets(wanted));
        Ok(results)
    }

    /// The trials that have a result.
    pub fn finished(&self) -> u64 {
        self.done.iter().map(|done| done.count_ones(..) as u64).sum()
    }

    /// Puts the journal in order and opens it for reading. The folder stays locked.
    pub fn finish(self, registry: &Registry) -> Result<Results> {
        let mut results = Results::of(self.path, self.manifest, registry)?;
        results.compact(self.lock)?;
        Ok(results)
    }
}

/// Searches get cheaper from release to release, so a folder that two have written to can mislead about costs.
fn notice_of_mixed_costs(path: &Path, manifest: &Manifest) -> Option<String> {
    let description = manifest.declared.description(&manifest.experiment.game, manifest.rules);
    let cost = description.with_role(Role::Cost).next().filter(|_| manifest.program != version::PROGRAM)?;
    Some(format!(
        "{} was begun by version {}, in which costs such as `{}` may differ. To compare costs, use a fresh folder.",
        path.display(),
        printable(&manifest.program),
        cost.name
    ))
}

/// `new` as the folder's next manifest.
fn next_manifest(path: &Path, new: Manifest) -> Result<Manifest> {
    if !Folder::has_results(path) {
        return refuse_foreign_files(path, &new).map(|()| new);
    }
    let old = Manifest::read(path).map_err(|error| error.with_advice(other_folder_advice(path)))?;
    let mut differences = old.incompatibilities_with(&new, path)?;
    if old.shard != new.shard {
        let shown = |shard: Option<Shard>| {
            shard.map_or_else(|| "the whole sweep".to_owned(), |shard| format!("shard {shard}"))
        };
        differences.push(format!("it holds {}, and this is {}", shown(old.shard), shown(new.shard)));
    }
    if differences.is_empty() {
        return Ok(old.extended_by(new));
    }
    differences.extend(version::advice_if_later(&old.program));
    let listed: String = differences.iter().map(|difference| format!("\n  {difference}")).collect();
    Err(Error::input(format!(
        "{} holds a different experiment:{listed}\nOnly more trials or {} can be added to it; {}",
        path.display(),
        if old.experiment.contest.is_some() { "other entries" } else { "more cells" },
        other_folder_advice(path)
    )))
}

fn refuse_foreign_files(path: &Path, new: &Manifest) -> Result<()> {
    if path.exists() && !path.is_dir() {
        return Err(Error::input(format!("{} is a file, and results need a folder", path.display())));
    }
    let Some(name) = outputs::taken_name(path, new.experiment.contest.is_some()) else {
        return Ok(());
    };
    Err(Error::input(format!(
        "{} has {name} but no manifest.json, and it would be overwritten; {}",
        path.display(),
        other_folder_advice(path)
    )))
}

/// Advice that names a folder which does not exist yet.
fn other_folder_advice(path: &Path) -> String {
    let name = path.file_name().map_or_else(|| "results".into(), |name| name.to_string_lossy());
    let mut siblings = (2_u32..).map(|number| path.with_file_name(format!("{name}-{number}")));
    format!(
        "to keep both, use --out {}",
        shell_path(siblings.find(|sibling| !sibling.exists()).unwrap_or_default())
    )
}
