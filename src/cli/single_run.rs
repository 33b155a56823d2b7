//! What the commands that play outside a sweep share: their parameters, and `--record`.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{Context, output};
use crate::episode::AnyEnvironment;
use crate::input::flags::assignments;
use crate::scene::{self, Cut, Medium};
use crate::{Error, Game, Inputs, Registry, Replay, Result, Sweep, Trial};
use plyground_core::game::prepare_given;
use plyground_core::input::tree::Table;
use plyground_core::wording::suggest::excerpt;

/// The parameters of a single run: `flags`, less those not given, then each `--set KEY=VALUE`.
pub(super) fn given(flags: Value, set: &[String]) -> Result<Table> {
    let mut given = if let Value::Object(table) = flags { table } else { Table::new() };
    given.retain(|_, value| !value.is_null());
    for (key, value) in assignments(set)? {
        if given.insert(key.clone(), value).is_some() {
            let flag = set.iter().find(|text| text.split('=').next().is_some_and(|own| own.trim() == key));
            let place = format!("--set {}", excerpt(flag.unwrap_or(&key)));
            return Err(Error::input("this has a flag or an argument of its own; see --help").at(place));
        }
    }
    Ok(given)
}

/// The episodes of a game whose trial is one.
pub(super) fn environment(registry: &Registry, game: &str) -> Result<Arc<dyn AnyEnvironment>> {
    let environment = registry.environment(game)?;
    match environment.described().name() {
        name if name == game => Ok(environment),
        name => Err(Error::input(format!(
            "a trial of `{game}` is many episodes; the game `{name}` is one of them"
        ))),
    }
}

/// Checks the parameters that [`given`] finds.
pub(super) fn prepare<G: Game>(game: &G, flags: Value, set: &[String]) -> Result<G::Setup> {
    prepare_for(1, game, flags, set)
}

/// As [`prepare`], for this many `trials`.
pub(super) fn prepare_for<G: Game>(trials: u32, game: &G, flags: Value, set: &[String]) -> Result<G::Setup> {
    let mut inputs = Inputs::default();
    let setup = prepare_given(game, &given(flags, set)?, &mut inputs)?;
    if trials > 1 {
        inputs.expect_batch();
    }
    inputs.take_notices().into_iter().for_each(output::note);
    Ok(setup)
}

/// A sweep of `count` trials in one cell.
pub(super) fn repeat(context: &Context, game: &str, params: Table, count: u32) -> Result<Sweep<'static>> {
    let experiment = [
        ("game", game.into()),
        ("seed", context.seed().into()),
        ("trials", count.into()),
        ("params", params.into()),
    ];
    Sweep::of_table(game, experiment.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

/// Passes on how `trial` was `played`. If it failed, and a file is asked for, this saves the play up to the fault.
pub(super) fn record_failure<T>(
    context: &Context,
    path: Option<&Path>,
    game: &(impl Game + ?Sized),
    trial: &mut Trial,
    played: Result<T>,
) -> Result<T> {
    if let Err(error) = &played
        && let Some(recording) = trial.recording.take()
    {
        record(context, path, || Replay::of_failure(game, recording, &error.to_string()))
            .unwrap_or_else(output::note);
    }
    played
}

/// Saves the replay that `make` gives, if a file is asked for.
pub(super) fn record(
    context: &Context,
    path: Option<&Path>,
    make: impl FnOnce() -> Result<Replay>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let replay = make()?;
    save_replay(context, &replay, path, Cut::default())?;
    if !context.json {
        output::notice(saved_as(context, &replay, path));
    }
    Ok(())
}

/// Where a replay is, and how to watch it.
pub(super) fn saved_as(context: &Context, replay: &Replay, path: &Path) -> String {
    let watch = context.commands(replay.game()).watch_file(path).filter(|_| Medium::of(path).is_none());
    format!(
        "Saved as {}{}",
        path.display(),
        watch.map(|watch| format!(". Watch it:\n  {watch}")).unwrap_or_default()
    )
}

/// Saves a replay file, or what the ending of `path` asks for.
pub(super) fn save_replay(context: &Context, replay: &Replay, path: &Path, cut: Cut) -> Result<()> {
    output::noting_replacement(path, |path| match Medium::of(path) {
        Some(_) => scene::export(replay.film(&context.registry)?.as_mut(), path, cut),
        None => save_replay_file(context, replay, path),
    })
}

fn save_replay_file(context: &Context, replay: &Replay, path: &Path) -> Result<()> {
    if path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("json")) {
        output::note(
            "This is saved as a replay file, in JSON. For anything else, end its name in .html, .png or .gif.",
        );
    }
    if replay.has_scenes() || context.is_built_in(replay.game()) {
        replay.save(path)
    } else {
        replay.clone().with_scenes(&context.registry)?.save(path)
    }
}
