//! Which of a sweep's trials are independent of each other, and which met the same worlds.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::Summary;
use crate::error::Result;
use crate::input::tree;
use crate::stats::{Domain, Observations, UnitId};
use crate::sweep::{Cell, JournalLine, Results, Trials, Unit};

/// How many fixed worlds the trials of `cell` go round.
pub(super) fn fixed_worlds(cell: &Cell) -> Option<u32> {
    cell.distinct.or(cell.worlds)
}

/// Whether the world is the unit in `cell` taken by itself.
pub(super) fn counts_worlds(results: &Results, cell: &Cell) -> bool {
    results.manifest.experiment.unit != Some(Unit::Trial)
        && fixed_worlds(cell).is_some_and(|worlds| worlds > 1)
}

/// Gives each trial of one cell its unit.
pub(super) struct Sampler<'c> {
    cell: &'c Cell,
    /// Equal for cells that meet the same worlds.
    source: u64,
    seed: u64,
    is_by_world: bool,
    runs_seen: HashSet<(u64, u32)>,
}

impl<'c> Sampler<'c> {
    pub fn new(results: &Results, cell: &'c Cell, source: u64, is_by_world: bool) -> Self {
        Self { cell, source, seed: results.manifest.experiment.seed, is_by_world, runs_seen: HashSet::new() }
    }

    /// `None` if the trial failed, or only repeats a deterministic run.
    pub fn unit_of(&mut self, entry: &JournalLine) -> Option<UnitId> {
        entry.metrics.as_ref()?;
        let trial = UnitId { series: self.seed, index: entry.trial };
        let Some(worlds) = fixed_worlds(self.cell) else { return Some(trial) };
        let world = match entry.world.as_deref().filter(|_| self.cell.drawn) {
            Some(name) => UnitId { series: self.source ^ xxh3_64(name.as_bytes()), index: 0 },
            None => UnitId { series: self.source, index: entry.trial % worlds },
        };
        if self.cell.distinct.is_some() && !self.runs_seen.insert((world.series, world.index)) {
            return None;
        }
        Some(if self.is_by_world { world } else { trial })
    }
}

/// A hash that is equal for cells that meet the same worlds, also across folders.
fn source_of(results: &Results, cell: &Cell) -> u64 {
    let keys = &results.description.world_keys;
    let params = if keys.is_empty() { Default::default() } else { results.manifest.params_of(&cell.params) };
    let files = results.world_files(&params);
    let mut origin = if files.is_empty() {
        keys.iter().map(|key| tree::get(&params, key).cloned()).collect()
    } else {
        serde_json::Value::from(files)
    };
    origin.sort_all_objects();
    xxh3_64(format!("{origin} {:?}", fixed_worlds(cell)).as_bytes())
}

/// Reads the observations of cells from one results folder.
pub(super) struct Observer<'r> {
    results: &'r Results,
    summary: &'r Summary,
    trials: Trials<'r>,
}

impl<'r> Observer<'r> {
    pub fn new(results: &'r Results, summary: &'r Summary) -> Self {
        Self { results, summary, trials: results.trials() }
    }

    fn planned(&self, position: usize) -> &'r Cell {
        &self.results.manifest.cells[self.summary.cells[position].number as usize]
    }

    /// Of one cell by itself, for each of the metrics `names`.
    pub fn cell(&mut self, position: usize, names: &[&str]) -> Result<Vec<Observations>> {
        self.read(position, names, counts_worlds(self.results, self.planned(position)))
    }

    fn read(&mut self, position: usize, names: &[&str], is_by_world: bool) -> Result<Vec<Observations>> {
        let (cell, planned) = (&self.summary.cells[position], self.planned(position));
        let source = source_of(self.results, planned);
        let empty = |name: &&str| Observations::new(cell.domain(name).unwrap_or(Domain::UNBOUNDED), source);
        let mut observed: Vec<Observations> = names.iter().map(empty).collect();
        let mut sampler = Sampler::new(self.results, planned, source, is_by_world);
        for entry in self.trials.of(cell.number) {
            let entry = entry?;
            let Some((unit, metrics)) = sampler.unit_of(&entry).zip(entry.metrics) else { continue };
            for (observations, name) in observed.iter_mut().zip(names) {
                if let Some(value) = metrics.get(name) {
                    observations.add(unit, value);
                }
            }
        }
        Ok(observed)
    }
}

/// Several cells taken together.
pub(super) struct Pooled {
    /// For each metric, unless no cell has it.
    pub observations: Vec<Option<Observations>>,
    pub is_by_world: bool,
}

/// Averages `cells` within each unit. Each is the index of its observer, and its place in that one's summary.
pub(super) fn pool(observers: &mut [Observer], cells: &[(usize, usize)], names: &[&str]) -> Result<Pooled> {
    let planned = |&(folder, position): &(usize, usize)| {
        (observers[folder].results, observers[folder].planned(position))
    };
    // Cells that each have one fixed world may have several between them.
    let sources: HashSet<u64> =
        cells.iter().map(planned).map(|(results, cell)| source_of(results, cell)).collect();
    let is_by_world = cells.iter().map(planned).any(|(results, cell)| {
        let is_one_of_several = sources.len() > 1 && fixed_worlds(cell).is_some();
        counts_worlds(results, cell)
            || (is_one_of_several && results.manifest.experiment.unit != Some(Unit::Trial))
    });
    let mut observations: Vec<Option<Observations>> = vec![None; names.len()];
    for &(folder, position) in cells {
        let observed = observers[folder].read(position, names, is_by_world)?;
        for (pooled, own) in observations.iter_mut().zip(observed).filter(|(_, own)| own.units() > 0) {
            pooled.get_or_insert_with(|| own.emptied()).pool(&own);
        }
    }
    Ok(Pooled { observations, is_by_world })
}
