//! The command line, for the `plyground` program and for programs that add games or agents.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     plyground::cli::run(plyground::games::registry())
//! }
//! ```

mod bots;
mod cases;
mod classic;
mod compare;
mod completions;
mod contest;
mod context;
mod depth;
mod dynamics;
mod experiment;
mod interrupt;
mod lab;
mod list;
mod merge;
mod new;
mod output;
mod platformer;
mod play;
mod plot;
mod progress;
mod python;
mod replay;
mod report;
mod rps;
mod shuffleboard;
mod single_run;
mod slurm;
mod sweep;
mod table;
mod train;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{Error, ErrorKind, Registry, Result};
use bots::{BotArgs, BotUsage};
use context::Context;
pub use python::{Python, registry_of_deputy};

#[doc(hidden)]
pub use crate::{input::flags::split_list, sweep::Deputy};

/// Sweeps, benchmarks and replays for game-playing agents
#[derive(Debug, Parser)]
#[command(name = "plyground", version, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  plyground sweep depth\n  plyground ladder connect-four\n  plyground platformer play showcase\n  plyground list"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the result as JSON
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,

    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Global options", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The root of all chance [default: the experiment's, or 1]
    #[arg(long, global = true, value_name = "S", help_heading = "Global options")]
    seed: Option<u64>,

    /// Make NAME a game, played by a Python class; MODULE may be a .py file. For `depth`, a game's name is enough
    #[arg(
        id = "python_games",
        long = "game",
        global = true,
        value_name = "NAME=MODULE:CLASS",
        help_heading = "Global options"
    )]
    games: Vec<String>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Sweep(sweep::Args),
    Ladder(lab::LadderArgs),
    Duel(lab::DuelArgs),
    Train(train::Args),
    Play(play::Args),
    Contest(contest::Args),
    Tune(tune::Args),
    Compare(compare::Args),
    Dynamics(dynamics::Args),
    Plot(plot::Args),
    Table(table::Args),
    Report(report::Args),
    Replay(replay::Args),
    Depth(depth::Args),
    Slurm(slurm::Args),
    Merge(merge::Args),
    List(list::Args),
    New(new::Args),
    /// Play or generate a platformer level
    #[command(subcommand, after_help = "Example:\n  plyground platformer play showcase")]
    Platformer(platformer::Command),
    /// Check whether levels of the classic platformer can be won, or simulate runs of it
    #[command(subcommand, after_help = "Example:\n  plyground classic check levels")]
    Classic(classic::Command),
    /// Play rock-paper-scissors tournaments, or serve a player as a bot
    #[command(subcommand, after_help = "Example:\n  plyground rps tournament roster.txt")]
    Rps(rps::Command),
    /// Simulate shuffleboard shots, or play a match between computer players
    #[command(subcommand, after_help = "Example:\n  plyground shuffleboard match lookahead knock")]
    Shuffleboard(shuffleboard::Command),
    Completions(completions::Args),
}

impl Command {
    /// A contest names its bots itself.
    fn bots(&self) -> Option<(&BotArgs, BotUsage)> {
        let (bots, usage) = match self {
            Self::Sweep(args) => (&args.experiment.bots, BotUsage::Sweep),
            Self::Ladder(args) => (&args.lab.bots, BotUsage::Sweep),
            Self::Duel(args) => (&args.lab.bots, BotUsage::Sweep),
            Self::Tune(args) => (&args.experiment.bots, BotUsage::Sweep),
            Self::Slurm(args) => (&args.experiment.bots, BotUsage::Sweep),
            Self::Play(args) => (&args.bots, BotUsage::SingleRun),
            Self::Replay(args) => (&args.bots, BotUsage::SingleRun),
            Self::Depth(args) => (&args.bots, BotUsage::SingleRun),
            Self::Platformer(platformer::Command::Play(args)) => (&args.bots, BotUsage::SingleRun),
            Self::Rps(rps::Command::Tournament(args)) => (&args.bots, BotUsage::SingleRun),
            Self::Shuffleboard(shuffleboard::Command::Match(args)) => (&args.bots, BotUsage::SingleRun),
            _ => return None,
        };
        Some((bots, usage))
    }
}

