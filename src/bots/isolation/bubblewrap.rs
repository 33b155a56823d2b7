//! The sandbox of a contest: the bubblewrap command that goes around an entry's.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use super::entry_files::MAX_MEBIBYTES;
use super::installations::{Interpreters, parts_for};
use crate::bots::Launch;
use crate::bots::command::{check_runs, first_bytes, interpreter_in};
use crate::storage::files;
use crate::{Error, Result};

const FLAGS: &str = "--unshare-all --unshare-user --hostname sandbox --cap-drop ALL --die-with-parent --new-session \
    --proc /proc --dev /dev";

const SYSTEM: [&str; 7] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// All that an entry can write to. The first is its working folder.
const WRITABLE: [&str; 3] = ["/bot", "/tmp", "/dev/shm"];

/// Of each of those: room for the largest entry, and as much again.
const SPACE: u64 = (2 * MAX_MEBIBYTES) << 20;

/// Fills the working folder from a view of the entry that is read-only.
const COPY_SCRIPT: &str = r#"cp -RP /entry/. /bot && exec "$@""#;

/// Before version 0.7, bubblewrap cannot bound a tmpfs. This makes a bounded one for it, in a namespace of its own.
const SPACE_SCRIPT: &str =
    r#"mount -t tmpfs -o "size=$0" space /dev/shm && mkdir /dev/shm/0 /dev/shm/1 /dev/shm/2 && exec "$@""#;

#[derive(Debug)]
pub(crate) struct Sandbox {
    /// The command up to the mounts that depend on the entry.
    start: Vec<OsString>,
    shown: Vec<PathBuf>,
    /// Hidden even where they lie in a folder that is shown.
    secrets: Vec<PathBuf>,
    environment: Vec<(&'static str, OsString)>,
}

impl Sandbox {
    /// Fails if none can start here. No entry sees the `secrets`, which need not exist yet.
    pub fn new(secrets: Vec<PathBuf>) -> Result<Self> {
        let refusal = |cause: &dyn std::fmt::Display, advice: &str| {
            Error::input(format!("a contest runs its entries in a sandbox, and {cause}")).with_advice(
                format!(
                    "{advice}give your own with --bot-wrapper, or give --no-sandbox if you trust every entry"
                ),
            )
        };
        if !cfg!(target_os = "linux") {
            return Err(refusal(&"Plyground has one only on Linux", ""));
        }
        let program = which::which("bwrap").map_err(|_| {
            refusal(
                &"bubblewrap is missing",
                "run `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`, ",
            )
        })?;
        let Interpreters { programs, python_user_base } = Interpreters::on_path();
        // Debian's Java keeps its settings there.
        let is_java = |path: &PathBuf| path.to_string_lossy().starts_with("/etc/java");
        let mut shown =
            Vec::from_iter(files::entries("/etc".as_ref()).map(|file| file.path()).filter(is_java));
        shown.extend(SYSTEM.map(PathBuf::from));
        shown.extend(programs.iter().flat_map(|program| parts_for(program)).chain(programs.clone()));
        shown.extend(python_user_base.iter().map(|base| base.join("lib")));

        let system = SYSTEM_PATH.map(Path::new);
        let own = programs.iter().filter_map(|program| program.parent()).filter(|own| !system.contains(own));
        let path = std::env::join_paths(own.chain(system)).map_err(Error::input)?;
        let mut environment = vec![("PATH", path), ("HOME", WRITABLE[0].into()), ("LANG", "C.UTF-8".into())];
        environment.extend(python_user_base.map(|base| ("PYTHONUSERBASE", base.into())));

        let sandbox = Self { start: start(&program), shown, secrets, environment };
        let trial = sandbox.around(Launch { words: vec!["true".into()], ..Launch::default() });
        check_runs(&trial.words).map_err(|cause| {
            refusal(
                &format!("bubblewrap fails here: {cause}"),
                "allow user namespaces (a container needs --privileged), ",
            )
        })?;
        Ok(sandbox)
    }

