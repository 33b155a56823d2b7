//! Choosing trials by the names of their worlds, as in `level=lvl-3`, or by the groups of their positions.

use std::path::Path;

use indexmap::IndexSet;

use crate::Result;
use crate::sweep::{Clause, GROUP, Results, Setting, group_value};
use plyground_core::input::tree;

#[derive(Default)]
pub(crate) struct WorldFilter<'t>(Vec<Clause<'t>>);

impl<'t> WorldFilter<'t> {
    /// Takes those of `clauses` that name worlds. One that names values of a parameter of the same name is left.
    pub fn take_from(clauses: &mut Vec<Clause<'t>>, folders: &[Results]) -> Result<Self> {
        let key = folders[0].description.world.as_str();
        let mut settings = Vec::new();
        for manifest in folders.iter().map(|results| &results.manifest) {
            let (experiment, base) = (&manifest.experiment, manifest.experiment.base(&manifest.defaults));
            let values = experiment.axes.get(key).into_iter().flatten().chain(tree::get(&base, key));
            settings.extend(values.cloned().map(Setting::Value));
        }
        let has_names = folders.iter().any(|results| results.names_worlds);
        let taken = Vec::from_iter(clauses.extract_if(.., |clause| {
            (has_names && clause.key == key && clause.unknown_among(&settings).is_some())
                || (clause.key == GROUP && folders[0].has_groups())
        }));
        let mut names = IndexSet::new();
        for results in folders.iter().filter(|_| !taken.is_empty()) {
            results.each_entry(&results.numbers, |_, entry| {
                names.extend(entry.world.map(|world| full_name(results, entry.cell, &world)));
                Ok(())
            })?;
        }
        let check = |clause: &Clause| {
            clause.check(&Vec::from_iter(names.iter().map(|name| setting(clause, name.clone()))))
        };
        taken.iter().try_for_each(check).map(|()| Self(taken))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admits(&self, results: &Results, cell: u32, world: Option<&str>) -> bool {
        self.0.iter().all(|clause| {
            clause.admits(&setting(clause, full_name(results, cell, world.unwrap_or_default())))
        })
    }
}

fn setting(clause: &Clause, world: String) -> Setting {
    if clause.key == GROUP { Setting::Value(group_value(Some(&world))) } else { Setting::Path(world) }
}

/// With the folder that it comes from, if that is an axis. Several may have a file of one name.
pub(super) fn full_name(results: &Results, cell: u32, world: &str) -> String {
    match results.manifest.cells[cell as usize]
        .params
        .get(&results.description.world)
        .and_then(|source| source.as_str())
    {
        Some(source) if Path::new(source).ends_with(world) => source.to_owned(),
        Some(source) => format!("{}/{world}", source.trim_end_matches('/')),
        None => world.to_owned(),
    }
}
