//! The names that a sweep and its report write in a results folder.

use std::path::Path;

use walkdir::WalkDir;

use super::{bot_logs, earlier, journal, manifest, timings};
use crate::Result;
use crate::storage::ledger::{self, Kind};
use plyground_core::input::disk;

/// A folder that has any of these is not made a results folder. From then on they are the sweep's to change.
const STORE: [&str; 4] = [journal::FILE, timings::FILE, "summary.json", "slurm/jobs"];

/// Each file of these is in the [`ledger`]. They are looked for too, so that no trial is played in vain.
const REPORT: [&str; 10] = [
    "summary.csv",
    "trials.csv",
    "differences.csv",
    "ratings.csv",
    "ladder.csv",
    "effects.csv",
    "worlds.csv",
    "tune.json",
    "report.html",
    "plots",
];

const CONTEST: [&str; 3] = ["leaderboard.csv", "site", earlier::FOLDER];

/// The first name in `folder` that new results would need.
pub(super) fn taken_name(folder: &Path, is_contest: bool) -> Option<&'static str> {
    let mut names = STORE.into_iter().chain(REPORT).chain(CONTEST.into_iter().filter(|_| is_contest));
    names.find(|name| folder.join(name).symlink_metadata().is_ok())
}

/// From now on, the results in `folder` list all that is written for them.
pub(super) fn start_ledger(folder: &Path) -> Result<()> {
    let manifest = folder.join(manifest::FILE);
    if ledger::lists(&manifest) { Ok(()) } else { ledger::adopt(&manifest, Kind::Kept) }
}

/// Results that were stored before 0.3.0, or copied without their hidden files, have no ledger. Their report's
/// files are known by their places.
pub(crate) fn adopt_report(folder: &Path) -> Result<()> {
    let manifest = folder.join(manifest::FILE);
    if !manifest.is_file() || ledger::lists(&manifest) {
        return Ok(());
    }
    let is_written = |path: &Path| {
        ["csv", "json", "html", "svg", "png", "sh", "log"]
            .iter()
            .any(|ending| disk::has_extension(path, ending))
    };
    for name in REPORT.iter().chain(&["leaderboard.csv", "site", "dynamics", "slurm", bot_logs::FOLDER]) {
        for found in WalkDir::new(folder.join(name)).follow_root_links(false).into_iter().flatten() {
            if found.file_type().is_file() && is_written(found.path()) {
                ledger::adopt(found.path(), Kind::Output)?;
            }
        }
    }
    start_ledger(folder)
}
