//! The flags that bring in bots. A command never comes from a file, so opening
//! someone's experiment runs no code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Context, output};
use crate::bots::{self, Executable, Found, Launch, OnBotError, Program, Terms};
use crate::storage::files;
use crate::wording::shell::shell_word;
use crate::{Error, Result};
use plyground_core::bots::{check_name, is_plain};
use plyground_core::error::in_range;
use plyground_core::wording::format::{grouped, listed};
use plyground_core::wording::suggest::excerpt;

const DEFAULT_TIMEOUT: f64 = 5.0;
const DEFAULT_START_TIMEOUT: f64 = 30.0;

/// In mebibytes. Without a cap, one entry could take the memory of all the others.
const CONTEST_MEMORY: u64 = 2048;

/// What a command does with its bots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BotUsage {
    /// There is no folder for their logs.
    SingleRun,
    Sweep,
    Contest,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Bots")]
pub(super) struct BotArgs {
    /// Make NAME an agent, played by a program that speaks the bot protocol
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,

    /// Do so for each executable, script, and folder with one in DIR
    #[arg(long, value_name = "DIR")]
    pub bots: Vec<PathBuf>,

    /// Make NAME an agent, played by a class for the Python package; MODULE may be a .py file
    #[arg(long, value_name = "NAME=MODULE:CLASS")]
    python: Vec<String>,

    /// How long a bot may take over one decision
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT)]
    bot_timeout: f64,

    /// How long a bot may take to start and give its first answer, if that is longer
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_START_TIMEOUT)]
    bot_start_timeout: f64,

    /// Start a bot anew for each trial, as a contest always does
    #[arg(long)]
    bot_fresh: bool,

    /// The most memory for each process of a bot, such as 512M or 4G [default: 2G in a contest, and else no limit]
    #[arg(long, value_name = "SIZE", value_parser = mebibytes)]
    bot_memory: Option<u64>,

    /// Put this command in front of every bot's, to run it in a sandbox or a container
    #[arg(long, value_name = "COMMAND")]
    pub bot_wrapper: Option<String>,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Bots")]
pub(super) struct OnErrorArg {
    /// Whether a bot that hangs, crashes or talks nonsense fails the trial or loses it [default: fail]
    #[arg(long, value_name = "WHAT", value_parser = ["fail", "forfeit"])]
    on_bot_error: Option<String>,
}

impl OnErrorArg {
    /// As a key of the experiment, since it changes results.
    pub fn assignment(&self) -> Option<String> {
        self.on_bot_error.as_ref().map(|choice| format!("on_bot_error={choice}"))
    }

    pub fn choice(&self) -> OnBotError {
        if self.on_bot_error.as_deref() == Some("forfeit") { OnBotError::Forfeit } else { OnBotError::Fail }
    }
}

impl BotArgs {
    /// Adds the bots to the context's games, and their flags to the commands that it prints. Returns those
    /// that flags name one by one.
    pub fn register(&self, context: &mut Context, usage: BotUsage) -> Result<Vec<(String, Program)>> {
        let terms = Arc::new(self.terms(usage)?);
        let (mut bots, mut programs) = (self.named(context, usage)?, Vec::new());
        let named = bots.len();
        // Of two files with one name, the executable is the bot.
        let (certain, others): (Vec<_>, Vec<_>) =
            self.found()?.into_iter().partition(|found| found.is_executable);
        let plain = |Found { stem, launch, .. }: Found| {
            let launch =
                launch.inspect_err(|cause| output::note(format!("`{stem}` is passed over: {cause}.")));
            Some((stem.replace(|symbol| !is_plain(symbol), "-"), launch.ok()?))
        };
        bots.extend(certain.into_iter().filter_map(plain));
        for (name, launch) in others.into_iter().filter_map(plain) {
            if bots.iter().any(|(taken, _)| *taken == name) {
                output::note(format!(
                    "There is a bot called `{name}` already, so a file of that name is passed over."
                ));
            } else {
                bots.push((name, launch));
            }
        }
        for (name, launch) in bots {
            if programs.iter().any(|(taken, _)| *taken == name) {
                return Err(Error::input(format!("two bots are called `{name}`")).with_advice("rename one"));
            }
            if context.registry.has_agent(&name) {
                output::note(format!("The bot `{name}` takes the place of any built-in agent of that name."));
            }
            let program: Program = Arc::new(Executable::new(launch, &terms));
            if !context.registry.add_bot(&name, &program)? {
                return Err(Error::input("none of this program's games takes bots"));
            }
            context.bot_flags = self.flags();
            programs.push((name, program));
        }
        programs.truncate(named);
        Ok(programs)
    }

    pub fn terms(&self, usage: BotUsage) -> Result<Terms> {
        let seconds = |flag, value| in_range(flag, value, 0.001..=86_400.0).map(Duration::from_secs_f64);
        let wrapper = self.bot_wrapper.as_deref().map(bots::wrapper).transpose();
        if self.bot_memory.is_some() && !cfg!(target_os = "linux") {
            output::note("Only Linux holds a bot to --bot-memory.");
        }
        Ok(Terms {
            time_limit: seconds("--bot-timeout", self.bot_timeout)?,
            timeout_flag: "--bot-timeout",
            is_deputy: false,
            start_time_limit: seconds("--bot-start-timeout", self.bot_start_timeout)?,
            memory: self.bot_memory.or((usage == BotUsage::Contest).then_some(CONTEST_MEMORY)),
            wrapper: wrapper.map_err(|error| error.at("--bot-wrapper"))?.unwrap_or_default(),
            keeps_processes: !self.bot_fresh && usage != BotUsage::Contest,
            echoes: usage == BotUsage::SingleRun,
            admits_unstartable: usage == BotUsage::Contest,
            ..Terms::default()
        })
    }

