//! The flags that bring in bots. A command never comes from a file, so opening
//! someone's experiment runs no code.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Context, output};
use crate::bots::Program;
use crate::error::{Error, Result, in_range};
use crate::wording::format::shell_word;
use crate::wording::suggest::excerpt;

const DEFAULT_TIMEOUT: f64 = 5.0;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Rock-paper-scissors bots")]
pub(super) struct BotArgs {
    /// Make NAME a kind of player, played by a program that speaks the bot protocol
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,

    /// Do so for each executable in a folder, named after its file
    #[arg(long, value_name = "DIR")]
    bots: Vec<PathBuf>,

    /// How long a bot may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT)]
    bot_timeout: f64,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Rock-paper-scissors bots")]
pub(super) struct OnErrorArg {
    /// Whether a bot that hangs, crashes or talks nonsense fails the tournament or loses its remaining games [default: fail]
    #[arg(long, value_name = "WHAT", value_parser = ["fail", "forfeit"])]
    on_bot_error: Option<String>,
}

impl OnErrorArg {
    /// As a parameter, since it changes results.
    pub fn assignment(&self) -> Option<String> {
        self.on_bot_error.as_ref().map(|choice| format!("on_bot_error={choice}"))
    }
}

impl BotArgs {
    /// Adds the bots to the context's games, and their flags to the commands that it prints.
    pub fn register(&self, context: &mut Context) -> Result<()> {
        let time_limit =
            Duration::from_secs_f64(in_range("--bot-timeout", self.bot_timeout, 0.001..=86_400.0)?);
        let named = self.bot.iter().map(|flag| {
            parse(flag).map(|bot| vec![bot]).map_err(|error| error.at(format!("--bot {}", excerpt(flag))))
        });
        let bots = named
            .chain(self.bots.iter().map(|folder| in_folder(folder)))
            .collect::<Result<Vec<_>>>()?
            .concat();
        if bots.is_empty() {
            return Ok(());
        }
        for (name, command) in bots {
            if !context.registry.add_bot(&name, &Program { command: command.into(), time_limit })? {
                return Err(Error::input("none of this program's games takes bots"));
            }
        }
        context.bot_flags = self.flags();
        Ok(())
    }

    fn flags(&self) -> String {
        let bots = self.bot.iter().map(|bot| format!(" --bot {}", shell_word(bot)));
        let folders = self.bots.iter().map(|folder| format!(" --bots {}", shell_word(folder)));
        let timeout =
            (self.bot_timeout != DEFAULT_TIMEOUT).then(|| format!(" --bot-timeout {}", self.bot_timeout));
        bots.chain(folders).chain(timeout).collect()
    }
}

/// Other symbols would read as gaps in a roster, or as nesting in a parameter's key.
fn is_plain(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '-' | '_')
}

/// The command is a path, spaces and all, or else words as a shell would split them. No shell runs.
fn parse(flag: &str) -> Result<(String, Vec<OsString>)> {
    let (name, command) = flag.split_once('=').ok_or_else(|| Error::input("expected NAME=COMMAND"))?;
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err(Error::input("a bot's name takes only letters, digits, `-` and `_`"));
    }
    if Path::new(command).is_file() {
        return Ok((name.to_owned(), vec![Path::new(".").join(command).into()]));
    }
    let words = shlex::split(command).ok_or_else(|| Error::input("the command has an unclosed quote"))?;
    let program = words.first().ok_or_else(|| Error::input("the command is empty"))?;
    which::which(program)
        .map_err(|_| Error::input(format!("cannot find a program called `{}`", excerpt(program))))?;
    Ok((name.to_owned(), words.into_iter().map(OsString::from).collect()))
}

fn in_folder(folder: &Path) -> Result<Vec<(String, Vec<OsString>)>> {
    let entries = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>());
    let mut paths = entries.map_err(|cause| Error::reading(folder, cause))?;
    paths.sort();
    let mut bots = Vec::new();
    for path in paths.into_iter().filter(|path| path.is_file()) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if stem.starts_with('.') {
            continue;
        }
        match which::which(&path) {
            Ok(_) => bots.push((stem.replace(|symbol| !is_plain(symbol), "-"), vec![path.clone().into()])),
            Err(_) => output::note(format!("{} is not executable, so it is no bot.", path.display())),
        }
    }
    if bots.is_empty() { Err(Error::reading(folder, "it holds no executable file")) } else { Ok(bots) }
}
