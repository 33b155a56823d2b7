//! A plot of the user's own choosing, from one folder or several.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::{Dataset, Summary};
use crate::error::{Error, Result};
use crate::input::tree;
use crate::input::tree::Table;
use crate::plot::Picture;
use crate::stats::Estimate;
use crate::sweep::{Results, Selection};
use crate::wording::suggest;

/// The key that tells folders apart.
pub(super) const FOLDER: &str = "folder";

pub(super) fn check_one_game(folders: &[Results]) -> Result<()> {
    let first = &folders[0];
    match folders.iter().find(|other| other.description.name() != first.description.name()) {
        Some(other) => Err(Error::input(format!(
            "{} and {} hold different games",
            first.path().display(),
            other.path().display()
        ))),
        None => Ok(()),
    }
}

pub(crate) struct Request<'r> {
    pub x: &'r str,
    pub y: &'r str,
    pub by: Option<&'r str>,
    pub selection: &'r str,
}

type Row = (Table, Estimate);

impl Request<'_> {
    pub fn draw(&self, folders: &[Results]) -> Result<Picture> {
        let first = &folders[0];
        check_one_game(folders)?;
        let summaries = folders.iter().map(Summary::of).collect::<Result<Vec<_>>>()?;
        let rows = self.rows(folders, &summaries)?;
        let caption = match folders {
            [only] => Dataset::caption(only, summaries[0].cells.iter()),
            _ => format!(
                "{} · {}",
                folders
                    .iter()
                    .map(Results::name)
                    .collect::<IndexSet<_>>()
                    .into_iter()
                    .collect::<Vec<_>>()
                    .join(", "),
                first.description.name()
            ),
        };
        let caption =
            if self.selection.is_empty() { caption } else { format!("{caption} · {}", self.selection) };
        let mut dataset =
            Dataset::new(&first.description, self.y, &self.with_needed_keys(rows, first)?, caption);
        dataset.notes.extend(
            folders.iter().flat_map(|results| results.manifest.notices.clone()).collect::<IndexSet<_>>(),
        );
        dataset.notes.extend(summaries.iter().filter_map(Summary::failures_note));
        let place = |key: &str| dataset.dimensions.iter().position(|dimension| dimension.key == key);
        let x = place(self.x).ok_or_else(|| {
            Error::input(format!("`{}` has the same value in all the chosen cells", self.x)).at("--x")
        })?;
        let by = self
            .by
            .map_or_else(|| place(&first.description.member).or(place(FOLDER)), place)
            .filter(|&by| by != x);
        Ok(dataset.along(Some(x), by))
    }

    /// The chosen cells, each with all of its parameters.
    fn rows(&self, folders: &[Results], summaries: &[Summary]) -> Result<Vec<Row>> {
        let (mut rows, mut refusals) = (Vec::new(), Vec::new());
        for (results, summary) in folders.iter().zip(summaries) {
            let manifest = &results.manifest;
            // A value may be in one folder and not in another.
            let Ok(selection) =
                Selection::parse(self.selection, &manifest.experiment).map_err(|error| refusals.push(error))
            else {
                continue;
            };
            for cell in summary.cells.iter().filter(|cell| selection.contains(&cell.params)) {
                let params = manifest.params_of(&cell.params);
                let mut all = params.as_object().map(tree::leaves).unwrap_or_default();
                // A player such as `a` is known by its kind.
                all.extend([self.x].into_iter().chain(self.by).filter_map(|key| {
                    Some((key.to_owned(), tree::name_of(tree::get(&params, key)?)?.clone()))
                }));
                all.insert(FOLDER.to_owned(), results.path().display().to_string().into());
                rows.extend(Dataset::rows(&results.description, summary, cell, self.y).map(
                    |(own, estimate)| {
                        // The axes come first, as the likeliest to explain a difference.
                        let is_asked = |key: &String| key == self.x || Some(key.as_str()) == self.by;
                        let plain: Table = own
                            .into_iter()
                            .filter(|(key, _)| {
                                *key == results.description.member || all.contains_key(key) || is_asked(key)
                            })
                            .collect();
                        (plain.clone().into_iter().chain(all.clone()).chain(plain).collect(), estimate)
                    },
                ));
            }
        }
        if let Some(refusal) = refusals.pop().filter(|_| refusals.len() + 1 == folders.len()) {
            return Err(refusal.at("--where"));
        }
        let metrics: IndexSet<&str> = summaries
            .iter()
            .flat_map(|summary| summary.columns.iter())
            .flat_map(|column| [&column.metric.name, &column.name])
            .map(String::as_str)
            .collect();
        match (rows.is_empty(), metrics.contains(self.y)) {
            (false, _) => Ok(rows),
            (true, true) => {
                Err(Error::input(format!("none of the chosen cells has a result for `{}`", self.y)))
            }
            (true, false) => Err(suggest::unknown("metric", self.y, metrics).at("--y")),
        }
    }

    /// Keeps `x` and `by`, and of the other keys those that tell rows apart, which become panels.
    fn with_needed_keys(&self, rows: Vec<Row>, first: &Results) -> Result<Vec<Row>> {
        let mut known: IndexSet<&str> =
            rows.iter().flat_map(|(params, _)| params.keys()).map(String::as_str).collect();
        let mut kept = Vec::new();
        for (flag, key) in [("--x", Some(self.x)), ("--by", self.by)] {
            let Some(key) = key else { continue };
            let axes = first.manifest.experiment.sweep.keys().map(String::as_str);
            let unknown = || {
                if suggest::nearest(key, known.iter().copied()).is_some() {
                    suggest::unknown("axis", key, &known)
                } else {
                    suggest::unknown("axis", key, axes)
                }
            };
            kept.push(*known.get(key).ok_or_else(|| unknown().at(flag))?);
        }
        let project = |params: &Table, keys: &[&str]| -> Table {
            keys.iter()
                .map(|&key| (key.to_owned(), params.get(key).cloned().unwrap_or(Value::Null)))
                .collect()
        };
        let distinct = |keys: &[&str]| {
            rows.iter().map(|(params, _)| project(params, keys)).collect::<HashSet<_>>().len()
        };
        // The folder says least about a difference, so it comes last.
        let is_name = |key: &str| key.rsplit_once('.').is_some_and(|(_, last)| last == tree::NAME_KEY);
        known.sort_by_key(|&key| (key == FOLDER, key != first.description.member, !is_name(key)));
        let mut count = distinct(&kept);
        for key in known {
            let with_key = if count < rows.len() { distinct(&[&kept[..], &[key]].concat()) } else { count };
            kept.extend((std::mem::replace(&mut count, with_key) < with_key).then_some(key));
        }
        Ok(rows.iter().map(|(params, estimate)| (project(params, &kept), *estimate)).collect())
    }
}
