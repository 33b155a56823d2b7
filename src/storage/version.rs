//! The version of the program, and of the files that it stores.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::input::json::syntax_error;
use crate::{Description, Error, Result};
use plyground_core::wording::suggest::excerpt;

pub(crate) const PROGRAM: &str = env!("CARGO_PKG_VERSION");

/// Parses a stored JSON file, unless its `format` is beyond `newest`.
pub(crate) fn parse<T: DeserializeOwned>(json: &str, what: &str, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    let damaged = |cause| damaged(what, syntax_error(json, &cause));
    let Header { format } = serde_json::from_str(json).map_err(damaged)?;
    if format > newest {
        return Err(too_new(&format!("{what} format"), format, newest));
    }
    serde_json::from_str(json).map_err(damaged)
}

pub(crate) fn damaged(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("this is no {what}, or a damaged one ({cause}); restore it or make it again"))
}

/// Refuses a rules `version` of `game` from a later release.
pub(crate) fn check_rules(game: &Description, version: u32) -> Result<()> {
    if version > game.rules {
        Err(too_new(&format!("{} rules", game.name()), version, game.rules))
    } else {
        Ok(())
    }
}

pub(crate) fn too_new(what: &str, found: u32, newest: u32) -> Error {
    Error::input(format!(
        "it needs {what} {found}, and plyground {PROGRAM} knows up to {newest}; install a newer Plyground to open it"
    ))
}

/// What to tell someone whose file is refused, if a later version than this one made it.
pub(crate) fn advice_if_later(program: &str) -> Option<String> {
    let is_later = natord::compare(program, PROGRAM).is_gt();
    is_later.then(|| {
        format!("plyground {} made it, and this is {PROGRAM}; install a newer one", excerpt(program))
    })
}
