//! Which plots a sweep gets.

mod cost;

use indexmap::IndexSet;

use super::{Dataset, Report};
use crate::game::Role;
use crate::plot::{MAX_SERIES, Picture};

/// Each with the stem of its files.
pub(super) fn standard(report: &Report) -> Vec<(String, Picture)> {
    let Report { results, summary, .. } = report;
    let families = |role| results.description.with_role(role).map(|metric| metric.name.as_str());
    let chosen = summary.objectives.iter().map(|&column| summary.columns[column].metric.name.as_str());
    let plotted: IndexSet<&str> =
        chosen.chain(families(Role::Plotted)).chain(families(Role::Cost).take(1)).collect();
    let datasets = plotted.into_iter().map(|name| (name, Dataset::of(results, summary, name)));

    let mut pictures = Vec::new();
    for (name, dataset) in datasets.filter(|(_, dataset)| !dataset.points.is_empty()) {
        pictures
            .extend(general(dataset).into_iter().map(|(kind, picture)| (format!("{name}-{kind}"), picture)));
    }
    pictures.extend(cost::quality_against_cost(report));
    pictures.into_iter().map(|(name, picture)| (file_name(&name), picture)).collect()
}

/// Curves or bars, and a heat map if there are two dimensions or more.
fn general(dataset: Dataset) -> Vec<(&'static str, Picture)> {
    let order = dataset.by_prominence();
    let mut pictures = Vec::new();
    if let [columns, rows, ..] = order[..] {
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
