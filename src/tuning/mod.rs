//! `tune`: a race between candidates, the confirmation of its choice, and what they show.

mod candidates;
mod confirmation;
mod race;

use std::path::Path;

use serde_json::{Value, json};

use crate::summary::{self, Summary};
use crate::sweep::{Folder, Plan, Results, Watcher};
use crate::{Error, Registry, Result};
use candidates::Candidates;
use confirmation::Confirmation;
use plyground_core::input::tree::{Table, settings};
use plyground_core::wording::format::{counted, grouped, listed, percent, printable};
use plyground_stats::{Estimate, Verdict};
use race::{Race, RaceResult};

/// A smaller grid is simply run whole.
const MIN_BUDGET: u64 = 100;

pub(crate) struct Tuning {
    candidates: Candidates,
    /// The race's figures, with a row for each candidate. They have no intervals, since they chose who went on.
    pub(crate) summary: Summary,
    pub(crate) finish: RaceResult,
    pub confirmation: Confirmation,
    rounds: u32,
    /// Those of the race, and those of the whole grid.
    trials: [u64; 2],
    unit: String,
}

impl Tuning {
    /// Races the cells of `plan` in the folder `out`, with at most `budget` trials, and confirms the choice.
    pub fn run(
        mut plan: Plan,
        out: &Path,
        budget: Option<u64>,
        registry: &Registry,
        watcher: &dyn Watcher,
    ) -> Result<(Results, Self)> {
        if plan.experiment.first_objective(&plan.description).is_none() {
            return Err(Error::input(
                "the game names no objective; add `objective = \"METRIC\"` to the experiment",
            ));
        }
        if plan.experiment.ladder.is_some() || plan.experiment.duel.is_some() {
            return Err(Error::input("a ladder or a duel has no setting to choose"));
        }
        if plan.experiment.precision.take().is_some() {
            watcher.notice(
                "A race decides for itself how many trials a cell gets, so `precision` has no effect.",
            );
        }
        let candidates = Candidates::of(&plan)?;
        let mut folder = Folder::open(out, &plan, None)?;
        candidates.notice.iter().chain(&folder.notices).for_each(|notice| watcher.notice(notice));
        folder.use_strided_order();
        let budget = budget.unwrap_or((plan.trials() / 4).max(MIN_BUDGET));
        let mut race = Race::new(&candidates, plan.cells.iter().map(|cell| cell.trials).collect(), budget);
        let finish = loop {
            folder.run(&plan, &race.wanted, watcher)?;
            if let Some(finish) = race.judge(&folder.first_trials(&race.wanted, registry)?, &candidates)? {
                break finish;
            }
        };

        let results = folder.finish(registry)?;
        let cells = Summary::of(&results)?;
        let mut summary = candidates.summarise(&results, &cells)?;
        for estimate in summary.cells.iter_mut().flat_map(|row| &mut row.estimates).flatten() {
            *estimate = Estimate::bare(estimate.mean);
        }
        let choice = (&summary.cells[finish.chosen].params, summary.cells.len());
        let mut confirmation = Confirmation::play(
            &results,
            &summary,
            choice,
            &candidates.tasks(&cells, finish.chosen),
            watcher,
        )?;
        confirmation.experiment = plan.relocated(confirmation.experiment);
        let (unit, trials) = (summary::unit(&results, &confirmation.summary), [race.spent(), plan.trials()]);
        Ok((results, Self { candidates, summary, finish, confirmation, rounds: race.rounds, trials, unit }))
    }

    /// The numbers of a candidate's cells.
    pub(crate) fn cells_of(&self, cells: &Summary, candidate: usize) -> Vec<u32> {
        self.candidates.cells[candidate].iter().map(|&position| cells.cells[position].number).collect()
    }

    pub(crate) fn is_averaged(&self) -> bool {
        !self.candidates.conditions.is_empty()
    }

    fn conditions(&self) -> Vec<&str> {
        self.candidates.conditions.keys().map(String::as_str).collect()
    }

    /// The finalists, for a terminal.
    pub fn table(&self) -> String {
        let [spent, grid] = self.trials;
        format!(
            "Finalists after {} and {} of the grid's {} trials ({}), with their means in the race:\n{}",
            counted(self.rounds.into(), "round"),
            grouped(spent),
            grouped(grid),
            percent(spent as f64 / grid as f64),
            self.summary.table(&self.finish.finalists, !self.is_averaged(), &[])
        )
    }

