//! One metric over the chosen cells of one folder or several, for a plot or a table of the user's own.

use indexmap::IndexSet;
use serde_json::Value;

use super::dataset::{Dataset, Row};
use super::filter::{FOLDER, Filter, FolderCell};
use super::worlds::WorldFilter;
use super::{filter, worlds};
use crate::plot::{Quantity, Style};
use crate::summary::{Column, Summary};
use crate::sweep::{Clause, Results, TIMINGS};
use crate::{Description, Error, Metric, Result};
use plyground_core::input::tree::{self, Table};
use plyground_core::wording::suggest;
use plyground_stats::Estimate;

/// A flag, and the name that was given with it.
pub(super) type Flag<'q> = (&'static str, &'q str);

pub(super) struct Query<'q> {
    /// A metric, a family of them, or a timing.
    pub metric: Flag<'q>,
    /// What is to be laid out. Each is a parameter, `folder`, the game's word for a world, or else a metric.
    pub keys: Vec<Flag<'q>>,
    pub selection: &'q str,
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
        match self.timings[folder].iter().find(|(own, _)| *own == name) {
            Some((_, timings)) => Vec::from_iter(
                timings[cell.number as usize].map(|figure| (cell.params.clone(), Estimate::bare(figure))),
            ),
            None => Dataset::rows(&member.results.description, &self.summaries[folder], cell, name).collect(),
        }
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
        let keys = self.keys.iter().chain([&self.metric]).map(|&(_, key)| key);
        let groups = Results::by_group(folders, keys.clone().chain(clauses.iter().map(|clause| clause.key)))?;
        if groups.is_some() && keys.clone().any(|key| TIMINGS.contains(&key)) {
            return Err(Error::input("a timing is of a whole cell, and not of one group"));
        }
        let folders = groups.as_deref().unwrap_or(folders);
        let (summaries, description) = (filter::summaries(folders)?, &folders[0].description);
        let members = FolderCell::all(folders, &summaries);
        let worlds = WorldFilter::take_from(&mut clauses, folders).map_err(at_flag)?;
        let filter = Filter::of(clauses, &members).map_err(at_flag)?;
        let chosen = Vec::from_iter(members.iter().filter(|member| filter.admits(member)));

        let asked = || keys.clone().filter(|name| TIMINGS.contains(name));
        let timings = folders
            .iter()
            .map(|results| asked().map(|name| (name, results.timings(name))).collect())
            .collect();
        let figures = CellValues { summaries: &summaries, timings };
        let (flag, metric) = self.metric;
        if !figures.names().contains(metric) {
            return Err(suggest::unknown("metric", metric, figures.names()).at(flag));
        }
        let is_world =
            |key: &str| key == description.world && folders.iter().any(|results| results.names_worlds);
        let mut measured = Vec::new();
        for &(flag, key) in self.keys.iter().filter(|&&(_, key)| key != description.member && !is_world(key))
        {
            match filter::check_key(key, &members) {
                Err(_) if flag == "--x" && figures.names().contains(key) => measured.push(key),
                checked => checked.map_err(|error| error.at(flag))?,
            }
        }
        // Where the cells differ in the parameter of that name, it is the one that is meant.
        let has_one_source = || {
            chosen
                .windows(2)
                .all(|pair| pair[0].setting(&description.world) == pair[1].setting(&description.world))
        };
        let is_by_world =
            !worlds.is_empty() || (self.keys.iter().any(|&(_, key)| is_world(key)) && has_one_source());
        if is_by_world && (TIMINGS.contains(&metric) || !measured.is_empty()) {
            return Err(Error::input(format!(
                "a timing, or a metric on --x, is of a whole cell and not of one {}",
                description.world
            )));
        }

        let mut rows = Vec::new();
        for member in chosen {
            let own = if is_by_world {
                worlds::rows(member, &summaries[member.place.0], metric, &worlds)?
            } else {
                figures.of(member, metric)
            };
            let all = self.parameters(member);
            for (own, estimate) in own {
                let is_kept =
                    |key: &String| *key == description.member || all.contains_key(key) || is_world(key);
                let own = Table::from_iter(own.into_iter().filter(|(key, _)| is_kept(key)));
                let measure = |&key: &&str| {
                    let is_same_member = |(other, _): &Row| {
                        other
                            .get(&description.member)
                            .is_none_or(|its| Some(its) == own.get(&description.member))
                    };
                    Some((
                        key.to_owned(),
                        figures.of(member, key).into_iter().find(is_same_member)?.1.mean.into(),
                    ))
                };
                let Some(measures) = measured.iter().map(measure).collect::<Option<Table>>() else {
                    continue;
                };
                // The axes come first, as the likeliest to explain a difference.
                rows.push((
                    own.clone().into_iter().chain(all.clone()).chain(own).chain(measures).collect(),
                    estimate,
                ));
            }
        }
        if rows.is_empty() {
            return Err(Error::input(format!("none of the chosen cells has a result for `{metric}`")));
        }
        let (column, quantity) = column(description, metric);
        let rows = self.without_constants(&rows, description);
        let mut dataset = Dataset {
            quantity,
            ..Dataset::new(description, column, &rows, self.caption(folders, &summaries))
        };
        for dimension in &mut dataset.dimensions {
            let is_sampled =
                folders.iter().any(|results| results.manifest.experiment.is_sampled(&dimension.key));
            dimension.is_scattered = is_sampled && dimension.is_numeric;
            if measured.contains(&dimension.key.as_str()) {
                (dimension.is_scattered, dimension.quantity) =
                    (true, self::column(description, &dimension.key).1);
            }
        }
        dataset.notes.extend(
            folders.iter().flat_map(|results| results.manifest.notices.clone()).collect::<IndexSet<_>>(),
        );
        dataset.notes.extend(summaries.iter().filter_map(Summary::failures_note));
        let is_bare = dataset.lacks_intervals() && !TIMINGS.contains(&metric);
        dataset.notes.extend(summaries.iter().find_map(Summary::few_units_note).filter(|_| is_bare));
        Ok(dataset)
    }

    /// All of them by dotted key, and the folder. A table such as the player `a` is there whole if it was asked for.
    fn parameters(&self, member: &FolderCell) -> Table {
        let params = member.results.manifest.params_of(&member.cell.params);
        let mut all = params.as_object().map(tree::leaves).unwrap_or_default();
        for &(_, key) in &self.keys {
            let whole = member.cell.params.get(key).or_else(|| tree::name_of(tree::get(&params, key)?));
            all.extend(whole.map(|whole| (key.to_owned(), whole.clone())));
        }
        all.insert(FOLDER.to_owned(), member.results.path().display().to_string().into());
        all
    }

    /// Keeps the keys that were asked for, and then those that vary.
    fn without_constants(&self, rows: &[Row], description: &Description) -> Vec<Row> {
        let mut others: IndexSet<&str> =
            rows.iter().flat_map(|(params, _)| params.keys()).map(String::as_str).collect();
        let asked = Vec::from_iter(self.keys.iter().map(|&(_, key)| key).filter(|key| others.contains(key)));
        others.retain(|&key| rows.iter().any(|(params, _)| params.get(key) != rows[0].0.get(key)));
        // The folder says least about a difference, so it comes last.
        let is_name = |key: &str| key.rsplit_once('.').is_some_and(|(_, last)| last == tree::NAME_KEY);
        others.sort_by_key(|&key| (key == FOLDER, key != description.member, !is_name(key)));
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
                format!("{} · {}", names.join(", "), folders[0].description.name())
            }
        };
        if self.selection.is_empty() { caption } else { format!("{caption} · {}", self.selection) }
    }
}

/// Of a metric or a timing.
fn column(description: &Description, name: &str) -> (Column, Quantity) {
    let mut column = Column::of(description, name);
    if let Some(per) = name.strip_prefix("cpu_seconds").filter(|_| TIMINGS.contains(&name)) {
        column.metric = Metric::mean(name, &format!("CPU time{}", per.replace('_', " ")), "");
        let quantity = Quantity::new(column.label(), Style::Time);
        return (column, quantity);
    }
    let quantity = column.quantity();
    (column, quantity)
}
