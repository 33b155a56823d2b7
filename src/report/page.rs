//! `report.html`: one page that needs no other file.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Commands, Dataset, Report};
use crate::error::{Error, Result};
use crate::format::{counted, grouped, label, printable};
use crate::plot::Picture;
use crate::stats::{Estimate, Verdict};

/// A browser slows to a crawl on a longer table.
const MAX_ROWS: usize = 2000;

/// One field of a table.
#[derive(Debug, Default, Serialize)]
struct Field {
    text: String,
    interval: String,
    /// What it sorts by, if that is not its text.
    number: Option<f64>,
    verdict: Option<Verdict>,
}

impl Field {
    fn value(value: &Value) -> Self {
        Self { text: printable(&label(value)), number: value.as_f64(), ..Self::default() }
    }

    fn estimate(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> Self {
        estimate.map_or_else(Self::default, |found| Self {
            text: show(found.mean),
            interval: found
                .interval()
                .map_or_else(String::new, |(low, high)| format!("{} to {}", show(low), show(high))),
            number: Some(found.mean),
            verdict: None,
        })
    }
}

#[derive(Debug, Serialize)]
struct Grid {
    headings: Vec<String>,
    rows: Vec<Vec<Field>>,
}

impl Report<'_> {
    /// A table with a row for each cell: its number and axes, then `fields`.
    fn grid(&self, headings: impl Iterator<Item = String>, fields: impl Fn(usize) -> Vec<Field>) -> Grid {
        let axes = self.results.manifest.experiment.sweep.keys();
        let row = |position: usize| {
            let cell = &self.summary.cells[position];
            let settings = axes.clone().map(|key| Field::value(&cell.params[key]));
            [Field::value(&cell.number.into())].into_iter().chain(settings).chain(fields(position)).collect()
        };
        let headings = ["cell".to_owned()].into_iter().chain(axes.clone().cloned()).chain(headings);
        Grid {
            headings: headings.map(|heading| printable(&heading)).collect(),
            rows: self.shown_cells(MAX_ROWS).into_iter().map(row).collect(),
        }
    }

    fn cells_grid(&self) -> Grid {
        let summary = &self.summary;
        let order: indexmap::IndexSet<usize> =
            self.headline_columns().into_iter().chain(0..summary.columns.len()).collect();
        self.grid(
            ["trials".to_owned()]
                .into_iter()
                .chain(order.iter().map(|&column| summary.columns[column].name.clone())),
            |position| {
                let cell = &summary.cells[position];
                let field = |&column: &usize| {
                    Field::estimate(cell.estimates[column], |value| {
                        summary.columns[column].metric.show(value)
                    })
                };
                [Field::value(&cell.trials.into())].into_iter().chain(order.iter().map(field)).collect()
            },
        )
    }

    fn differences_section(&self) -> Option<Value> {
        let (summary, differences) = (&self.summary, self.differences.as_ref()?);
        let headings =
            summary.objectives().flat_map(|name| [format!("Δ {name}"), format!("verdict on {name}")]);
        let grid = self.grid(headings, |position| {
            let pair = |(found, &column): (&Option<super::differences::Difference>, &usize)| {
                let estimate = found.map(|found| found.estimate);
                let signed = |value: f64| {
                    format!(
                        "{}{}",
                        if value > 0.0 { "+" } else { "" },
                        summary.columns[column].metric.show(value)
                    )
                };
                let verdict = estimate.map(Verdict::of);
                let word = verdict
                    .map(|verdict| verdict.to_string())
                    .or(self.standing(position).filter(|_| position == differences.baseline));
                [
                    Field::estimate(estimate, signed),
                    Field { text: word.unwrap_or_default(), verdict, ..Field::default() },
                ]
            };
            differences.cells[position].iter().zip(&summary.objectives).flat_map(pair).collect()
        });
        Some(json!({
            "baseline": self.name_of(&summary.cells[differences.baseline]),
            "is_named": differences.is_named,
            "comparisons": counted(differences.comparisons, "comparison"),
            "grid": grid,
        }))
    }
}

pub(super) fn render(report: &Report, pictures: &[(String, Picture)], commands: &Commands) -> Result<String> {
    let (summary, manifest) = (&report.summary, &report.results.manifest);
    let example = report.example;
    // The page travels with its folder, so its commands name no path of this machine.
    let commands = commands.as_installed();
    let notices: Vec<_> = manifest.notices.iter().map(|notice| printable(notice)).collect();
    let context = json!({
        "name": printable(&manifest.name),
        "caption": printable(&Dataset::caption(report.results, summary.cells.iter())),
        "findings": report.findings(),
        "warnings": report.warnings(),
        "notices": notices,
        "plots": pictures.iter().map(|(name, picture)| json!({"name": name, "title": printable(&picture.title), "svg": picture.svg})).collect::<Vec<_>>(),
        "cells": report.cells_grid(),
        "left_out": (summary.cells.len() > MAX_ROWS).then(|| format!("the best {} of {}", grouped(MAX_ROWS as u64), counted(summary.cells.len() as u64, "cell"))),
        "differences": report.differences_section(),
        "metrics": report.results.description.metrics.iter().map(|metric| (&metric.name, metric.axis_label())).collect::<Vec<_>>(),
        "experiment": toml::to_string(&manifest.experiment).or_else(|_| serde_json::to_string_pretty(&manifest.experiment)).unwrap_or_default(),
        "rerun": format!("{} sweep . --out ../again{}", commands.program, commands.flags),
        "replay": example.map(|run| commands.replay(".", run)),
        "watch": example.and_then(|run| commands.watch(".", run)),
        "program": manifest.program,
        "rules": manifest.rules,
        "machine": manifest.machine,
    });
    // The name's ending turns escaping on.
    let page = minijinja::Environment::new().render_named_str(
        "page.html",
        include_str!("page.html"),
        minijinja::value::Serde(&context),
    );
    page.map_err(|cause| Error::failure(format!("cannot make the page: {cause}")))
}