    fn name_of(&self, candidate: usize) -> String {
        let row = &self.summary.cells[candidate];
        if self.is_averaged() { settings(&row.params) } else { self.summary.name_of(row, &[]) }
    }

    pub(crate) fn findings(&self) -> Vec<String> {
        let (RaceResult { chosen, leader, .. }, fresh) = (&self.finish, &self.confirmation.summary);
        let (row, conditions) = (&fresh.cells[0], listed(&self.conditions()));
        let (name, figures) = (self.name_of(*chosen), fresh.describe_objectives(row));
        let mut findings = vec![if self.is_averaged() && self.summary.cells.len() == 1 {
            format!(
                "There is nothing to choose, since the cells differ only in the task: {conditions}. To race them anyway, add --set 'conditions=[]'."
            )
        } else if self.summary.cells[*chosen].failed > 0 {
            format!(
                "None is named best, since all have failed trials. The smallest share failed with {name}: {figures}."
            )
        } else {
            format!("Best{}: {name}: {figures}.", self.summary.goal_suffix())
        }];
        if chosen != leader {
            findings.push(format!(
                "It is the cheapest that keeps up with the race's leader, {}.",
                self.name_of(*leader)
            ));
        }
        findings.extend(self.against_the_default());
        if self.is_averaged() {
            findings.push(format!(
                "The figures are averages over {conditions}, which set the task{}.",
                if self.candidates.has_sampled_choices { " or were sampled along with it" } else { "" }
            ));
        }
        let widened = if self.confirmation.rivals > 1 {
            " The worlds are those of the race, so the intervals are widened to allow for the choice."
        } else {
            ""
        };
        findings.push(match row.trials {
            1 => self.unit.clone(),
            trials => format!(
                "These figures come from {} on fresh seeds, since those of the race flatter its finalists.{widened} {}",
                counted(trials.into(), "more trial"),
                self.unit
            ),
        });
        findings.extend(fresh.few_units_note());
        findings.iter().map(|finding| printable(finding)).collect()
    }

    fn against_the_default(&self) -> Option<String> {
        let (fresh, gain) = (&self.confirmation.summary, self.confirmation.gain?);
        let column = &fresh.columns[fresh.objectives[0].column];
        let claim = match gain.verdict {
            Verdict::Inconclusive => "shows no clear difference from them".to_owned(),
            verdict => format!("is {verdict} than them"),
        };
        Some(format!(
            "The default settings have {}. The choice {claim} on {}: {}.",
            fresh.describe_objectives(&fresh.cells[1]),
            column.label(),
            column.show(gain.difference)
        ))
    }

    /// A condition has the list of its values, since none was picked.
    fn candidate_as_json(&self, cells: &Summary, candidate: usize) -> Value {
        let mut params: Table = cells.cells[self.candidates.cells[candidate][0]].params.clone();
        params.extend(
            self.candidates.conditions.iter().map(|(axis, values)| (axis.clone(), values.clone().into())),
        );
        let row = &self.summary.cells[candidate];
        with_fields(
            json!({"cell": row.number, "cells": self.cells_of(cells, candidate), "params": params}),
            row.figures_as_json(),
        )
    }

    /// `tune.json`. `cells` is the summary of the race's folder.
    pub fn as_json(&self, cells: &Summary) -> Value {
        let (candidate, fresh) = (|candidate| self.candidate_as_json(cells, candidate), &self.confirmation);
        json!({
            "format": 1,
            "best": with_fields(candidate(self.finish.chosen), fresh.summary.cells[0].figures_as_json()),
            "default": fresh.default_as_json(),
            "experiment": fresh.experiment.as_text(),
            "leader": candidate(self.finish.leader),
            "finalists": Value::from_iter(self.finish.finalists.iter().copied().map(candidate)),
            "conditions": self.conditions(),
            "rounds": self.rounds,
            "trials": self.trials[0],
            "grid_trials": self.trials[1],
        })
    }
}

fn with_fields(mut object: Value, fields: Value) -> Value {
    if let (Value::Object(own), Value::Object(fields)) = (&mut object, fields) {
        own.extend(fields);
    }
    object
}
