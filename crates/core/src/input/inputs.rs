//! The files that parameters name, wherever they are kept.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::file::{Collected, InputFile};
use super::{disk, file};
use crate::error::{Error, Result};
use crate::wording::format::listed;

/// What relative paths start from.
#[derive(Debug, Clone)]
pub enum Origin {
    Folder(PathBuf),
    /// The files that come with the program, which this finds by their paths.
    BuiltIn(fn(&str) -> Option<&'static [u8]>),
    /// The copies in a results folder, by the path that named them.
    Copies(Files),
}

/// The files behind each path that a parameter names.
pub type Files = IndexMap<String, Vec<InputFile>>;

/// Opens the files that a game's parameters name. Paths are relative to the experiment file. A
/// sweep keeps a copy and a hash of whatever is read here, so its folder can move and still replay.
#[derive(Debug)]
pub struct Inputs {
    origin: Origin,
    /// Paths from the command line, which are relative to the working folder instead.
    typed: HashSet<String>,
    read: Files,
    parsed: HashMap<(TypeId, String), Box<dyn Any + Send + Sync>>,
    notices: IndexSet<String>,
    /// Notices that are shown only if many trials are to be played.
    batch_notices: IndexSet<&'static str>,
    programs: BTreeMap<String, String>,
    /// `None` until the game says who plays.
    outside_agents: Option<BTreeSet<String>>,
    /// The version of each built-in agent that plays, if it is not the first.
    #[doc(hidden)]
    pub versions: BTreeMap<String, u32>,
    /// Whether a stored trial is to be shown, and no new one played.
    #[doc(hidden)]
    pub is_for_replay: bool,
    /// Whether some trials are so large that one thread must play them all: a thread's allocator keeps what it frees.
    #[doc(hidden)]
    pub is_serial: bool,
    seated: usize,
    uses: Vec<ParamUse>,
    rules: Option<u32>,
}

/// A game's report that it ignores or rounds a parameter in the cell being prepared.
#[derive(Debug)]
pub enum ParamUse {
    Ignored { key: String, cause: String },
    Rounded { key: &'static str, to: f64 },
}

/// Reads paths relative to the working folder.
impl Default for Inputs {
    fn default() -> Self {
        Self::new(Origin::Folder(PathBuf::new()), HashSet::new())
    }
}

/// Parsed files with their names.
pub type Parsed<T> = Arc<[(String, Arc<T>)]>;

impl Inputs {
    /// The text file at `path`, parsed. All cells that name it share one copy.
    pub fn file<T>(&mut self, path: &str) -> Result<Arc<T>>
    where
        T: FromStr<Err: Display> + Send + Sync + 'static,
    {
        let whole = |_: &str, text: &str| Ok(Some(vec![text.parse().map_err(Error::input)?]));
        let files = self.parse(path, whole, |inputs| match inputs.start_of(path) {
            Some(_) if inputs.is_folder(path) == Some(true) => {
                Err(Error::reading(Path::new(path), "it is a folder, not a file"))
            }
            Some(start) => disk::read_one(start, path),
            None => inputs.read_built_in(path),
        })?;
        Ok(Arc::clone(&files[0].1))
    }

    /// As [`file`](Self::file), for the checkpoint at `path`, or the last one of a training folder.
    pub(crate) fn checkpoint<T: Send + Sync + 'static>(
        &mut self,
        path: &str,
        parse: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<Arc<T>> {
        let key = (TypeId::of::<T>(), path.to_owned());
        if let Some(parsed) = self.parsed.get(&key).and_then(|parsed| parsed.downcast_ref()) {
            return Ok(Arc::clone(parsed));
        }
        let files = match &self.origin {
            Origin::Copies(copies) if copies.contains_key(path) => copies[path].clone(),
            _ => disk::read_checkpoint(self.start_of(path).unwrap_or(Path::new("")), path)?,
        };
        let parsed =
            Arc::new(parse(files.first().map_or(&[], |file| &file.bytes)).map_err(|error| error.at(path))?);
        self.read.insert(path.to_owned(), files);
        self.parsed.insert(key, Box::new(Arc::clone(&parsed)));
        Ok(parsed)
    }

