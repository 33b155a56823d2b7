//! The bots in a folder, as people hand them in.

use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

use super::Launch;
use super::command::{first_bytes, is_executable, obstacle};
use super::isolation::{is_junk, objection};
use crate::storage::files;
use crate::{Error, Result};
use plyground_core::input::disk;

/// Archives from Windows mark every file as executable, so a file with one of these extensions is taken for
/// data.
const DATA_EXTENSIONS: [&str; 12] =
    ["txt", "md", "csv", "json", "toml", "pdf", "docx", "xlsx", "html", "png", "zip", "gz"];

/// The first bytes of a script, of one that Notepad saved, and of a Linux program.
const MAGIC_NUMBERS: [&[u8]; 3] = [b"#!", b"\xef\xbb\xbf#!", b"\x7fELF"];

/// What starts a script that has no `#!` line, by its extension. Of several commands, the first on `PATH` does.
const RUNTIMES: [(&str, &[&str]); 5] = [
    ("py", &["python3", "python"]),
    ("js", &["node"]),
    ("mjs", &["node"]),
    ("java", &["java"]),
    ("jar", &["java -jar"]),
];

/// What starts a folder, in order of preference and in any case.
const MAINS: &[&str] = if cfg!(windows) {
    &["run.exe", "run.bat", "run", "main.py", "main.js", "index.js", "main.java"]
} else {
    &["run", "main.py", "main.js", "index.js", "main.java"]
};

/// As in `student/project/project/src`.
const MAX_DEPTH: usize = 4;

/// Before version 22, `java` runs only a program of one source file. The script's argument is the main class.
const JAVA_SCRIPT: &str = r#"javac -d .classes ./*.java && exec java -cp .classes "$0""#;

/// A bot in a folder of them, or a folder that should have held one.
pub(crate) struct Found {
    pub path: PathBuf,
    /// The name of its file or folder.
    pub file_name: String,
    /// That name without a file's extension, or what a course system has added to it.
    pub stem: String,
    pub extension: Option<String>,
    /// Whether it is a file with the execute permission.
    pub is_executable: bool,
    /// Or why a folder has nothing to start.
    pub launch: std::result::Result<Launch, String>,
}

impl Found {
    /// As a contest starts it: from a copy of its own, if its files allow that.
    pub fn into_entry(self) -> Launch {
        let mut launch = match objection(&self.path).map_or(self.launch, Err) {
            Ok(launch) => launch,
            Err(cause) => return Launch::refused(cause),
        };
        if let Some(class) = main_java_class(&launch).filter(|_| cfg!(unix)) {
            launch.words = ["sh", "-c", JAVA_SCRIPT, &class].map(Into::into).into();
        }
        launch.entry = if launch.owns_folder { launch.folder.clone() } else { Some(self.path) };
        if !launch.owns_folder {
            // A script called `random.py` must not shadow Python's own module.
            launch.environment.push(("PYTHONSAFEPATH", "1".into()));
        }
        launch
    }
}

/// With its package, if `launch` runs one of several Java source files.
fn main_java_class(launch: &Launch) -> Option<String> {
    let folder = launch.folder.as_ref().filter(|_| launch.owns_folder)?;
    let main = Some(folder.join(launch.words.last()?)).filter(|main| disk::has_extension(main, "java"))?;
    files::entries(folder).filter(|file| disk::has_extension(&file.path(), "java")).nth(1)?;
    let source = plyground_core::input::disk::read(&main).ok()?;
    let package = source.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let prefix = package.map(|package| format!("{}.", package.trim())).unwrap_or_default();
    Some(prefix + main.file_stem()?.to_str()?)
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
        if is_junk(&file_name) || !(is_folder || is_program(&path)) {
            passed_over.push(file_name);
            continue;
        }
        let main = if is_folder { main_below(&path) } else { Ok(path.clone()) };
        let stem = if is_folder { file_name.clone() } else { text(path.file_stem()) };
        bots.push(Found {
            stem: without_submission_number(&stem).to_owned(),
            extension: path.extension().filter(|_| !is_folder).map(|extension| text(Some(extension))),
            file_name,
            is_executable: !is_folder && is_executable(&path),
            launch: main.map(|main| Launch { owns_folder: is_folder, ..launch(&main, is_wrapped) }),
            path,
        });
    }
    if bots.is_empty() {
        return Err(Error::reading(folder, "it holds no executable file, script or folder"));
    }
    Ok((bots, passed_over))
}

