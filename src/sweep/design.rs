//! Which cells an experiment has: the union of its grids, crossed with its sample, less those that it excludes.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::Experiment;
use super::tables::{ladder_tables, tables};
use crate::{Error, Result};
use plyground_core::input::tree::{self, Table};
use plyground_core::limits;

/// Every pair of more would be too many cells.
pub(super) const MAX_PLAYERS: usize = 1000;

/// The values of each axis, by dotted key. It stands for all their combinations.
pub(crate) type Grid = IndexMap<String, Vec<Value>>;

pub(super) fn size(grid: &Grid) -> f64 {
    grid.values().map(|values| values.len() as f64).product()
}

/// The first axis changes slowest.
fn combinations(grid: &Grid) -> impl Iterator<Item = Table> {
    combinations_of(grid.iter().map(|(key, values)| (key, &values[..])).collect())
}

fn combinations_of<'g>(axes: Vec<(&'g String, &'g [Value])>) -> impl Iterator<Item = Table> {
    let count = axes.iter().map(|(_, values)| values.len()).product();
    (0..count).map(move |position| {
        let mut stride: usize = count;
        let pick = |&(key, values): &(&String, &[Value])| {
            stride /= values.len();
            (key.clone(), values[position / stride % values.len()].clone())
        };
        axes.iter().map(pick).collect()
    })
}

/// The axis of `grid` that `key` is a part of, and the rest of `key`.
pub(super) fn parent_axis<'k>(grid: &Grid, key: &'k str) -> Option<(&'k str, &'k str)> {
    let whole = tree::key_and_parents(key).skip(1).find(|&whole| grid.contains_key(whole))?;
    Some((whole, &key[whole.len() + 1..]))
}

impl Experiment {
    /// How many cells there are before any is left out. Refuses too many.
    pub(super) fn max_cells(&self) -> Result<usize> {
        let points = self.sample.as_ref().map_or(1, |sample| sample.count);
        let (seats, tables) = self.seating();
        let others = |grid: &Grid| {
            grid.iter()
                .filter(|(key, _)| !seats.contains(key))
                .map(|(_, values)| values.len() as f64)
                .product::<f64>()
        };
        let cells = f64::from(points) * tables.len() as f64 * self.grids.iter().map(others).sum::<f64>();
        limits::cells("the sweep has", cells, "cells")
    }

    /// The axes through which players rotate, and each table's place on each. Without any, there is one empty table.
    fn seating(&self) -> (Vec<String>, Vec<Vec<usize>>) {
        let seats = self.rotated_seats();
        let players = |seat: &String| self.grids.first()?.get(seat);
        let is_even = |first: &&Vec<Value>| {
            self.grids.iter().all(|grid| seats.iter().all(|seat| grid.get(seat) == Some(first)))
        };
        match seats
            .first()
            .and_then(players)
            .filter(is_even)
            .filter(|players| (1..=MAX_PLAYERS).contains(&players.len()))
        {
            Some(players) => {
                let tables = match &self.ladder {
                    Some(key) => ladder_tables(players, key, seats.len()),
                    None => tables(players, seats.len(), self.seed),
                };
                (seats, tables)
            }
            None => (Vec::new(), vec![Vec::new()]),
        }
    }

    /// Adds to each grid the axes that only other grids have, with the value that its cells would have
    /// anyway. A cell then has one canonical form, however it was written.
    pub(super) fn complete_grids(&mut self, defaults: &Table) -> Result<()> {
        self.max_cells()?;
        let keys: IndexSet<String> = self.grids.iter().flat_map(Grid::keys).cloned().collect();
        let (base, mut unset) = (self.base(defaults), HashSet::new());
        let lacked =
            Vec::from_iter(keys.iter().filter(|&key| self.grids.iter().any(|grid| !grid.contains_key(key))));
        for grid in &mut self.grids {
            let overlaps = |key: &str| grid.keys().any(|own| tree::overlaps(own, key));
            let values = |key: &String| {
                grid.get(key).cloned().unwrap_or_else(|| {
                    let usual = tree::get(&base, key).filter(|_| !overlaps(key));
                    if usual.is_none_or(Value::is_object) {
                        unset.insert(key.clone());
                    }
                    let usual = usual
                        .and_then(|usual| if usual.is_object() { tree::name_of(usual) } else { Some(usual) });
                    vec![usual.cloned().unwrap_or_default()]
                })
            };
            *grid = keys.iter().cloned().zip(keys.iter().map(values)).collect();
        }
        for key in lacked.into_iter().filter(|&key| !unset.contains(key)) {
            tree::remove(&mut self.params, key);
        }
        Ok(())
    }

