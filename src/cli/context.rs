//! What every command is given.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::output;
use crate::error::{Error, Result};
use crate::format::shell_word;
use crate::game::{AnyGame, Game, Metrics, Registry, Replay, Trial};
use crate::input::document::{Table, parse_value};
use crate::input::{Inputs, text, tree};
use crate::report::Commands;
use crate::suggest;

pub(super) struct Context {
    pub registry: Registry,
    pub json: bool,
    pub given_seed: Option<u64>,
    pub given_threads: Option<u16>,
    /// The flags that brought in any bots, each with a space in front.
    pub bot_flags: String,
}

impl Context {
    pub fn seed(&self) -> u64 {
        self.given_seed.unwrap_or(1)
    }

    /// Prints the result in the form that was asked for.
    pub fn show<T: Display>(&self, json: &impl Serialize, text: impl FnOnce() -> T) {
        if self.json { output::json(json) } else { output::line(text().to_string().trim_end()) }
    }

    /// The programs as this user would call them.
    pub fn commands(&self, game: &str) -> Commands {
        let program = std::env::args_os().next().map_or_else(|| "plyground".into(), PathBuf::from);
        // The viewer knows only the built-in games, and cannot run agents that a program has added.
        let is_viewable = crate::games::registry().get(game).is_ok();
        let needs_file =
            !self.bot_flags.is_empty() || program.file_stem().is_none_or(|name| name != "plyground");
        Commands {
            viewer: is_viewable.then(|| viewer_beside(&program)),
            program: shell_word(program),
            needs_file,
            flags: self.bot_flags.clone(),
        }
    }
}

fn viewer_beside(program: &Path) -> String {
    let viewer = program.with_file_name("plyground-viewer").with_extension(std::env::consts::EXE_EXTENSION);
    if program.components().count() > 1 && viewer.is_file() {
        shell_word(viewer)
    } else if Path::new("viewer/Cargo.toml").is_file() {
        "cargo run --release -p plyground-viewer --".to_owned()
    } else {
        "plyground-viewer".to_owned()
    }
}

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
        let flag = format!("--set {}", suggest::excerpt(assignment));
        let (key, value) =
            assignment.split_once('=').ok_or_else(|| Error::input("expected KEY=VALUE").at(&flag))?;
        if flags.get(key.trim()).is_some() {
            return Err(Error::input("this has a flag or an argument of its own; see --help").at(&flag));
        }
        given.insert(key.trim().to_owned(), parse_value(value).map_err(|error| error.at(&flag))?);
    }
    let (mut params, mut inputs) = (game.defaults().into(), Inputs::default());
    tree::set_all(&mut params, &given);
    let setup = crate::game::prepare_typed(game, &params, &mut inputs)?;
    inputs.take_notices().into_iter().for_each(output::note);
    Ok(setup)
}

/// Saves a replay file of the recorded trial that `run` gives, if one is asked for.
pub(super) fn record(
    path: Option<&Path>,
    game: &impl Game,
    run: impl FnOnce() -> Result<(Trial, Metrics)>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let (trial, metrics) = run()?;
    save_replay(&Replay::of_trial(&game.describe(), trial, metrics)?, path)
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
