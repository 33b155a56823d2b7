//! How much each parameter matters, in a sampled design or in a grid with too many axes to plot.

use indexmap::IndexMap;
use serde_json::Value;

use super::ranking::CellGroup;
use super::{Column, Summary};
use crate::error::Result;
use crate::input::tree::{Table, at_settings};
use crate::interface::Role;
use crate::stats::{Effect, Factor, main_effects};
use crate::storage::spreadsheet;
use crate::sweep::{Experiment, Results, Span};
use crate::wording::format::{listed, percent};

/// Curves in a grid of panels can show this many axes.
const MAX_PLOTTED_AXES: usize = 4;

/// The headline has a sentence for this many settings of the grid.
const MAX_IN_HEADLINE: usize = 4;

/// A parameter whose main effect is estimated.
#[derive(Debug)]
pub(super) struct Parameter {
    pub key: String,
    /// Its values, unless they are numbers.
    pub names: Vec<Value>,
    pub is_log: bool,
}

/// One metric at one setting of the other axes.
#[derive(Debug)]
pub(super) struct Fit {
    /// The places of the cells that have a result.
    pub cells: Vec<usize>,
    /// By parameter. There are none if the cells are too few, or all alike.
    pub effects: Vec<Effect>,
}

#[derive(Debug)]
pub(super) struct Effects {
    pub parameters: Vec<Parameter>,
    pub is_sampled: bool,
    /// The combinations of the axes that are not among the parameters.
    pub settings: Vec<Table>,
    /// By column, and then by setting.
    pub fits: IndexMap<usize, Vec<Fit>>,
}

impl Parameter {
    fn of(key: &str, experiment: &Experiment) -> Self {
        let (values, span) =
            (&experiment.axes[key], experiment.sample.as_ref().and_then(|sample| sample.spans.get(key)));
        let names = if values.iter().all(Value::is_number) { Vec::new() } else { values.clone() };
        Self { key: key.to_owned(), names, is_log: matches!(span, Some(Span::Range { log: true, .. })) }
    }

    /// Where a cell with these axis values lies along it.
    pub fn place(&self, params: &Table) -> f64 {
        let own = &params[&self.key];
        self.names
            .iter()
            .position(|name| name == own)
            .map(|place| place as f64)
            .or(own.as_f64())
            .unwrap_or(0.0)
    }
}

impl Effects {
    pub fn of(results: &Results, summary: &Summary) -> Option<Self> {
        let (experiment, is_sampled) =
            (&results.manifest.experiment, results.manifest.experiment.sample.is_some());

        let (keys, others): (Vec<_>, Vec<_>) =
            experiment.varied_axes().partition(|key| !is_sampled || experiment.is_sampled(key));
        let is_crossed = experiment.grids.len() == 1 && keys.len() > MAX_PLOTTED_AXES;
        if keys.is_empty() || !(is_sampled || is_crossed) {
            return None;
        }
        let parameters = Vec::from_iter(keys.iter().map(|key| Parameter::of(key, experiment)));
        let groups = summary.groups(&others);
        let fit = |column: usize, group: &CellGroup| {
            let mean = |&position: &usize| Some((position, summary.cells[position].estimates[column]?.mean));
            let (cells, responses): (Vec<_>, Vec<_>) = group.cells.iter().filter_map(mean).unzip();
            let factor = |parameter: &Parameter| Factor {
                values: cells
                    .iter()
                    .map(|&position| parameter.place(&summary.cells[position].params))
                    .collect(),
                is_ordered: parameter.names.is_empty(),
            };
            let factors = Vec::from_iter(parameters.iter().map(factor));
            let mut effects = main_effects(&factors, &responses, is_sampled).unwrap_or_default();
            let domain = summary.columns[column].metric.domain();
            for (_, response) in effects.iter_mut().flat_map(|effect| &mut effect.curve) {
                *response = response.map(|value| value.clamp(domain.low, domain.high));
            }
            Fit { cells, effects }
        };
        let plotted =
            (0..summary.columns.len()).filter(|&column| summary.columns[column].metric.role == Role::Plotted);
        let columns =
            summary.objectives.iter().map(|objective| objective.column).chain(summary.cost).chain(plotted);
        let fits =
            columns.map(|column| (column, groups.iter().map(|group| fit(column, group)).collect())).collect();
        Some(Self {
            settings: groups.into_iter().map(|group| group.settings).collect(),
            parameters,
            is_sampled,
            fits,
        })
    }

    /// The parameters that matter most to the first objective.
    pub fn findings(&self, summary: &Summary) -> Vec<String> {
        let Some((&column, fits)) = self.fits.first() else { return Vec::new() };
        let metric = summary.columns[column].label();
        let sentence = |(setting, fit): (&Table, &Fit)| {
            let at = at_settings(setting);
            if fit.effects.is_empty() {
                return format!(
                    "No main effects on {metric}{at} are given, since it does not vary or the points are too few."
                );
            }
            let mut ranked =
                Vec::from_iter(self.parameters.iter().zip(fit.effects.iter().map(|effect| effect.share)));
            ranked.sort_by(|(_, one), (_, other)| other.mean.total_cmp(&one.mean));
            let rest = percent((1.0 - ranked.iter().map(|(_, share)| share.mean).sum::<f64>()).max(0.0));
            ranked.retain(|(_, share)| share.lower() >= 0.005);
            let named = Vec::from_iter(
                ranked.iter().map(|(parameter, share)| format!("{} {}", parameter.key, share.show(percent))),
            );
            if named.is_empty() {
                let advice = if self.is_sampled { "; a higher `count` may show one that does" } else { "" };
                return format!(
                    "No parameter by itself clearly explains the variance in {metric}{at}{advice}."
                );
            }
            format!(
                "Shares of the variance in {metric}{at}: {}. Interactions and chance make up {rest}.",
                listed(&named)
            )
        };
        let mut findings = Vec::from_iter(self.settings.iter().zip(fits).take(MAX_IN_HEADLINE).map(sentence));
        if self.settings.len() > MAX_IN_HEADLINE {
            findings.push("effects.csv has the other settings.".to_owned());
        }
        findings
    }

    pub fn write_table(&self, results: &Results, columns: &[Column]) -> Result<()> {
        let axes = self.settings[0].keys().map(String::as_str);
        spreadsheet::write(
            &results.path().join("effects.csv"),
            axes.chain(["metric", "parameter", "share", "low", "high"]),
            |sheet| {
                for (&column, fits) in &self.fits {
                    for (setting, fit) in self.settings.iter().zip(fits) {
                        for (parameter, effect) in self.parameters.iter().zip(&fit.effects) {
                            sheet.values(setting.values())?;
                            sheet.text(&columns[column].name)?;
                            sheet.text(&parameter.key)?;
                            sheet.estimate(Some(effect.share))?;
                            sheet.end_row()?;
                        }
                    }
                }
                Ok(())
            },
        )
    }
}
