//! A table for a paper.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::dataset::{Dataset, Part, Point};
use super::query::{METRIC, Query};
use crate::plot::{Quantity, Style};
use crate::storage::spreadsheet;
use crate::sweep::Results;
use crate::wording::markup;
use crate::{Error, Result};
use plyground_core::input::tree::label;
use plyground_core::limits;
use plyground_core::wording::format::{capitalised, listed, printable, with_decimals};
use plyground_stats::Estimate;

/// An axis with more values than this gives columns only if that is asked for.
const MAX_USUAL_COLUMNS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum TableFormat {
    Markdown,
    Latex,
    Csv,
}

pub(crate) struct MetricTable {
    dataset: Dataset,
    /// The dimensions that name a row.
    keys: Vec<usize>,
    across: Option<usize>,
    /// By their places in `keys`: the estimate in each column.
    rows: BTreeMap<Vec<usize>, Vec<Option<Estimate>>>,
    has_intervals: bool,
}

impl MetricTable {
    /// Whatever else differs between the cells names rows too, so nothing is averaged.
    pub fn of(
        folders: &[Results],
        metric: &str,
        [rows, columns]: [Option<&str>; 2],
        selection: &str,
        renames: &[String],
    ) -> Result<Self> {
        if rows.is_some() && rows == columns {
            return Err(Error::input("--rows and --columns must differ"));
        }
        let keys = [("--rows", rows), ("--columns", columns)]
            .into_iter()
            .filter_map(|(flag, key)| Some((flag, key?)));
        let dataset = Query { metric: ("--metric", metric), keys: keys.collect(), selection, renames }
            .dataset(folders)?;
        let [down, mut across] = [rows, columns].map(|key| dataset.place(key?));
        if columns.is_none() {
            across = dataset.place(METRIC).filter(|&metric| Some(metric) != down);
        }
        let mut shown = Vec::from_iter(down.into_iter().chain(across));
        let needed = dataset.distinguishing_dimensions(&shown);
        if columns.is_none() && across.is_none() && needed.len() + shown.len() > 1 {
            let length = |&dimension: &usize| dataset.dimensions[dimension].values.len();
            across = needed
                .iter()
                .copied()
                .filter(|dimension| length(dimension) <= MAX_USUAL_COLUMNS)
                .min_by_key(length);
        }
        shown.extend(needed);
        let mut keys = [&shown[..], &dataset.varying_beside(&Vec::from_iter(across), &shown)].concat();
        keys.retain(|&dimension| Some(dimension) != across);
        let width = across.map_or(1, |across| dataset.dimensions[across].values.len());
        limits::at_most(1000.0, "the table has", width as f64, "columns")?;
        let mut rows = BTreeMap::new();
        for point @ Point { at, estimate } in &dataset.points {
            rows.entry(point.on(&keys)).or_insert_with(|| vec![None; width])
                [across.map_or(0, |across| at[across])] = Some(*estimate);
        }
        let has_intervals = dataset.points.iter().any(|point| point.estimate.low.is_some());
        Ok(Self { dataset, keys, across, rows, has_intervals })
    }

    #[must_use]
    pub fn without_intervals(self) -> Self {
        Self { has_intervals: false, ..self }
    }

    pub fn notes(&self) -> &[String] {
        &self.dataset.notes
    }

    pub fn written(&self, format: TableFormat) -> Result<String> {
        match format {
            TableFormat::Markdown => Ok(self.markdown()),
            TableFormat::Latex => Ok(self.latex()),
            TableFormat::Csv => self.csv(),
        }
    }

    pub fn as_json(&self) -> Value {
        let row = |(place, values): (&Vec<usize>, _)| {
            let keys = self.keys.iter().map(|&key| self.dataset.dimensions[key].key.clone());
            json!({"params": Value::from_iter(keys.zip(self.values(place).cloned())), "labels": Value::from_iter(self.values(place).map(label)), "values": values})
        };
        let columns = self.across.map(|across| &self.dataset.dimensions[across]);
        json!({
            "metric": self.dataset.column.name,
            "columns": columns.map(|columns| json!({"axis": columns.key, "values": columns.values})),
            "headings": self.plain_headings(),
            "rows": Value::from_iter(self.rows.iter().map(row)),
        })
    }

    fn values(&self, place: &[usize]) -> impl Iterator<Item = &Value> {
        self.keys.iter().zip(place).map(|(&key, &value)| &self.dataset.dimensions[key].values[value])
    }

