//! Which metrics rank the cells, and which of some cells is best.

use std::cmp::Ordering;

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::{CellSummary, Summary};
use crate::Metrics;
use crate::sweep::Results;
use plyground_core::game::Role;
use plyground_core::input::tree::Table;
use plyground_stats::Goal;

/// A column that ranks cells, and which way.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ObjectiveColumn {
    pub column: usize,
    pub goal: Goal,
}

impl ObjectiveColumn {
    /// Higher for a better cell.
    pub(crate) fn utility(self, cell: &CellSummary) -> Option<f64> {
        Some(self.goal.utility(cell.estimates[self.column]?.mean))
    }
}

/// Cells that agree on some axes.
#[derive(Debug)]
pub(crate) struct CellGroup {
    /// Their values on those axes.
    pub settings: Table,
    /// Their places in the experiment's order.
    pub cells: Vec<usize>,
}

impl Summary {
    /// The experiment's objective, then the game's. Of a family, the member that peaks highest
    /// stands for it, and for the later families too.
    pub(crate) fn choose_objectives(&self, results: &Results) -> Vec<ObjectiveColumn> {
        let asked = results.manifest.experiment.objective.iter().map(|objective| objective.metric_and_goal());
        let declared = results
            .description
            .with_role(Role::Objective)
            .map(|metric| (metric.name.as_str(), Goal::of(metric)));
        let member = |column: usize| self.columns[column].metric.member(&self.columns[column].name);
        let mut chosen: Vec<ObjectiveColumn> = Vec::new();
        for (name, goal) in asked.chain(declared) {
            let rank = |objective: &ObjectiveColumn| {
                let peak =
                    self.cells.iter().filter_map(|cell| objective.utility(cell)).fold(f64::MIN, f64::max);
                (chosen.first().is_some_and(|first| member(first.column) == member(objective.column)), peak)
            };
            let covered = self.columns_of(name).rev().map(|column| ObjectiveColumn { column, goal });
            let best =
                covered.max_by(|one, other| rank(one).partial_cmp(&rank(other)).unwrap_or(Ordering::Equal));
            chosen.extend(best.filter(|new| chosen.iter().all(|earlier| earlier.column != new.column)));
        }
        chosen
    }

    /// The column with this name, or those of the family with this name.
    pub(crate) fn columns_of(&self, name: &str) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.columns.len()).filter(move |&column| {
            self.columns[column].name == name || self.columns[column].metric.name == name
        })
    }

    /// The cells by their values on `axes`.
    pub(crate) fn groups(&self, axes: &[&str]) -> Vec<CellGroup> {
        let mut groups = IndexMap::<Vec<_>, Vec<usize>>::new();
        for (position, cell) in self.cells.iter().enumerate() {
            groups.entry(axes.iter().map(|&axis| &cell.params[axis]).collect()).or_default().push(position);
        }
        let group = |(values, cells): (Vec<&serde_json::Value>, _)| CellGroup {
            settings: axes.iter().map(ToString::to_string).zip(values.into_iter().cloned()).collect(),
            cells,
        };
        groups.into_iter().map(group).collect()
    }

    pub(crate) fn cost_of(&self, cell: &CellSummary) -> Option<f64> {
        Some(cell.estimates[self.cost?]?.mean)
    }

    /// Of equally cheap cells, the better. `None` if the game counts no cost.
    pub(crate) fn cheapest_of(&self, positions: impl Iterator<Item = usize>) -> Option<usize> {
        let costs = positions.filter_map(|position| Some((position, self.cost_of(&self.cells[position])?)));
        costs
            .min_by(|one, other| one.1.total_cmp(&other.1).then_with(|| self.rank(one.0, other.0)))
            .map(|(position, _)| position)
    }

    /// Orders the better of the cells at two places first: by a lower share of failed trials, by the
    /// objectives, by lower cost, and at last by place.
    pub(crate) fn rank(&self, one: usize, other: usize) -> Ordering {
        let utilities = |position: usize| -> SmallVec<[Option<f64>; 5]> {
            let cell = &self.cells[position];
            let survivors =
                (cell.trials > 0).then(|| f64::from(cell.trials) / f64::from(cell.trials + cell.failed));
            let objectives = self.objectives.iter().map(|objective| objective.utility(cell));
            [survivors].into_iter().chain(objectives).chain([self.cost_of(cell).map(|cost| -cost)]).collect()
        };
        utilities(other).partial_cmp(&utilities(one)).unwrap_or(Ordering::Equal).then(one.cmp(&other))
    }

    /// The cells at `positions` that may be named best. A cell with failed trials has survivorship bias, and
    /// one that is much less complete than another, such as one dropped from a race, may only have been
    /// lucky.
    pub(crate) fn eligible<'p>(&'p self, positions: &'p [usize]) -> impl Iterator<Item = usize> {
        let completeness = |&position: &usize| {
            let cell = &self.cells[position];
            if cell.failed > 0 { 0.0 } else { f64::from(cell.trials) / f64::from(cell.planned) }
        };
        let most = positions.iter().map(completeness).fold(0.0, f64::max);
        positions.iter().copied().filter(move |position| most > 0.0 && completeness(position) >= 0.75 * most)
    }

    /// The place of the best eligible cell.
    pub(crate) fn best_of(&self, positions: &[usize]) -> Option<usize> {
        self.eligible(positions).min_by(|&one, &other| self.rank(one, other))
    }

    /// The best eligible cell in any condition.
    pub(crate) fn best(&self) -> Option<usize> {
        self.best_of(&Vec::from_iter(0..self.cells.len()))
    }

    /// As [`best`](Self::best), or the nearest thing to it where every cell has failed trials.
    pub(crate) fn best_or_least_failed(&self) -> Option<usize> {
        let played = (0..self.cells.len()).filter(|&position| self.cells[position].trials > 0);
        self.best().or_else(|| played.min_by(|&one, &other| self.rank(one, other)))
    }

    /// Orders the worse of two trials first, by the first two objectives.
    pub fn compare_trials(&self, one: &Metrics, other: &Metrics) -> Ordering {
        self.trial_utilities(one).partial_cmp(&self.trial_utilities(other)).unwrap_or(Ordering::Equal)
    }

    pub(crate) fn trial_utilities(&self, metrics: &Metrics) -> [f64; 2] {
        let utility = |objective: &ObjectiveColumn| {
            Some(objective.goal.utility(metrics.get(&self.columns[objective.column].name)?))
        };
        [0, 1].map(|index| self.objectives.get(index).and_then(utility).unwrap_or(f64::NEG_INFINITY))
    }
}
