//! Where interpreters are installed, so that a sandbox can show them and nothing beside them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// One of these marks the prefix of a virtual environment, conda, Node or a JDK.
const MARKS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "lib/node_modules", "lib/jvm.cfg"];

/// A prefix may be a project or a home folder too, so only these parts of it are shown.
const PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"];

/// A longer chain of links is a loop.
const MAX_LINKS: usize = 16;

/// The Python, Node and Java on `PATH`.
#[derive(Debug, Default)]
pub(super) struct Interpreters {
    pub programs: Vec<PathBuf>,
    /// Where `pip install --user` puts packages, below its `lib`.
    pub python_user_base: Option<PathBuf>,
}

impl Interpreters {
    /// pyenv and its like put a script on `PATH`, so Python and Node are asked where they really are.
    pub fn on_path() -> Self {
        let ask = |name: &str, arguments: &[&str]| {
            let said = Command::new(name).args(arguments).stdin(Stdio::null()).output();
            let lines =
                String::from_utf8_lossy(&said.map(|said| said.stdout).unwrap_or_default()).into_owned();
            Vec::from_iter(lines.lines().map(PathBuf::from)).into_iter()
        };
        let question = "import site, sys; print(sys.executable, site.getuserbase(), sep='\\n')";
        let mut python = ask("python3", &["-I", "-c", question]);
        let java = which::which("java").ok().and_then(|found| found.canonicalize().ok());
        let programs = [python.next(), ask("node", &["-p", "process.execPath"]).next(), java];
        Self { programs: programs.into_iter().flatten().collect(), python_user_base: python.next() }
    }
}

/// What `program` needs of each installation that it is in or leads to.
pub(super) fn parts_for(program: &Path) -> Vec<PathBuf> {
    let next = |program: &PathBuf| {
        let target = fs::read_link(program).ok();
        target.and_then(|target| Some(program.parent()?.join(target))).or_else(|| base_python(program))
    };
    let chain = Vec::from_iter(std::iter::successors(Some(program.to_owned()), next).take(MAX_LINKS));
    let prefixes = chain.iter().filter_map(|program| prefix_of(program));
    prefixes.flat_map(|prefix| PARTS.map(|part| prefix.join(part))).collect()
}

fn prefix_of(program: &Path) -> Option<&Path> {
    let prefix = program.parent().filter(|folder| folder.ends_with("bin") && program.is_file())?.parent()?;
    // Python's library has its version in its name.
    let has_python = || {
        let is_python = |name: std::ffi::OsString| name.to_string_lossy().starts_with("python3.");
        crate::storage::files::entries(&prefix.join("lib")).any(|entry| is_python(entry.file_name()))
    };
    (MARKS.iter().any(|mark| prefix.join(mark).exists()) || has_python()).then_some(prefix)
}

/// A virtual environment may have a copy of its Python instead of a link.
fn base_python(program: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(program.parent()?.parent()?.join("pyvenv.cfg")).ok()?;
    Some(Path::new(settings.lines().find_map(|line| line.strip_prefix("home = "))?).join("python3"))
}
