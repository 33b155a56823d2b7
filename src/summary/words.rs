//! Cells and their figures in words.

use super::{CellSummary, Summary};
use crate::sweep::{Results, Unit};
use plyground_core::input::tree::settings;
use plyground_core::wording::format::{counted, grouped, listed};
use plyground_stats::{Goal, MIN_UNITS};

impl Summary {
    /// `cell 12 (d=35, k=6)`, without the axes in `known`.
    pub(crate) fn name_of(&self, cell: &CellSummary, known: &[&str]) -> String {
        let own = settings(cell.params.iter().filter(|(key, _)| !known.contains(&key.as_str())));
        if own.is_empty() { format!("cell {}", cell.number) } else { format!("cell {} ({own})", cell.number) }
    }

    /// `win rate 97% [88%, 99%], score 3,210 [3,150, 3,270]`.
    pub(crate) fn describe_objectives(&self, cell: &CellSummary) -> String {
        let figures = self.objectives.iter().filter_map(|objective| {
            let column = &self.columns[objective.column];
            Some(format!("{} {}", column.label(), column.show(cell.estimates[objective.column]?)))
        });
        let figures = figures.collect::<Vec<_>>().join(", ");
        if cell.failed > 0 {
            format!("{figures}, not counting {}", counted(cell.failed.into(), "failed trial"))
        } else {
            figures
        }
    }

    /// Why some of its means have no interval, if they have too few units for one.
    pub(crate) fn few_units_note(&self) -> Option<String> {
        let cell =
            self.cells.iter().filter(|cell| cell.has_too_few_units()).min_by_key(|cell| cell.units())?;
        let advice = if cell.worlds.is_some() { " With unit = \"trial\", each trial counts." } else { "" };
        Some(format!(
            "A mean gets an interval from {}, and a cell here has {}; a rate always has one.{advice}",
            counted(MIN_UNITS, cell.unit()),
            cell.units()
        ))
    }

    /// For a plot, which has no room to flag each cell.
    pub(crate) fn failures_note(&self) -> Option<String> {
        let flagged =
            |cell: &CellSummary| format!("{} in {}", grouped(cell.failed.into()), self.name_of(cell, &[]));
        let cells: Vec<String> = self.cells.iter().filter(|cell| cell.failed > 0).map(flagged).collect();
        (!cells.is_empty()).then(|| format!("Failed trials are not counted: {}.", listed(&cells)))
    }

    /// What `Best` needs after it if higher is not better, such as ` (lowest death rate)`.
    pub(crate) fn goal_suffix(&self) -> String {
        let Some(objective) = self.objectives.first() else { return String::new() };
        let column = &self.columns[objective.column];
        match objective.goal {
            Goal::Maximise => String::new(),
            Goal::Minimise => format!(" (lowest {})", column.label()),
            Goal::Target(target) => {
                format!(" ({} nearest to {})", column.label(), column.metric.show(target))
            }
        }
    }
}

/// What counts as one observation in `summary`.
pub(crate) fn unit(results: &Results, summary: &Summary) -> String {
    let (world, manifest) = (&results.description.world, &results.manifest);
    let has_several = manifest.cells.iter().any(|cell| cell.fixed_worlds().is_some_and(|worlds| worlds > 1));
    let has_others = summary.cells.iter().any(|cell| cell.worlds.is_none());
    let (scope, others) = if has_others {
        (" in cells that go round several", " In the other cells it is the trial.")
    } else {
        ("", "")
    };
    if summary.cells.iter().any(|cell| cell.averaged_worlds().is_some()) {
        format!(
            "The unit is the {world}{scope}: the trials on each are averaged first, so the intervals speak for others like them. With unit = \"trial\" they speak for exactly these.{others}"
        )
    } else if summary.cells.iter().any(|cell| cell.worlds.is_some()) {
        format!("The unit is the {world}{scope}.{others}")
    } else if has_several && manifest.experiment.unit == Some(Unit::Trial) {
        format!("The unit is the trial, so the intervals speak for no other {world} than those played.")
    } else {
        "The unit is the trial: each counts as one observation.".to_owned()
    }
}
