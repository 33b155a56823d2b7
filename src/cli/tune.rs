//! `plyground tune`

use std::path::PathBuf;

use super::experiment::ExperimentArgs;
use super::progress::SweepProgress;
use super::sweep::usual_folder;
use super::{Context, output, report};
use crate::plot::Paper;
use crate::report::{Plots, Report};
use crate::storage::files;
use crate::tuning::Tuning;
use crate::wording::columns::wrapped;
use crate::{Error, Result};
use plyground_core::wording::format::printable;

/// Find the best settings by racing, dropping losers early
///
/// Of those that keep up with the best, it chooses the cheapest, and plays that and the game's default
/// again on fresh seeds. It averages over the axes that set the task. `sweep` with the same --out fills in the rest of the grid.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground tune depth\n  plyground tune depth --set trials=400 --max-trials 5000"
)]
pub(super) struct Args {
    /// The results folder [default: results/NAME-tune]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The trials to spend on the race [default: a quarter of the whole grid's, and at least 100]
    #[arg(long, value_name = "N")]
    max_trials: Option<u64>,

    #[command(flatten)]
    pub experiment: ExperimentArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let progress = SweepProgress::new();
        let mut sweep = self.experiment.sweep(context, &progress)?;
        let out = self.out.unwrap_or_else(|| usual_folder(&format!("{}-tune", sweep.name())));
        let plan = sweep.out(&out).plan(&context.registry)?;
        let (results, tuning) = Tuning::run(plan, &out, self.max_trials, &context.registry, &progress)?;
        let commands = context.commands(results.description.name());
        let report = Report::write_for(
            &commands.as_installed(),
            &results,
            Plots::Drawn,
            Paper::default(),
            Some(tuning),
        )?;
        let tuning = report.tuning.as_ref().ok_or_else(|| Error::failure("the race has no report"))?;
        let mut json = tuning.as_json(&report.summary);
        json["headline"] = report.headline().into();
        files::write_json(&out.join("tune.json"), &json)?;
        context.show(&json, || {
            let mut lines = vec![tuning.table()];
            lines.extend(report.headline().iter().map(|finding| wrapped(finding)));
            lines.push("\nSaved in the working folder, this experiment plays the choice again:".to_owned());
            let experiment = tuning.confirmation.experiment.as_text();
            lines.extend(
                experiment.lines().map(|line| format!("  {}", printable(line)).trim_end().to_owned()),
            );
            lines.push(format!("\nQuality against cost: {}", out.join("plots").join("tune.png").display()));
            if let Some(run) = report.example {
                lines.extend(commands.how_to_see(&out.to_string_lossy(), run));
            }
            lines.join("\n")
        });
        report.failures_and_warnings().into_iter().for_each(output::note);
        report::fail_if_any(report.summary.failed() + tuning.confirmation.summary.failed())
    }
}
