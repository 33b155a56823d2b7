//! The bots in a folder, as people hand them in.

use std::fs;
use std::path::{Path, PathBuf};

use super::Launch;
use super::command::{first_bytes, is_executable, obstacle};
use crate::error::{Error, Result};

/// Archives from Windows mark every file as executable, so a file with one of these extensions is taken for
/// data.
const DATA_EXTENSIONS: [&str; 12] =
    ["txt", "md", "csv", "json", "toml", "pdf", "docx", "xlsx", "html", "png", "zip", "gz"];

/// The first bytes of a script, of one that Notepad saved, and of a Linux program.
const MAGIC_NUMBERS: [&[u8]; 3] = [b"#!", b"\xef\xbb\xbf#!", b"\x7fELF"];

/// Avoids Python's common traps: a forgotten flush, sets whose order changes from run to run, and caches that
/// are written beside the code.
pub(super) const PYTHON_ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUTF8", "1"),
];

/// A bot in a folder of them.
pub(crate) struct Found {
    /// The name of its file or folder.
    pub file_name: String,
    /// That name without a file's extension.
    pub stem: String,
    /// Whether it is a file with the execute permission.
    pub is_executable: bool,
    pub launch: Launch,
}

impl Found {
    /// Isolates it from the other entries of a contest: a neighbour called `random.py` must not shadow
    /// Python's own module.
    pub fn among_strangers(mut self) -> Self {
        self.launch.environment.extend(PYTHON_ENVIRONMENT);
        if !self.launch.owns_folder {
            self.launch.environment.push(("PYTHONSAFEPATH", "1"));
        }
        self
    }
}

/// What editors, archivers, Python and a bot's own logging leave behind.
pub(super) fn is_junk(name: &str) -> bool {
    name.starts_with('.')
        || ["~", ".pyc", ".log"].iter().any(|ending| name.ends_with(ending))
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The bots in the order of their file names, and the names of all that was passed over.
pub(crate) fn in_folder(folder: &Path, is_wrapped: bool) -> Result<(Vec<Found>, Vec<String>)> {
    let paths = std::path::absolute(folder)
        .and_then(fs::read_dir)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>());
    let mut paths: Vec<PathBuf> = paths.map_err(|cause| Error::reading(folder, cause))?;
    paths.sort();
    let (mut bots, mut passed_over) = (Vec::new(), Vec::new());
    for path in paths {
        let text = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
        let (file_name, is_folder) = (text(path.file_name()), path.is_dir());
        let main = if is_folder {
            main_in(&path).or_else(|| main_in(&only_subfolder(&path)?))
        } else {
            is_program(&path).then(|| path.clone())
        };
        match main.filter(|_| !is_junk(&file_name)) {
            Some(main) => bots.push(Found {
                stem: if is_folder { file_name.clone() } else { text(path.file_stem()) },
                file_name,
                is_executable: !is_folder && is_executable(&path),
                launch: Launch { owns_folder: is_folder, ..launch(&main, is_wrapped)? },
            }),
            None if is_folder && !is_junk(&file_name) => {
                passed_over.push(format!("{file_name} (a folder with no `run` or `main.py`)"));
            }
            None => passed_over.push(file_name),
        }
    }
    if bots.is_empty() {
        return Err(Error::reading(
            folder,
            "it holds no executable file, no .py file, and no folder with `run` or `main.py`",
        ));
    }
    Ok((bots, passed_over))
}

fn main_in(folder: &Path) -> Option<PathBuf> {
    ["run", "main.py"].into_iter().map(|name| folder.join(name)).find(|main| main.is_file())
}

/// Unzipping often puts a folder into another of the same name.
fn only_subfolder(folder: &Path) -> Option<PathBuf> {
    let entries =
        fs::read_dir(folder).ok()?.flatten().filter(|entry| !is_junk(&entry.file_name().to_string_lossy()));
    let folders = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| path.is_dir()));
    <[PathBuf; 1]>::try_from(folders).ok().map(|[only]| only)
}

fn has_extension(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether the file is meant as a program, though it may not start.
fn is_program(path: &Path) -> bool {
    if !path.is_file() {
        return path.is_symlink() && !path.exists();
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_data =
        has_extension(path, &DATA_EXTENSIONS) || ["readme", "license", "licence"].contains(&stem.as_str());
    has_extension(path, &["py"])
        || first_bytes(path).is_ok_and(|start| MAGIC_NUMBERS.iter().any(|magic| start.starts_with(magic)))
        || (is_executable(path) && !is_data)
}

/// The command names `main` from within its folder, so it also holds wherever a wrapper mounts that.
fn launch(main: &Path, is_wrapped: bool) -> Result<Launch> {
    let own = Path::new(".").join(main.file_name().unwrap_or_default());
    let (folder, obstacle) = (main.parent().map(Path::to_owned), obstacle(main, is_wrapped));
    let runs_itself = obstacle.is_none() && first_bytes(main).is_ok_and(|start| start.starts_with(b"#!"));
    if runs_itself || !has_extension(main, &["py"]) || !main.is_file() {
        return Ok(Launch { words: vec![own.into()], folder, obstacle, ..Launch::default() });
    }
    let python = ["python3", "python"].into_iter().find(|name| is_wrapped || which::which(name).is_ok());
    let python = python.ok_or_else(|| Error::input(format!("{} needs `python3` on PATH", main.display())))?;
    Ok(Launch { words: vec![python.into(), own.into()], folder, ..Launch::default() })
}
