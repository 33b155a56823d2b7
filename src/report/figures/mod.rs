//! Which plots a sweep gets.

mod composition;
mod cost;
mod effects;
mod payoff;

use super::appearance::{Appearance, PlotKind};
use super::layouts::{Layout, MAX_HEATMAP_SIDE};
use super::{Dataset, Report};
use crate::Metric;
use crate::plot::{MAX_SERIES, Paper, Picture};
use composition::Mixtures;
use plyground_core::game::Role;
use plyground_core::wording::format::{capitalised, counted};

/// More mixtures than this read better on their own plots alone than as rows of bars.
const MAX_LISTED_MIXTURES: usize = 12;

/// Cells that fill less than this share of their grid are listed one by one, if there are no more than so many.
const LEAST_FILLED: f64 = 0.4;
const MAX_LISTED_CELLS: usize = 48;

#[derive(Default)]
pub(super) struct Figures {
    /// Each with the stem of its files.
    pub pictures: Vec<(String, Picture)>,
    /// Says which are not drawn for their size.
    too_large: Vec<String>,
    /// The labels of the metrics that have no plots, since they are 0 in every cell.
    pub all_zero: Vec<String>,
}

impl Figures {
    pub fn standard(report: &Report, paper: Paper) -> Self {
        let (Report { results, summary, conclusions, .. }, mut figures) = (report, Self::default());
        if let Some(study) = &conclusions.study {
            return Self { pictures: study.pictures(results, summary, paper), ..figures };
        }
        let description = &results.description;
        let is_plotted = |metric: &&Metric| {
            let mut chosen = summary.objectives.iter().map(|objective| objective.column).chain(summary.cost);
            chosen.any(|column| summary.columns[column].metric.name == metric.name)
                || metric.role == Role::Plotted
        };
        let mixtures =
            description.composition.as_ref().and_then(|composition| Mixtures::of(report, composition));
        let mixtures = mixtures.filter(|_| conclusions.effects.is_none());
        figures.too_large.extend(mixtures.iter().filter_map(Mixtures::why_no_ternary));

        if let Some(tuning) = &report.tuning {
            figures.pictures.push(("tune".to_owned(), report.plot_race(tuning)));
        }
        for metric in description.metrics.iter().filter(is_plotted) {
            let dataset = Dataset::of(results, summary, &metric.name);
            if dataset.points.is_empty() {
                continue;
            }
            if dataset.is_all_zero() {
                figures.all_zero.push(metric.label.clone());
            } else if let Some(found) = &conclusions.effects {
                for column in
                    summary.columns_of(&metric.name).filter(|column| found.fits.contains_key(column))
                {
                    figures.add(&summary.columns[column].name, effects::plots(report, found, column));
                }
            } else {
                let mixtures = mixtures
                    .as_ref()
                    .filter(|_| dataset.dimensions.iter().any(|dimension| dimension.is_member));
                figures.add(&metric.name, mixtures.into_iter().flat_map(|mixtures| mixtures.plots(metric)));
                if mixtures.is_none_or(|mixtures| mixtures.count() <= MAX_LISTED_MIXTURES) {
                    figures.add_general(dataset, conclusions.ratings.is_some());
                }
            }
        }
        for family in description.payoff.iter().filter(|_| conclusions.effects.is_none()) {
            figures.add(family, payoff::matrix(report, family).map(|picture| ("matrix", picture)));
        }
        if let Some(ratings) = &conclusions.ratings {
            figures.pictures.push(("ratings".to_owned(), ratings.plot(results, summary, paper)));
        }
        if let Some((name, picture)) = report.plot_cost(&mut figures.too_large) {
            figures.pictures.push((file_name(&name), picture));
        }
        figures
    }

    /// What is left out for its size.
    pub fn omissions(&self) -> Vec<String> {
        let mut plots = indexmap::IndexMap::<&String, Vec<&String>>::new();
        for (name, picture) in &self.pictures {
            for omission in &picture.heading.left_out {
                plots.entry(omission).or_default().push(name);
            }
        }
        let named = plots.iter().map(|(omission, names)| {
            format!("In {}: {omission}", plyground_core::wording::format::listed(names))
        });
        self.too_large.iter().cloned().chain(named).collect()
    }

    fn add(&mut self, metric: &str, plots: impl IntoIterator<Item = (&'static str, Picture)>) {
        self.pictures.extend(
            plots.into_iter().map(|(kind, picture)| (file_name(&format!("{metric}-{kind}")), picture)),
        );
    }

    /// Curves or bars, and a heat map if there are two dimensions or more. Where one of them would be
    /// unreadable, the other stands alone.
    fn add_general(&mut self, mut dataset: Dataset, has_ratings: bool) {
        let (metric, count) = (dataset.column.name.clone(), dataset.points.len());
        let places = |dataset: &Dataset, dimensions: &[usize]| {
            dimensions.iter().map(|&index| dataset.dimensions[index].values.len() as f64).product::<f64>()
        };
        if count <= MAX_LISTED_CELLS
            && !has_ratings
            && (count as f64) < LEAST_FILLED * places(&dataset, &dataset.by_prominence())
        {
            dataset.list_cells();
        }
        let (order, length) =
            (dataset.by_prominence(), |index: usize| dataset.dimensions[index].values.len());
        let is_numeric = |index: usize| dataset.dimensions[index].is_numeric;
        // Names compare best as series in one panel.
        let by = order
            .iter()
            .skip(1)
            .rfind(|&&index| !is_numeric(index) && length(index) <= MAX_SERIES)
            .or(order.get(1))
            .copied();
        let along = Layout { x: order.first().copied(), by, ..Layout::default() };
        let has_too_many_names = by.is_some_and(|by| !is_numeric(by) && length(by) > MAX_SERIES);
        if let [first, second, ..] = order[..] {
            let too_long = [first, second]
                .into_iter()
                .find(|&index| !is_numeric(index) && length(index) > MAX_HEATMAP_SIDE);
            match too_long.filter(|_| has_ratings || !has_too_many_names) {
                Some(long) => self.too_large.push(format!(
                    "{} has no heat map, since {} has {} and a side shows {MAX_HEATMAP_SIDE}.",
                    capitalised(&dataset.column.label()),
                    dataset.dimensions[long].key,
                    counted(length(long) as u64, "value")
                )),
                None => {
                    // Numbers run across. Of two lists of names the first runs down, as in a league table.
                    let (x, by) = if is_numeric(first) { (first, second) } else { (second, first) };
                    let appearance = Appearance { kind: Some(PlotKind::Heatmap), ..Appearance::default() };
                    let layout = Layout { x: Some(x), by: Some(by), appearance, ..Layout::default() };
                    self.add(&metric, [("heatmap", layout.draw(&mut dataset.clone()))]);
                }
            }
        }
        if !has_too_many_names {
            let kind = if along.kind(&dataset) == PlotKind::Bars { "bars" } else { "curves" };
            self.add(&metric, [(kind, along.draw(&mut dataset))]);
        }
    }
}

/// `name` as a file's stem that is safe on any system.
pub(super) fn file_name(name: &str) -> String {
    name.chars()
        .take(100)
        .map(|symbol| if symbol.is_alphanumeric() || symbol == '_' { symbol } else { '-' })
        .collect()
}
