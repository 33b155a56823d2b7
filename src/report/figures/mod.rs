//! Which plots a sweep gets.

mod composition;
mod cost;
mod payoff;

use super::{Dataset, Report};
use crate::interface::{Metric, Role};
use crate::plot::{MAX_SERIES, Picture};
use composition::Mixtures;

/// More mixtures than this read better on their own plots alone than as rows of bars.
const MAX_LISTED_MIXTURES: usize = 12;

/// Each with the stem of its files.
pub(super) fn standard(report: &Report) -> Vec<(String, Picture)> {
    let Report { results, summary, .. } = report;
    let description = &results.description;
    let is_plotted = |metric: &&Metric| {
        let mut chosen = summary.objectives.iter().map(|objective| objective.column).chain(summary.cost);
        let is_chosen = chosen.any(|column| summary.columns[column].metric.name == metric.name);
        is_chosen || metric.role == Role::Plotted
    };
    let mixtures = description.composition.as_ref().and_then(|composition| Mixtures::of(report, composition));

    let mut pictures =
        Vec::from_iter(report.tuning.as_ref().map(|tuning| ("tune".to_owned(), report.plot_race(tuning))));
    for metric in description.metrics.iter().filter(is_plotted) {
        let (dataset, mut plots) = (Dataset::of(results, summary, &metric.name), Vec::new());
        if dataset.points.is_empty() {
            continue;
        }
        let mixtures =
            mixtures.as_ref().filter(|_| dataset.dimensions.iter().any(|dimension| dimension.is_member));
        plots.extend(mixtures.into_iter().flat_map(|mixtures| mixtures.plots(metric)));
        if mixtures.is_none_or(|mixtures| mixtures.count() <= MAX_LISTED_MIXTURES) {
            plots.extend(general(dataset));
        }
        pictures
            .extend(plots.into_iter().map(|(kind, picture)| (format!("{}-{kind}", metric.name), picture)));
    }
    pictures.extend(
        description
            .payoff
            .iter()
            .filter_map(|family| Some((format!("{family}-matrix"), payoff::matrix(report, family)?))),
    );
    pictures.extend(
        report
            .conclusions
            .ratings
            .iter()
            .map(|ratings| ("ratings".to_owned(), ratings.plot(results, summary))),
    );
    pictures.extend(report.plot_cost());
    pictures.into_iter().map(|(name, picture)| (file_name(&name), picture)).collect()
}

/// Curves or bars, and a heat map if there are two dimensions or more.
fn general(dataset: Dataset) -> Vec<(&'static str, Picture)> {
    let order = dataset.by_prominence();
    let mut pictures = Vec::new();
    if let [first, second, ..] = order[..] {
        // Numbers run across. Of two lists of names the first runs down, as in a league table.
        let (columns, rows) =
            if dataset.dimensions[first].numbers.is_some() { (first, second) } else { (second, first) };
        pictures.push(("heatmap", dataset.clone().heatmap(columns, rows)));
    }
    // Names compare best as series in one panel.
    let is_named = |&&index: &&usize| {
        dataset.dimensions[index].numbers.is_none() && dataset.dimensions[index].names.len() <= MAX_SERIES
    };
    let by = order.iter().skip(1).rfind(is_named).or(order.get(1)).copied();
    let is_numeric = order.first().is_some_and(|&x| dataset.dimensions[x].numbers.is_some());
    pictures.push((if is_numeric { "curves" } else { "bars" }, dataset.along(order.first().copied(), by)));
    pictures
}

/// `name` as a file's stem that is safe on any system.
pub(super) fn file_name(name: &str) -> String {
    name.chars()
        .take(100)
        .map(|symbol| if symbol.is_alphanumeric() || symbol == '_' { symbol } else { '-' })
        .collect()
}
