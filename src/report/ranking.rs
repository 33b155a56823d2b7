//! Which metrics rank the cells, and which cell is best.

use std::cmp::Ordering;

use super::{CellSummary, Summary};
use crate::game::Role;
use crate::sweep::Results;

impl Summary {
    /// The experiment's objective, then the game's. Of a family, the member that peaks highest
    /// stands for it, and for the later families too.
    pub(super) fn choose_objectives(&self, results: &Results) -> Vec<usize> {
        let declared = results.description.with_role(Role::Objective).map(|metric| &metric.name);
        let peak = |column: usize| {
            self.cells.iter().filter_map(|cell| Some(cell.estimates[column]?.mean)).fold(f64::MIN, f64::max)
        };
        let member = |column: usize| self.columns[column].metric.member(&self.columns[column].name);
        let mut chosen = Vec::new();
        for name in results.manifest.experiment.objective.iter().chain(declared) {
            let covered = (0..self.columns.len()).rev().filter(|&column| {
                [&self.columns[column].name, &self.columns[column].metric.name].contains(&name)
            });
            let rank =
                |column| (chosen.first().is_some_and(|&first| member(first) == member(column)), peak(column));
            let best =
                covered.max_by(|&one, &other| rank(one).partial_cmp(&rank(other)).unwrap_or(Ordering::Equal));
            chosen.extend(best.filter(|column| !chosen.contains(column)));
        }
        chosen
    }

    /// Orders the better cell first: by the objectives, and then by lower cost.
    pub(crate) fn rank(&self, one: &CellSummary, other: &CellSummary) -> Ordering {
        let merits = |cell: &CellSummary| {
            let mean = |column: usize| cell.estimates[column].map(|estimate| estimate.mean);
            let thrift = self.cost.map(|column| mean(column).map(|cost| -cost));
            self.objectives
                .iter()
                .map(|&column| mean(column))
                .chain(thrift)
                .collect::<smallvec::SmallVec<[_; 4]>>()
        };
        merits(other).partial_cmp(&merits(one)).unwrap_or(Ordering::Equal)
    }

    /// The place of the best cell; the earliest of equals. One that is much less complete than
    /// another, such as one dropped from a race, may only have been lucky and is passed over.
    pub(crate) fn best(&self) -> Option<usize> {
        let completeness =
            |cell: &CellSummary| f64::from(cell.trials + cell.failed) / f64::from(cell.planned);
        let most = self.cells.iter().filter(|cell| cell.trials > 0).map(completeness).fold(0.0, f64::max);
        let is_played = |cell: &CellSummary| cell.trials > 0 && completeness(cell) >= 0.75 * most;
        let played = (0..self.cells.len()).filter(|&position| is_played(&self.cells[position]));
        played.min_by(|&one, &other| self.rank(&self.cells[one], &self.cells[other]))
    }
}
