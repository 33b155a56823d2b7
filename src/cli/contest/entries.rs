//! The entries of a contest, by their names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Args;
use crate::bots::{Found, Launch};
use crate::cli::Context;
use crate::cli::bots::BotUsage;
use crate::{Error, Result};
use plyground_core::input::disk;
use plyground_core::wording::format::listed;
use plyground_core::wording::suggest;

impl Args {
    /// Each is named by its file's stem. Those that would share a name keep their endings instead. The results
    /// `folders` may lie among the entries.
    pub(super) fn entries(
        &self,
        context: &Context,
        built_in: &[String],
        folders: &[PathBuf],
    ) -> Result<BTreeMap<String, Launch>> {
        let (mut bots, mut found) = (self.bots.named(context, BotUsage::Contest)?, self.bots.found()?);
        let folders = Vec::from_iter(folders.iter().filter_map(|folder| folder.canonicalize().ok()));
        found.retain(|found| {
            !found.path.canonicalize().is_ok_and(|own| folders.iter().any(|folder| folder.starts_with(&own)))
        });
        if let Some(path) = &self.names {
            rename(&mut found, path).map_err(|error| error.at(path.display()))?;
        }
        let mut wanted = BTreeMap::<String, usize>::new();
        for name in built_in
            .iter()
            .chain(bots.iter().map(|(name, _)| name))
            .chain(found.iter().map(|found| &found.stem))
        {
            *wanted.entry(name.clone()).or_default() += 1;
        }
        let mut sources = BTreeMap::<String, Vec<String>>::new();
        for found in found {
            let name = match (&found.stem, &found.extension) {
                (stem, _) if wanted[stem] == 1 => stem.clone(),
                (stem, None) => format!("{stem} (entry)"),
                (stem, Some(extension)) => format!("{stem}.{extension}"),
            };
            sources.entry(name.clone()).or_default().push(found.file_name.clone());
            bots.push((name, found.into_entry()));
        }
        let mut entries = BTreeMap::new();
        for (name, launch) in bots {
            if built_in.contains(&name) || entries.insert(name.clone(), launch).is_some() {
                let files =
                    sources.get(&name).map(|files| format!(", from {}", listed(files))).unwrap_or_default();
                let name = suggest::excerpt(name.trim_end_matches(" (entry)"));
                return Err(Error::input(format!("two entries are called `{name}`{files}"))
                    .with_advice("rename one, give --names, or put one student's files into a folder"));
            }
        }
        Ok(entries)
    }
}

/// Every entry needs a row in the file at `path`, or the name that was to be kept private would be published.
fn rename(found: &mut [Found], path: &Path) -> Result<()> {
    let text = disk::read(path)?;
    let pairs = |delimiter: u8| {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
        let rows = builder.from_reader(text.as_bytes()).into_records().flatten();
        rows.filter_map(|row| {
            Some((row.get(0)?.to_owned(), row.get(1).filter(|name| !name.is_empty())?.to_owned()))
        })
    };
    let rows = Vec::from_iter([b',', b';', b'\t'].into_iter().flat_map(pairs));
    for found in found {
        let named = |own: &String| Vec::from_iter(rows.iter().filter(|row| row.0 == *own).map(|row| &row.1));
        let names = [&found.file_name, &found.stem].map(named).into_iter().find(|names| !names.is_empty());
        found.stem = match names.as_deref() {
            Some([name, rest @ ..]) if rest.iter().all(|other| other == name) => (*name).clone(),
            _ => {
                let entry = suggest::excerpt(&found.file_name);
                return Err(Error::input(format!("it needs one row that gives `{entry}` a name")));
            }
        };
    }
    Ok(())
}
