//! The groups of test positions, as one more axis of their results.

use std::collections::HashMap;
use std::io::{BufWriter, Write};

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::{Cell, JournalLine, Results, journal};
use crate::input::flags::parse_value;
use crate::{Error, Result};
use plyground_core::game::{POSITIONS, group_of};

pub(crate) const GROUP: &str = "group";

/// The group of the position that a trial has played, as a user would type it.
pub(crate) fn group_value(world: Option<&str>) -> Value {
    let group = world.and_then(group_of);
    group.map_or(Value::Null, |name| parse_value(name).ok().filter(Value::is_number).unwrap_or(name.into()))
}

impl Results {
    pub(crate) fn has_groups(&self) -> bool {
        self.description.world_keys == [POSITIONS] && !self.manifest.defaults.contains_key(GROUP)
    }

    /// Copies of `folders` with a cell for each group, if they have groups and any of `keys` asks for them.
    pub(crate) fn by_group<'k>(
        folders: &[Self],
        mut keys: impl Iterator<Item = &'k str>,
    ) -> Result<Option<Vec<Self>>> {
        let is_wanted = folders.iter().all(Self::has_groups) && keys.any(|key| key == GROUP);
        is_wanted.then(|| folders.iter().map(Self::split).collect()).transpose()
    }

    fn split(&self) -> Result<Self> {
        let position = |entry: &JournalLine| {
            let count = self.manifest.cells[entry.cell as usize].fixed_worlds().unwrap_or(1);
            (group_value(entry.world.as_deref()), entry.trial % count, entry.trial / count)
        };
        let mut groups = IndexMap::<Value, IndexSet<u32>>::new();
        self.each_entry(&self.numbers, |_, entry| {
            let (group, place, _) = position(&entry);
            groups.entry(group).or_default().insert(place);
            Ok(())
        })?;
        if groups.keys().all(Value::is_null) {
            return Err(Error::param(GROUP, "none of the positions that were played has one"));
        }
        groups.values_mut().for_each(IndexSet::sort);

        let scratch = tempfile::tempdir().map_err(Error::failure)?;
        let path = scratch.path().join(journal::FILE);
        let unwritable = |cause| Error::writing(&path, cause);
        let mut file = BufWriter::new(std::fs::File::create(&path).map_err(unwritable)?);
        let mut trials = HashMap::new();
        self.each_entry(&self.numbers, |_, entry| {
            let (group, place, lap) = position(&entry);
            let Some((number, _, places)) = groups.get_full(&group) else { return Ok(()) };
            let cell = entry.cell * groups.len() as u32 + number as u32;
            let trial = lap * places.len() as u32 + places.get_index_of(&place).unwrap_or(0) as u32;
            trials.insert(cell, trial + 1);
            JournalLine { cell, trial, recording: None, ..entry }.write_to(&mut file).map_err(unwritable)
        })?;
        file.flush().map_err(unwritable)?;

        let mut manifest = self.manifest.clone();
        let parts = self.manifest.cells.iter().flat_map(|cell| groups.iter().map(move |group| (cell, group)));
        let part = |((cell, (group, places)), number): ((&Cell, (&Value, &IndexSet<u32>)), u32)| {
            let (mut params, count) = (cell.params.to_table(), places.len() as u32);
            params.insert(GROUP.to_owned(), group.clone());
            let (distinct, worlds) = (cell.distinct.map(|_| count), cell.worlds.map(|_| count));
            Cell {
                params: params.into(),
                trials: trials.get(&number).copied().unwrap_or(1),
                distinct,
                worlds,
                ..cell.clone()
            }
        };
        manifest.cells = parts.zip(0..).map(part).collect();
        let experiment = &mut manifest.experiment;
        (experiment.precision, experiment.baseline, experiment.duel) = (None, None, None);
        for grid in &mut experiment.grids {
            grid.insert(GROUP.to_owned(), groups.keys().cloned().collect());
        }
        experiment.list_axes()?;
        // With the key among its parameters, it has no groups to be split by again.
        manifest.defaults.insert(GROUP.to_owned(), Value::Null);
        let mut description = self.description.clone();
        description.conditions.push(GROUP.to_owned());
        description.world_keys.push(GROUP.to_owned());
        Ok(Self::described(scratch.path().to_owned(), manifest, description, &self.registry)?
            .standing_for(self, scratch))
    }
}
