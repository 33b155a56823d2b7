//! What the commands that play outside a sweep share: their parameters, and `--record`.

use std::path::Path;

use serde_json::Value;

use super::{Context, output};
use crate::error::{Error, Result};
use crate::game::{AnyGame, Game, Replay};
use crate::input::flags::{Assignment, parse_value};
use crate::input::tree::Table;
use crate::input::{Inputs, text, tree};

/// Checks the parameters of a single run: `flags`, less those not given, then each `--set KEY=VALUE`.
pub(super) fn prepare<G: Game>(game: &G, flags: Value, assignments: &[String]) -> Result<G::Setup> {
    let mut given = Table::from_iter(
        flags
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key.clone(), value.clone())),
    );
    for assignment in assignments {
        let Assignment { key, value, flag } = Assignment::parse(assignment)?;
        if flags.get(key).is_some_and(|given| !given.is_null()) {
            return Err(Error::input("this has a flag or an argument of its own; see --help").at(&flag));
        }
        given.insert(key.to_owned(), parse_value(value).map_err(|error| error.at(&flag))?);
    }
    let (mut params, mut inputs) = (game.defaults().into(), Inputs::default());
    tree::set_all(&mut params, &given);
    let setup = crate::game::prepare_typed(game, &params, &mut inputs)?;
    inputs.take_notices().into_iter().for_each(output::note);
    Ok(setup)
}

/// Saves the replay that `make` gives, if a file is asked for.
pub(super) fn record(
    context: &Context,
    path: Option<&Path>,
    make: impl FnOnce() -> Result<Replay>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let replay = make()?;
    save_replay(&replay, path)?;
    if !context.json {
        output::notice(saved_as(context, &replay, path));
    }
    Ok(())
}

/// Where a replay is, and how to watch it.
pub(super) fn saved_as(context: &Context, replay: &Replay, path: &Path) -> String {
    let watch =
        context.commands(replay.game()).watch_file(path).map(|watch| format!(". Watch it:\n  {watch}"));
    format!("Saved as {}{}", path.display(), watch.unwrap_or_default())
}

/// It replaces an earlier replay, and no other file.
pub(super) fn save_replay(replay: &Replay, path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
        let existing = text::read(path).ok().and_then(|json| serde_json::from_str::<Value>(&json).ok());
        if existing.is_none_or(|json| json.get("actions").is_none()) {
            return Err(Error::input(format!(
                "{} exists and is no replay, so it is not overwritten",
                path.display()
            )));
        }
        output::warn_if_replacing(path);
    }
    replay.save(path)
}
