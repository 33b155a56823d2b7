//! `plyground merge`

use std::path::PathBuf;

use super::{Context, output, report};
use crate::plot::Paper;
use crate::report::Plots;
use crate::{Result, sweep};

/// Join the shards of a sweep into the results that one run would have given
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground merge results/depth-shard-* --out results/depth")]
pub(super) struct Args {
    /// The folders of `sweep --shard`
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The results folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Merge what there is, though shards are missing or unfinished
    #[arg(long)]
    partial: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let folder = sweep::merge(&self.shards, &self.out, self.partial)?;
        folder.notices.iter().for_each(output::note);
        let results = folder.finish(&context.registry)?;
        let is_contest = results.manifest.experiment.contest.is_some();
        report::conclude(
            context,
            &results,
            if is_contest { Plots::LeftOut } else { Plots::Drawn },
            Paper::default(),
        )
    }
}
