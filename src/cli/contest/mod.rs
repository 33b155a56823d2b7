//! `plyground contest`

mod entries;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use super::bots::{BotArgs, BotUsage};
use super::progress::SweepProgress;
use super::sweep::FolderArgs;
use super::{Context, output};
use crate::bots::{Executable, Isolation, Program, Sandbox, Terms};
use crate::episode::AnyEnvironment;
use crate::input::flags::assignments;
use crate::plot::Paper;
use crate::report::Plots;
use crate::sweep::{Contest, Folder, Sweep, seats_of};
use crate::{Error, Result};
use plyground_core::limits;
use plyground_core::wording::suggest;

/// The head-to-head table has the square of this many fields.
const MAX_ENTRIES: f64 = 500.0;

/// For each pair in each order of seats. An entry meets many opponents, so it needs fewer than a cell does.
const PAIR_TRIALS: u32 = 10;

/// Rank a folder of bots, and write a leaderboard and a site to publish
///
/// Alone, every entry meets the same worlds. In a game for two, every pair meets from both seats on the
/// same seeds, and with more seats the entries rotate through them. A fault forfeits one match. The same command continues a contest, and plays only the
/// matches of entries that are new or changed. Each entry runs in a sandbox, which needs bubblewrap.
/// Without --seed, the worlds come from a fresh secret seed, which the results folder keeps.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground contest shuffleboard --bots submissions --with knock,expert --trials 20 --out results/class\n  plyground contest platformer --bots submissions --set level=levels --title 'Week 3'"
)]
pub(super) struct Args {
    /// The game; `list` names them all
    game: String,

    /// Built-in agents that take part too
    #[arg(long, value_name = "A,…", value_delimiter = ',')]
    with: Vec<String>,

    /// The worlds for each entry, or the seeds for each pair [default: as in a sweep, or 10 for a pair]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    trials: Option<u32>,

    /// Set a parameter, as in `sweep`; the leaderboard averages over any axis
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// What the site calls the contest
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A CSV file with two columns: an entry's file or folder, and the name to publish for it
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,

    /// Let the entries do whatever you can, with your files and your network
    #[arg(long, conflicts_with = "bot_wrapper")]
    no_sandbox: bool,

    #[command(flatten)]
    folder: FolderArgs,

    #[command(flatten)]
    bots: BotArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let game = context.registry.environment(&self.game)?;
        let description = game.described();
        let (seats, built_in) = (self.seats(game.as_ref())?, self.built_in(game.as_ref())?);
        let folders = self.folder.folders(&Contest::name(description.name()));
        let bots = self.entries(context, &built_in, &folders)?;
        let mut names: Vec<&str> = bots.keys().chain(&built_in).map(String::as_str).collect();
        names.sort_unstable();
        if names.len() < seats.len() {
            return Err(Error::input(format!("this contest needs {} or more entries", seats.len()))
                .with_advice("give a folder of them with --bots, or built-in agents with --with"));
        }
        limits::at_most(MAX_ENTRIES, "the contest has", names.len() as f64, "entries")?;

        let isolation = if self.no_sandbox || self.bots.bot_wrapper.is_some() || bots.is_empty() {
            Isolation::PrivateCopy
        } else {
            Isolation::Sandbox(Sandbox::new([&folders[..], &self.bots.bots, &["results".into()]].concat())?)
        };
        let terms = Arc::new(Terms { isolation, ..self.bots.terms(BotUsage::Contest)? });
        let seed = self.seed(context, &folders)?;

        let mut unstartable = BTreeMap::new();
        for (name, launch) in &bots {
            let program = Executable::new(launch.clone(), &terms);
            if let Some(cause) = program.obstacle() {
                output::note(format!("`{name}` cannot start, so it is ranked last: {cause}."));
                unstartable.insert(name.clone(), cause.to_owned());
            }
            context.registry.add_bot(name, &(Arc::new(program) as Program))?;
        }
        if seats.len() > 1 && self.trials.is_some_and(|trials| trials < PAIR_TRIALS / 2) {
            output::note("So few seeds give wide intervals. More --trials can be added later.");
        }
        let trials = self.trials.map(|trials| format!("trials={trials}"));
        let usual_trials = (seats.len() > 1).then(|| format!("trials={PAIR_TRIALS}"));
        let title = self.title.unwrap_or_else(|| format!("{} contest", description.title));
        let mut limits = self.bots.contest_limits();
        limits.insert(
            "--no-sandbox".to_owned(),
            if self.no_sandbox { "given" } else { "not given" }.to_owned(),
        );
        let contest = Contest { seats, title, limits, unstartable };
        let (progress, mut sweep) =
            (SweepProgress::new(), Sweep::contest(description.name(), contest, &names));
        for assignment in usual_trials.iter().chain(&self.set).chain(&trials).chain(&seed) {
            sweep.set(assignment)?;
        }
        self.folder.run(context, sweep.watcher(&progress), Plots::LeftOut, Paper::default())
    }

    /// The assignment of the seed, unless --set has it. Anyone could train on the worlds of a known seed.
    fn seed(&self, context: &Context, folders: &[PathBuf]) -> Result<Option<String>> {
        let is_set = self.set.iter().any(|setting| setting.split('=').next().map(str::trim) == Some("seed"));
        let seed = match (context.given_seed, folders.iter().find(|folder| Folder::has_results(folder))) {
            (Some(seed), _) => seed,
            _ if is_set => return Ok(None),
            (_, Some(earlier)) => Folder::experiment_of(earlier)?.seed,
            _ if self.folder.is_sharded() => {
                return Err(Error::input("the shards of a contest need one seed")
                    .with_advice("give each the same --seed, a large number that you keep secret"));
            }
            // The hasher's keys come from the system's randomness. JavaScript reads 53 bits of a number.
            _ => RandomState::new().hash_one(()) >> 11,
        };
        Ok(Some(format!("seed={seed}")))
    }

    /// The parameters that say who plays.
    fn seats(&self, game: &dyn AnyEnvironment) -> Result<Vec<String>> {
        if game.seats() == 1 {
            return Ok(game.seat_keys());
        }
        // The sweep reports any setting that is at fault.
        let is_plain = |setting: &&String| !setting.contains(',');
        let mut given = assignments(&Vec::from_iter(self.set.iter().filter(is_plain))).unwrap_or_default();
        given.retain(|key, _| game.game().defaults().contains_key(key));
        let no_league = || Error::input("a contest needs a game for one, or one that declares a `league`");
        Some(seats_of(&game.game(), &given)?).filter(|seats| !seats.is_empty()).ok_or_else(no_league)
    }

    fn built_in(&self, game: &dyn AnyEnvironment) -> Result<Vec<String>> {
        let (known, mut names) = (game.agent_names(), Vec::new());
        for name in self.with.iter().map(|name| name.trim().to_owned()) {
            if !known.contains(&name.as_str()) {
                return Err(suggest::unknown("agent", &name, known).at("--with"));
            } else if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }
}
