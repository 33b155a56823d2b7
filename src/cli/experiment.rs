//! The arguments that `sweep`, `tune` and `slurm` share.

use std::path::PathBuf;

use super::bots::{BotArgs, OnErrorArg};
use super::{Context, output};
use crate::error::Result;
use crate::sweep::{Plan, Source};

/// An experiment and the changes to it.
#[derive(Debug, clap::Args)]
pub(super) struct ExperimentArgs {
    /// A TOML or JSON file, a built-in experiment's name, or a results folder to run again
    experiment: PathBuf,

    /// Replace a top-level key such as trials, a parameter or an axis; values with commas between them make an axis
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    #[command(flatten)]
    pub bots: BotArgs,

    #[command(flatten)]
    on_error: OnErrorArg,
}

impl ExperimentArgs {
    /// Checks every cell, and passes on what the user should know. `folder` is given the
    /// experiment's name, and says where its results go. It plays by the rules version of any results
    /// there, or else in the `reused` folders.
    pub fn plan<'c>(
        &self,
        context: &'c Context,
        reused: &[PathBuf],
        folder: impl FnOnce(&str) -> PathBuf,
    ) -> Result<(Plan<'c>, PathBuf)> {
        let mut source = Source::open(&self.experiment)?;
        let folder = folder(&source.name);
        for earlier in reused.iter().chain([&folder]) {
            source.continue_in(earlier);
        }
        let seed = context.given_seed.map(|seed| format!("seed={seed}"));
        self.set
            .iter()
            .chain(&seed)
            .chain(&self.on_error.assignment())
            .try_for_each(|assignment| source.set(assignment))?;
        let plan = Plan::new(&source, &context.registry)?;
        plan.notices.iter().for_each(output::note);
        Ok((plan, folder))
    }
}