    pub(super) fn around(&self, mut launch: Launch) -> Launch {
        let here = std::env::current_dir().unwrap_or_default();
        let secrets = Vec::from_iter(self.secrets.iter().filter_map(|path| path.canonicalize().ok()));
        let own = match &launch.entry {
            Some(entry) => interpreter_of(entry, &launch, &secrets),
            None => named_by(&mut launch, &here),
        };
        let mut words = self.start.clone();
        let mut add = |more: &[&dyn AsRef<OsStr>]| words.extend(more.iter().map(|word| word.as_ref().into()));
        let mut read_only = vec![PathBuf::from("/"), "/dev".into()];
        for (path, is_shown) in mounts(self.shown.iter().chain(&own), secrets.iter().chain([&here])) {
            if is_shown {
                add(&[&"--ro-bind", &path, &path]);
            } else {
                add(&[&"--tmpfs", &path]);
                read_only.push(path);
            }
        }
        match &launch.entry {
            Some(entry) => {
                let name = entry.file_name().filter(|_| !launch.owns_folder).unwrap_or_default();
                add(&[&"--ro-bind", entry, &Path::new("/entry").join(name), &"--chdir", &WRITABLE[0]]);
            }
            None => add(&[&"--dir", &here, &"--chdir", &here]),
        }
        for path in &read_only {
            add(&[&"--remount-ro", path]);
        }
        add(&[&"--"]);
        if launch.entry.is_some() {
            add(&[&"/bin/sh", &"-c", &COPY_SCRIPT, &"bot"]);
        }
        words.append(&mut launch.words);
        launch.environment.extend(self.environment.iter().cloned());
        // Bubblewrap's own process can be seen from inside, so it must not have our environment either.
        Launch { words, folder: None, environment: launch.environment, is_sealed: true, ..Launch::default() }
    }
}

/// The files and folders that a command from the command line names.
fn named_by(launch: &mut Launch, here: &Path) -> Vec<PathBuf> {
    let is_interpreter = ["python3", "python", "node", "java"].iter().any(|name| launch.words[0] == *name);
    let program = which::which(&launch.words[0]).ok().filter(|_| !is_interpreter).map(|own| here.join(own));
    let mut named = Vec::from_iter(program.iter().flat_map(|program| parts_for(program)));
    if let Some(program) = program {
        named.extend(
            interpreter_in(&first_bytes(&program).unwrap_or_default())
                .iter()
                .flat_map(|own| parts_for(own.as_ref())),
        );
        launch.words[0] = program.into();
    }
    for word in launch.words.iter().map(|word| word.to_string_lossy()) {
        let mut parts = Vec::from_iter(word.split(['=', ':']).map(str::to_owned).chain([word.to_string()]));
        if launch.is_python && word.contains(':') {
            let package = word.split(['.', ':']).next().unwrap_or_default();
            parts.extend([package.to_owned(), format!("{package}.py")]);
        }
        named.extend(parts.iter().filter(|part| !part.is_empty()).map(|part| here.join(part)));
    }
    named
}

fn start(program: &Path) -> Vec<OsString> {
    let help = Command::new(program).arg("--help").output().map(|said| said.stdout).unwrap_or_default();
    let has = |flag: &str| String::from_utf8_lossy(&help).contains(flag);
    let (space, mut words) = (SPACE.to_string(), Vec::<OsString>::new());
    if !has("--size") {
        words.extend(["unshare", "-Urm", "/bin/sh", "-c", SPACE_SCRIPT, &space].map(Into::into));
    }
    words.push(program.into());
    words.extend(FLAGS.split_whitespace().map(Into::into));
    // With a namespace of its own, an entry could mount more space.
    words.extend(has("--disable-userns").then(|| "--disable-userns".into()));
    for (place, folder) in WRITABLE.into_iter().enumerate() {
        let mount = if has("--size") {
            format!("--size {space} --tmpfs")
        } else {
            format!("--bind /dev/shm/{place}")
        };
        words.extend(mount.split(' ').chain([folder]).map(Into::into));
    }
    words
}

/// The installation that an entry's `#!` line asks for. The line is a stranger's, so nothing of it is run here.
fn interpreter_of(entry: &Path, launch: &Launch, secrets: &[PathBuf]) -> Vec<PathBuf> {
    let main = if launch.owns_folder { entry.join(&launch.words[0]) } else { entry.to_owned() };
    let named = interpreter_in(&first_bytes(&main).unwrap_or_default()).map(PathBuf::from);
    let is_outside = |named: &PathBuf| {
        let prefix = named.ancestors().nth(2).and_then(|prefix| prefix.canonicalize().ok());
        named.has_root()
            && prefix.is_some_and(|prefix| !secrets.iter().any(|secret| prefix.starts_with(secret)))
    };
    named.filter(is_outside).map(|named| parts_for(&named)).unwrap_or_default()
}

/// The fewest mounts that show and hide these paths, each before those below it.
fn mounts<'p>(
    shown: impl Iterator<Item = &'p PathBuf>,
    hidden: impl Iterator<Item = &'p PathBuf>,
) -> Vec<(PathBuf, bool)> {
    let mut wanted = BTreeMap::from_iter(hidden.map(|path| (path.clone(), false)));
    wanted.extend(
        shown
            .map(|path| without_dots(path))
            .filter(|path| fs::exists(path).unwrap_or(false))
            .map(|path| (path, true)),
    );
    let mut mounts = Vec::<(PathBuf, bool)>::new();
    for (path, is_shown) in wanted {
        let around = mounts.iter().rfind(|(outer, _)| path.starts_with(outer));
        if around.is_some_and(|&(_, is_shown)| is_shown) != is_shown {
            mounts.push((path, is_shown));
        }
    }
    mounts
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
        plain
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_only_below_what_is_shown_and_the_nearest_mount_decides() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().join(path);
        fs::create_dir_all(at("usr/app/venv/lib")).unwrap();
        let shown = ["usr/app/venv/lib", "usr/app/../app/venv", "usr", "missing"].map(at);
        let expected = [("usr", true), ("usr/app", false), ("usr/app/venv", true)];
        assert_eq!(
            mounts(shown.iter(), ["usr/app", "usr/app/results", "home"].map(at).iter()),
            expected.map(|(path, is_shown)| (at(path), is_shown))
        );
    }
}
