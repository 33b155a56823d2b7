//! Metrics over the chosen cells of one folder or several, for a plot or a table of the user's own.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::Value;

use super::dataset::{Dataset, Part, Row};
use super::filter::{FOLDER, Filter, FolderCell, GAME};
use super::players::PLAYER;
use super::worlds::WorldFilter;
use super::{filter, worlds};
use crate::plot::{Quantity, Style};
use crate::summary::{Column, Summary};
use crate::sweep::{Clause, Results, TIMINGS};
use crate::{Description, Error, Metric, Result};
use plyground_core::input::tree::{self, Table};
use plyground_core::wording::format::listed;
use plyground_core::wording::suggest;
use plyground_stats::Estimate;

/// The key that tells several metrics apart.
pub(super) const METRIC: &str = "metric";

/// A flag, and the name that was given with it.
pub(super) type Flag<'q> = (&'static str, &'q str);

pub(super) struct Query<'q> {
    /// A metric, a family of them or a timing, or several with commas between them.
    pub metric: Flag<'q>,
    /// What is to be laid out. Each is a parameter, `folder`, `game`, `metric`, the game's word for a world, or else a metric.
    pub keys: Vec<Flag<'q>>,
    pub selection: &'q str,
    pub renames: &'q [String],
}

type ByCell = Vec<Option<f64>>;

/// A cell's figures by name.
struct CellValues<'f> {
    summaries: &'f [Summary],
    /// For each folder, each timing that was asked for.
    timings: Vec<Vec<(&'f str, ByCell)>>,
}

impl CellValues<'_> {
    /// With the key that tells the members of a family apart, for each that the cell has.
    fn of(&self, member: &FolderCell, name: &str) -> Vec<Row> {
        let (folder, cell) = (member.place.0, member.cell);
        let is_column = self.summaries[folder].columns_of(name).next().is_some();
        match self.timings[folder].iter().find(|(own, _)| *own == name && !is_column) {
            Some((_, timings)) => Vec::from_iter(
                timings[cell.number as usize].map(|figure| (cell.params.clone(), Estimate::bare(figure))),
            ),
            None => Dataset::rows(&member.results.description, &self.summaries[folder], cell, name).collect(),
        }
    }

    /// `row` of the `member`, with `all` its parameters and the means of the `measured` metrics. `None` if it lacks one.
    fn completed(
        &self,
        (own, estimate): Row,
        member: &FolderCell,
        all: &Table,
        measured: &[&str],
    ) -> Option<Row> {
        let noun = &member.results.description.member;
        let is_kept = |key: &String| key == noun || all.contains_key(key) || is_world(member.results, key);
        let own = Table::from_iter(own.into_iter().filter(|(key, _)| is_kept(key)));
        let measure = |&key: &&str| {
            let is_same_member =
                |(other, _): &Row| other.get(noun).is_none_or(|its| Some(its) == own.get(noun));
            Some((key.to_owned(), self.of(member, key).into_iter().find(is_same_member)?.1.mean.into()))
        };
        let measures = measured.iter().map(measure).collect::<Option<Table>>()?;
        // The axes come first, as the likeliest to explain a difference.
        Some((own.clone().into_iter().chain(all.clone()).chain(own).chain(measures).collect(), estimate))
    }

    fn names(&self) -> IndexSet<&str> {
        let columns = self.summaries.iter().flat_map(|summary| summary.columns.iter());
        columns
            .flat_map(|column| [&column.metric.name, &column.name])
            .map(String::as_str)
            .chain(TIMINGS)
            .collect()
    }
}

