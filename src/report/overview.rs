//! The table of cells: which rows and columns lead, and its text for a terminal.

use super::Report;
use crate::columns::Columns;
use crate::format::{counted, grouped, label};
use crate::game::MetricKind;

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
}
