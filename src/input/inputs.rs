//! The files that parameters name, wherever they are kept.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use indexmap::{IndexMap, IndexSet};
use walkdir::WalkDir;

use super::text;
use crate::error::{Error, Result};

/// The experiments that come with the program, and the levels and rosters they need.
pub(crate) static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/experiments");

/// What relative paths start from.
#[derive(Debug, Clone)]
pub(crate) enum Origin {
    Folder(PathBuf),
    BuiltIn,
    /// The copies in a results folder, by the path that named them.
    Copies(Files),
}

/// The files behind each path that a parameter names.
pub(crate) type Files = IndexMap<String, Vec<InputFile>>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct InputFile {
    /// The file's own name, or its path below the folder that was asked for.
    pub name: String,
    pub bytes: Vec<u8>,
}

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
    programs: BTreeMap<String, String>,
}

/// Reads paths relative to the working folder.
impl Default for Inputs {
    fn default() -> Self {
        Self::new(Origin::Folder(PathBuf::new()), HashSet::new())
    }
}

/// Parsed files with their names.
pub(crate) type Parsed<T> = Arc<[(String, Arc<T>)]>;

impl Inputs {
    pub(crate) fn new(origin: Origin, typed: HashSet<String>) -> Self {
        Self {
            origin,
            typed,
            read: IndexMap::new(),
            parsed: HashMap::new(),
            notices: IndexSet::new(),
            programs: BTreeMap::new(),
        }
    }

    /// The text file at `path`, parsed. All cells that name it share one copy.
    pub fn file<T>(&mut self, path: &str) -> Result<Arc<T>>
    where
        T: FromStr<Err: Display> + Send + Sync + 'static,
    {
        if self.on_disk(path).is_some_and(|found| found.is_dir()) {
            return Err(Error::reading(Path::new(path), "it is a folder, not a file"));
        }
        let files = self.files(path)?;
        files
            .first()
            .map(|(_, parsed)| Arc::clone(parsed))
            .ok_or_else(|| Error::reading(Path::new(path), "no such file"))
    }

    /// Tells the user something once, however many cells say it.
    pub fn notice(&mut self, message: impl Display) {
        self.notices.insert(message.to_string());
    }

    /// The file at `path`, or every `*.txt` below the folder at `path` in natural order.
    pub(crate) fn files<T>(&mut self, path: &str) -> Result<Parsed<T>>
    where
        T: FromStr<Err: Display> + Send + Sync + 'static,
    {
        self.parse(path, |inputs| match inputs.on_disk(path) {
            Some(found) => read_from_disk(&found),
            None => read_built_in(path),
        })
    }

    /// A file that comes with the program and that parameters call `name`.
    pub(crate) fn built_in<T>(&mut self, name: &str, path: &str) -> Result<Parsed<T>>
    where
        T: FromStr<Err: Display> + Send + Sync + 'static,
    {
        self.parse(name, |_| read_built_in(path))
    }

    /// Whether `path` names anything.
    pub(crate) fn has(&self, path: &str) -> bool {
        match (&self.origin, self.on_disk(path)) {
            (_, Some(found)) => found.exists(),
            (Origin::Copies(copies), None) => copies.contains_key(path),
            (_, None) => BUILT_IN.contains(path),
        }
    }

    pub(crate) fn into_files(self) -> Files {
        self.read
    }

    /// The cell being prepared runs an outside program with this hash.
    pub(crate) fn uses_program(&mut self, name: &str, hash: &str) {
        self.programs.insert(name.to_owned(), hash.to_owned());
    }

    pub(crate) fn take_programs(&mut self) -> BTreeMap<String, String> {
        std::mem::take(&mut self.programs)
    }

    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).collect()
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let folder = match &self.origin {
            Origin::Copies(copies) if copies.contains_key(path) => return None,
            _ if self.typed.contains(path) => Path::new(""),
            Origin::Folder(folder) => folder,
            Origin::BuiltIn | Origin::Copies(_) => return None,
        };
        // A file written on Windows may separate folders with backslashes.
        let portable = folder.join(path.replace('\\', "/"));
        Some(if portable.exists() { portable } else { folder.join(path) })
    }

    fn parse<T>(
        &mut self,
        path: &str,
        read: impl FnOnce(&Self) -> Result<Vec<InputFile>>,
    ) -> Result<Parsed<T>>
    where
        T: FromStr<Err: Display> + Send + Sync + 'static,
    {
        let key = (TypeId::of::<T>(), path.to_owned());
        if let Some(parsed) = self.parsed.get(&key).and_then(|parsed| parsed.downcast_ref::<Parsed<T>>()) {
            return Ok(Arc::clone(parsed));
        }
        let files = match &self.origin {
            Origin::Copies(copies) if copies.contains_key(path) => copies[path].clone(),
            _ => read(self)?,
        };
        let parse_one = |file: &InputFile| {
            let place = if Path::new(path).ends_with(&file.name) {
                path.into()
            } else {
                Path::new(path).join(&file.name)
            };
            let parsed =
                text::decode(&file.bytes).parse().map_err(|cause| Error::input(cause).at(place.display()))?;
            Ok((file.name.clone(), Arc::new(parsed)))
        };
        let parsed: Parsed<T> = files.iter().map(parse_one).collect::<Result<_>>()?;
        self.read.insert(path.to_owned(), files);
        self.parsed.insert(key, Box::new(Arc::clone(&parsed)));
        Ok(parsed)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_built_in(path: &str) -> Result<Vec<InputFile>> {
    let file =
        BUILT_IN.get_file(path).ok_or_else(|| Error::reading(Path::new(path), "no such built-in file"))?;
    Ok(vec![InputFile { name: file_name(file.path()), bytes: file.contents().to_vec() }])
}

fn read_from_disk(path: &Path) -> Result<Vec<InputFile>> {
    if !path.is_dir() {
        return Ok(vec![InputFile { name: file_name(path), bytes: text::read_bytes(path)? }]);
    }
    let by_name = |left: &walkdir::DirEntry, right: &walkdir::DirEntry| {
        let (left, right) = (file_name(left.path()), file_name(right.path()));
        natord::compare(&left, &right).then_with(|| left.cmp(&right))
    };
    // Hidden files are an editor's or a system's, such as the `._1.txt` that macOS leaves.
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.');
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by(by_name).into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|cause| Error::reading(path, cause))?;
        if entry.file_type().is_file()
            && entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("txt"))
        {
            let below = entry.path().strip_prefix(path).unwrap_or(entry.path());
            let name = below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            files.push(InputFile { name, bytes: text::read_bytes(entry.path())? });
        }
    }
    if files.is_empty() {
        return Err(Error::reading(path, "the folder holds no *.txt file"));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gives_its_text_files_in_natural_order() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in
            [("10.txt", "10"), ("2.TXT", "2"), ("b/1.txt", "1"), ("._2.txt", "?"), ("notes.md", "?")]
        {
            crate::files::write(&folder.path().join("set").join(name), text).unwrap();
        }
        let mut inputs = Inputs::new(Origin::Folder(folder.path().into()), HashSet::new());
        let files = inputs.files::<u32>("set").unwrap();
        let read: Vec<_> = files.iter().map(|(name, number)| (name.as_str(), **number)).collect();
        assert_eq!(read, [("2.TXT", 2), ("10.txt", 10), ("b/1.txt", 1)]);
    }
}
