//! The observations of cells, alone or averaged, and which of them met the same worlds.

use std::collections::HashSet;

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{CellSummary, Summary};
use crate::Result;
use crate::sweep::{Cell, GROUP, Grouping, Results, TrialReader, Unit, UnitAssigner};
use plyground_core::input::tree;
use plyground_stats::{Domain, Observations, Pool};

fn grouping_of(cells: &[(&Results, &Cell)]) -> Grouping {
    let fixed = || cells.iter().copied().filter(|(_, cell)| cell.fixed_worlds().is_some());
    let by_world = || fixed().filter(|&(results, cell)| results.manifest.experiment.counts_worlds(cell));
    if (1..cells.len()).contains(&fixed().count()) {
        let period =
            by_world().filter(|(_, cell)| !cell.drawn).filter_map(|(_, cell)| cell.fixed_worlds()).min();
        return Grouping::TrialNumber { period };
    }
    // Cells that each have one fixed world may have several between them.
    let may_count = fixed().filter(|(results, _)| results.manifest.experiment.unit != Some(Unit::Trial));
    let world_sets: HashSet<u64> = may_count.map(|(results, cell)| world_set_hash(results, cell)).collect();
    if world_sets.len() > 1 || by_world().next().is_some() { Grouping::World } else { Grouping::Trial }
}

/// A hash that is equal for cells that meet the same worlds, also across folders.
pub(crate) fn world_set_hash(results: &Results, cell: &Cell) -> u64 {
    let keys = &results.description.world_keys;
    let params = if keys.is_empty() {
        Default::default()
    } else {
        results.manifest.params_of(&cell.params.to_table())
    };
    let files = results.world_files(&params);
    let mut origin = if files.is_empty() {
        keys.iter().map(|key| tree::get(&params, key).cloned()).collect()
    } else {
        Value::from(files)
    };
    origin.sort_all_objects();
    let group = cell.params.get(GROUP).filter(|_| keys.iter().any(|key| key == GROUP));
    xxh3_64(
        format!("{origin} {:?}{}", cell.fixed_worlds(), group.map(Value::to_string).unwrap_or_default())
            .as_bytes(),
    )
}

impl Results {
    /// Whether trials of one number meet the same world in the cells with these numbers.
    pub fn have_same_worlds(&self, cells: [u32; 2]) -> bool {
        let [one, other] =
            cells.map(|cell| Some(world_set_hash(self, self.manifest.cells.get(cell as usize)?)));
        one.is_some() && one == other
    }
}

/// Reads the observations of cells from one results folder.
pub(crate) struct ObservationReader<'r> {
    results: &'r Results,
    summary: &'r Summary,
    trials: TrialReader<'r>,
}

impl<'r> ObservationReader<'r> {
    pub fn new(results: &'r Results, summary: &'r Summary) -> Self {
        Self { results, summary, trials: results.trials() }
    }

    fn planned(&self, position: usize) -> &'r Cell {
        &self.results.manifest.cells[self.summary.cells[position].number as usize]
    }

    /// The observations of one cell, for each of the metrics `names`.
    pub fn cell(&mut self, position: usize, names: &[&str]) -> Result<Vec<Observations>> {
        self.read(position, names, Grouping::of(&self.results.manifest.experiment, self.planned(position)))
    }

    fn read(&mut self, position: usize, names: &[&str], grouping: Grouping) -> Result<Vec<Observations>> {
        let (cell, planned) = (&self.summary.cells[position], self.planned(position));
        let world_set = world_set_hash(self.results, planned);
        // Among cells on other worlds, an exact result is one world's.
        let is_exact = cell.is_exact && grouping != Grouping::World;
        let domain = |name: &str| cell.domain(name).unwrap_or(Domain::UNBOUNDED).known_if(is_exact);
        let empty = |name: &&str| Observations::new(domain(name), world_set);
        let mut observed: Vec<Observations> = names.iter().map(empty).collect();
        let mut assigner = UnitAssigner::new(&self.results.manifest.experiment, planned, world_set, grouping);
        let outcome = self.results.description.outcome();
        let needed = Vec::from_iter(names.iter().copied().chain(outcome.map(|outcome| outcome.name())));
        let mut entries = self.trials.with_metrics(cell.number, &needed);
        while let Some(entry) = entries.lend()? {
            let Some((unit, metrics)) = assigner.unit_of(entry).zip(entry.metrics.as_ref()) else { continue };
            let win = outcome.and_then(|outcome| outcome.win_in(metrics));
            for (observations, name) in observed.iter_mut().zip(names) {
                if let Some(value) = metrics.get(name) {
                    observations.add(unit, value, win);
                }
            }
        }
        Ok(observed)
    }
}

/// Several cells taken together.
pub(crate) struct Pooled {
    /// For each metric, unless no cell has it.
    pub observations: Vec<Option<Observations>>,
    pub is_by_world: bool,
    /// The units that are left out, since one of the cells has no result in them.
    pub incomplete: u64,
}

/// Averages `cells` within each unit. Each is given as the index of its reader, and its index in that
/// reader's summary.
pub(crate) fn pool(
    readers: &mut [ObservationReader],
    cells: &[(usize, usize)],
    names: &[&str],
) -> Result<Pooled> {
    let planned =
        |&(folder, position): &(usize, usize)| (readers[folder].results, readers[folder].planned(position));
    let planned: Vec<_> = cells.iter().map(planned).collect();
    let grouping = grouping_of(&planned);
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
        for (pool, own) in pools.iter_mut().zip(readers[folder].read(position, names, grouping)?) {
            match period {
                Some(period) => pool.add_repeating(&own, period, grouping != Grouping::Trial),
                None => pool.add(&own),
            }
        }
    }
    let (observations, incomplete): (_, Vec<u64>) = pools.into_iter().map(Pool::finish).unzip();
    Ok(Pooled { observations, is_by_world, incomplete: incomplete.into_iter().max().unwrap_or(0) })
}

impl Summary {
    /// The cell at `position`, with intervals on its objectives that allow for its choice among so many `rivals`.
    pub(crate) fn as_chosen(&self, results: &Results, position: usize, rivals: usize) -> Result<CellSummary> {
        let observed =
            ObservationReader::new(results, self).cell(position, &Vec::from_iter(self.objectives()))?;
        let mut cell = self.cells[position].clone();
        for (objective, observed) in self.objectives.iter().zip(observed) {
            cell.estimates[objective.column] = observed.estimate_among(rivals);
        }
        Ok(cell)
    }
}
