//! The matrix of how each kind fares against each other.

use std::collections::HashSet;

use crate::plot::Picture;
use crate::report::appearance::{Appearance, PlotKind};
use crate::report::layouts::Layout;
use crate::report::payoffs::PayoffTable;
use crate::report::{Dataset, Report};
use crate::summary::Column;

/// `family` has a member `a.b` for each pair. Cells that differ only in their mix are averaged.
pub(super) fn matrix(Report { results, summary, .. }: &Report, family: &str) -> Option<Picture> {
    let (description, tables) = (&results.description, PayoffTable::of_family(results, summary));
    let mut rows = Vec::new();
    for table in &tables {
        for ([own, other], payoff) in table.squares() {
            let pair = [("opponent", other), (&description.member, own)]
                .map(|(key, kind)| (key.to_owned(), table.kinds[kind].as_str().into()));
            rows.push((pair.into_iter().chain(table.setting.clone()).collect(), payoff));
        }
    }
    let mut dataset =
        Dataset::new(description, Column::of(description, family), &rows, Dataset::caption(results, summary));
    let is_averaged = |table: &PayoffTable| {
        HashSet::<_>::from_iter(table.entries.iter().map(|entry| entry.pair)).len() < table.entries.len()
    };
    if tables.iter().any(is_averaged) {
        dataset.notes.push("Averaged over the mixes in which the two kinds meet.".to_owned());
    }
    let appearance = Appearance { kind: Some(PlotKind::Heatmap), ..Appearance::default() };
    let layout = Layout {
        x: dataset.place("opponent"),
        by: dataset.place(&description.member),
        appearance,
        ..Layout::default()
    };
    (!dataset.is_all_zero()).then(|| layout.draw(&mut dataset))
}
