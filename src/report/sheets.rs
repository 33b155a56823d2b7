//! The CSV files of a results folder.

use super::Summary;
use super::differences::Differences;
use crate::error::Result;
use crate::input::tree::Table;
use crate::stats::Estimate;
use crate::storage::spreadsheet::{self, Sheet};
use crate::sweep::{JournalLine, Results};

/// `cell`, the axes, and `others`. An axis gets `param.` in front if its name is taken.
fn headings(results: &Results, others: Vec<String>) -> Vec<String> {
    let axis = |key: &String| {
        if key == "cell" || others.contains(key) { format!("param.{key}") } else { key.clone() }
    };
    let axes: Vec<String> = results.manifest.experiment.sweep.keys().map(axis).collect();
    [vec!["cell".to_owned()], axes, others].concat()
}

fn start_row(sheet: &mut Sheet, results: &Results, cell: u32) -> Result<()> {
    let params: &Table = &results.manifest.cells[cell as usize].params;
    sheet.number(f64::from(cell))?;
    results.manifest.experiment.sweep.keys().try_for_each(|key| sheet.value(params.get(key)))
}

/// Writes `trials.csv`, and sums the trials up on the way.
pub(super) fn write_trials(results: &Results) -> Result<Summary> {
    let world = results.world_heading().map(str::to_owned);
    let columns = ["trial".to_owned()].into_iter().chain(world).chain(results.metric_names.iter().cloned());
    let headings = headings(results, columns.chain(["error".to_owned()]).collect());
    spreadsheet::write(&results.path().join("trials.csv"), headings, |sheet| {
        Summary::visiting(results, |entry: &JournalLine, values: &[Option<f64>]| {
            start_row(sheet, results, entry.cell)?;
            sheet.number(f64::from(entry.trial))?;
            if results.names_worlds {
                sheet.text(entry.world.as_deref().unwrap_or_default())?;
            }
            values.iter().try_for_each(|&value| sheet.number(value))?;
            sheet.text(entry.error.as_deref().unwrap_or_default())?;
            sheet.end_row()
        })
    })
}

pub(super) fn write_summary(results: &Results, summary: &Summary) -> Result<()> {
    let metrics = summary
        .columns
        .iter()
        .flat_map(|column| ["", "_low", "_high"].map(|end| format!("{}{end}", column.name)));
    let [before, after] = [["trials", "failed"], ["unit", "units"]].map(|names| names.map(str::to_owned));
    let headings = headings(results, before.into_iter().chain(metrics).chain(after).collect());
    spreadsheet::write(&results.path().join("summary.csv"), headings, |sheet| {
        summary.cells.iter().try_for_each(|cell| {
            start_row(sheet, results, cell.number)?;
            [cell.trials, cell.failed].into_iter().try_for_each(|count| sheet.number(f64::from(count)))?;
            let numbers = cell.estimates.iter().flat_map(|estimate| {
                estimate.map_or([None; 3], |found| [Some(found.mean), found.low, found.high])
            });
            numbers.into_iter().try_for_each(|number| sheet.number(number))?;
            sheet.text(cell.unit())?;
            sheet.number(f64::from(cell.units()))?;
            sheet.end_row()
        })
    })
}

pub(super) fn write_differences(
    results: &Results,
    summary: &Summary,
    differences: Option<&Differences>,
) -> Result<()> {
    let columns = [
        "baseline_cell",
        "metric",
        "pairs",
        "difference",
        "low",
        "high",
        "verdict",
        "p",
        "p_adjusted",
        "paired",
        "failed",
    ];
    let headings = headings(results, columns.map(str::to_owned).into());
    spreadsheet::write(&results.path().join("differences.csv"), headings, |sheet| {
        let rows = summary.cells.iter().zip(differences.iter().flat_map(|found| &found.rows));
        for (cell, row) in rows.filter_map(|(cell, row)| Some((cell, row.as_ref()?))) {
            let baseline = &summary.cells[row.baseline];
            for (name, comparison) in summary.objectives().zip(&row.comparisons) {
                let Some(comparison) = comparison else { continue };
                let Estimate { mean, low, high } = comparison.difference;
                start_row(sheet, results, cell.number)?;
                sheet.number(f64::from(baseline.number))?;
                sheet.text(name)?;
                for number in [Some(comparison.pairs() as f64), Some(mean), low, high] {
                    sheet.number(number)?;
                }
                sheet.text(comparison.verdict.stored())?;
                sheet.probability(comparison.p)?;
                sheet.probability(comparison.p_adjusted)?;
                sheet.text(&comparison.method.is_paired().to_string())?;
                sheet.number(f64::from(cell.failed + baseline.failed))?;
                sheet.end_row()?;
            }
        }
        Ok(())
    })
}
