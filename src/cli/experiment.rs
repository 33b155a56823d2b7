//! The arguments that `sweep`, `tune` and `slurm` share.

use std::path::PathBuf;

use super::Context;
use super::bots::{BotArgs, OnErrorArg};
use super::progress::SweepProgress;
use crate::Result;
use crate::sweep::Sweep;

/// An experiment and the changes to it.
#[derive(Debug, clap::Args)]
pub(super) struct ExperimentArgs {
    /// A TOML or JSON file, a built-in experiment's name, a results folder to run again, or - for standard input
    experiment: PathBuf,

    /// Replace a top-level key such as trials, a parameter or an axis; values with commas between them make an axis
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// Short for --set shuffle=true, which draws a roster's seats afresh in each tournament
    #[arg(long)]
    shuffle: bool,

    #[command(flatten)]
    pub bots: BotArgs,

    #[command(flatten)]
    on_error: OnErrorArg,
}

impl ExperimentArgs {
    /// The experiment with the changes that the flags ask for.
    pub fn sweep<'p>(&self, context: &Context, progress: &'p SweepProgress) -> Result<Sweep<'p>> {
        let mut sweep = match self.experiment.to_str() {
            Some("-") => {
                let text = std::io::read_to_string(std::io::stdin());
                Sweep::parse(
                    "experiment",
                    &text.map_err(|cause| crate::Error::reading(&self.experiment, cause))?,
                )
            }
            _ => Sweep::open(&self.experiment),
        }?;
        let seed = context.given_seed.map(|seed| format!("seed={seed}"));
        let shuffle = self.shuffle.then(|| "shuffle=true".to_owned());
        for assignment in self.set.iter().chain(&seed).chain(&shuffle).chain(&self.on_error.assignment()) {
            sweep.set(assignment)?;
        }
        sweep.watcher(progress);
        Ok(sweep)
    }
}
