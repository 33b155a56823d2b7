//! Which of a cell's trials are independent of each other.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::{Cell, Experiment, JournalLine, Unit};
use plyground_stats::UnitId;

impl Cell {
    /// How many fixed worlds its trials cycle through.
    pub fn fixed_worlds(&self) -> Option<u32> {
        self.distinct.or(self.worlds)
    }
}

impl Experiment {
    /// Whether `runs` distinct runs of `cell` give its mean exactly: its play is deterministic, they are all
    /// there are, and the intervals are to speak for no other worlds.
    pub fn is_exact(&self, cell: &Cell, runs: u64) -> bool {
        cell.distinct.is_some_and(|all| u64::from(all) == runs) && !self.counts_worlds(cell)
    }

    /// Whether the world is the unit in `cell` taken by itself.
    pub fn counts_worlds(&self, cell: &Cell) -> bool {
        self.unit != Some(Unit::Trial) && cell.fixed_worlds().is_some_and(|worlds| worlds > 1)
    }
}

/// What counts as one independent observation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Grouping {
    World,
    Trial,
    /// For averaging cells on fixed worlds with cells that have a fresh world in each trial. Trials
    /// whose numbers are `period` apart meet one fixed world, and so are one unit.
    TrialNumber {
        period: Option<u32>,
    },
}

impl Grouping {
    pub fn of(experiment: &Experiment, cell: &Cell) -> Self {
        if experiment.counts_worlds(cell) { Self::World } else { Self::Trial }
    }
}

/// Gives each trial of one cell its unit.
pub(crate) struct UnitAssigner<'c> {
    cell: &'c Cell,
    /// A hash that is equal for cells that meet the same worlds.
    world_set: u64,
    seed: u64,
    grouping: Grouping,
    runs_seen: HashSet<(u64, u32)>,
}

impl<'c> UnitAssigner<'c> {
    pub fn new(experiment: &Experiment, cell: &'c Cell, world_set: u64, grouping: Grouping) -> Self {
        Self { cell, world_set, seed: experiment.seed, grouping, runs_seen: HashSet::new() }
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
        let Some(worlds) = self.cell.fixed_worlds() else {
            return Some(UnitId { series: self.seed, index: entry.trial });
        };
        let world = match entry.world.as_deref().filter(|_| self.cell.drawn) {
            Some(name) => UnitId { series: self.world_set ^ xxh3_64(name.as_bytes()), index: 0 },
            None => UnitId { series: self.world_set, index: entry.trial % worlds },
        };
        if self.cell.distinct.is_some() && !self.runs_seen.insert((world.series, world.index)) {
            return None;
        }
        let trial = UnitId { series: self.seed ^ self.world_set, index: entry.trial };
        Some(if self.grouping == Grouping::World { world } else { trial })
    }
}
