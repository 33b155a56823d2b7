//! `report.html`: one page that needs no other file.

use serde::Serialize;
use serde_json::{Value, json};

use super::differences::CellDifferences;
use super::figures::Figures;
use super::headline::method_names;
use super::runs::EmbeddedRun;
use super::{Commands, Dataset, Plots, Report};
use crate::Result;
use crate::wording::columns::Columns;
use plyground_core::input::tree::label;
use plyground_core::wording::format::{listed, p_value, printable, with_unit};
use plyground_stats::Estimate;

/// A browser slows to a crawl on a longer table.
pub(super) const MAX_ROWS: usize = 2000;

/// One field of a table.
#[derive(Debug, Default, Serialize)]
pub(crate) struct HtmlField {
    pub text: String,
    /// Below the text, such as an interval.
    pub small: String,
    /// What it sorts by, if that is not its text.
    pub number: Option<f64>,
    /// In the style sheet.
    pub class: Option<&'static str>,
    /// Shown on request.
    pub command: Option<String>,
    /// As SVG.
    pub map: Option<String>,
}

impl HtmlField {
    pub fn value(value: &Value) -> Self {
        Self { text: printable(&label(value)), number: value.as_f64(), ..Self::default() }
    }

    pub fn estimate(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> Self {
        estimate.map_or_else(Self::default, |found| Self {
            text: show(found.mean),
            small: found
                .interval()
                .map_or_else(String::new, |(low, high)| format!("{} to {}", show(low), show(high))),
            number: Some(found.mean),
            ..Self::default()
        })
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct HtmlTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<HtmlField>>,
}

impl HtmlTable {
    /// With intervals, if there is room for them.
    pub fn for_terminal(&self) -> String {
        let with = |intervals: bool| {
            let mut table = Columns::new(&self.headings);
            let text = |HtmlField { text, small, .. }: &HtmlField| {
                if intervals && !small.is_empty() {
                    format!("{text} [{}]", small.replace(" to ", ", "))
                } else {
                    text.clone()
                }
            };
            self.rows.iter().for_each(|row| table.row(row.iter().map(text)));
            table
        };
        Some(with(true)).filter(Columns::fits).unwrap_or_else(|| with(false)).to_string()
    }
}

impl Report<'_> {
    /// A table with a row for each cell: its number and axes, then `fields`.
    fn html_table(
        &self,
        headings: impl Iterator<Item = String>,
        fields: impl Fn(usize) -> Vec<HtmlField>,
    ) -> HtmlTable {
        let axes = self.results.manifest.experiment.axes.keys();
        let row = |position: usize| {
            let cell = &self.summary.cells[position];
            let settings = axes.clone().map(|key| HtmlField::value(&cell.params[key]));
            [HtmlField::value(&cell.number.into())]
                .into_iter()
                .chain(settings)
                .chain(fields(position))
                .collect()
        };
        let headings = ["cell".to_owned()].into_iter().chain(axes.clone().cloned()).chain(headings);
        HtmlTable {
            headings: headings.map(|heading| printable(&heading)).collect(),
            rows: self.shown_cells(MAX_ROWS).into_iter().map(row).collect(),
        }
    }

    fn cells_table(&self, commands: &Commands) -> HtmlTable {
        let (summary, leaders) = (&self.summary, self.leader_column());
        let order: indexmap::IndexSet<usize> =
            summary.headline_columns().into_iter().chain(0..summary.columns.len()).collect();
        let headings =
            ["its runs", "trials"].into_iter().chain(leaders.as_ref().map(|column| column.heading));
        let headings = headings.chain(order.iter().map(|&column| summary.columns[column].name.as_str()));
        self.html_table(headings.map(str::to_owned), |position| {
            let cell = &summary.cells[position];
            let trials = HtmlField {
                text: cell.trials_in_words(),
                class: (cell.failed > 0).then_some("worse"),
                ..HtmlField::value(&cell.trials.into())
            };
            let leader = leaders.as_ref().map(|column| HtmlField::value(&(column.of)(position).into()));
            let field = |&column: &usize| {
                HtmlField::estimate(cell.estimates[column], |value| {
                    summary.columns[column].metric.show(value)
                })
            };
            let (program, flags) = (&commands.program, &commands.flags);
            let command =
                Some(format!("{program} replay . --cell {} --pick worst --out run.html{flags}", cell.number));
            [HtmlField { command, ..HtmlField::default() }, trials]
                .into_iter()
                .chain(leader)
                .chain(order.iter().map(field))
                .collect()
        })
    }

    /// The difference, the adjusted p-value and the verdict of one cell on one objective.
    fn difference_fields(
        &self,
        position: usize,
        row: Option<&CellDifferences>,
        objective: usize,
    ) -> [HtmlField; 3] {
        let comparison = row.and_then(|row| row.comparisons[objective]);
        let metric = &self.summary.columns[self.summary.objectives[objective].column].metric;
        let signed = |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, metric.show(value));
        let p = comparison.map(|found| Estimate::bare(found.p_adjusted));
        let text = self.conclusions.standing_on(&self.summary, position, objective).unwrap_or_default();
        [
            HtmlField::estimate(comparison.map(|found| found.difference), signed),
            HtmlField::estimate(p, p_value),
            HtmlField { text, class: comparison.map(|found| found.verdict.stored()), ..HtmlField::default() },
        ]
    }

