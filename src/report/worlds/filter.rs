//! Choosing trials by the names of their worlds, as in `level=lvl-3`.

use std::path::Path;

use indexmap::IndexSet;

use crate::error::Result;
use crate::input::tree::{self, label};
use crate::sweep::{Clause, Results};
use crate::wording::suggest;

#[derive(Default)]
pub(crate) struct WorldFilter<'t>(Vec<Clause<'t>>);

impl<'t> WorldFilter<'t> {
    /// Takes those of `clauses` that name worlds. One that names values of a parameter of the same name is left.
    pub fn take_from(clauses: &mut Vec<Clause<'t>>, folders: &[Results]) -> Result<Self> {
        let key = folders[0].description.world.as_str();
        let is_a_setting = |named: Clause| {
            folders.iter().map(|results| &results.manifest).any(|manifest| {
                let base = manifest.experiment.base(&manifest.defaults);
                manifest
                    .experiment
                    .axes
                    .get(key)
                    .into_iter()
                    .flatten()
                    .chain(tree::get(&base, key))
                    .any(|own| named.admits(own))
            })
        };
        let has_names = folders.iter().any(|results| results.names_worlds);
        let taken =
            Vec::from_iter(clauses.extract_if(.., |clause| {
                has_names && clause.key == key && !clause.named().all(is_a_setting)
            }));
        let mut names = IndexSet::new();
        for results in folders.iter().filter(|_| !taken.is_empty()) {
            results.each_entry(&results.numbers, |_, entry| {
                names.extend(entry.world.map(|world| full_name(results, entry.cell, &world)));
                Ok(())
            })?;
        }
        let is_unknown = |named: &Clause| !names.iter().any(|name| named.admits_path(Path::new(name)));
        let unknown = taken.iter().flat_map(Clause::named).find(is_unknown);
        match unknown {
            Some(unknown) => Err(suggest::unknown(key, &label(&unknown.values[0]), &names)),
            None => Ok(Self(taken)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admits(&self, results: &Results, cell: u32, world: Option<&str>) -> bool {
        self.0
            .iter()
            .all(|clause| clause.admits_path(Path::new(&full_name(results, cell, world.unwrap_or_default()))))
    }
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