    /// The rules version of the results folder that is being continued or replayed, if there is
    /// one. See [`Description::oldest_rules`](crate::Description::oldest_rules).
    pub fn rules(&self) -> Option<u32> {
        self.rules
    }

    /// Tells the user something once, however many cells say it.
    pub fn notice(&mut self, message: impl Display) {
        self.notices.insert(message.to_string());
    }

    /// The cell being prepared runs an agent with this `name`, in the version that `hash` stands
    /// for. A results folder refuses to mix two.
    pub fn uses_program(&mut self, name: &str, hash: &str) {
        self.programs.insert(name.to_owned(), hash.to_owned());
    }

    /// The agent `name` plays in the cell being prepared. It `is_outside` if it can change while this library's
    /// version and the stored hashes stay the same.
    pub(crate) fn seats(&mut self, name: &str, is_outside: bool) {
        self.seated += 1;
        self.outside_agents.get_or_insert_default().extend(is_outside.then(|| name.to_owned()));
    }

    pub(crate) fn uses_version(&mut self, agent: &str, version: u32) {
        if version > 1 && !self.versions.contains_key(agent) {
            self.versions.insert(agent.to_owned(), version);
        }
    }

    /// The [notices](Self::notice) since this was last called.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).collect()
    }

    fn is_folder(&self, path: &str) -> Option<bool> {
        disk::is_folder(self.start_of(path)?, path)
    }

    fn read_built_in(&self, path: &str) -> Result<Vec<InputFile>> {
        let found = if let Origin::BuiltIn(find) = self.origin { find(path) } else { None };
        let bytes = found.ok_or_else(|| Error::reading(Path::new(path), "no such built-in file"))?;
        Ok(vec![InputFile { name: file::file_name(Path::new(path)), bytes: bytes.to_vec() }])
    }

    /// `parse` is given a file's name and text, and returns its parts, or `None` to pass it over.
    fn parse<T: Send + Sync + 'static>(
        &mut self,
        path: &str,
        parse: impl Fn(&str, &str) -> Result<Option<Vec<T>>>,
        read: impl FnOnce(&Self) -> Result<Vec<InputFile>>,
    ) -> Result<Parsed<T>> {
        let key = (TypeId::of::<T>(), path.to_owned());
        if let Some(parsed) = self.parsed.get(&key).and_then(|parsed| parsed.downcast_ref::<Parsed<T>>()) {
            return Ok(Arc::clone(parsed));
        }
        let files = match &self.origin {
            Origin::Copies(copies) if copies.contains_key(path) => copies[path].clone(),
            _ => read(self)?,
        };
        let (mut used, mut skipped, mut parsed) = (Vec::new(), Vec::new(), Vec::new());
        for file in files {
            let here = |error: Error| error.at(file::place_of(path, &file.name).display());
            let Some(parts) = parse(&file.name, &disk::decode(&file.bytes).map_err(here)?).map_err(here)?
            else {
                skipped.push(file.name);
                continue;
            };
            let has_several = parts.len() > 1;
            for (part, number) in parts.into_iter().zip(1_u32..) {
                let name = if has_several { format!("{}#{number}", file.name) } else { file.name.clone() };
                parsed.push((name, Arc::new(part)));
            }
            used.push(file);
        }
        let skipped = (!skipped.is_empty()).then(|| listed(&skipped));
        if parsed.is_empty() {
            return Err(Error::reading(
                Path::new(path),
                format!("it holds only {}", skipped.unwrap_or_default()),
            ));
        }
        if let Some(skipped) = skipped {
            self.notice(format!("Passed over in {path}, as other text: {skipped}."));
        }
        let parsed = Parsed::from(parsed);
        self.read.insert(path.to_owned(), used);
        self.parsed.insert(key, Box::new(Arc::clone(&parsed)));
        Ok(parsed)
    }
}

