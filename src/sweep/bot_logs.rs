//! `bot-logs/`: a file for each bot, with what it wrote to standard error.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Shard;
use crate::Result;
use crate::storage::ledger::{self, Kind};
use crate::storage::{atomic, files};
use plyground_core::sync::lock;

pub(crate) const FOLDER: &str = "bot-logs";

/// The size limit of a log. Trials with faults may use as much again, so that ordinary output cannot crowd
/// them out.
const MAX_BYTES: u64 = 1 << 20;

/// Adds `text` to the log of the bot `name` in the results folder `path`. A log that cannot be written
/// is no reason to stop.
pub(super) fn append(path: &Path, name: &str, heading: &str, text: &str, has_fault: bool) {
    // One at a time, so that they take one file descriptor between them.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = lock(&TURN);
    let is_unfit = |symbol: char| symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol);
    let folder = path.join(FOLDER);
    let names = (0..).map(|taken| folder.join(name.replace(is_unfit, "_") + &"_".repeat(taken) + ".log"));
    let is_users = |file: &PathBuf| file.is_file() && !atomic::is_shared(file) && !ledger::lists(file);
    let file = { names }.find(|file| !is_users(file)).unwrap_or_default();
    if files::remove_link(&folder).is_err() || fs::create_dir_all(&folder).is_err() {
        return;
    }
    let is_own = atomic::check_plain(&file).is_ok() && !atomic::is_shared(&file);
    if !is_own && fs::remove_file(&file).is_err() {
        return;
    }
    let is_new = !file.exists();
    let (length, most) =
        (fs::metadata(&file).map_or(0, |found| found.len()), MAX_BYTES << u8::from(has_fault));
    if length < most {
        let mut entry = format!("== {heading}\n{}\n", text.trim_end());
        if length + entry.len() as u64 >= most {
            entry += if has_fault {
                "== This log is full.\n"
            } else {
                "== From here on, only faults are logged.\n"
            };
        }
        let opened = OpenOptions::new().create(true).append(true).open(&file);
        if is_new {
            ledger::adopt(&file, Kind::Kept).ok();
        }
        opened.and_then(|mut file| file.write_all(entry.as_bytes())).ok();
    }
}

/// Copies the logs of `shard`, which is in the results folder `from`, to the one at `to`.
pub(super) fn copy(from: &Path, shard: Shard, to: &Path) -> Result<()> {
    let (from, to) = (from.join(FOLDER), to.join(FOLDER));
    if from.is_symlink() {
        return Ok(());
    }
    for entry in files::entries(&from).filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())) {
        files::remove_link(&to)?;
        let name = Path::new(&entry.file_name())
            .with_extension(format!("shard-{}-of-{}.log", shard.number, shard.of));
        files::write_with(&to.join(name), |copy| {
            std::io::copy(&mut fs::File::open(entry.path())?, copy).map(drop)
        })?;
    }
    Ok(())
}
