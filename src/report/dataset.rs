//! One metric over the axes of a sweep, ready to be laid out as a plot.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::query::METRIC;
use crate::plot::{Quantity, Style};
use crate::storage::spreadsheet;
use crate::summary::{CellSummary, Column, Summary};
use crate::sweep::Results;
use crate::{Description, Error, Metric, Result};
use plyground_core::game::Role;
use plyground_core::input::tree::{self, Table, label, settings};
use plyground_core::wording::format::{counted, grouped, with_unit};
use plyground_core::wording::suggest;
use plyground_stats::{Estimate, Sample};

/// The settings of a cell, or of a part of one, with its estimate.
pub(super) type Row = (Table, Estimate);

#[derive(Debug, Clone)]
pub(crate) struct Dimension {
    pub key: String,
    /// Whether its values are the members of a family of metrics.
    pub is_member: bool,
    /// Its values are sampled or measured, so that hardly two points share one.
    pub is_scattered: bool,
    /// Its label is the key with its unit.
    pub quantity: Quantity,
    pub values: Vec<Value>,
    /// Every value is a number, and they rise.
    pub is_numeric: bool,
    /// Its values are games or metrics, which do not share a scale.
    pub has_own_scales: bool,
    /// What to call some of its values.
    pub given_names: HashMap<Value, String>,
}

/// One metric in one game, of a dataset that has several of either.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    /// Its values in the dimensions that have their own scales.
    pub at: Table,
    pub column: Column,
    pub quantity: Quantity,
}

#[derive(Debug, Clone)]
pub(crate) struct Point {
    /// The index of its value in each dimension.
    pub at: Vec<usize>,
    pub estimate: Estimate,
}

#[derive(Debug, Clone)]
pub(crate) struct Dataset {
    pub column: Column,
    pub quantity: Quantity,
    /// If there are any, `column` and `quantity` speak for all of them together.
    pub parts: Vec<Part>,
    pub caption: String,
    pub notes: Vec<String>,
    /// Notes on what there was no room for.
    pub left_out: Vec<String>,
    pub dimensions: Vec<Dimension>,
    pub points: Vec<Point>,
}

impl Dimension {
    fn new(key: &str, quantity: Quantity, values: Vec<Value>) -> Self {
        Self {
            key: key.to_owned(),
            is_member: false,
            is_scattered: false,
            quantity,
            is_numeric: values.iter().all(Value::is_number),
            values,
            has_own_scales: false,
            given_names: HashMap::new(),
        }
    }

    /// Of the value at `index`.
    pub fn name(&self, index: usize) -> String {
        self.given_names.get(&self.values[index]).cloned().unwrap_or_else(|| label(&self.values[index]))
    }

    pub fn names(&self) -> Vec<String> {
        let names = (0..self.values.len()).map(|index| self.name(index)).collect();
        if self.given_names.is_empty() { trim_common_affixes(names) } else { names }
    }

    /// Where each value lies along an axis.
    pub fn places(&self) -> Vec<f64> {
        let place = |(index, value): (usize, &Value)| {
            value.as_f64().filter(|_| self.is_numeric).unwrap_or(index as f64)
        };
        self.values.iter().enumerate().map(place).collect()
    }
}

impl Point {
    pub fn on(&self, dimensions: &[usize]) -> Vec<usize> {
        dimensions.iter().map(|&dimension| self.at[dimension]).collect()
    }
}

