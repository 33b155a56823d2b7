//! `plyground train`

use std::path::PathBuf;

use super::Context;
use super::progress::SweepProgress;
use super::sweep::usual_folder;
use crate::input::flags::assignments;
use crate::plot::Paper;
use crate::training::{Choices, Progress, Training};
use crate::wording::columns::wrapped;
use crate::wording::shell::{shell_path, shell_word};
use crate::{Result, Watcher};

/// Learn an evaluation for a board game by self-play
///
/// Any search takes the result as options.evaluation=DIR. The same command goes on after an interruption, and
/// more --games extend it.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground train connect-four\n  plyground train 2048 --games 100000 --out results/learnt"
)]
pub(super) struct Args {
    /// The game, which must have a board
    game: String,

    /// How many games it is to have played in all [default: about a minute's worth]
    #[arg(long = "games", value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    count: Option<u64>,

    /// The training folder [default: results/train-GAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Set a parameter of the game
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Also measure each checkpoint's errors in these test positions, which it never learns from
    #[arg(long, value_name = "FILE")]
    positions: Option<String>,

    #[command(flatten)]
    paper: Paper,

    #[command(flatten)]
    choices: Choices,
}

/// The sweeps behind the page have notices on their own settings, which are no choice of the user's.
struct Quiet(SweepProgress);

impl Watcher for Quiet {
    fn progress(&self, finished: u64, total: u64) {
        self.0.progress(finished, total);
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let (registry, positions) = (&context.registry, self.positions.as_deref());
        let out = self.out.clone().unwrap_or_else(|| usual_folder(&format!("train-{}", self.game)));
        let training = Training::plan(
            registry,
            &self.game,
            assignments(&self.set)?,
            &self.choices,
            context.seed(),
            out,
        )?;
        positions.map(|file| training.check_positions(file, registry)).transpose()?;
        training.run(self.count, &SweepProgress::temporary("of the self-play"))?;

        let progress = Progress::measure(
            &training,
            positions,
            registry,
            &Quiet(SweepProgress::temporary("test trials")),
        )?;
        progress.write(self.paper)?;
        context.show(&progress.as_json(), || {
            let (folder, commands) = (&training.folder, context.commands(&self.game));
            let findings = Vec::from_iter(progress.headline().iter().map(|finding| wrapped(finding))).join("\n");
            format!(
                "{}\n{findings}\n\nPlots and tables: {}\nSee how training trades against search:\n  {} ladder {} --checkpoints {}{}",
                progress.table().for_terminal(),
                folder.join("report.html").display(),
                commands.program,
                shell_word(&self.game),
                shell_path(folder),
                commands.flags,
            )
        });
        Ok(())
    }
}
