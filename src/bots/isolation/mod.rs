//! What keeps a contest's entries from each other, from the host, and from their own earlier matches.

mod bubblewrap;
mod entry_files;
mod installations;

use std::borrow::Cow;
use std::ffi::OsString;
use std::io;

use tempfile::TempDir;

pub(crate) use bubblewrap::Sandbox;
pub(super) use entry_files::objection;

use super::{Launch, Terms};
pub(super) use entry_files::is_junk;

/// Avoids Python's common traps: a forgotten flush, sets whose order changes from run to run, and caches that
/// are written beside the code.
pub(super) const PYTHON_ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUTF8", "1"),
];

/// Numerical libraries map memory for every core, which a large machine has too many of for the memory limit.
pub(super) const THREAD_COUNTS: [&str; 5] =
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMEXPR_NUM_THREADS", "GOMAXPROCS"];

#[derive(Debug, Default)]
pub(crate) enum Isolation {
    /// For a researcher's own bots.
    #[default]
    None,
    /// Each process has a copy of its entry, and nothing keeps it there.
    PrivateCopy,
    Sandbox(Sandbox),
}

/// `launch` as it is to be started, with any folder that must last as long as the process.
pub(super) fn isolated<'l>(
    launch: &'l Launch,
    terms: &Terms,
) -> io::Result<(Cow<'l, Launch>, Option<TempDir>)> {
    let sized = || {
        let mut launch = launch.clone();
        launch.environment.extend(runtime_settings(terms.memory));
        launch
    };
    Ok(match &terms.isolation {
        Isolation::None => (Cow::Borrowed(launch), None),
        Isolation::Sandbox(sandbox) => (Cow::Owned(sandbox.around(sized())), None),
        Isolation::PrivateCopy => {
            let copy = launch.entry.as_deref().map(entry_files::private_copy).transpose()?;
            (Cow::Owned(Launch { folder: copy.as_ref().map(|copy| copy.path().into()), ..sized() }), copy)
        }
    })
}

/// Runtimes size themselves by the machine, unless they are told what an entry may use.
fn runtime_settings(mebibytes: Option<u64>) -> impl Iterator<Item = (&'static str, OsString)> {
    // The rest is for the runtime's own code and stacks.
    let heaps = mebibytes.map(|limit| limit * 2 / 3).into_iter().flat_map(|heap| {
        [
            ("JAVA_TOOL_OPTIONS", format!("-Xmx{heap}m -XX:ActiveProcessorCount=1").into()),
            ("NODE_OPTIONS", format!("--max-old-space-size={heap}").into()),
        ]
    });
    let fixed = THREAD_COUNTS.map(|name| (name, "1")).into_iter().chain(PYTHON_ENVIRONMENT);
    fixed.map(|(name, value)| (name, value.into())).chain(heaps)
}
