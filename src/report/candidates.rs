//! What `tune` chooses between: the settings of the axes that are no conditions, each averaged over
//! the conditions.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use super::observations::{ObservationReader, Pooled, pool};
use super::{CellSummary, RaceResult, Summary, headline};
use crate::error::{Error, Result};
use crate::input::tree::settings;
use crate::sweep::{Plan, Results};
use crate::wording::format::{listed, printable};

#[derive(Debug, Clone)]
pub(crate) struct Candidates {
    /// The cells of each, by their places in the experiment's order.
    pub(super) cells: Vec<Vec<usize>>,
    /// The axes that are averaged over, each with its values.
    conditions: IndexMap<String, Vec<Value>>,
    /// Whether those include sampled axes that are not conditions.
    has_sampled_choices: bool,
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
    pub(super) fn observe(
        &self,
        reader: &mut ObservationReader,
        candidate: usize,
        names: &[&str],
    ) -> Result<Pooled> {
        let cells: Vec<_> = self.cells[candidate].iter().map(|&position| (0, position)).collect();
        pool(std::slice::from_mut(reader), &cells, names)
    }

    /// A summary with a row for each candidate, from that of the cells.
    pub(super) fn summarise(&self, results: &Results, summary: &Summary) -> Result<Summary> {
        if self.conditions.is_empty() {
            return Ok(summary.clone());
        }
        let (names, mut reader) =
            (summary.metrics().collect::<Vec<_>>(), ObservationReader::new(results, summary));
        let mut rows = Vec::new();
        for (candidate, cells) in self.cells.iter().enumerate() {
            let Pooled { observations, is_by_world, .. } = self.observe(&mut reader, candidate, &names)?;
            let total =
                |count: fn(&CellSummary) -> u32| cells.iter().map(|&cell| count(&summary.cells[cell])).sum();
            let mut row = CellSummary {
                planned: total(|cell| cell.planned),
                trials: total(|cell| cell.trials),
                distinct: total(|cell| cell.distinct),
                failed: total(|cell| cell.failed),
                worlds: observations
                    .iter()
                    .flatten()
                    .map(|found| found.units() as u32)
                    .max()
                    .filter(|_| is_by_world),
                estimates: observations.iter().map(|found| found.as_ref()?.estimate()).collect(),
                ..summary.cells[cells[0]].clone()
            };
            row.params.retain(|axis, _| !self.conditions.contains_key(axis));
            rows.push(row);
        }
        Ok(Summary { cells: rows, ..summary.clone() })
    }
}

/// How a race ended.
pub(crate) struct Tuning {
    candidates: Candidates,
    /// With a row for each candidate.
    pub(super) summary: Summary,
    pub finish: RaceResult,
    unit: String,
}

impl Tuning {
    pub(super) fn of(
        results: &Results,
        cells: &Summary,
        candidates: Candidates,
        finish: RaceResult,
    ) -> Result<Self> {
        let summary = candidates.summarise(results, cells)?;
        Ok(Self { unit: headline::unit(results, &summary), summary, candidates, finish })
    }

    /// The numbers of a candidate's cells.
    pub(super) fn cells_of(&self, cells: &Summary, candidate: usize) -> Vec<u32> {
        self.candidates.cells[candidate].iter().map(|&position| cells.cells[position].number).collect()
    }

    pub(super) fn is_averaged(&self) -> bool {
        !self.candidates.conditions.is_empty()
    }

    pub fn conditions(&self) -> Vec<&str> {
        self.candidates.conditions.keys().map(String::as_str).collect()
    }

    /// The finalists, for a terminal.
    pub fn table(&self) -> String {
        self.summary.table(&self.finish.finalists, !self.is_averaged(), &[])
    }

    fn name_of(&self, candidate: usize) -> String {
        let row = &self.summary.cells[candidate];
        if self.is_averaged() { settings(&row.params) } else { self.summary.name_of(row, &[]) }
    }

    pub(super) fn findings(&self) -> Vec<String> {
        let RaceResult { chosen, leader, .. } = self.finish;
        let (row, conditions) = (&self.summary.cells[chosen], listed(&self.conditions()));
        let (name, figures) = (self.name_of(chosen), self.summary.describe_objectives(row));
        let mut findings = vec![if self.is_averaged() && self.summary.cells.len() == 1 {
            format!(
                "There is nothing to choose, since the cells differ only in the task: {conditions}. To race them anyway, add --set 'conditions=[]'."
            )
        } else if row.failed > 0 {
            format!(
                "None is named best, since all have failed trials. The smallest share failed with {name}: {figures}."
            )
        } else {
            format!("Best{}: {name}: {figures}.", self.summary.goal_suffix())
        }];
        if chosen != leader {
            findings
                .push(format!("It is the cheapest that keeps up with the leader, {}.", self.name_of(leader)));
        }
        if self.is_averaged() {
            findings.push(format!(
                "The figures are averages over {conditions}, which set the task{}.",
                if self.candidates.has_sampled_choices { " or were sampled along with it" } else { "" }
            ));
        }
        findings.push(format!("{} The trials that chose it flatter it a little.", self.unit));
        findings.iter().map(|finding| printable(finding)).collect()
    }

    /// A candidate for `tune.json`. A condition has the list of its values, since none was picked.
    pub fn as_json(&self, cells: &Summary, candidate: usize) -> Value {
        let row = &self.summary.cells[candidate];
        let mut params = cells.cells[self.candidates.cells[candidate][0]].params.clone();
        params.extend(
            self.candidates.conditions.iter().map(|(axis, values)| (axis.clone(), values.clone().into())),
        );
        let metrics: Map<_, _> = self
            .summary
            .metrics()
            .filter_map(|name| Some((name.to_owned(), json!(row.metric(name)?))))
            .collect();
        json!({
            "cell": row.number,
            "cells": self.cells_of(cells, candidate),
            "params": params,
            "trials": row.trials,
            "failed": row.failed,
            "metrics": metrics,
        })
    }
}
