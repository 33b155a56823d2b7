//! The matrix of how each kind fares against each other.

use indexmap::IndexMap;

use super::composition::other_settings;
use crate::input::tree::Table;
use crate::plot::Picture;
use crate::report::layouts::Layout;
use crate::report::look::{Kind, Look};
use crate::report::{Column, Dataset, Report};
use crate::stats::Estimate;

const OPPONENT: &str = "opponent";

/// `family` has a member `a.b` for each pair. Cells that differ only in their mix are averaged.
pub(super) fn matrix(Report { results, summary, .. }: &Report, family: &str) -> Option<Picture> {
    let mixed_axis = results.description.composition.as_ref().map_or("", |composition| &composition.axis);
    let mut pooled = IndexMap::<(Table, &str, &str), Vec<Estimate>>::new();
    for cell in &summary.cells {
        let settings = other_settings(cell, mixed_axis);
        for (column, &estimate) in
            summary.columns.iter().zip(&cell.estimates).filter(|(column, _)| column.metric.name == family)
        {
            if let Some(((own, other), estimate)) =
                results.description.payoff_pair(&column.name).zip(estimate)
            {
                pooled.entry((settings.clone(), own, other)).or_default().push(estimate);
            }
        }
    }
    let is_averaged = pooled.values().any(|estimates| estimates.len() > 1);
    let mut squares = IndexMap::new();
    for ((settings, own, other), estimates) in pooled {
        let found = average(&estimates);
        let mirrored = Estimate {
            mean: 0.0 - found.mean,
            low: found.high.map(|high| 0.0 - high),
            high: found.low.map(|low| 0.0 - low),
        };
        // A kind's games among its own players cancel out.
        for (row, column, estimate) in [
            (own, other, found),
            (other, own, mirrored),
            (own, own, Estimate::bare(0.0)),
            (other, other, Estimate::bare(0.0)),
        ] {
            squares.insert((settings.clone(), row, column), estimate);
        }
    }
    squares.sort_by_cached_key(|&(_, row, column), _| (row, column));
    let row = |((settings, row, column), estimate): ((Table, &str, &str), Estimate)| {
        (
            [(OPPONENT.to_owned(), column.into()), (results.description.member.clone(), row.into())]
                .into_iter()
                .chain(settings)
                .collect(),
            estimate,
        )
    };
    let rows: Vec<(Table, Estimate)> = squares.into_iter().map(row).collect();
    let mut dataset = Dataset::new(
        &results.description,
        Column::of(&results.description, family),
        &rows,
        Dataset::caption(results, summary.cells.iter()),
    );
    dataset
        .notes
        .extend(is_averaged.then(|| "Averaged over the mixes in which the two kinds meet.".to_owned()));
    let look = Look { kind: Some(Kind::Heatmap), ..Look::default() };
    (!dataset.is_all_zero())
        .then(|| Layout { x: Some(0), by: Some(1), look, ..Layout::default() }.draw(&mut dataset))
}

/// Cells share their seeds, so their errors may not cancel. Averaging the ends allows for that.
fn average(estimates: &[Estimate]) -> Estimate {
    let mean = |of: fn(&Estimate) -> Option<f64>| {
        estimates.iter().map(of).sum::<Option<f64>>().map(|sum| sum / estimates.len() as f64)
    };
    Estimate {
        mean: mean(|found| Some(found.mean)).unwrap_or(0.0),
        low: mean(|found| found.low),
        high: mean(|found| found.high),
    }
}
