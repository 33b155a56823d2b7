//! `precision`: how many trials each cell needs. That follows from its first trials alone, so it is worked
//! out from the journal whenever it is wanted, and no stop is stored.

use std::path::Path;

use indexmap::IndexMap;

use super::index::Index;
use super::manifest::Manifest;
use super::{Cell, Evidence, Experiment, Grouping, JournalLine, UnitAssigner};
use crate::{Description, Error, Result};
use plyground_core::game::{MetricKind, Role};
use plyground_stats::{Domain, Observations, checkpoints};

#[derive(Debug, Clone, Copy)]
pub(super) struct TrialTarget {
    /// The trial count at which the cell stops if `is_final`, and otherwise that of its next check.
    pub trials: u32,
    pub is_final: bool,
}

impl Experiment {
    /// Whether its cells may end before their `trials` do.
    pub fn stops_early(&self) -> bool {
        self.precision.is_some() || self.duel.is_some()
    }

    /// The metric, or family of them, that `precision` speaks of.
    pub fn first_objective<'a>(&'a self, description: &'a Description) -> Option<&'a str> {
        let declared = || Some(description.with_role(Role::Objective).next()?.name.as_str());
        self.objective.as_ref().map(|objective| objective.metric_and_goal().0).or_else(declared)
    }

    pub(super) fn check_precision(&self, description: &Description) -> Result<()> {
        let Some(precision) = self.precision else { return Ok(()) };
        let fault = match self.first_objective(description) {
            _ if precision <= 0.0 => "it must be above 0".to_owned(),
            _ if self.trials.is_none() => {
                "it needs `trials` too, as the most that a cell may have".to_owned()
            }
            None => "the game names no objective; add `objective = \"METRIC\"`".to_owned(),
            Some(name) if description.metric_of(name).is_rate() && precision >= 1.0 => {
                format!(
                    "`{name}` lies from 0 to 1, so {precision} percentage points are {}",
                    precision / 100.0
                )
            }
            Some(_) => return Ok(()),
        };
        Err(Error::param("precision", fault))
    }
}

impl Manifest {
    /// By cell number, for the folder at `path`.
    pub(super) fn trial_targets_in(&self, path: &Path) -> Result<(Vec<TrialTarget>, Option<Evidence>)> {
        if !self.experiment.stops_early() {
            return Ok((
                self.cells.iter().map(|cell| TrialTarget { trials: cell.trials, is_final: true }).collect(),
                None,
            ));
        }
        self.trial_targets(&Index::build(path, &self.cells)?)
    }

    /// With the evidence so far, if it is a duel.
    pub(super) fn trial_targets(&self, index: &Index) -> Result<(Vec<TrialTarget>, Option<Evidence>)> {
        if let Some(evidence) = self.evidence(index)? {
            let (trials, is_final) = evidence.target(self.cells[0].trials);
            return Ok((vec![TrialTarget { trials, is_final }; self.cells.len()], Some(evidence)));
        }
        let (description, mut reader) =
            (self.declared.description(&self.experiment.game, self.rules), index.reader());
        let trial_target = |(cell, number)| {
            trial_target(&self.experiment, &description, cell, index.entries(number, &mut reader, |_| true))
        };
        Ok((self.cells.iter().zip(0..).map(trial_target).collect::<Result<_>>()?, None))
    }
}

fn trial_target(
    experiment: &Experiment,
    description: &Description,
    cell: &Cell,
    mut entries: impl Iterator<Item = Result<JournalLine>>,
) -> Result<TrialTarget> {
    let objective = experiment.first_objective(description).unwrap_or_default();
    let metric = description.metric_of(objective);
    let mut assigner = UnitAssigner::new(experiment, cell, 0, Grouping::of(experiment, cell));
    // Each member of the family, with what its interval is divided by.
    let mut members = IndexMap::<String, (Observations, f64)>::new();
    // Checks come only after whole passes through the worlds, since part of a folder of levels is a biased
    // sample. A second pass of deterministic runs adds nothing.
    let lap = cell.fixed_worlds().filter(|_| cell.cycles_worlds()).map_or(1, u64::from);
    let cap = cell
        .distinct
        .filter(|_| cell.cycles_worlds())
        .map_or(cell.trials, |distinct| distinct.min(cell.trials));
    let mut played = 0;
    for check in
        checkpoints().map(|count| count.next_multiple_of(lap)).take_while(|&count| count < cap.into())
    {
        for trial in played..check as u32 {
            let Some(entry) = entries.next().transpose()?.filter(|entry| entry.trial == trial) else {
                return Ok(TrialTarget { trials: check as u32, is_final: false });
            };
            let Some((unit, metrics)) = assigner.unit_of(&entry).zip(entry.metrics) else { continue };
            let win = description.outcome().and_then(|outcome| outcome.win_in(&metrics));
            for (name, value) in metrics.iter() {
                if name != objective && (objective != metric.name || metric.member(name).is_none()) {
                    continue;
                }
                let part = |family: &str| metrics.get(&format!("{family}{}", &name[metric.name.len()..]));
                let (domain, value, divisor) = match &metric.kind {
                    MetricKind::RateOver { rate, divisor } => (Domain::RATE, part(rate), part(divisor)),
                    _ => (Domain::of(&metric), Some(value), Some(1.0)),
                };
                if let Some((value, divisor)) = value.zip(divisor) {
                    let empty = || (Observations::new(domain, 0), divisor);
                    members.entry(name.to_owned()).or_insert_with(empty).0.add(unit, value, win);
                }
            }
        }
        played = check as u32;
        let margins =
            members.values().filter_map(|(observed, divisor)| Some(observed.estimate()?.margin() / divisor));
        if Some(margins.fold(0.0, f64::max)) <= experiment.precision {
            return Ok(TrialTarget { trials: played, is_final: true });
        }
    }
    Ok(TrialTarget { trials: cap, is_final: true })
}