    fn differences_section(&self) -> Option<Value> {
        let (summary, differences) = (&self.summary, self.conclusions.differences.as_ref()?);
        let headings = summary
            .objectives()
            .flat_map(|name| [format!("Δ {name}"), "adjusted p".to_owned(), format!("verdict on {name}")]);
        let html_table =
            self.html_table(["against cell".to_owned()].into_iter().chain(headings), |position| {
                let row = differences.rows[position].as_ref();
                let against = row
                    .map(|row| HtmlField::value(&summary.cells[row.baseline].number.into()))
                    .unwrap_or_default();
                let fields = (0..summary.objectives.len())
                    .flat_map(|objective| self.difference_fields(position, row, objective));
                [against].into_iter().chain(fields).collect()
            });
        let tests = summary.objectives().enumerate().map(|(objective, name)| {
            (printable(name), method_names(differences.on(objective).map(|found| found.method)))
        });
        Some(json!({
            "is_named": differences.is_named,
            "has_conditions": self.conclusions.winners.len() > 1,
            "guarantee": differences.guarantee(),
            "tests": tests.filter(|(_, methods)| !methods.is_empty()).collect::<Vec<_>>(),
            "grid": html_table,
        }))
    }
}

pub(super) fn render(
    report: &Report,
    figures: &Figures,
    worlds: Option<Value>,
    runs: &[EmbeddedRun],
    plots: Plots,
    commands: &Commands,
) -> Result<String> {
    let (summary, manifest) = (&report.summary, &report.results.manifest);
    let example = report.example;
    let notices: Vec<_> = manifest.notices.iter().map(|notice| printable(notice)).collect();
    let meaning = |key: &String| {
        let own = report.results.description.params.iter().find(|param| param.key == *key)?;
        Some([printable(key), printable(&with_unit(&own.meaning, &own.unit))])
    };
    let context = json!({
        "axes": Vec::from_iter(manifest.experiment.axes.keys().filter_map(meaning)),
        "name": printable(&manifest.name),
        "caption": printable(&Dataset::caption(report.results, summary)),
        "findings": ([report.headline(), report.timed_findings()].concat()),
        "rungs": report.conclusions.ladder().map(|ladder| ladder.table()),
        "method": report.conclusions.method,
        "warnings": report.warnings(),
        "notices": notices,
        "plots": figures.pictures.iter().map(|(name, picture)| picture.for_page(name)).collect::<Vec<_>>(),
        "draw": (plots == Plots::LeftOut).then(|| format!("{} report .", commands.program)),
        "all_zero": printable(&listed(&figures.all_zero)),
        "worlds": worlds,
        "runs": runs,
        "support": crate::scene::page::SUPPORT,
        "cells": report.cells_table(commands),
        "left_out": report.shown_of(MAX_ROWS),
        "differences": report.differences_section(),
        "metrics": report.results.description.metrics.iter().map(|metric| (&metric.name, metric.axis_label())).collect::<Vec<_>>(),
        "experiment": manifest.experiment.as_text(),
        "choice": report.tuning.as_ref().map(|tuning| tuning.confirmation.experiment.as_text()),
        "rerun": manifest.experiment.contest.is_none().then(|| format!("{} sweep . --out ../again{}", commands.program, commands.flags)),
        "replay": example.map(|run| commands.replay(".", run)),
        "watch": example.and_then(|run| commands.watch(".", run)),
        "program": manifest.program,
        "rules": manifest.rules,
        "machine": manifest.machine,
    });
    framed(include_str!("page.html"), &context)
}

/// The template `body` under a `name` and a `caption`, with the style sheet and the sortable tables.
pub(crate) fn framed(body: &str, context: &Value) -> Result<String> {
    crate::scene::page::render("page.html", &include_str!("frame.html").replace("{# body #}", body), context)
}