impl Dataset {
    /// Each cell's settings and estimate for the metric `name`, or for each member of that family.
    pub fn rows<'s>(
        description: &'s Description,
        summary: &'s Summary,
        cell: &'s CellSummary,
        name: &'s str,
    ) -> impl Iterator<Item = Row> {
        summary.columns.iter().zip(&cell.estimates).filter_map(move |(column, &estimate)| {
            let member =
                if column.name == name { "" } else { column.name.strip_prefix(name)?.strip_prefix('.')? };
            let kind = (!member.is_empty()).then(|| (description.member.clone(), member.into()));
            Some((cell.params.clone().into_iter().chain(kind).collect(), estimate?))
        })
    }

    pub fn of(results: &Results, summary: &Summary, name: &str) -> Self {
        let rows =
            summary.cells.iter().flat_map(|cell| Self::rows(&results.description, summary, cell, name));
        let mut dataset = Self::new(
            &results.description,
            Column::of(&results.description, name),
            &rows.collect::<Vec<_>>(),
            Self::caption(results, summary),
        );
        dataset.notes.extend(results.manifest.notices.iter().cloned());
        dataset.notes.extend(summary.failures_note());
        dataset.notes.extend(summary.few_units_note().filter(|_| dataset.lacks_intervals()));
        dataset
    }

    /// What was run: the experiment, its game, its trials and its fixed parameters.
    pub fn caption(results: &Results, summary: &Summary) -> String {
        let (experiment, failed) = (&results.manifest.experiment, summary.failed());
        let failed = if failed > 0 { format!(", {} failed in all", grouped(failed)) } else { String::new() };
        let worlds = summary.cells.iter().find_map(CellSummary::averaged_worlds);
        let unit = worlds
            .map(|_| format!(", averaged within each {}", results.description.world))
            .unwrap_or_default();
        let counts = summary.cells.iter().map(|cell| u64::from(cell.distinct)).filter(|&count| count > 0);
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
    pub fn new(description: &Description, column: Column, rows: &[Row], mut caption: String) -> Self {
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
            is_member: *key == description.member,
            ..Dimension::new(
                key,
                Quantity::new(description.axis_label(key), Style::Plain),
                own.iter().copied().cloned().collect(),
            )
        };
        Self {
            quantity: column.quantity(),
            column,
            parts: Vec::new(),
            caption,
            notes: Vec::new(),
            left_out: Vec::new(),
            dimensions: values.iter().map(dimension).collect(),
            points: rows.iter().map(point).collect(),
        }
    }

    pub fn place(&self, key: &str) -> Option<usize> {
        self.dimensions.iter().position(|dimension| dimension.key == key)
    }

    /// The index of the part that `point` belongs to, if there are parts.
    pub fn part_of(&self, point: &Point) -> Option<usize> {
        let has = |(key, value): (&String, &Value)| {
            self.place(key).is_none_or(|own| self.dimensions[own].values[point.at[own]] == *value)
        };
        self.parts.iter().position(|part| part.at.iter().all(has))
    }

    /// Applies `OLD=NEW` to whichever value is called `OLD`. Either may have an `=` in it.
    pub fn rename(&mut self, text: &str) -> Result<()> {
        let all = self.dimensions.iter().enumerate().filter(|(_, own)| !own.is_scattered);
        let all = Vec::from_iter(all.flat_map(|(place, own)| {
            own.values.iter().map(move |value| (place, value.clone(), label(value)))
        }));
        let new = |old: &str| text.strip_prefix(old)?.strip_prefix('=');
        let Some(longest) =
            all.iter().map(|(.., old)| old).filter(|old| new(old).is_some()).max_by_key(|old| old.len())
        else {
            let (old, _) = text.split_once('=').ok_or_else(|| Error::input("expected OLD=NEW"))?;
            return Err(suggest::unknown(
                "value",
                old,
                all.iter().map(|(.., old)| old).collect::<IndexSet<_>>(),
            ));
        };
        for (place, value, _) in all.iter().filter(|(.., old)| old == longest) {
            let (own, name) = (&mut self.dimensions[*place], new(longest).unwrap_or_default());
            own.given_names.insert(value.clone(), name.to_owned());
            let renamed =
                self.parts.iter_mut().filter(|part| own.key == METRIC && part.at.get(METRIC) == Some(value));
            renamed.for_each(|part| part.quantity.label = name.to_owned());
        }
        Ok(())
    }

    pub fn lacks_intervals(&self) -> bool {
        self.points.iter().any(|point| point.estimate.low.is_none())
    }

    pub fn is_all_zero(&self) -> bool {
        self.points.iter().all(|point| point.estimate.mean == 0.0)
    }

    /// The settings of a point in some dimensions.
    pub fn settings(&self, point: &Point, dimensions: &[usize]) -> Table {
        let setting = |&index: &usize| {
            (self.dimensions[index].key.clone(), self.dimensions[index].values[point.at[index]].clone())
        };
        dimensions.iter().map(setting).collect()
    }

    /// The dimensions beside `used` that it takes to tell all the points apart. Those with their own scales are
    /// always among them, and otherwise earlier ones are preferred.
    pub fn distinguishing_dimensions(&self, used: &[usize]) -> Vec<usize> {
        let distinct =
            |kept: &[usize]| self.points.iter().map(|point| point.on(kept)).collect::<HashSet<_>>().len();
        let unused = (0..self.dimensions.len()).filter(|dimension| !used.contains(dimension));
        let (apart, others): (Vec<_>, Vec<_>) =
            unused.partition(|&dimension| self.dimensions[dimension].has_own_scales);
        let mut kept = [used, &apart].concat();
        let mut count = distinct(&kept);
        for dimension in others {
            if count == self.points.len() {
                break;
            }
            let with_it = distinct(&[&kept[..], &[dimension]].concat());
            if with_it > count {
                kept.push(dimension);
                count = with_it;
            }
        }
        kept.split_off(used.len())
    }

    /// The dimensions that vary among points which agree in `fixed`, except parents and children of those in
    /// `shown`.
    pub fn varying_beside(&self, fixed: &[usize], shown: &[usize]) -> Vec<usize> {
        let (mut firsts, mut varies) = (HashMap::new(), vec![false; self.dimensions.len()]);
        for point in &self.points {
            let first: &Point = firsts.entry(point.on(fixed)).or_insert(point);
            for (dimension, varies) in varies.iter_mut().enumerate() {
                *varies |= first.at[dimension] != point.at[dimension];
            }
        }
        let key = |dimension: usize| self.dimensions[dimension].key.as_str();
        let is_shown = |own| shown.iter().any(|&other| tree::overlaps(key(own), key(other)));
        (0..varies.len()).filter(|&own| varies[own] && !is_shown(own)).collect()
    }

    /// Keeps these values of a dimension, in this order.
    pub fn keep(&mut self, dimension: usize, kept: &[usize]) {
        let own = &mut self.dimensions[dimension];
        own.values = kept.iter().map(|&index| own.values[index].clone()).collect();
        own.is_numeric &= kept.is_sorted();
        let places: HashMap<usize, usize> = kept.iter().copied().zip(0..).collect();
        self.points.retain_mut(|point| {
            places.get(&point.at[dimension]).map(|&index| point.at[dimension] = index).is_some()
        });
    }

    /// Puts the values of a dimension in the order of their means, the highest first.
    pub fn sort(&mut self, dimension: usize) {
        let mut means = vec![Sample::default(); self.dimensions[dimension].values.len()];
        for point in &self.points {
            means[point.at[dimension]].add(point.estimate.mean);
        }
        let mut order = Vec::from_iter(0..means.len());
        order.sort_by(|&one, &other| means[other].mean().total_cmp(&means[one].mean()));
        self.keep(dimension, &order);
    }

    /// Keeps at most `most` values of a dimension, evenly spread, and says so.
    pub fn thin(&mut self, dimension: usize, most: usize) {
        let Dimension { key, values, .. } = &self.dimensions[dimension];
        let count = values.len();
        if count > most {
            let all = grouped(count as u64);
            self.left_out.push(format!(
                "{most} of the {all} values of {key} are shown, evenly spread. The CSV files have them all."
            ));
            self.keep(dimension, &Vec::from_iter((0..most).map(|nth| nth * (count - 1) / (most - 1).max(1))));
        }
    }

    /// Makes one dimension, the first, of all but the members of a family. Its values are the cells' settings.
    pub fn list_cells(&mut self) {
        let (members, others): (Vec<_>, Vec<_>) =
            (0..self.dimensions.len()).partition(|&index| self.dimensions[index].is_member);
        let mut names = IndexSet::new();
        let listed = |point: &Point| {
            let name = settings(self.settings(point, &others).iter().filter(|(_, value)| !value.is_null()));
            Point {
                at: [vec![names.insert_full(Value::from(name)).0], point.on(&members)].concat(),
                ..*point
            }
        };
        self.points = self.points.iter().map(listed).collect();
        let cells = Dimension::new("cell", Quantity::new("", Style::Plain), names.into_iter().collect());
        self.dimensions =
            [cells].into_iter().chain(members.iter().map(|&index| self.dimensions[index].clone())).collect();
    }

    /// As CSV, with a row for each point.
    pub fn save(&self, path: &Path) -> Result<()> {
        let keys = self.dimensions.iter().map(|dimension| dimension.key.clone());
        let mut bytes = Vec::new();
        spreadsheet::write_to(
            &mut bytes,
            path,
            keys.chain(spreadsheet::estimate_headings(&self.column.name)),
            |sheet| {
                self.points.iter().try_for_each(|Point { at, estimate }| {
                    sheet.values(
                        self.dimensions.iter().zip(at).map(|(dimension, &index)| &dimension.values[index]),
                    )?;
                    sheet.estimate(Some(*estimate))?;
                    sheet.end_row()
                })
            },
        )?;
        crate::storage::files::write_named(path, bytes)
    }

    /// The dimensions from the longest to the shortest, numbers before names.
    pub fn by_prominence(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.dimensions.len()).collect();
        order.sort_by_key(|&index| {
            let dimension = &self.dimensions[index];
            (!dimension.is_numeric, dimension.is_member, std::cmp::Reverse(dimension.values.len()))
        });
        order
    }
}

/// Removes the prefix and the suffix that long names share, since a plot may have to shorten them.
fn trim_common_affixes(names: Vec<String>) -> Vec<String> {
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

impl Column {
    pub(crate) fn quantity(&self) -> Quantity {
        Quantity { label: with_unit(&self.label(), &self.metric.unit), ..quantity(&self.metric) }
    }
}

pub(super) fn quantity(metric: &Metric) -> Quantity {
    let style = match metric.role {
        _ if metric.is_rate() => Style::Rate,
        Role::Cost => Style::Wide,
        _ => Style::Plain,
    };
    Quantity::new(metric.axis_label(), style)
}
