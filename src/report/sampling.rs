//! Which of a sweep's trials are independent of each other, and which met the same worlds.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::Summary;
use crate::error::Result;
use crate::input::tree;
use crate::stats::{Domain, Observations, Pool, UnitId};
use crate::sweep::{Cell, JournalLine, Results, Trials, Unit};

/// How many fixed worlds the trials of `cell` go round.
pub(super) fn fixed_worlds(cell: &Cell) -> Option<u32> {
    cell.distinct.or(cell.worlds)
}

/// Whether the world is the unit in `cell` taken by itself.
fn counts_worlds(results: &Results, cell: &Cell) -> bool {
    results.manifest.experiment.unit != Some(Unit::Trial)
        && fixed_worlds(cell).is_some_and(|worlds| worlds > 1)
}

/// What makes a unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Grouping {
    World,
    Trial,
    /// For averaging cells on fixed worlds with cells that have a fresh world in each trial. Trials
    /// whose numbers are `period` apart meet one fixed world, and so are one unit.
    TrialNumber {
        period: Option<u32>,
    },
}

impl Grouping {
    pub fn of(results: &Results, cell: &Cell) -> Self {
        if counts_worlds(results, cell) { Self::World } else { Self::Trial }
    }

    fn of_several(cells: &[(&Results, &Cell)]) -> Self {
        let fixed = || cells.iter().copied().filter(|(_, cell)| fixed_worlds(cell).is_some());
        let by_world = || fixed().filter(|&(results, cell)| counts_worlds(results, cell));
        if (1..cells.len()).contains(&fixed().count()) {
            let period =
                by_world().filter(|(_, cell)| !cell.drawn).filter_map(|(_, cell)| fixed_worlds(cell)).min();
            return Self::TrialNumber { period };
        }
        // Cells that each have one fixed world may have several between them.
        let may_count = fixed().filter(|(results, _)| results.manifest.experiment.unit != Some(Unit::Trial));
        let sources: HashSet<u64> = may_count.map(|(results, cell)| source_of(results, cell)).collect();
        if sources.len() > 1 || by_world().next().is_some() { Self::World } else { Self::Trial }
    }
}

/// Gives each trial of one cell its unit.
pub(super) struct Sampler<'c> {
    cell: &'c Cell,
    /// Equal for cells that meet the same worlds.
    source: u64,
    seed: u64,
    grouping: Grouping,
    runs_seen: HashSet<(u64, u32)>,
}

impl<'c> Sampler<'c> {
    pub fn new(results: &Results, cell: &'c Cell, source: u64, grouping: Grouping) -> Self {
        Self { cell, source, seed: results.manifest.experiment.seed, grouping, runs_seen: HashSet::new() }
    }

    /// `None` if the trial failed, or only repeats a deterministic run.
    pub fn unit_of(&mut self, entry: &JournalLine) -> Option<UnitId> {
        entry.metrics.as_ref()?;
        if let Grouping::TrialNumber { period } = self.grouping {
            return Some(UnitId {
                series: self.seed,
                index: period.map_or(entry.trial, |period| entry.trial % period),
            });
        }
        let Some(worlds) = fixed_worlds(self.cell) else {
            return Some(UnitId { series: self.seed, index: entry.trial });
        };
        let world = match entry.world.as_deref().filter(|_| self.cell.drawn) {
            Some(name) => UnitId { series: self.source ^ xxh3_64(name.as_bytes()), index: 0 },
            None => UnitId { series: self.source, index: entry.trial % worlds },
        };
        if self.cell.distinct.is_some() && !self.runs_seen.insert((world.series, world.index)) {
            return None;
        }
        let trial = UnitId { series: self.seed ^ self.source, index: entry.trial };
        Some(if self.grouping == Grouping::World { world } else { trial })
    }
}

/// A hash that is equal for cells that meet the same worlds, also across folders.
pub(super) fn source_of(results: &Results, cell: &Cell) -> u64 {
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
        self.read(position, names, Grouping::of(self.results, self.planned(position)))
    }

    fn read(&mut self, position: usize, names: &[&str], grouping: Grouping) -> Result<Vec<Observations>> {
        let (cell, planned) = (&self.summary.cells[position], self.planned(position));
        let source = source_of(self.results, planned);
        let empty = |name: &&str| Observations::new(cell.domain(name).unwrap_or(Domain::UNBOUNDED), source);
        let mut observed: Vec<Observations> = names.iter().map(empty).collect();
        let mut sampler = Sampler::new(self.results, planned, source, grouping);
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
    /// The units that are left out, since one of the cells has no result in them.
    pub incomplete: u64,
}

/// Averages `cells` within each unit. Each is the index of its observer, and its place in that one's summary.
pub(super) fn pool(observers: &mut [Observer], cells: &[(usize, usize)], names: &[&str]) -> Result<Pooled> {
    let planned = |&(folder, position): &(usize, usize)| {
        (observers[folder].results, observers[folder].planned(position))
    };
    let planned: Vec<_> = cells.iter().map(planned).collect();
    let grouping = Grouping::of_several(&planned);
    let is_by_world = matches!(grouping, Grouping::World | Grouping::TrialNumber { period: Some(_) });
    // Where the unit is the trial, a deterministic cell stands for trials that it has not played too.
    let repeats_every = |(_, cell): &(_, &Cell)| {
        cell.distinct
            .filter(|&worlds| !cell.drawn && grouping != Grouping::World && (worlds == 1 || !is_by_world))
    };
    let mut cells: Vec<_> = planned.iter().map(repeats_every).zip(cells).collect();
    cells.sort_by_key(|(period, _)| period.is_some());

    let mut pools: Vec<Pool> = names.iter().map(|_| Pool::default()).collect();
    for (period, &(folder, position)) in cells {
        for (pool, own) in pools.iter_mut().zip(observers[folder].read(position, names, grouping)?) {
            match period {
                Some(period) => pool.add_repeating(&own, period, grouping != Grouping::Trial),
                None => pool.add(&own),
            }
        }
    }
    let (observations, incomplete): (_, Vec<u64>) = pools.into_iter().map(Pool::finish).unzip();
    Ok(Pooled { observations, is_by_world, incomplete: incomplete.into_iter().max().unwrap_or(0) })
}
