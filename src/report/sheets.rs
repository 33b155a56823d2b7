//! The CSV files of a results folder.

use indexmap::IndexSet;
use serde_json::Value;

use super::differences::Differences;
use crate::error::Result;
use crate::input::tree;
use crate::storage::spreadsheet::{self, Field, Sheet};
use crate::summary::Summary;
use crate::sweep::{JournalLine, Results};

/// The columns that say which cell a row is of.
struct CellColumns<'r> {
    results: &'r Results,
    /// Each axis whose values are tables, with each of their fields. These come last, where they move no other.
    fields: IndexSet<(&'r String, String)>,
    /// The cell of the last row, with what stands before and after the other columns.
    last: Option<(u32, [Vec<Field>; 2])>,
}

impl<'r> CellColumns<'r> {
    fn of(results: &'r Results) -> Self {
        let (axes, mut fields) = (&results.manifest.experiment.axes, IndexSet::new());
        for (axis, values) in axes {
            let own = values.iter().filter_map(Value::as_object).flat_map(tree::leaves);
            fields.extend(own.map(|(field, _)| (axis, field)));
        }
        fields.retain(|(axis, field)| !axes.contains_key(&tree::child_key(axis, field)));
        Self { results, fields, last: None }
    }

    /// `cell`, the axes, `others` and the fields. A name that is taken gets `param.` in front.
    fn headings(&self, others: Vec<String>) -> Vec<String> {
        let free =
            |key: String| if key == "cell" || others.contains(&key) { format!("param.{key}") } else { key };
        let axes = self.results.manifest.experiment.axes.keys().cloned().map(free).collect();
        let fields = self.fields.iter().map(|(axis, field)| free(tree::child_key(axis, field))).collect();
        [vec!["cell".to_owned()], axes, others, fields].concat()
    }

    fn row(
        &mut self,
        sheet: &mut Sheet,
        cell: u32,
        others: impl FnOnce(&mut Sheet) -> Result<()>,
    ) -> Result<()> {
        let (_, [before, after]) = match &mut self.last {
            Some(last) if last.0 == cell => last,
            _ => self.last.insert((cell, self.values_of(cell))),
        };
        sheet.number(f64::from(cell))?;
        before.iter().try_for_each(|field| sheet.field(field))?;
        others(sheet)?;
        after.iter().try_for_each(|field| sheet.field(field))?;
        sheet.end_row()
    }

    fn values_of(&self, cell: u32) -> [Vec<Field>; 2] {
        let manifest = &self.results.manifest;
        let params = &manifest.cells[cell as usize].params;
        let part = |(axis, field): &(&String, String)| {
            let whole = &params[axis];
            let is_its_name = whole.is_string() && field == tree::NAME_KEY;
            Field::of(if is_its_name { Some(whole) } else { tree::get(whole, field) })
        };
        let axes = manifest.experiment.axes.keys().map(|key| Field::of(params.get(key)));
        [axes.collect(), self.fields.iter().map(part).collect()]
    }
}

/// Writes `trials.csv`, and sums the trials up on the way.
pub(super) fn write_trials(results: &Results) -> Result<Summary> {
    let world = results.world_heading().map(str::to_owned);
    let columns = ["trial".to_owned()].into_iter().chain(world).chain(results.metric_names.iter().cloned());
    let mut own = CellColumns::of(results);
    let headings = own.headings(columns.chain(["error".to_owned()]).collect());
    spreadsheet::write(&results.path().join("trials.csv"), headings, |sheet| {
        Summary::visiting(results, |entry: &JournalLine, values: &[Option<f64>]| {
            own.row(sheet, entry.cell, |sheet| {
                sheet.number(f64::from(entry.trial))?;
                if results.names_worlds {
                    sheet.text(entry.world.as_deref().unwrap_or_default())?;
                }
                values.iter().try_for_each(|&value| sheet.number(value))?;
                sheet.text(entry.error.as_deref().unwrap_or_default())
            })
        })
    })
}

pub(super) fn write_summary(results: &Results, summary: &Summary) -> Result<()> {
    let metrics = summary.metrics().flat_map(spreadsheet::estimate_headings);
    let [before, after] = [["trials", "failed"], ["unit", "units"]].map(|names| names.map(str::to_owned));
    let mut own = CellColumns::of(results);
    let headings = own.headings(before.into_iter().chain(metrics).chain(after).collect());
    spreadsheet::write(&results.path().join("summary.csv"), headings, |sheet| {
        summary.cells.iter().try_for_each(|cell| {
            own.row(sheet, cell.number, |sheet| {
                [cell.trials, cell.failed]
                    .into_iter()
                    .try_for_each(|count| sheet.number(f64::from(count)))?;
                cell.estimates.iter().try_for_each(|&estimate| sheet.estimate(estimate))?;
                sheet.text(cell.unit())?;
                sheet.number(f64::from(cell.units()))
            })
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
    let mut own = CellColumns::of(results);
    let headings = own.headings(columns.map(str::to_owned).into());
    spreadsheet::write(&results.path().join("differences.csv"), headings, |sheet| {
        let rows = summary.cells.iter().zip(differences.iter().flat_map(|found| &found.rows));
        for (cell, row) in rows.filter_map(|(cell, row)| Some((cell, row.as_ref()?))) {
            let baseline = &summary.cells[row.baseline];
            for (name, comparison) in summary.objectives().zip(&row.comparisons) {
                let Some(comparison) = comparison else { continue };
                own.row(sheet, cell.number, |sheet| {
                    sheet.number(f64::from(baseline.number))?;
                    sheet.text(name)?;
                    sheet.number(comparison.pairs as f64)?;
                    sheet.estimate(Some(comparison.difference))?;
                    sheet.text(comparison.verdict.stored())?;
                    sheet.probability(comparison.p)?;
                    sheet.probability(comparison.p_adjusted)?;
                    sheet.text(&(comparison.pairs > 0).to_string())?;
                    sheet.number(f64::from(cell.failed + baseline.failed))
                })?;
            }
        }
        Ok(())
    })
}