    /// Of the value at `index` in a dimension. A metric's name says what its figures are.
    fn name(&self, dimension: usize, index: usize) -> String {
        let own = &self.dataset.dimensions[dimension];
        let is_it = |part: &&Part| {
            own.key == METRIC
                && !own.given_names.contains_key(&own.values[index])
                && part.at.get(METRIC) == Some(&own.values[index])
        };
        let labels = IndexSet::<_>::from_iter(
            self.dataset.parts.iter().filter(is_it).map(|part| with_rate_unit(&part.quantity)),
        );
        if labels.len() == 1 { labels[0].clone() } else { own.name(index) }
    }

    fn key_headings(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|&key| self.dataset.dimensions[key].quantity.label.as_str())
    }

    /// A number needs its axis's name, and a name does not.
    fn column_headings(&self) -> Vec<String> {
        let Some((place, across)) = self.across.map(|across| (across, &self.dataset.dimensions[across]))
        else {
            return Vec::new();
        };
        let heading = |(index, value): (usize, &Value)| {
            if value.is_string() || value.is_object() || across.given_names.contains_key(value) {
                self.name(place, index)
            } else {
                format!("{} = {}", across.key, label(value))
            }
        };
        across.values.iter().enumerate().map(heading).collect()
    }

    /// The column headings, or the metric's name if there is only one column.
    fn value_headings(&self) -> Vec<String> {
        if self.across.is_some() { self.column_headings() } else { vec![self.dataset.column.name.clone()] }
    }

    /// What the figures are. A rate's unit is given here once.
    fn title(&self) -> String {
        let intervals = if self.has_intervals { " [95% CI]" } else { "" };
        let own =
            IndexSet::<_>::from_iter(self.dataset.parts.iter().map(|part| with_rate_unit(&part.quantity)));
        match own.len() {
            0 => with_rate_unit(&self.dataset.quantity) + intervals,
            _ => listed(&Vec::from_iter(own)) + intervals,
        }
    }

    /// Each row's keys, and each of its means with its interval. Plain means of one metric in one game have the same
    /// decimals, so they line up.
    fn fields(&self) -> impl Iterator<Item = (Vec<String>, Vec<[String; 2]>)> {
        let (dataset, mut largest, mut parts) = (&self.dataset, HashMap::<_, f64>::new(), HashMap::new());
        for point in &dataset.points {
            let part = dataset.part_of(point);
            parts.insert((point.on(&self.keys), self.across.map_or(0, |across| point.at[across])), part);
            largest
                .entry(part)
                .and_modify(|most| *most = most.max(point.estimate.mean.abs()))
                .or_insert(point.estimate.mean.abs());
        }
        // Where one metric is a rate in only some games, the heading cannot give the unit.
        let is_mixed = |own: &Part| {
            let differs =
                |other: &Part| (other.quantity.style == Style::Rate) != (own.quantity.style == Style::Rate);
            dataset.parts.iter().any(|other| other.at.get(METRIC) == own.at.get(METRIC) && differs(other))
        };
        let show = move |value: f64, part: Option<usize>| {
            let (column, quantity) = part.map_or((&dataset.column, &dataset.quantity), |part| {
                (&dataset.parts[part].column, &dataset.parts[part].quantity)
            });
            let decimals = if largest[&part] > 0.0 {
                (2.0 - largest[&part].log10().floor()).clamp(0.0, 12.0) as usize
            } else {
                0
            };
            match quantity.style {
                Style::Plain => with_decimals(value, decimals),
                Style::Wide => column.metric.show(value),
                style if part.is_some_and(|part| is_mixed(&dataset.parts[part])) => style.show(value),
                style => style.show(value).replace('%', ""),
            }
        };
        self.rows.iter().map(move |(place, values)| {
            let field = |(column, estimate): (usize, &Option<Estimate>)| {
                let Some(found) = estimate else { return ["–".to_owned(), String::new()] };
                let show = |value| show(value, parts[&(place.clone(), column)]);
                let interval = found.interval().filter(|_| self.has_intervals);
                [
                    show(found.mean),
                    interval
                        .map(|(low, high)| format!("[{}, {}]", show(low), show(high)))
                        .unwrap_or_default(),
                ]
            };
            let names = self.keys.iter().zip(place).map(|(&key, &index)| self.name(key, index));
            (names.collect(), values.iter().enumerate().map(field).collect())
        })
    }

    fn markdown(&self) -> String {
        let line = |fields: Vec<String>| format!("| {} |\n", fields.join(" | "));
        let columns = self.value_headings();
        let mut text = line(
            self.key_headings().chain(columns.iter().map(String::as_str)).map(markup::markdown).collect(),
        );
        text += &line(
            self.keys.iter().map(|_| ":--").chain(columns.iter().map(|_| "--:")).map(str::to_owned).collect(),
        );
        for (keys, figures) in self.fields() {
            let figures = figures.iter().map(|both| both.join(" ").trim_end().to_owned());
            text += &line(keys.iter().map(|key| markup::markdown(key)).chain(figures).collect());
        }
        format!(
            "{text}\n{}",
            markup::markdown(&format!("{}: {}", capitalised(&self.title()), self.dataset.caption))
        )
    }

    /// Only the `tabular`, so that the paper decides on its float and caption.
    fn latex(&self) -> String {
        let line = |fields: Vec<String>| format!("{} \\\\\n", fields.join(" & "));
        let (span, alignment) = if self.has_intervals { (2, r"r@{\,}l") } else { (1, "r") };
        let spanning = |span: usize, alignment: &str, text: &str| {
            format!(r"\multicolumn{{{span}}}{{{alignment}}}{{{}}}", markup::latex(text))
        };
        let (columns, keys) = (self.column_headings(), self.keys.len());
        let width = columns.len().max(1);
        let is_numeric = |&key: &usize| self.dataset.dimensions[key].is_numeric;
        let key_alignments =
            String::from_iter(self.keys.iter().map(|key| if is_numeric(key) { 'r' } else { 'l' }));
        let mut text =
            format!("% {}\n% It needs \\usepackage{{booktabs}}.\n", printable(&self.dataset.caption));
        text += &format!("\\begin{{tabular}}{{{key_alignments}{}}}\n\\toprule\n", alignment.repeat(width));
        let mut headings = Vec::from_iter(self.key_headings().map(markup::latex));
        if columns.is_empty() {
            headings.push(spanning(span, "c", &self.title()));
        } else {
            text +=
                &line([vec![String::new(); keys], vec![spanning(span * width, "c", &self.title())]].concat());
            text += &format!("\\cmidrule(lr){{{}-{}}}\n", keys + 1, keys + span * width);
            headings.extend(
                columns
                    .iter()
                    .map(|heading| spanning(span, if self.has_intervals { "c" } else { "r" }, heading)),
            );
        }
        text += &(line(headings) + "\\midrule\n");
        for (keys, figures) in self.fields() {
            let figure = |[mean, interval]: &[String; 2]| match self.has_intervals {
                true => format!(
                    r"{} & {{\scriptsize {}}}",
                    markup::latex_prose(mean),
                    markup::latex_prose(interval).replace("{[}", "[")
                ),
                false => markup::latex_prose(mean),
            };
            text += &line(
                keys.iter().map(|key| markup::latex_prose(key)).chain(figures.iter().map(figure)).collect(),
            );
        }
        text + "\\bottomrule\n\\end{tabular}"
    }

    /// For each column of figures, in a file that programs read.
    fn plain_headings(&self) -> Vec<String> {
        let metrics =
            self.across.map(|across| &self.dataset.dimensions[across]).filter(|across| across.key == METRIC);
        let names = metrics.map_or_else(|| self.value_headings(), |metrics| metrics.names());
        names.iter().map(|name| name.replace(" = ", "=")).collect()
    }

    /// With every digit.
    fn csv(&self) -> Result<String> {
        let names = self.plain_headings();
        let fields = if self.has_intervals { 3 } else { 1 };
        let figures =
            names.iter().flat_map(|name| spreadsheet::estimate_headings(name).into_iter().take(fields));
        let headings = self.keys.iter().map(|&key| self.dataset.dimensions[key].key.clone()).chain(figures);
        let mut bytes = Vec::new();
        spreadsheet::write_to(&mut bytes, Path::new("the table"), headings, |sheet| {
            self.rows.iter().try_for_each(|(place, estimates)| {
                sheet.values(self.values(place))?;
                for &estimate in estimates {
                    if self.has_intervals {
                        sheet.estimate(estimate)
                    } else {
                        sheet.number(estimate.map(|found| found.mean))
                    }?;
                }
                sheet.end_row()
            })
        })?;
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
    }
}

fn with_rate_unit(quantity: &Quantity) -> String {
    format!("{}{}", quantity.label, if quantity.style == Style::Rate { " (%)" } else { "" })
}