#[doc(hidden)]
impl Inputs {
    pub fn new(origin: Origin, typed: HashSet<String>) -> Self {
        Self {
            origin,
            typed,
            read: IndexMap::new(),
            parsed: HashMap::new(),
            notices: IndexSet::new(),
            batch_notices: IndexSet::new(),
            programs: BTreeMap::new(),
            outside_agents: None,
            versions: BTreeMap::new(),
            is_for_replay: false,
            is_serial: false,
            seated: 0,
            uses: Vec::new(),
            rules: None,
        }
    }

    #[must_use]
    pub fn under_rules(self, rules: u32) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// As [`notice`](Self::notice), but only if many trials are to be played.
    pub fn notice_for_batches(&mut self, message: &'static str) {
        self.batch_notices.insert(message);
    }

    /// Says that many trials will be played, which releases the batch notices.
    pub fn expect_batch(&mut self) {
        self.notices.extend(self.batch_notices.drain(..).map(str::to_owned));
    }

    /// What is in the file at `path`, in every `*.txt` below the folder at `path`, or in the files
    /// that the pattern `path` matches, in natural order.
    pub fn collection<T: Collected>(&mut self, path: &str) -> Result<Parsed<T>> {
        let is_named = self.is_folder(path) == Some(false);
        let parse = |name: &str, text: &str| match T::parse_all(text) {
            Err(_) if !is_named && file::is_unrelated_file::<T>(name, text) => Ok(None),
            parsed => parsed.map(Some),
        };
        self.parse(path, parse, |inputs| match inputs.start_of(path) {
            Some(start) => disk::read_all(start, path),
            None => inputs.read_built_in(path),
        })
    }

    /// The `text` of a file that comes with the game, and that parameters call `name`.
    pub fn built_in<T: Collected>(&mut self, name: &str, file: &str, text: &str) -> Result<Parsed<T>> {
        let read = |_: &Self| Ok(vec![InputFile { name: file.to_owned(), bytes: text.into() }]);
        self.parse(name, |_, text| T::parse_all(text).map(Some), read)
    }

    /// Whether `path` names anything.
    pub fn has(&self, path: &str) -> bool {
        matches!(&self.origin, Origin::Copies(copies) if copies.contains_key(path))
            || self.is_folder(path).is_some()
            || self.read_built_in(path).is_ok()
    }

    pub fn take_files(&mut self) -> Files {
        std::mem::take(&mut self.read)
    }

    /// How many [`seats`](Self::seats) has been told of since this was last called.
    pub fn take_seated(&mut self) -> usize {
        std::mem::take(&mut self.seated)
    }

    pub fn take_outside_agents(&mut self) -> Option<BTreeSet<String>> {
        self.outside_agents.take()
    }

    /// The parameter `key` has no effect in the cell being prepared, because of `cause`, such as
    /// "level files". A sweep says so if it sets that parameter.
    pub fn ignores(&mut self, key: &str, cause: &str) {
        self.uses.push(ParamUse::Ignored { key: key.to_owned(), cause: cause.to_owned() });
    }

    /// The parameter `key` plays as if it were `to`. A sweep says so if two of its values come to one.
    pub fn rounds(&mut self, key: &'static str, to: f64) {
        self.uses.push(ParamUse::Rounded { key, to });
    }

    pub fn take_uses(&mut self) -> Vec<ParamUse> {
        std::mem::take(&mut self.uses)
    }

    pub fn take_programs(&mut self) -> BTreeMap<String, String> {
        std::mem::take(&mut self.programs)
    }

    /// The folder that `path` is relative to, unless it names a copy or a built-in file.
    pub fn start_of(&self, path: &str) -> Option<&Path> {
        match &self.origin {
            Origin::Copies(copies) if copies.contains_key(path) => None,
            _ if self.typed.contains(path) => Some(Path::new("")),
            Origin::Folder(folder) => Some(folder),
            Origin::BuiltIn(_) | Origin::Copies(_) => None,
        }
    }
}
