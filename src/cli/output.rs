//! Standard output and standard error. A closed pipe is no error, and stops no work.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::Result;

pub(super) fn line(text: impl Display) {
    try_line(text);
}

/// Prints a line at once. Returns false if the pipe has been closed.
pub(super) fn try_line(text: impl Display) -> bool {
    let written = io::stdout().lock().write_all(format!("{text}\n").as_bytes());
    let is_open = written.is_ok();
    exit_on_write_error(written);
    is_open
}

pub(super) fn json(value: &impl Serialize) {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from);
    exit_on_write_error(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()));
}

/// A broken pipe is ignored. Any other error, such as a full disk, has lost the result.
fn exit_on_write_error(written: io::Result<()>) {
    if let Some(cause) = written.err().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe) {
        notice(format!("error: cannot write to standard output: {cause}"));
        std::process::exit(1);
    }
}

pub(super) fn notice(text: impl Display) {
    writeln!(io::stderr().lock(), "{text}").ok();
}

pub(super) fn note(text: impl Display) {
    notice(format!("note: {}", plyground_core::wording::format::printable(&text.to_string())));
}

/// Runs `save`, and tells if that has replaced an earlier file at `path`.
pub(super) fn noting_replacement(path: &Path, save: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let was_there = path.is_file();
    save(path)?;
    if was_there {
        note(format!("Replacing {}.", path.display()));
    }
    Ok(())
}