/// Runs the command in this process's arguments on the games in `registry`.
///
/// It takes charge of the process: it sets up rayon's threads and handles Ctrl-C.
pub fn run(registry: Registry) -> ExitCode {
    let is_pythons = |name: &str| ["openspiel:", "gymnasium:"].iter().any(|family| name.starts_with(family));
    let registry =
        registry.with_families(
            move |name| if is_pythons(name) { python::hand_over() } else { Ok(Registry::default()) },
        );
    exit_code(execute(Cli::parse(), registry, None)).into()
}

/// As [`run`], for the `plyground` command of the Python package. The
/// `arguments` start with the command's name. Returns the exit code.
#[doc(hidden)]
pub fn run_in_python(registry: Registry, python: &Python, arguments: Vec<OsString>) -> u8 {
    exit_code(execute(Cli::parse_from(arguments), registry, Some(python)))
}

fn exit_code(result: Result<()>) -> u8 {
    crate::bots::dismiss_idle();
    let Err(error) = result else { return 0 };
    match error.kind() {
        ErrorKind::Interrupted => interrupt::exit(),
        kind => {
            // It may quote names from anywhere.
            let lines =
                Vec::from_iter(error.to_string().lines().map(plyground_core::wording::format::printable));
            output::notice(format!("error: {}", lines.join("\n")));
            if kind == ErrorKind::Input { 2 } else { 1 }
        }
    }
}

fn execute(
    Cli { mut command, json, threads, seed, games }: Cli,
    registry: Registry,
    python: Option<&Python>,
) -> Result<()> {
    interrupt::handle();
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .build_global()
        .map_err(|cause| Error::failure(format!("cannot start threads: {cause}")))?;
    let mut context =
        Context { json, given_seed: seed, given_threads: threads, ..Context::new(registry, python) };
    match (&mut command, games.last()) {
        (Command::Depth(args), Some(game)) => {
            game.split('=').next().unwrap_or_default().clone_into(&mut args.game)
        }
        _ if games.iter().all(|game| game.contains('=')) => {}
        _ => return Err(Error::input("expected NAME=MODULE:CLASS").at("--game")),
    }
    context.define_games(&games, python)?;
    let bots = command.bots().map(|(bots, usage)| bots.register(&mut context, usage)).transpose()?;
    // A replay takes a bot's moves from the journal.
    let bots = bots.filter(|_| !matches!(command, Command::Replay(_))).unwrap_or_default();
    // A contest makes its entries itself, and they think in processes of their own.
    if matches!(
        command,
        Command::Sweep(_) | Command::Ladder(_) | Command::Duel(_) | Command::Tune(_) | Command::Train(_)
    ) {
        context.appoint_deputy()?;
    }
    plyground_core::game::caught(|| dispatch(command, &mut context))?;
    for (name, _) in bots.iter().filter(|(_, program)| !program.is_seated()) {
        output::note(format!(
            "`{name}` did not play, since nothing names it. Give it a seat, as with --set agent={name} or --set a={name}."
        ));
    }
    Ok(())
}

fn dispatch(command: Command, context: &mut Context) -> Result<()> {
    match command {
        Command::Sweep(args) => args.run(context),
        Command::Ladder(args) => args.run(context),
        Command::Duel(args) => args.run(context),
        Command::Train(args) => args.run(context),
        Command::Play(args) => args.run(context),
        Command::Contest(args) => args.run(context),
        Command::Tune(args) => args.run(context),
        Command::Compare(args) => args.run(context),
        Command::Dynamics(args) => args.run(context),
        Command::Plot(args) => args.run(context),
        Command::Table(args) => args.run(context),
        Command::Slurm(args) => args.run(context),
        Command::New(args) => args.run(context),
        Command::Completions(args) => args.run(),
        Command::Report(args) => args.run(context),
        Command::Replay(args) => args.run(context),
        Command::Depth(args) => args.run(context),
        Command::Merge(args) => args.run(context),
        Command::List(args) => args.run(context),
        Command::Platformer(command) => command.run(context),
        Command::Classic(command) => command.run(context),
        Command::Rps(command) => command.run(context),
        Command::Shuffleboard(command) => command.run(context),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    #[test]
    fn every_help_has_examples_that_parse() {
        let mut pending = vec![Cli::command()];
        while let Some(command) = pending.pop() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> =
                help.lines().map(str::trim).filter(|line| line.starts_with("plyground ")).collect();
            assert!(!examples.is_empty(), "`{}` has no example", command.get_name());
            for example in examples {
                let words = shlex::split(example.split(['>', '|']).next().unwrap()).unwrap();
                Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            }
            pending.extend(command.get_subcommands().cloned());
        }
    }
}
