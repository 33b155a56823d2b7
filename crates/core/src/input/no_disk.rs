//! What stands in for `disk` without the feature `files`: no file is found.

use std::path::Path;

use super::InputFile;
use crate::error::{Error, Result};

pub(super) use {read_all as read_checkpoint, read_all as read_one};

pub(super) fn read_all(_start: &Path, path: &str) -> Result<Vec<InputFile>> {
    Err(Error::reading(Path::new(path), "plyground-core was built without its feature `files`"))
}

pub(super) fn is_folder(_start: &Path, _path: &str) -> Option<bool> {
    None
}

/// Only embedded files come here.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    String::from_utf8(bytes.to_vec()).map_err(Error::input)
}

pub(crate) fn control_group_limit() -> Option<f64> {
    None
}