    /// What a contest's entries may use, by flag.
    pub fn contest_limits(&self) -> BTreeMap<String, String> {
        // The command itself may hold paths and secrets.
        let wrapper = |command: &String| {
            let words = Vec::from_iter(command.split_whitespace()).join(" ");
            format!("one with the hash {}", &files::sha256(words.as_bytes())[..8])
        };
        BTreeMap::from([
            (
                "--bot-wrapper".to_owned(),
                self.bot_wrapper.as_ref().map_or_else(|| "none".to_owned(), wrapper),
            ),
            ("--bot-timeout".to_owned(), format!("{} s a decision", self.bot_timeout)),
            ("--bot-start-timeout".to_owned(), format!("{} s to start", self.bot_start_timeout)),
            (
                "--bot-memory".to_owned(),
                format!("{} MiB of memory", grouped(self.bot_memory.unwrap_or(CONTEST_MEMORY))),
            ),
        ])
    }

    /// Those of `--bot` and `--python`.
    pub fn named(&self, context: &Context, usage: BotUsage) -> Result<Vec<(String, Launch)>> {
        let parse = |flag: &str, value: &str| {
            let form = if flag == "bot" { "COMMAND" } else { "MODULE:CLASS" };
            let (name, what) =
                value.split_once('=').ok_or_else(|| Error::input(format!("expected NAME={form}")))?;
            check_name(name)?;
            let launch = match flag {
                "bot" => Launch::parse(what, self.bot_wrapper.is_some())?,
                // The package's functions send their agents as pickles.
                _ if what.contains(':') || what.ends_with(".pickle") => {
                    Launch::python(context.python.as_deref().unwrap_or("python3".as_ref()), what)
                }
                _ => return Err(Error::input(format!("expected NAME={form}"))),
            };
            Ok((name.to_owned(), if usage == BotUsage::Contest { launch } else { launch.startable()? }))
        };
        let located = |(flag, value)| {
            parse(flag, value).map_err(|error| error.at(format!("--{flag} {}", excerpt(value))))
        };
        self.naming_flags().map(located).collect()
    }

    fn naming_flags(&self) -> impl Iterator<Item = (&str, &str)> {
        let flags = [("bot", &self.bot), ("python", &self.python)];
        flags.into_iter().flat_map(|(flag, values)| values.iter().map(move |value| (flag, value.as_str())))
    }

    /// Those of `--bots`.
    pub fn found(&self) -> Result<Vec<Found>> {
        let in_folder = |folder: &Path| {
            let (found, passed_over) = bots::in_folder(folder, self.bot_wrapper.is_some())?;
            for names in passed_over.chunks(8) {
                output::note(format!("Passed over in {}, as no bot: {}.", folder.display(), listed(names)));
            }
            Ok(found)
        };
        let found: Result<Vec<_>> = self.bots.iter().map(|folder| in_folder(folder)).collect();
        Ok(found?.into_iter().flatten().collect())
    }

    fn flags(&self) -> String {
        let mut flags = String::new();
        let mut add = |flag: &str, value: &Path| flags += &format!(" --{flag} {}", shell_word(value));
        for (flag, value) in self.naming_flags() {
            add(flag, value.as_ref());
        }
        for folder in &self.bots {
            add("bots", folder);
        }
        let unless = |usual: f64, seconds: f64| (seconds != usual).then(|| seconds.to_string());
        let terms = [
            ("bot-timeout", unless(DEFAULT_TIMEOUT, self.bot_timeout)),
            ("bot-start-timeout", unless(DEFAULT_START_TIMEOUT, self.bot_start_timeout)),
            ("bot-memory", self.bot_memory.map(|mebibytes| format!("{mebibytes}M"))),
            ("bot-wrapper", self.bot_wrapper.clone()),
        ];
        for (flag, value) in terms.iter().filter_map(|(flag, value)| Some((flag, value.as_ref()?))) {
            add(flag, value.as_ref());
        }
        flags + if self.bot_fresh { " --bot-fresh" } else { "" }
    }
}

/// As in Slurm, a bare number is of mebibytes.
fn mebibytes(size: &str) -> Result<u64> {
    let digits = size.trim_end_matches(char::is_alphabetic);
    let factor = match size[digits.len()..].to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => Some(1.0),
        "g" | "gb" | "gib" => Some(1024.0),
        _ => None,
    };
    let size = digits.trim().parse::<f64>().ok().zip(factor).map(|(number, factor)| number * factor);
    let size = size.filter(|size| (16.0..=f64::from(1 << 20)).contains(size));
    size.map(|size| size as u64)
        .ok_or_else(|| Error::input("expected a size from 16M to 1024G, such as 512M or 4G"))
}
