//! What a report says in words, on the terminal and on the page alike.

use super::summary::Column;
use super::{CellSummary, Report};
use crate::columns::Columns;
use crate::format::{counted, grouped, label, printable, settings};
use crate::game::MetricKind;
use crate::stats::Verdict;

/// A terminal shows the best of a longer table.
const MAX_ROWS: usize = 200;

impl Report<'_> {
    /// The places of at most `most` cells in the experiment's order: all of them, or the best.
    pub(super) fn shown_cells(&self, most: usize) -> Vec<usize> {
        let cells = &self.summary.cells;
        let mut shown: Vec<usize> = (0..cells.len()).collect();
        if shown.len() > most {
            shown.select_nth_unstable_by(most, |&one, &other| {
                self.summary.rank(&cells[one], &cells[other]).then(one.cmp(&other))
            });
            shown.truncate(most);
            shown.sort_unstable();
        }
        shown
    }

    /// The first objective's family, or else all the objectives. A scaled rate shows as the rate itself.
    pub(super) fn headline_columns(&self) -> Vec<usize> {
        let summary = &self.summary;
        let Some(&first) = summary.objectives.first() else {
            return (0..summary.columns.len().min(3)).collect();
        };
        let first = &summary.columns[first].metric;
        let name = if let MetricKind::RateOver { rate, .. } = &first.kind { rate } else { &first.name };
        let family: Vec<usize> = (0..summary.columns.len())
            .filter(|&column| summary.columns[column].metric.name == *name)
            .collect();
        if family.len() > 1 {
            family
                .iter()
                .copied()
                .chain(summary.objectives.first().copied().filter(|first| !family.contains(first)))
                .collect()
        } else {
            summary.objectives.clone()
        }
    }

    /// The cells with their headline metrics, for a terminal.
    pub fn table(&self) -> String {
        let cells = self.summary.cells.len();
        let cut = format!(
            "These are the best {MAX_ROWS} of {}; summary.csv has them all.\n",
            counted(cells as u64, "cell")
        );
        self.table_of(&self.shown_cells(MAX_ROWS), true) + if cells > MAX_ROWS { &cut } else { "" }
    }

    /// The cells at these places.
    pub fn table_of(&self, positions: &[usize], with_standing: bool) -> String {
        let (summary, headline) = (&self.summary, self.headline_columns());
        let axes = &self.results.manifest.experiment.sweep;
        let names = headline.iter().chain(&summary.cost).map(|&column| summary.columns[column].name.as_str());
        let against = self
            .differences
            .as_ref()
            .filter(|_| with_standing)
            .map(|found| if found.is_named { "vs baseline" } else { "vs best" });
        let mut table = Columns::new(
            ["cell"]
                .into_iter()
                .chain(axes.keys().map(String::as_str))
                .chain(["trials"])
                .chain(names)
                .chain(against),
        );
        for &position in positions {
            let cell = &summary.cells[position];
            let with_interval = |&column: &usize| {
                cell.estimates[column]
                    .map_or_else(|| "–".to_owned(), |found| summary.columns[column].show(found))
            };
            let cost = summary.cost.map(|column| {
                cell.estimates[column]
                    .map_or_else(|| "–".to_owned(), |found| summary.columns[column].metric.show(found.mean))
            });
            let trials = grouped(cell.trials.into())
                + &if cell.failed > 0 { format!(" (+{} failed)", cell.failed) } else { String::new() };
            let fields =
                [cell.number.to_string()].into_iter().chain(axes.keys().map(|key| label(&cell.params[key])));
            table.row(
                fields
                    .chain([trials])
                    .chain(headline.iter().map(with_interval))
                    .chain(cost)
                    .chain(against.and(self.standing(position))),
            );
        }
        table.to_string()
    }

    /// How a cell stands to the baseline on the first objective, in a word.
    pub(super) fn standing(&self, position: usize) -> Option<String> {
        let differences = self.differences.as_ref()?;
        Some(match (position == differences.baseline, differences.is_named) {
            (true, true) => "baseline".to_owned(),
            (true, false) => "best".to_owned(),
            _ => differences.verdict(position).map_or_else(String::new, |verdict| verdict.to_string()),
        })
    }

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
                let (baseline, better) = (self.name_of(&summary.cells[differences.baseline]), count(Verdict::Better));
                format!("Against {baseline} on {objective}: {better} better, {worse} worse, {level} level within these trials.")
            } else {
                format!("The others on {objective}: {worse} worse, {level} level with it within these trials.")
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