/// Moodle calls a student's folder `Name_101_assignsubmission_file`.
fn without_submission_number(stem: &str) -> &str {
    let start = stem.split_once("_assignsubmission_").and_then(|(start, _)| start.rsplit_once('_'));
    start.map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(stem)
}

/// The file that starts a folder: one of the usual names, or else the only program. It may lie in a chain of only
/// subfolders.
fn main_below(folder: &Path) -> std::result::Result<PathBuf, String> {
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let listings = Vec::from_iter(
        successors(Some(folder.to_owned()), |folder| only_subfolder(folder)).take(MAX_DEPTH).map(|folder| {
            let paths = files::entries(&folder).map(|entry| entry.path());
            let mut paths = Vec::from_iter(paths.filter(|path| path.is_file() && !is_junk(&name(path))));
            // Lower case goes first.
            paths.sort_by(|one, other| other.cmp(one));
            paths
        }),
    );
    let usual = listings.iter().find_map(|paths| {
        MAINS.iter().find_map(|main| paths.iter().find(|path| name(path).eq_ignore_ascii_case(main)))
    });
    let programs = Vec::from_iter(listings.iter().flatten().filter(|path| is_program(path)));
    let is_packed =
        listings.iter().flatten().any(|path| has_extension(path, &["zip", "gz", "tgz", "7z", "rar"]));
    match (usual, &programs[..]) {
        (Some(main), _) | (None, &[main]) => Ok(main.clone()),
        (None, []) if is_packed => {
            Err("its folder has an archive that is not unpacked, and no script".into())
        }
        (None, []) => Err("its folder has no script or executable".into()),
        (None, _) => Err(
            "its folder has several scripts, and none is called `run`, `main.py`, `main.js` or `Main.java`"
                .into(),
        ),
    }
}

/// Unzipping often puts a folder into another of the same name.
fn only_subfolder(folder: &Path) -> Option<PathBuf> {
    let entries =
        fs::read_dir(folder).ok()?.flatten().filter(|entry| !is_junk(&entry.file_name().to_string_lossy()));
    let folders = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| path.is_dir()));
    <[PathBuf; 1]>::try_from(folders).ok().map(|[only]| only)
}

fn has_extension(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| disk::has_extension(path, ending))
}

fn runtimes(path: &Path) -> Option<&'static [&'static str]> {
    RUNTIMES
        .into_iter()
        .find(|(extension, _)| disk::has_extension(path, extension))
        .map(|(_, commands)| commands)
}

/// Whether the file is meant as a program, though it may not start.
fn is_program(path: &Path) -> bool {
    if !path.is_file() {
        return path.is_symlink() && !path.exists();
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_data =
        has_extension(path, &DATA_EXTENSIONS) || ["readme", "license", "licence"].contains(&stem.as_str());
    runtimes(path).is_some()
        || first_bytes(path).is_ok_and(|start| MAGIC_NUMBERS.iter().any(|magic| start.starts_with(magic)))
        || (is_executable(path) && !is_data)
}

/// The command names `main` from within its folder, so it also holds wherever a wrapper mounts that.
fn launch(main: &Path, is_wrapped: bool) -> Launch {
    let own = Path::new(".").join(main.file_name().unwrap_or_default());
    let (folder, obstacle) = (main.parent().map(Path::to_owned), obstacle(main, is_wrapped));
    let runs_itself =
        cfg!(unix) && obstacle.is_none() && first_bytes(main).is_ok_and(|start| start.starts_with(b"#!"));
    let Some(commands) = runtimes(main).filter(|_| !runs_itself && main.is_file()) else {
        return Launch { words: vec![own.into()], folder, obstacle, ..Launch::default() };
    };
    let program = |command: &'static str| command.split(' ').next().unwrap_or_default();
    let found = commands.iter().find(|command| is_wrapped || which::which(program(command)).is_ok());
    let words = found.unwrap_or(&commands[0]).split(' ').map(Into::into).chain([own.into()]).collect();
    let obstacle = found.is_none().then(|| format!("it needs `{}` on PATH", program(commands[0])));
    Launch { words, folder, obstacle, ..Launch::default() }
}
