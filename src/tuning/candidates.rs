//! What `tune` chooses between: the settings of the axes that are no conditions, each averaged over
//! the conditions.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use crate::summary::observations::{ObservationReader, Pooled, pool};
use crate::summary::{CellSummary, Summary};
use crate::sweep::{Plan, Results};
use crate::{Error, Result};
use plyground_core::input::tree::Table;
use plyground_core::wording::format::listed;

#[derive(Debug, Clone)]
pub(super) struct Candidates {
    /// The cells of each, by their places in the experiment's order.
    pub cells: Vec<Vec<usize>>,
    /// The axes that are averaged over, each with its values.
    pub conditions: IndexMap<String, Vec<Value>>,
    /// Whether those include sampled axes that are not conditions.
    pub has_sampled_choices: bool,
    /// A notice for the user, if some cells are left out.
    pub notice: Option<String>,
}

impl Candidates {
    /// Where the design is no full grid, they meet only the conditions that all of them have.
    pub fn of(plan: &Plan) -> Result<Self> {
        let mut axes = plan.experiment.condition_axes(&plan.description);
        axes.retain(|&axis| plan.experiment.axes[axis].len() > 1);
        // Each point of a sample has conditions of its own, so only the axes that it is crossed with can be raced.
        let varied = plan.experiment.varied_axes();
        let (sampled, crossed): (Vec<_>, Vec<_>) =
            varied.filter(|axis| !axes.contains(axis)).partition(|axis| plan.experiment.is_sampled(axis));
        let has_sampled_choices = !sampled.is_empty()
            && !crossed.is_empty()
            && axes.iter().any(|axis| plan.experiment.is_sampled(axis));
        if has_sampled_choices {
            axes.extend(sampled);
        }
        let (mut cells, mut met) = (IndexMap::<_, Vec<_>>::new(), HashMap::<_, usize>::new());
        for (position, cell) in plan.cells.iter().enumerate() {
            let (condition, choice): (Vec<_>, Vec<_>) =
                cell.params.iter().partition(|(axis, _)| axes.contains(&axis.as_str()));
            *met.entry(condition.clone()).or_default() += 1;
            cells.entry(choice).or_default().push((position, condition));
        }
        let count = cells.len();
        for own in cells.values_mut() {
            own.retain(|(_, condition)| met[condition] == count);
        }
        let (shared, named) = (&cells[0], listed(&axes));
        if shared.is_empty() {
            return Err(Error::input(format!(
                "the settings have no values of {named} in common, so a race between them would be unfair; sweep those for all, or add --set 'conditions=[]' to race them too"
            )));
        }
        let notice = (shared.len() < met.len()).then(|| {
            format!(
                "The race is on the {} of {} combinations of {named} that every setting has.",
                shared.len(),
                met.len()
            )
        });
        let values = |axis: &str| {
            let values: IndexSet<&Value> =
                shared.iter().map(|&(position, _)| &plan.cells[position].params[axis]).collect();
            (axis.to_owned(), values.into_iter().cloned().collect())
        };
        let conditions = axes.iter().copied().map(values).collect();
        let positions = |own: Vec<(usize, _)>| own.into_iter().map(|(position, _)| position).collect();
        Ok(Self {
            cells: cells.into_values().map(positions).collect(),
            conditions,
            has_sampled_choices,
            notice,
        })
    }

    /// The observations of one, for each of the metrics `names`.
    pub fn observe(
        &self,
        reader: &mut ObservationReader,
        candidate: usize,
        names: &[&str],
    ) -> Result<Pooled> {
        let cells: Vec<_> = self.cells[candidate].iter().map(|&position| (0, position)).collect();
        pool(std::slice::from_mut(reader), &cells, names)
    }

    /// A summary with a row for each candidate, from that of the cells.
    pub fn summarise(&self, results: &Results, summary: &Summary) -> Result<Summary> {
        if self.conditions.is_empty() {
            return Ok(summary.clone());
        }
        let (names, mut reader) =
            (summary.metrics().collect::<Vec<_>>(), ObservationReader::new(results, summary));
        let mut rows = Vec::new();
        for (candidate, cells) in self.cells.iter().enumerate() {
            let mut row =
                summary.averaged(cells.iter().copied(), &self.observe(&mut reader, candidate, &names)?);
            row.params.retain(|axis, _| !self.conditions.contains_key(axis));
            rows.push(row);
        }
        Ok(Summary { cells: rows, ..summary.clone() })
    }

    /// The conditions of each of a candidate's cells.
    pub fn tasks(&self, summary: &Summary, candidate: usize) -> Vec<Table> {
        let task = |&position: &usize| {
            let params = &summary.cells[position].params;
            self.conditions.keys().map(|axis| (axis.clone(), params[axis].clone())).collect()
        };
        self.cells[candidate].iter().map(task).collect()
    }
}

impl Summary {
    /// The cells at these `positions` as one, whose observations are `pooled`. There is at least one.
    pub(super) fn averaged(&self, positions: impl Iterator<Item = usize>, pooled: &Pooled) -> CellSummary {
        let cells = Vec::from_iter(positions.map(|position| &self.cells[position]));
        let total = |count: fn(&&CellSummary) -> u32| cells.iter().map(count).sum();
        let units = pooled.observations.iter().flatten().map(|found| found.units() as u32).max();
        CellSummary {
            planned: total(|cell| cell.planned),
            trials: total(|cell| cell.trials),
            distinct: if pooled.is_by_world { total(|cell| cell.distinct) } else { units.unwrap_or(0) },
            failed: total(|cell| cell.failed),
            worlds: units.filter(|_| pooled.is_by_world),
            is_exact: !pooled.is_by_world && cells.iter().all(|cell| cell.is_exact),
            estimates: pooled.observations.iter().map(|found| found.as_ref()?.estimate()).collect(),
            ..cells[0].clone()
        }
    }
}

impl CellSummary {
    /// As `tune.json` has them.
    pub(super) fn figures_as_json(&self) -> Value {
        let estimates = self.columns.iter().zip(&self.estimates);
        let metrics = Map::from_iter(
            estimates.filter_map(|(column, &found)| Some((column.name.clone(), json!(found?)))),
        );
        json!({"trials": self.trials, "failed": self.failed, "metrics": metrics})
    }
}
