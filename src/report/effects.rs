//! How much each parameter matters, in a sampled design or in a grid with too many axes to plot.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::Result;
use crate::storage::spreadsheet;
use crate::summary::observations::ObservationReader;
use crate::summary::ranking::CellGroup;
use crate::summary::{Column, Summary};
use crate::sweep::{Experiment, Results, Span};
use plyground_core::game::Role;
use plyground_core::input::tree::{Table, at_settings};
use plyground_core::wording::format::{counted, listed, percent};
use plyground_stats::{Domain, Effect, Factor, MIN_UNITS, Responses, main_effects};

/// Curves in a grid of panels can show this many axes.
const MAX_PLOTTED_AXES: usize = 4;

/// The headline has a sentence for this many settings of the grid.
const MAX_IN_HEADLINE: usize = 4;

/// A parameter whose main effect is estimated.
#[derive(Debug)]
pub(crate) struct Parameter {
    pub key: String,
    /// Its values, unless they are numbers.
    pub names: Vec<Value>,
    pub is_log: bool,
}

/// One metric at one setting of the other axes.
#[derive(Debug)]
pub(crate) struct Fit {
    /// The places of the cells that have a result.
    pub cells: Vec<usize>,
    /// By parameter. There are none if the cells are too few, or all alike.
    pub effects: Vec<Effect>,
    /// The most units that a cell has.
    units: u64,
    has_too_few_units: bool,
}

#[derive(Debug)]
pub(crate) struct Effects {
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
    pub fn of(results: &Results, summary: &Summary) -> Result<Option<Self>> {
        let (experiment, is_sampled) =
            (&results.manifest.experiment, results.manifest.experiment.sample.is_some());

        let (keys, others): (Vec<_>, Vec<_>) =
            experiment.varied_axes().partition(|key| !is_sampled || experiment.is_sampled(key));
        let is_crossed = experiment.grids.len() == 1 && keys.len() > MAX_PLOTTED_AXES;
        if keys.is_empty() || !(is_sampled || is_crossed) {
            return Ok(None);
        }
        let parameters = Vec::from_iter(keys.iter().map(|key| Parameter::of(key, experiment)));
        let groups = summary.groups(&others);
        let plotted =
            (0..summary.columns.len()).filter(|&column| summary.columns[column].metric.role == Role::Plotted);
        let objectives = summary.objectives.iter().map(|objective| objective.column);
        let columns = IndexSet::<_>::from_iter(objectives.chain(summary.cost).chain(plotted));
        let names = Vec::from_iter(columns.iter().map(|&column| summary.columns[column].name.as_str()));
        let mut fits = IndexMap::from_iter(columns.iter().map(|&column| (column, Vec::new())));
        let mut reader = ObservationReader::new(results, summary);
        for CellGroup { cells, .. } in &groups {
            let mut found = vec![(Vec::new(), Responses::default()); columns.len()];
            for &position in cells {
                for ((cells, responses), observed) in found.iter_mut().zip(reader.cell(position, &names)?) {
                    cells.extend(responses.add(&observed).then_some(position));
                }
            }
            for ((&column, fits), (cells, responses)) in fits.iter_mut().zip(found) {
                let factor = |parameter: &Parameter| Factor {
                    values: cells
                        .iter()
                        .map(|&position| parameter.place(&summary.cells[position].params))
                        .collect(),
                    is_ordered: parameter.names.is_empty(),
                };
                let (factors, domain) = (
                    Vec::from_iter(parameters.iter().map(factor)),
                    Domain::of(&summary.columns[column].metric),
                );
                let effects = main_effects(&factors, &responses, domain, is_sampled).unwrap_or_default();
                fits.push(Fit {
                    cells,
                    effects,
                    units: responses.units,
                    has_too_few_units: responses.are_too_few(),
                });
            }
        }
        Ok(Some(Self {
            settings: groups.into_iter().map(|group| group.settings).collect(),
            parameters,
            is_sampled,
            fits,
        }))
    }

    /// The parameters that matter most to the first objective.
    pub fn findings(&self, summary: &Summary) -> Vec<String> {
        let Some((&column, fits)) = self.fits.first() else { return Vec::new() };
        let metric = summary.columns[column].label();
        let sentence = |(setting, fit): (&Table, &Fit)| {
            let at = at_settings(setting);
            if fit.effects.is_empty() {
                return format!(
                    "No main effects on {metric}{at} are given, since it varies no more than by chance, or the points are too few."
                );
            }
            let unit = summary.cells[fit.cells[0]].unit();
            if fit.has_too_few_units {
                return format!(
                    "With {} a cell, the main effects on {metric}{at} may be mere chance. Intervals and a ranking need {MIN_UNITS}.",
                    counted(fit.units, unit)
                );
            }
            let mut ranked = Vec::from_iter(self.parameters.iter().zip(&fit.effects));
            ranked.sort_by(|(_, one), (_, other)| other.share.mean.total_cmp(&one.share.mean));
            let rest =
                percent((1.0 - ranked.iter().map(|(_, effect)| effect.share.mean).sum::<f64>()).max(0.0));
            ranked.retain(|(_, effect)| effect.is_clear && effect.share.mean >= 0.005);
            let named = Vec::from_iter(
                ranked
                    .iter()
                    .map(|(parameter, effect)| format!("{} {}", parameter.key, effect.share.show(percent))),
            );
            if named.is_empty() {
                let more = if self.is_sampled { "`trials` or a higher `count`" } else { "`trials`" };
                return format!(
                    "No parameter by itself clearly explains the variance in {metric}{at}; more {more} may show one that does."
                );
            }
            let (scope, others) = if fit.units == 1 {
                (format!(", in this one {unit}"), "Interactions and chance")
            } else {
                (String::new(), "Interactions")
            };
            format!(
                "Shares of the variance in {metric}{at}{scope}: {}. {others} make up {rest}.",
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