    /// Sets [`axes`](Self::axes).
    pub(super) fn list_axes(&mut self) -> Result<()> {
        if let Some(sample) = &self.sample {
            sample.check()?;
        }
        self.max_cells()?;
        let first = self.grids.first().ok_or_else(|| Error::param("sweep", "the list has no grids"))?;
        if !self.grids.iter().all(|grid| grid.keys().eq(first.keys())) {
            return Err(Error::input("its grids have different axes"));
        }
        let (points, mut axes) = (self.points(), IndexMap::<&String, IndexSet<&Value>>::new());
        for (key, values) in self.grids.iter().flatten() {
            axes.entry(key).or_default().extend(values);
        }
        for (key, value) in points.iter().flatten() {
            axes.entry(key).or_default().insert(value);
        }
        self.axes = axes
            .into_iter()
            .map(|(key, values)| (key.clone(), values.into_iter().cloned().collect()))
            .collect();
        Ok(())
    }

    /// The sampled points, or a single empty point if there is no sample.
    fn points(&self) -> Vec<Table> {
        self.sample.as_ref().map_or_else(|| vec![Table::new()], |sample| sample.points(self.seed))
    }

    /// The axes that have more than one value.
    pub fn varied_axes(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().filter(|(_, values)| values.len() > 1).map(|(axis, _)| axis.as_str())
    }

    pub fn is_sampled(&self, axis: &str) -> bool {
        self.sample.as_ref().is_some_and(|sample| sample.spans.contains_key(axis))
    }

    /// The axis values of every cell, in the experiment's order.
    pub fn cells(&self) -> Result<impl Iterator<Item = Table>> {
        Ok(self.cells_with_grids()?.map(|(_, cell)| cell))
    }

    /// Each with the number of the first grid that has it.
    pub(super) fn cells_with_grids<'e>(&'e self) -> Result<impl Iterator<Item = (usize, Table)>> {
        self.max_cells()?;
        limits::cells("`exclude` names", self.exclude.iter().map(size).sum(), "combinations")?;
        let mut excluded = HashMap::<Vec<&String>, HashSet<Table>>::new();
        for entry in &self.exclude {
            excluded.entry(entry.keys().collect()).or_default().extend(combinations(entry));
        }
        let is_left_out = move |cell: &Table| {
            let on = |keys: &[&String]| {
                keys.iter().filter_map(|&key| Some((key.clone(), cell.get(key)?.clone()))).collect()
            };
            excluded.iter().any(|(keys, combinations)| combinations.contains::<Table>(&on(keys)))
        };
        let (points, mut seen) = (self.points(), HashSet::new());
        let (seats, tables) = self.seating();
        let seated = move |grid: &'e Grid| {
            let seats = seats.clone();
            tables.clone().into_iter().flat_map(move |table| {
                let values = |(key, values): (&'e String, &'e Vec<Value>)| match seats
                    .iter()
                    .position(|seat| seat == key)
                {
                    Some(seat) => (key, std::slice::from_ref(&values[table[seat]])),
                    None => (key, &values[..]),
                };
                combinations_of(grid.iter().map(values).collect())
            })
        };
        let union = (self.grids.iter().enumerate())
            .flat_map(move |(number, grid)| seated(grid).map(move |cell| (number, cell)))
            .filter(move |(_, cell)| self.grids.len() == 1 || seen.insert(cell.clone()));
        let crossed = union.flat_map(move |(number, cell)| {
            let cells = std::iter::repeat_n(cell, points.len()).zip(&points);
            Vec::from_iter(cells.map(|(mut cell, point)| {
                cell.extend(point.clone());
                (number, cell)
            }))
        });
        Ok(crossed.filter(move |(_, cell)| !is_left_out(cell)))
    }
}

/// One grid is stored as `[sweep]` is written, and several as `[[sweep]]` is.
pub(super) mod one_or_several {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Grid;

    pub fn serialize<S: Serializer>(grids: &[Grid], serializer: S) -> Result<S::Ok, S::Error> {
        if let [only] = grids { only.serialize(serializer) } else { grids.serialize(serializer) }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Grid>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "`sweep` has no lists of values")]
        enum Stored {
            One(Grid),
            Several(Vec<Grid>),
        }

        Ok(match Stored::deserialize(deserializer)? {
            Stored::One(grid) => vec![grid],
            Stored::Several(grids) => grids,
        })
    }
}
