//! Which version of a bot this is, and whether it still is.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

use super::Launch;
use super::isolation::is_junk;
use crate::storage::{atomic, files};
use crate::{Error, Result};
use plyground_core::error::Cause;
use plyground_core::sync::lock;

/// A hash in the earliest results folders has only the part before this.
const SEPARATOR: char = '+';

/// It starts the hash of a Python agent's source files.
const SOURCES: &str = "sources:";

/// When two hashes count as one version of a bot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Versions {
    Identical,
    /// Stored trials are played again, and those alone judge a Python agent. Its source files also hold comments,
    /// and the code that runs the experiment.
    Rechecked,
}

impl Versions {
    pub fn are_same(self, stored: &str, now: &str) -> bool {
        let extends = |long: &str, short: &str| {
            long.split_once(SEPARATOR).is_some_and(|(named, _)| named.len() == 64 && named == short)
        };
        stored == now
            || extends(stored, now)
            || extends(now, stored)
            || (self == Self::Rechecked && now.starts_with(SOURCES))
    }
}

#[derive(Debug)]
pub(super) struct Fingerprint {
    hash: String,
    /// Each file that it covers, with the hash of its content.
    files: Vec<(PathBuf, Option<u128>)>,
}

impl Fingerprint {
    /// Hashes the command's words, the files that they name, the program as found on `PATH`, and any folder
    /// that the bot owns. Where those are does not count. Results folders store the hash, so it must never change.
    pub fn of(launch: &Launch) -> Self {
        let folder = launch.folder.as_deref().unwrap_or(Path::new(""));
        let file = |word: &Path| {
            Some(folder.join(word.strip_prefix(".").unwrap_or(word))).filter(|path| path.is_file())
        };
        let named = |word: &OsString| {
            let content = file(word.as_ref()).and_then(|path| fs::read(path).ok());
            files::sha256(content.as_deref().unwrap_or(word.as_encoded_bytes()))
        };
        let named = files::sha256(launch.words.iter().map(named).collect::<String>().as_bytes());

        let value_of_flag = |word: &OsString| file(word.to_str()?.split_once('=')?.1.as_ref());
        let on_path = Some(Path::new(&launch.words[0])).filter(|word| word.components().count() == 1);
        let mut paths = Vec::from_iter(on_path.and_then(|word| which::which(word).ok()));
        paths.extend(
            launch.words.iter().filter_map(|word| file(word.as_ref()).or_else(|| value_of_flag(word))),
        );
        // Mending a bot's permissions changes it as much as an edit does.
        let mut rest = format!("{}", launch.obstacle.is_some());
        if launch.owns_folder {
            let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
            let kept = walk.filter_entry(|entry| !is_junk(&entry.file_name().to_string_lossy()));
            for entry in kept.flatten().filter(|entry| entry.file_type().is_file()) {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
                rest += &format!("\n{}", name.replace(MAIN_SEPARATOR, "/"));
                paths.push(entry.into_path());
            }
        }
        let files: Vec<_> = paths.into_iter().map(|path| (path.clone(), content_hash(&path).ok())).collect();
        rest.extend(files.iter().map(|(_, hash)| format!("\n{:x}", hash.unwrap_or(0))));
        Self { hash: format!("{named}{SEPARATOR}{:032x}", xxh3_128(rest.as_bytes())), files }
    }

    /// Of a Python agent, as its worker describes it.
    pub fn of_python(declared: Option<String>, sources: String, files: Vec<PathBuf>) -> Self {
        let files = files.into_iter().map(|path| (path.clone(), content_hash(&path).ok()));
        match declared {
            Some(text) => {
                let hashed = [&(text.len() as u64).to_be_bytes(), text.as_bytes()].concat();
                Self { hash: files::sha256(&hashed), files: Vec::new() }
            }
            None => Self { hash: format!("{SOURCES}{sources}"), files: files.collect() },
        }
    }

    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub fn check(&self) -> Result<()> {
        for (path, hash) in self.files.iter().filter_map(|(path, hash)| Some((path, (*hash)?))) {
            match content_hash(path) {
                Ok(now) if now == hash => {}
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::failure(format!("cannot read {}: {cause}", path.display()))
                        .caused_by(Cause::Host));
                }
                _ => {
                    let changed = format!(
                        "{} has changed during the run, and one result cannot mix two versions of a bot",
                        path.display()
                    );
                    let advice =
                        "if the bot writes that file itself, remove the file, or have its name end in .log";
                    return Err(Error::failure(changed).with_advice(advice).caused_by(Cause::Change));
                }
            }
        }
        Ok(())
    }
}

/// What changes whenever a file's content does.
type Stamp = (u64, Option<SystemTime>, [i64; 2]);

/// A file is read again only if its stamp has changed, so this is quick enough for every episode.
fn content_hash(path: &Path) -> io::Result<u128> {
    static KNOWN: Mutex<BTreeMap<PathBuf, (Stamp, u128)>> = Mutex::new(BTreeMap::new());
    let known = || lock(&KNOWN);
    let found = fs::metadata(path)?;
    let stamp = (found.len(), found.modified().ok(), super::system::changed_at(&found));
    if let Some(&(_, hash)) = known().get(path).filter(|(then, _)| *then == stamp) {
        return Ok(hash);
    }
    let hash = atomic::digest(&File::open(path)?)?;
    known().insert(path.to_owned(), (stamp, hash));
    Ok(hash)
}