impl Query<'_> {
    /// It has a dimension for all that differs between the cells, those of [`keys`](Self::keys) first.
    pub fn dataset(&self, folders: &[Results]) -> Result<Dataset> {
        let at_flag = |error: Error| error.at("--where");
        let mut clauses = Clause::parse_all(self.selection).map_err(at_flag)?;
        let metrics = Vec::from_iter(IndexSet::<_>::from_iter(self.metric.1.split(',').map(str::trim)));
        let keys = Vec::from_iter(
            self.keys.iter().map(|&(_, key)| key).chain(clauses.iter().map(|clause| clause.key)),
        );
        let timings =
            Vec::from_iter(keys.iter().chain(&metrics).copied().filter(|name| TIMINGS.contains(name)));
        let groups = Results::by_group(folders, keys.iter().copied())?;
        if groups.is_some() && !timings.is_empty() {
            return Err(Error::input("a timing is of a whole cell, and not of one group"));
        }
        let folders = groups.as_deref().unwrap_or(folders);
        let summaries =
            folders.iter().map(|results| Summary::suiting(results, &metrics, keys.iter().copied()));
        let summaries = summaries.collect::<Result<Vec<_>>>()?;
        let members = FolderCell::all(folders, &summaries);
        let worlds = WorldFilter::take_from(&mut clauses, folders).map_err(at_flag)?;
        let filter = Filter::of(clauses, &members).map_err(at_flag)?;
        let chosen = Vec::from_iter(members.iter().filter(|member| filter.admits(member)));

        let timed = |results: &Results| timings.iter().map(|&name| (name, results.timings(name))).collect();
        let figures = CellValues { summaries: &summaries, timings: folders.iter().map(timed).collect() };
        let measured = self.check_names(&metrics, &figures, &members)?;
        // Where the cells differ in the parameter of that name, it is the one that is meant.
        let by_world = self.keys.iter().find(|&&(_, key)| {
            folders.iter().any(|results| is_world(results, key))
                && chosen.windows(2).all(|pair| pair[0].setting(key) == pair[1].setting(key))
        });
        let worlds = Some(&worlds).filter(|worlds| !worlds.is_empty() || by_world.is_some());
        if worlds.is_some() && !(timings.is_empty() && measured.is_empty()) {
            let world = &folders[0].description.world;
            return Err(Error::input(format!(
                "a timing, or a metric on --x, is of a whole cell and not of one {world}"
            )));
        }

        let (mut rows, mut parts, mut notes) = (Vec::new(), Vec::<Part>::new(), IndexSet::new());
        for (&metric, member) in
            metrics.iter().flat_map(|metric| chosen.iter().map(move |member| (metric, member)))
        {
            let (summary, results) = (&summaries[member.place.0], member.results);
            let own = worlds.map_or_else(
                || Ok(figures.of(member, metric)),
                |worlds| worlds::rows(member, summary, metric, worlds),
            )?;
            if summary.columns_of(metric).next().is_none() && !TIMINGS.contains(&metric) {
                notes.insert(format!("{} has no `{metric}`.", results.path().display()));
            }
            let mut all = self.parameters(member);
            all.extend((metrics.len() > 1).then(|| (METRIC.to_owned(), metric.into())));
            let at = Table::from_iter(
                [GAME, METRIC].into_iter().filter_map(|key| Some((key.to_owned(), all.get(key)?.clone()))),
            );
            if !own.is_empty() && parts.iter().all(|part| part.at != at) {
                let (column, quantity) = match summary
                    .columns
                    .iter()
                    .find(|column| column.name == metric && !TIMINGS.contains(&metric))
                {
                    Some(column) => (column.clone(), column.quantity()),
                    None => column(&results.description, metric),
                };
                parts.push(Part { at, column, quantity });
            }
            rows.extend(own.into_iter().filter_map(|row| figures.completed(row, member, &all, &measured)));
        }
        if rows.is_empty() {
            return Err(Error::input(format!(
                "none of the chosen cells has a result for `{}`",
                self.metric.1
            )));
        }
        let mut dataset = self.assembled(&rows, parts, folders, self.caption(folders, &summaries), &measured);
        for rename in self.renames {
            dataset.rename(rename).map_err(|error| error.at("--rename"))?;
        }
        notes.extend(folders.iter().flat_map(|results| results.manifest.notices.clone()));
        notes.extend(summaries.iter().filter_map(Summary::failures_note));
        let is_bare = dataset.lacks_intervals() && !metrics.iter().any(|metric| TIMINGS.contains(metric));
        notes.extend(summaries.iter().find_map(Summary::few_units_note).filter(|_| is_bare));
        dataset.notes.extend(notes);
        Ok(dataset)
    }

    /// Refuses a metric or a key that no cell has. Returns the keys that are metrics.
    fn check_names(
        &self,
        metrics: &[&str],
        figures: &CellValues,
        members: &[FolderCell],
    ) -> Result<Vec<&str>> {
        if let Some(metric) = metrics.iter().find(|metric| !figures.names().contains(*metric)) {
            return Err(suggest::unknown("metric", metric, figures.names()).at(self.metric.0));
        }
        let is_no_parameter = |key: &str| {
            key == METRIC
                || members
                    .iter()
                    .any(|member| key == member.results.description.member || is_world(member.results, key))
        };
        let mut measured = Vec::new();
        for &(flag, key) in self.keys.iter().filter(|&&(_, key)| !is_no_parameter(key)) {
            match filter::check_key(key, members) {
                Err(_) if flag == "--x" && figures.names().contains(key) => measured.push(key),
                checked => checked.map_err(|error| error.at(flag))?,
            }
        }
        Ok(measured)
    }

    fn assembled(
        &self,
        rows: &[Row],
        parts: Vec<Part>,
        folders: &[Results],
        caption: String,
        measured: &[&str],
    ) -> Dataset {
        let description = &folders[0].description;
        let labels = Vec::from_iter(IndexSet::<_>::from_iter(parts.iter().map(|part| part.column.label())));
        let (mut column, mut quantity) = (parts[0].column.clone(), parts[0].quantity.clone());
        if parts.iter().any(|part| part.quantity.label != quantity.label) {
            let style =
                Some(quantity.style).filter(|&style| parts.iter().all(|part| part.quantity.style == style));
            let name = if parts[0].at.contains_key(METRIC) { "value" } else { self.metric.1 };
            column = Column { name: name.to_owned(), metric: Metric::mean(name, &listed(&labels), "") };
            quantity = Quantity::new(listed(&labels), style.unwrap_or(Style::Plain));
        }
        let mut dataset = Dataset {
            quantity,
            ..Dataset::new(description, column, &self.without_constants(rows, description), caption)
        };
        for dimension in &mut dataset.dimensions {
            let key = dimension.key.as_str();
            let is_sampled = folders.iter().any(|results| results.manifest.experiment.is_sampled(key));
            let labels = IndexSet::<_>::from_iter(folders.iter().map(|results| results.axis_label(key)));
            dimension.quantity.label = if labels.len() == 1 { labels[0].clone() } else { key.to_owned() };
            dimension.is_scattered = is_sampled && dimension.is_numeric;
            if measured.contains(&key) {
                (dimension.is_scattered, dimension.quantity) = (true, self::column(description, key).1);
            }
            dimension.has_own_scales = parts[0].at.contains_key(key);
            if key == GAME {
                let titles = folders
                    .iter()
                    .map(|results| &results.description)
                    .map(|own| (own.name().into(), own.title.clone()));
                dimension.given_names = titles.collect();
            }
        }
        if parts.len() > 1 {
            dataset.parts = parts;
        }
        dataset
    }

    /// All of them by dotted key, with the folder and the game. A table such as the player `a` is there whole if it was asked for.
    fn parameters(&self, member: &FolderCell) -> Table {
        let (params, roles) =
            (member.results.manifest.params_of(&member.cell.params), member.results.roles());
        let mut all = params.as_object().map(tree::leaves).unwrap_or_default();
        for key in self.keys.iter().map(|&(_, key)| key).chain([GAME, FOLDER]) {
            let Some(value) = member.setting(key) else { continue };
            // It would otherwise seem to vary under its other name too.
            if let Some(other) = [roles.in_full(key), roles.in_short(key)]
                .iter()
                .find(|other| *other != key && member.cell.params.contains_key(*other))
            {
                all.shift_remove(other);
            }
            let whole = if member.cell.params.contains_key(key) || !value.is_object() {
                Some(&value)
            } else {
                tree::name_of(&value)
            };
            all.extend(whole.map(|whole| (key.to_owned(), whole.clone())));
        }
        all
    }

    /// Keeps the keys that were asked for, and then those that vary within a game.
    fn without_constants(&self, rows: &[Row], description: &Description) -> Vec<Row> {
        let mut others: IndexSet<&str> =
            rows.iter().flat_map(|(params, _)| params.keys()).map(String::as_str).collect();
        let asked = Vec::from_iter(self.keys.iter().map(|&(_, key)| key).filter(|key| others.contains(key)));
        let firsts =
            HashMap::<_, _>::from_iter(rows.iter().rev().map(|(params, _)| (params.get(GAME), params)));
        let varies =
            |key: &str| rows.iter().any(|(params, _)| params.get(key) != firsts[&params.get(GAME)].get(key));
        others.retain(|&key| if key == GAME { firsts.len() > 1 } else { key != PLAYER && varies(key) });
        // The folder says least about a difference, so it comes last.
        let is_name = |key: &str| key.rsplit_once('.').is_some_and(|(_, last)| last == tree::NAME_KEY);
        others.sort_by_key(|&key| (key == FOLDER, key != GAME, key != description.member, !is_name(key)));
        let project = |params: &Table| {
            asked
                .iter()
                .chain(&others)
                .map(|&key| (key.to_owned(), params.get(key).cloned().unwrap_or(Value::Null)))
                .collect()
        };
        rows.iter().map(|(params, estimate)| (project(params), *estimate)).collect()
    }

    fn caption(&self, folders: &[Results], summaries: &[Summary]) -> String {
        let caption = match folders {
            [only] => Dataset::caption(only, &summaries[0]),
            _ => {
                let names = Vec::from_iter(folders.iter().map(Results::name).collect::<IndexSet<_>>());
                let games =
                    IndexSet::<_>::from_iter(folders.iter().map(|results| results.description.name()));
                if games.len() == 1 {
                    format!("{} · {}", names.join(", "), games[0])
                } else {
                    names.join(", ")
                }
            }
        };
        if self.selection.is_empty() { caption } else { format!("{caption} · {}", self.selection) }
    }
}

fn is_world(results: &Results, key: &str) -> bool {
    results.names_worlds && key == results.description.world
}

/// Of a metric or a timing.
pub(super) fn column(description: &Description, name: &str) -> (Column, Quantity) {
    let mut column = Column::of(description, name);
    if let Some(per) = name.strip_prefix("cpu_seconds").filter(|_| TIMINGS.contains(&name)) {
        column.metric = Metric::mean(name, &format!("CPU time{}", per.replace('_', " ")), "");
        let quantity = Quantity::new(column.label(), Style::Time);
        return (column, quantity);
    }
    let quantity = column.quantity();
    (column, quantity)
}
