//! What a report says in words, on the terminal and on the page alike.

use super::summary::Column;
use super::{CellSummary, Report};
use crate::format::{counted, grouped, printable, settings};
use crate::stats::Verdict;

impl Report<'_> {
    /// `cell 12 (d=35, k=6)`.
    pub fn name_of(&self, cell: &CellSummary) -> String {
        let settings =
            if cell.params.is_empty() { String::new() } else { format!(" ({})", settings(&cell.params)) };
        printable(&format!("cell {}{settings}", cell.number))
    }

    /// `win rate 97% [88%, 99%], score 3,210 [3,150, 3,270]`.
    pub fn merits_of(&self, cell: &CellSummary) -> String {
        let merit = |(column, found): (&Column, _)| format!("{} {}", column.label(), column.show(found));
        let objectives = self
            .summary
            .objectives
            .iter()
            .filter_map(|&column| Some((&self.summary.columns[column], cell.estimates[column]?)));
        printable(&objectives.map(merit).collect::<Vec<_>>().join(", "))
    }

    /// The best cell, and how the others stand to it or to the baseline.
    pub fn findings(&self) -> Vec<String> {
        let summary = &self.summary;
        let mut findings = Vec::from_iter(self.ratings.as_ref().map(|ratings| ratings.finding()));
        let mut name = |title: &str, position: Option<usize>| {
            let cell =
                position.filter(|_| !summary.objectives.is_empty()).map(|position| &summary.cells[position]);
            findings.extend(
                cell.map(|cell| format!("{title}: {}: {}.", self.name_of(cell), self.merits_of(cell))),
            );
        };
        name(
            "Chosen by racing, as the cheapest that keeps up",
            self.finish.as_ref().map(|finish| finish.chosen),
        );
        name(if self.finish.is_some() { "Highest" } else { "Best" }, summary.best());
        if let Some(differences) = &self.differences {
            let count = |verdict| {
                grouped(
                    (0..summary.cells.len())
                        .filter(|&cell| differences.verdict(cell) == Some(verdict))
                        .count() as u64,
                )
            };
            let (worse, level, objective) = (
                count(Verdict::Worse),
                count(Verdict::Level),
                printable(&summary.columns[summary.objectives[0]].label()),
            );
            findings.push(if differences.is_named {
                let (baseline, better) =
                    (self.name_of(&summary.cells[differences.baseline]), count(Verdict::Better));
                let counts = format!("{better} better, {worse} worse, {level} level");
                format!("Against {baseline} on {objective}: {counts} within these trials.")
            } else {
                format!(
                    "The others on {objective}: {worse} worse, {level} level with it within these trials."
                )
            });
        }
        findings
    }

    /// What makes the results less than whole.
    pub fn warnings(&self) -> Vec<String> {
        let (summary, manifest) = (&self.summary, &self.results.manifest);
        let mut warnings = Vec::new();
        let planned: u64 = manifest.cells.iter().map(|cell| u64::from(cell.trials)).sum();
        if summary.trials() + summary.failed() < planned {
            let part = manifest.shard.map_or_else(|| "partial".to_owned(), |shard| format!("shard {shard}"));
            warnings.push(format!(
                "These results are {part}: {} of {}.",
                grouped(summary.trials()),
                counted(planned, "trial")
            ));
        }
        warnings.extend(self.failures_and_warnings());
        warnings
    }

    /// Of those, the ones that more trials would not mend.
    pub fn failures_and_warnings(&self) -> Vec<String> {
        let (summary, mut warnings) = (&self.summary, Vec::new());
        let is_known = |name: &&String| {
            summary.columns.iter().any(|column| [&column.name, &column.metric.name].contains(name))
        };
        if let Some(objective) = self
            .results
            .manifest
            .experiment
            .objective
            .as_ref()
            .filter(|name| !is_known(name) && !summary.columns.is_empty())
        {
            warnings.push(format!(
                "The game's own objective ranks the cells, since the experiment's is an {}",
                crate::suggest::unknown("metric", objective, summary.metrics())
            ));
        }
        if let Some(first) = &summary.first_failure {
            let (count, cause) =
                (counted(summary.failed(), "trial"), printable(first.error.as_deref().unwrap_or_default()));
            warnings.push(format!(
                "{count} failed, and no figure counts them. The first is trial {} of cell {}: {cause}",
                first.trial, first.cell
            ));
        }
        if let lines @ [first, ..] = self.results.damaged_lines() {
            warnings.push(format!(
                "Skipped {} of trials.jsonl, the first at line {first}.",
                counted(lines.len() as u64, "damaged line")
            ));
        }
        for (index, column) in summary.columns.iter().enumerate() {
            let hit = summary
                .cells
                .iter()
                .filter(|cell| cell.estimates[index].is_some_and(|found| found.mean > 0.0))
                .count() as u64;
            if let Some(warning) = column.metric.warning.as_ref().filter(|_| hit > 0) {
                warnings.push(format!(
                    "In {}, {warning}; see `{}`.",
                    counted(hit, "cell"),
                    printable(&column.name)
                ));
            }
        }
        warnings
    }
}
