//! The CSV files of a results folder.

use indexmap::IndexSet;
use serde_json::Value;

use super::differences::Differences;
use crate::Result;
use crate::storage::spreadsheet::{self, Field, Sheet};
use crate::summary::Summary;
use crate::sweep::{JournalLine, Results};
use plyground_core::input::tree;

/// The columns of one of a folder's tables, as its CSV file and Python's DataFrame have them.
pub struct SheetLayout<'r> {
    results: &'r Results,
    /// The table's own, which stand between those that say which cell a row is of.
    own: Vec<String>,
    /// Each axis whose values are tables, with each of their fields. These come last, where they move no other.
    fields: IndexSet<(&'r String, String)>,
    /// The cell of the last row, with what stands before and after the table's own columns.
    last: Option<(u32, [Vec<Field>; 2])>,
}

impl<'r> SheetLayout<'r> {
    /// Of `trials.csv`.
    pub fn of_trials(results: &'r Results) -> Self {
        let metrics = results.metric_names.iter().map(String::as_str);
        let own = ["trial"].into_iter().chain(results.world_heading()).chain(metrics).chain(["error"]);
        Self::new(results, own.map(str::to_owned).collect())
    }

    /// Of `summary.csv`.
    pub fn of_summary(results: &'r Results, summary: &Summary) -> Self {
        let metrics = summary.metrics().flat_map(spreadsheet::estimate_headings);
        let [before, after] = [["trials", "failed"], ["unit", "units"]].map(|names| names.map(str::to_owned));
        Self::new(results, before.into_iter().chain(metrics).chain(after).collect())
    }

    fn new(results: &'r Results, own: Vec<String>) -> Self {
        let (axes, mut fields) = (&results.manifest.experiment.axes, IndexSet::new());
        for (axis, values) in axes {
            let own = values.iter().filter_map(Value::as_object).flat_map(tree::leaves);
            fields.extend(own.map(|(field, _)| (axis, field)));
        }
        fields.retain(|(axis, field)| !axes.contains_key(&tree::child_key(axis, field)));
        Self { results, own, fields, last: None }
    }

    /// `cell` and the axes, the table's own, and the fields. A name that is taken gets `param.` in front.
    pub fn headings(&self) -> [Vec<String>; 3] {
        let free =
            |key: String| if key == "cell" || self.own.contains(&key) { format!("param.{key}") } else { key };
        let axes = self.results.manifest.experiment.axes.keys().cloned().map(free);
        let fields = self.fields.iter().map(|(axis, field)| free(tree::child_key(axis, field))).collect();
        [["cell".to_owned()].into_iter().chain(axes).collect(), self.own.clone(), fields]
    }

    /// What stands before and after the table's own columns in a row of this `cell`. Tables and lists are text.
    pub fn values_of(&self, cell: u32) -> [Vec<Value>; 2] {
        let manifest = &self.results.manifest;
        let params = &manifest.cells[cell as usize].params;
        let plain = |value: Option<&Value>| match value {
            Some(nested @ (Value::Object(_) | Value::Array(_))) => tree::label(nested).into(),
            other => other.cloned().unwrap_or_default(),
        };
        let part = |(axis, field): &(&String, String)| {
            let whole = &params[axis];
            let is_its_name = whole.is_string() && field == tree::NAME_KEY;
            plain(if is_its_name { Some(whole) } else { tree::get(whole, field) })
        };
        let axes = manifest.experiment.axes.keys().map(|key| plain(params.get(key)));
        [[cell.into()].into_iter().chain(axes).collect(), self.fields.iter().map(part).collect()]
    }

    fn row(
        &mut self,
        sheet: &mut Sheet,
        cell: u32,
        others: impl FnOnce(&mut Sheet) -> Result<()>,
    ) -> Result<()> {
        let (_, [before, after]) = match &mut self.last {
            Some(last) if last.0 == cell => last,
            _ => {
                let fields = self
                    .values_of(cell)
                    .map(|values| values.iter().map(|value| Field::of(Some(value))).collect());
                self.last.insert((cell, fields))
            }
        };
        before.iter().try_for_each(|field| sheet.field(field))?;
        others(sheet)?;
        after.iter().try_for_each(|field| sheet.field(field))?;
        sheet.end_row()
    }
}

/// Writes `trials.csv`, and sums the trials up on the way.
pub(super) fn write_trials(results: &Results) -> Result<Summary> {
    let mut own = SheetLayout::of_trials(results);
    spreadsheet::write(&results.path().join("trials.csv"), own.headings().concat(), |sheet| {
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
    let mut own = SheetLayout::of_summary(results, summary);
    spreadsheet::write(&results.path().join("summary.csv"), own.headings().concat(), |sheet| {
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
    let mut own = SheetLayout::new(results, columns.map(str::to_owned).into());
    spreadsheet::write(&results.path().join("differences.csv"), own.headings().concat(), |sheet| {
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
