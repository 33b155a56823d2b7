//! `plyground dynamics`

use std::path::{Path, PathBuf};

use super::{Context, output};
use crate::error::Result;
use crate::report::{Dynamics, DynamicsOptions, Plots};
use crate::storage::files;

/// Find which mix of players lasts, by α-rank, the replicator equation, Nash averaging and the Moran process
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground dynamics results/mixes\n  plyground dynamics payoffs.csv --alpha 10 --start 0.8,0.1,0.1"
)]
pub(super) struct Args {
    /// The results of a mix sweep, a league or a contest, or a square CSV table with the names in its first row and column
    source: PathBuf,

    #[command(flatten)]
    options: DynamicsOptions,

    /// Where the page, plots and tables go [default: SOURCE/dynamics, or for a table results/NAME-dynamics]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Leave out the plots, which take most of the time for a large table
    #[arg(long)]
    no_plots: bool,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<()> {
        self.options.seed = context.seed();
        let plots = if self.no_plots { Plots::LeftOut } else { Plots::Drawn };
        let dynamics = Dynamics::open(&self.source, &context.registry, &self.options, plots)?;
        let out = match self.out {
            Some(out) => out,
            None if self.source.is_dir() => {
                let inside = self.source.join("dynamics");
                files::prepare_subfolder(&inside).map(|()| inside)?
            }
            None => Path::new("results")
                .join(format!("{}-dynamics", self.source.file_stem().unwrap_or_default().display())),
        };
        dynamics.write(&out)?;
        dynamics.notices.iter().for_each(output::note);
        context.show(&dynamics.to_json(), || {
            format!("{}\n\nThe page: {}", dynamics.text(), out.join("dynamics.html").display())
        });
        Ok(())
    }
}
