//! `earlier/`: an archive of the matches of contest entries that have changed or gone. They are not counted,
//! and are restored if the entry comes back.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::{Folder, journal, manifest, timings};
use crate::storage::{atomic, files};
use crate::{Error, Result};
use plyground_core::wording::format::listed;

pub(super) const FOLDER: &str = "earlier";

/// Moves all the trials of the contest at `path` aside, if `new` lacks any of its cells. A crash at any
/// point leaves each trial beside the manifest that it belongs to. Returns a notice of the entries that have changed
/// or gone.
pub(super) fn archive_if_outdated(path: &Path, new: &Manifest) -> Result<Vec<String>> {
    if new.experiment.contest.is_none() || !Folder::has_results(path) {
        return Ok(Vec::new());
    }
    let (old, parent) = (Manifest::read(path)?, path.join(FOLDER));
    files::prepare_subfolder(&parent)?;
    let has_no_sandbox_on_record =
        old.experiment.contest.iter().any(|contest| !contest.limits.contains_key("--no-sandbox"));
    let of_sandbox = has_no_sandbox_on_record.then(|| {
        "The stored matches were played before contests had a sandbox. If an entry may have cheated, use a fresh folder.".to_owned()
    });
    if old.cell_numbers_among(&new.cells).iter().all(Option::is_some) {
        return Ok(Vec::from_iter(of_sandbox));
    }
    let mut folders = (1_u32..).map(|number| parent.join(number.to_string()));
    let aside = folders.find(|folder| folder.symlink_metadata().is_err()).unwrap_or_default();
    atomic::write_durably(&aside.join(manifest::FILE), files::as_json(&old))?;
    for name in [journal::FILE, timings::FILE] {
        match fs::rename(path.join(name), aside.join(name)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(Error::writing(&aside, cause));
            }
            _ => {}
        }
    }
    let now = new.experiment.entries();
    let changed = Vec::from_iter(
        old.outdated_programs(new, old.versions(), |_| true).into_iter().filter(|name| now.contains(name)),
    );
    let gone = Vec::from_iter(old.experiment.entries().into_iter().filter(|name| !now.contains(name)));
    let notice = |(what, names): (&str, Vec<&str>)| {
        let names = Vec::from_iter(names.iter().map(|name| format!("`{name}`")));
        (!names.is_empty()).then(|| {
            format!("{what} since the last run: {}. The old matches no longer count.", listed(&names))
        })
    };
    Ok([("Changed", changed), ("Withdrawn", gone)].into_iter().filter_map(notice).chain(of_sandbox).collect())
}

impl Folder {
    /// Moves back the trials that were set aside, of the cells that this contest has.
    pub(super) fn restore_archived(&mut self) -> Result<()> {
        if self.manifest.experiment.contest.is_none() {
            return Ok(());
        }
        let found = files::entries(&self.path.join(FOLDER)).map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            found.filter(|path| !path.is_symlink() && Self::has_results(path)).collect();
        paths.sort();
        for path in paths {
            let other = Manifest::read(&path)?;
            let is_back: Vec<bool> =
                other.cell_numbers_among(&self.manifest.cells).iter().map(Option::is_some).collect();
            if !is_back.contains(&true) || !other.incompatibilities_with(&self.manifest, &path)?.is_empty() {
                continue;
            }
            self.take_trials(&[(&path, other.clone())])?;
            // The trials must be safe in their new place before they leave the old.
            let synced = journal::append_to(&self.path).and_then(|file| file.sync_all());
            synced.map_err(|cause| Error::writing(&self.path.join(journal::FILE), cause))?;
            atomic::write_durably(&path.join(journal::FILE), |file| {
                let mut written = Ok(());
                journal::scan(
                    &path,
                    &other.cells,
                    |_| true,
                    |entry, _| {
                        if written.is_ok() && !is_back[entry.cell as usize] {
                            written = entry.write_to(file);
                        }
                    },
                )
                .map_err(io::Error::other)?;
                written
            })?;
        }
        Ok(())
    }
}
