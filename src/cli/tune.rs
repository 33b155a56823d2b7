//! `plyground tune`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::experiment::ExperimentArgs;
use super::progress::SweepProgress;
use super::{Context, output, report};
use crate::error::{Error, Result};
use crate::report::{Candidates, Plots, Race, Report};
use crate::storage::files;
use crate::sweep::Folder;
use crate::wording::columns::wrapped;
use crate::wording::format::{counted, grouped, percent};

/// A smaller grid is simply run whole.
const MIN_BUDGET: u64 = 100;

/// Find the best settings by racing, dropping losers early
///
/// Of those that keep up with the best, it chooses the cheapest. It averages over the axes that set
/// the task. `sweep` with the same --out fills in the rest of the grid.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground tune depth\n  plyground tune depth --set trials=400 --max-trials 5000"
)]
pub(super) struct Args {
    /// The results folder [default: results/NAME-tune]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The trials to spend in all [default: a quarter of the whole grid's, and at least 100]
    #[arg(long, value_name = "N")]
    max_trials: Option<u64>,

    #[command(flatten)]
    pub experiment: ExperimentArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let progress = SweepProgress::new();
        let mut sweep = self.experiment.sweep(context, &progress)?;
        let out = self.out.unwrap_or_else(|| Path::new("results").join(format!("{}-tune", sweep.name())));
        let mut plan = sweep.out(&out).plan(&context.registry)?;
        if plan.experiment.first_objective(&plan.description).is_none() {
            return Err(Error::input(
                "the game names no objective; add `objective = \"METRIC\"` to the experiment",
            ));
        }
        if plan.experiment.precision.take().is_some() {
            output::note(
                "A race decides for itself how many trials a cell gets, so `precision` has no effect.",
            );
        }
        let candidates = Candidates::of(&plan)?;
        candidates.notice.iter().for_each(output::note);
        let mut folder = Folder::open(&out, &plan, None)?;
        folder.notices.iter().for_each(output::note);
        folder.use_strided_order();
        let mut race = Race::new(
            &candidates,
            plan.cells.iter().map(|cell| cell.trials).collect(),
            self.max_trials.unwrap_or((plan.trials() / 4).max(MIN_BUDGET)),
        );
        let finish = loop {
            folder.run(&plan, &race.wanted, &progress)?;
            let round = folder.first_trials(&race.wanted, &context.registry)?;
            if let Some(finish) = race.judge(&round, &candidates)? {
                break finish;
            }
        };

        let results = folder.finish(&context.registry)?;
        let commands = context.commands(results.description.name());
        let report =
            Report::write_for(&commands.as_installed(), &results, Plots::Drawn, Some((candidates, finish)))?;
        let tuning = report.tuning.as_ref().ok_or_else(|| Error::failure("the race has no report"))?;
        let as_json = |candidate| tuning.as_json(&report.summary, candidate);
        let json = json!({
            "format": 1,
            "best": as_json(tuning.finish.chosen),
            "leader": as_json(tuning.finish.leader),
            "finalists": Value::from_iter(tuning.finish.finalists.iter().copied().map(as_json)),
            "conditions": tuning.conditions(),
            "rounds": race.rounds,
            "trials": race.spent(),
            "grid_trials": plan.trials(),
        });
        files::write_json(&out.join("tune.json"), &json)?;
        context.show(&json, || {
            let mut lines = vec![heading(&race, plan.trials()), tuning.table()];
            lines.extend(report.headline().iter().map(|finding| wrapped(finding)));
            lines.push(format!("Quality against cost: {}", out.join("plots").join("tune.png").display()));
            if let Some(run) = report.example {
                lines.extend(commands.how_to_see(&out.to_string_lossy(), run));
            }
            lines.join("\n")
        });
        report.failures_and_warnings().into_iter().for_each(output::note);
        report::fail_if_any(report.summary.failed())
    }
}

fn heading(race: &Race, grid_trials: u64) -> String {
    let (rounds, share) =
        (counted(race.rounds.into(), "round"), percent(race.spent() as f64 / grid_trials as f64));
    format!(
        "Finalists after {rounds} and {} of the grid's {} trials ({share}):",
        grouped(race.spent()),
        grouped(grid_trials)
    )
}
