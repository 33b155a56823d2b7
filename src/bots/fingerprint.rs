//! Which version of a bot this is, and whether it still is.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use walkdir::WalkDir;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::Launch;
use super::entries::is_junk;
use crate::error::{Cause, Error, Result};
use crate::storage::files;

/// A hash in the earliest results folders has only the part before this.
const SEPARATOR: char = '+';

/// Whether two hashes, either of which may be from one of those folders, stand for one version of a bot.
pub(crate) fn is_same_version(one: &str, other: &str) -> bool {
    let extends = |long: &str, short: &str| {
        long.split_once(SEPARATOR).is_some_and(|(named, _)| named.len() == 64 && named == short)
    };
    one == other || extends(one, other) || extends(other, one)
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

    /// A `hash` that someone else has made of these `files`, and perhaps of more.
    pub fn given(hash: String, files: Vec<PathBuf>) -> Self {
        Self { hash, files: files.into_iter().map(|path| (path.clone(), content_hash(&path).ok())).collect() }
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
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let found = fs::metadata(path)?;
    let stamp = (found.len(), found.modified().ok(), super::system::changed_at(&found));
    if let Some(&(_, hash)) = known().get(path).filter(|(then, _)| *then == stamp) {
        return Ok(hash);
    }
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), Xxh3::new());
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        reader.consume(length);
    }
    known().insert(path.to_owned(), (stamp, hasher.digest128()));
    Ok(hasher.digest128())
}
