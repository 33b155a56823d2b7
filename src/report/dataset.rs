//! One metric over the axes of a sweep, ready to be laid out as a plot.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::{CellSummary, Summary};
use crate::input::tree::{Table, label, settings};
use crate::interface::{Description, Metric, Role};
use crate::plot::{Quantity, Style};
use crate::stats::Estimate;
use crate::sweep::Results;
use crate::wording::format::{counted, grouped};

#[derive(Debug, Clone)]
pub(crate) struct Dimension {
    pub key: String,
    /// It tells the members of a family of metrics apart.
    pub is_member: bool,
    /// The key with its unit.
    pub label: String,
    pub names: Vec<String>,
    /// In rising order, if every value is a number.
    pub numbers: Option<Vec<f64>>,
}

#[derive(Debug, Clone)]
pub(super) struct Point {
    /// The index of its value in each dimension.
    pub at: Vec<usize>,
    pub estimate: Estimate,
}

#[derive(Debug, Clone)]
pub(crate) struct Dataset {
    pub(super) metric: Metric,
    pub(super) caption: String,
    pub(super) notes: Vec<String>,
    pub dimensions: Vec<Dimension>,
    pub(super) points: Vec<Point>,
}

impl Dataset {
    /// Each cell's settings and estimate for the metric `name`, or for each member of that family.
    pub fn rows<'s>(
        description: &'s Description,
        summary: &'s Summary,
        cell: &'s CellSummary,
        name: &'s str,
    ) -> impl Iterator<Item = (Table, Estimate)> {
        summary.columns.iter().zip(&cell.estimates).filter_map(move |(column, &estimate)| {
            let member =
                if column.name == name { "" } else { column.name.strip_prefix(name)?.strip_prefix('.')? };
            let kind = (!member.is_empty()).then(|| (description.member.clone(), member.into()));
            Some((cell.params.clone().into_iter().chain(kind).collect(), estimate?))
        })
    }

    pub(super) fn of(results: &Results, summary: &Summary, name: &str) -> Self {
        let rows =
            summary.cells.iter().flat_map(|cell| Self::rows(&results.description, summary, cell, name));
        let mut dataset = Self::new(
            &results.description,
            name,
            &rows.collect::<Vec<_>>(),
            Self::caption(results, summary.cells.iter()),
        );
        dataset.notes.extend(results.manifest.notices.iter().cloned());
        dataset.notes.extend(summary.failures_note());
        dataset
    }

    /// What was run: the experiment, its game, its trials and its fixed parameters.
    pub fn caption<'c>(results: &Results, cells: impl Iterator<Item = &'c CellSummary> + Clone) -> String {
        let experiment = &results.manifest.experiment;
        let failed: u64 = cells.clone().map(|cell| u64::from(cell.failed)).sum();
        let failed = if failed > 0 { format!(", {} failed in all", grouped(failed)) } else { String::new() };
        let worlds =
            cells.clone().filter_map(|cell| cell.worlds.filter(|&worlds| worlds < cell.distinct)).max();
        let unit = worlds
            .map(|_| format!(", averaged within each {}", results.description.world))
            .unwrap_or_default();
        let counts = cells.map(|cell| u64::from(cell.distinct)).filter(|&count| count > 0);
        let (least, most) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));
        let from = if least < most { format!("{} to ", grouped(least)) } else { String::new() };
        let fixed = if experiment.params.is_empty() {
            String::new()
        } else {
            format!(" · {}", settings(&experiment.params))
        };
        format!(
            "{} · {} · {from}{} a cell{unit}{failed}{fixed}",
            results.name(),
            experiment.game,
            counted(most, "trial")
        )
    }

    /// A key with one value in all the rows is no dimension, and joins the caption.
    pub fn new(
        description: &Description,
        name: &str,
        rows: &[(Table, Estimate)],
        mut caption: String,
    ) -> Self {
        let keys: IndexSet<&String> = rows.iter().flat_map(|(params, _)| params.keys()).collect();
        let mut values = IndexMap::<&String, IndexSet<&Value>>::new();
        for key in keys {
            let mut own: IndexSet<&Value> =
                rows.iter().map(|(params, _)| params.get(key).unwrap_or(&Value::Null)).collect();
            if own.iter().all(|value| value.is_number()) {
                own.sort_by(|one, other| {
                    one.as_f64().unwrap_or(0.0).total_cmp(&other.as_f64().unwrap_or(0.0))
                });
            }
            if *key == description.member {
                own.sort_by_key(|value| value.as_str());
            }
            if own.len() == 1 {
                caption += &format!(" · {}", settings([(key, own[0])]));
            } else {
                values.insert(key, own);
            }
        }
        let point = |(params, estimate): &(Table, Estimate)| {
            let index = |(&key, own): (&&String, &IndexSet<&Value>)| {
                own.get_index_of(params.get(key).unwrap_or(&Value::Null)).unwrap_or(0)
            };
            Point { at: values.iter().map(index).collect(), estimate: *estimate }
        };
        let dimension = |(&key, own): (&&String, &IndexSet<&Value>)| Dimension {
            key: key.clone(),
            is_member: *key == description.member,
            label: description.axis_label(key),
            names: told_apart(own.iter().map(|value| label(value)).collect()),
            numbers: own.iter().map(|value| value.as_f64()).collect(),
        };
        let mut metric = description.metric_of(name);
        metric.label = super::Column { name: name.to_owned(), metric: metric.clone() }.label();
        Self {
            metric,
            caption,
            notes: Vec::new(),
            dimensions: values.iter().map(dimension).collect(),
            points: rows.iter().map(point).collect(),
        }
    }

    /// Keeps at most `most` values of a dimension, evenly spread, and says so.
    pub(super) fn thin(&mut self, dimension: usize, most: usize) {
        let Dimension { key, names, numbers, .. } = &mut self.dimensions[dimension];
        let count = names.len();
        if count <= most {
            return;
        }
        let kept: Vec<usize> = (0..most).map(|nth| nth * (count - 1) / (most - 1).max(1)).collect();
        *names = kept.iter().map(|&index| names[index].clone()).collect();
        *numbers = numbers.as_ref().map(|numbers| kept.iter().map(|&index| numbers[index]).collect());
        self.points.retain_mut(|point| {
            kept.binary_search(&point.at[dimension]).map(|index| point.at[dimension] = index).is_ok()
        });
        self.notes.push(format!(
            "{most} of the {} values of {key} are shown; summary.csv has them all.",
            grouped(count as u64)
        ));
    }

    /// The dimensions from the longest to the shortest, numbers before names.
    pub(super) fn by_prominence(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.dimensions.len()).collect();
        order.sort_by_key(|&index| {
            let dimension = &self.dimensions[index];
            (dimension.numbers.is_none(), dimension.is_member, std::cmp::Reverse(dimension.names.len()))
        });
        order
    }
}

/// Long names without the start and the end that they all share, since a plot may have to shorten them.
fn told_apart(names: Vec<String>) -> Vec<String> {
    const LONG: usize = 28;
    let words: Vec<Vec<&str>> =
        names.iter().map(|name| name.split_inclusive(['/', '_', '-']).collect()).collect();
    let fewest = words.iter().map(Vec::len).min().unwrap_or(0);
    if fewest == 0 || names.iter().all(|name| name.chars().count() <= LONG) {
        return names;
    }
    let start = (0..fewest - 1).take_while(|&at| words.iter().all(|own| own[at] == words[0][at])).count();
    let end = (1..fewest - start)
        .take_while(|&back| words.iter().all(|own| own[own.len() - back] == words[0][words[0].len() - back]))
        .count();
    let dots = |count: usize| if count > 0 { "…" } else { "" };
    words
        .iter()
        .map(|own| format!("{}{}{}", dots(start), own[start..own.len() - end].concat(), dots(end)))
        .collect()
}

pub(super) fn quantity(metric: &Metric) -> Quantity {
    let style = match metric.role {
        _ if metric.is_rate() => Style::Rate,
        Role::Cost => Style::Wide,
        _ => Style::Plain,
    };
    Quantity { label: metric.axis_label(), style }
}
