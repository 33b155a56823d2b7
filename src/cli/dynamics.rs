//! `plyground dynamics`

use std::path::PathBuf;

use super::sweep::{PlotsArg, usual_folder};
use super::{Context, output, progress};
use crate::Result;
use crate::dynamics::{Dynamics, DynamicsOptions};
use crate::plot::Paper;
use crate::storage::files;
use plyground_core::wording::format::grouped;

/// Of one Moran process. Trials need some twenty times as many for their resamples.
const MANY_STEPS: u64 = 500_000_000;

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

    #[command(flatten)]
    plots: PlotsArg,

    #[command(flatten)]
    paper: Paper,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<()> {
        self.options.seed = context.seed();
        let steps = self.options.generations.saturating_mul(self.options.population.into());
        if steps >= MANY_STEPS {
            output::note(format!(
                "Each Moran process has {} steps, which may take minutes. Fewer --generations are quicker.",
                grouped(steps)
            ));
        }
        let mut dynamics = Dynamics::open_watched(
            &self.source,
            &context.registry,
            &self.options,
            self.plots.choice(),
            &progress::of_shares(),
        )?;
        let out = match self.out {
            Some(out) => out,
            None if self.source.is_dir() => {
                let inside = self.source.join("dynamics");
                files::prepare_subfolder(&inside).map(|()| inside)?
            }
            None => {
                usual_folder(&format!("{}-dynamics", self.source.file_stem().unwrap_or_default().display()))
            }
        };
        if out.starts_with(&self.source) {
            crate::sweep::adopt_report(&self.source)?;
        }
        dynamics.paper = self.paper;
        let cramped = dynamics.write_noting(&out)?;
        dynamics.notices.iter().chain(&cramped).for_each(output::note);
        context.show(&dynamics.to_json(), || {
            format!("{}\n\nThe page: {}", dynamics.text(), out.join("dynamics.html").display())
        });
        Ok(())
    }
}
