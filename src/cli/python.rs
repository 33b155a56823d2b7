//! Games that are written in Python, which only the Python package's copy of this program can play.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use clap::Parser;

use super::Context;
use super::bots::{BotArgs, BotUsage};
use crate::bots::Interpreter;
use crate::wording::shell::shell_word;
use crate::{Error, Registry, Result};
use plyground_core::bots::check_name;
use plyground_core::wording::suggest::excerpt;

/// It is set where the package runs a command for one of its functions.
pub(super) const CALLED_FROM_PYTHON: &str = "PLYGROUND_CALLED_FROM_PYTHON";

/// The Python that runs this program.
#[doc(hidden)]
pub struct Python {
    pub interpreter: PathBuf,
    /// Given a game's name and `MODULE:CLASS`, gives a registry that has it.
    pub define: fn(&str, &str) -> Result<Registry>,
}

impl Context {
    /// Adds the games of `--game`. One that is only a name needs no defining.
    pub(super) fn define_games(&mut self, games: &[String], python: Option<&Python>) -> Result<()> {
        for (text, (name, source)) in games.iter().filter_map(|text| Some((text, text.split_once('=')?))) {
            let define = || {
                check_name(name)
                    .and_then(|()| python.map_or_else(hand_over, |python| (python.define)(name, source)))
            };
            self.registry.extend(&define().map_err(|error| error.at(format!("--game {}", excerpt(text))))?);
            self.game_flags += &format!(" --game {}", shell_word(text));
        }
        Ok(())
    }

    /// Call it once the games and the bots are all there.
    pub(super) fn appoint_deputy(&mut self) -> Result<()> {
        if let Some(path) = &self.python {
            self.registry.deputy = Some(
                Interpreter::new(path.clone(), 1.0)?.deputy(&(self.game_flags.clone() + &self.bot_flags)),
            );
        }
        Ok(())
    }
}

/// Has the Python package run the whole command in the place of this process, if `python3` has it.
pub(super) fn hand_over() -> Result<Registry> {
    let python = || Command::new("python3");
    if !python()
        .args(["-P", "-c", "import plyground"])
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
    {
        return Err(Error::input("this game needs the Python package, and `python3` does not have it")
            .with_advice("install it with pip"));
    }
    let mut command = python();
    command.args(["-P", "-m", "plyground"]).args(std::env::args_os().skip(1));
    #[cfg(unix)]
    return Err(Error::failure(std::os::unix::process::CommandExt::exec(&mut command)));
    #[cfg(not(unix))]
    std::process::exit(command.status().map_err(Error::failure)?.code().unwrap_or(1))
}

/// `registry` with the games and the bots that a deputy's `flags` bring in.
#[doc(hidden)]
pub fn registry_of_deputy(registry: Registry, python: &Python, flags: &str) -> Result<Registry> {
    #[derive(Parser)]
    #[command(no_binary_name = true)]
    struct Flags {
        #[arg(long)]
        game: Vec<String>,
        #[command(flatten)]
        bots: BotArgs,
    }

    let Flags { game, bots } =
        Flags::try_parse_from(shlex::split(flags).unwrap_or_default()).map_err(Error::failure)?;
    let mut context = Context::new(registry, Some(python));
    context.define_games(&game, Some(python))?;
    bots.register(&mut context, BotUsage::Sweep)?;
    Ok(context.registry)
}
