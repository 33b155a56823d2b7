//! What every command is given.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::output;
use super::python::{CALLED_FROM_PYTHON, Python};
use crate::report::Commands;
use crate::sweep::Results;
use crate::wording::shell::shell_path;
use crate::{Error, Registry, Result};
use plyground_core::game::AnyGame;

pub(super) struct Context {
    pub registry: Registry,
    pub json: bool,
    pub given_seed: Option<u64>,
    pub given_threads: Option<u16>,
    /// The flags that brought in any bots, each with a space in front.
    pub bot_flags: String,
    /// Likewise for games.
    pub game_flags: String,
    /// The interpreter, if this is the command of the Python package.
    pub python: Option<PathBuf>,
}

impl Context {
    pub fn new(registry: Registry, python: Option<&Python>) -> Self {
        let python = python.map(|python| python.interpreter.clone());
        Self {
            registry,
            json: false,
            given_seed: None,
            given_threads: None,
            bot_flags: String::new(),
            game_flags: String::new(),
            python,
        }
    }

    /// They need not be of games that this program has.
    pub fn open_all(&self, folders: &[PathBuf]) -> Result<Vec<Results>> {
        folders.iter().map(|folder| Results::browse(folder, &self.registry)).collect()
    }

    pub fn seed(&self) -> u64 {
        self.given_seed.unwrap_or(1)
    }

    /// Prints the result in the form that was asked for.
    pub fn show<T: Display>(&self, json: &impl Serialize, text: impl FnOnce() -> T) {
        if self.json { output::json(json) } else { output::line(text().to_string().trim_end()) }
    }

    /// Whether the stock programs have this game.
    pub fn is_built_in(&self, game: &str) -> bool {
        crate::games::registry().get(game).is_ok()
            && self.registry.get(game).is_ok_and(|own| own.describe().script.is_none())
    }

    /// The words with which a script calls this very program, from any folder.
    pub fn own_command(&self) -> Result<String> {
        match &self.python {
            Some(interpreter) => Ok(format!("{} -P -m plyground", shell_path(interpreter))),
            None => std::env::current_exe().map(shell_path).map_err(Error::failure),
        }
    }

    /// The programs as this user would call them.
    pub fn commands(&self, game: &str) -> Commands {
        let program = std::env::args_os().next().filter(|_| self.python.is_none());
        let program = program.map_or_else(|| "plyground".into(), PathBuf::from);
        // The stock viewer cannot run the games and agents that a program has added, but shows their replays.
        let is_viewable = self.registry.get(game).is_ok_and(AnyGame::has_drawing);
        let needs_file = !self.bot_flags.is_empty()
            || !self.is_built_in(game)
            || program.file_stem().is_none_or(|name| name != "plyground");
        Commands {
            viewer: is_viewable.then(|| viewer_beside(&program)),
            name: shell_path(program.file_stem().unwrap_or_default()),
            program: shell_path(program),
            needs_file,
            // Those of a function name only temporary files.
            flags: if std::env::var_os(CALLED_FROM_PYTHON).is_some() {
                String::new()
            } else {
                self.game_flags.clone() + &self.bot_flags
            },
        }
    }
}

fn viewer_beside(program: &Path) -> String {
    let viewer = program.with_file_name("plyground-viewer").with_extension(std::env::consts::EXE_EXTENSION);
    if program.components().count() > 1 && viewer.is_file() {
        shell_path(viewer)
    } else if Path::new("viewer/Cargo.toml").is_file() {
        "cargo run --release -p plyground-viewer --".to_owned()
    } else {
        "plyground-viewer".to_owned()
    }
}
