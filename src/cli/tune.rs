//! `plyground tune`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::progress::SweepProgress;
use super::sweep::ExperimentArgs;
use super::{Context, output, report};
use crate::error::{Error, Result};
use crate::files;
use crate::format::{counted, grouped, percent};
use crate::game::Role;
use crate::report::{Finish, Race, Report};
use crate::sweep::Folder;

/// A smaller grid is simply run whole.
const LEAST_BUDGET: u64 = 100;

/// Find the best cell by racing, dropping losers early
///
/// Of the cells that finish level with the best, it chooses the cheapest. `sweep` with the same
/// --out fills in the rest of the grid.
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
    experiment: ExperimentArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        self.experiment.register_bots(context)?;
        let plan = self.experiment.plan(context)?;
        if plan.experiment.objective.is_none() && plan.description.with_role(Role::Objective).next().is_none()
        {
            return Err(Error::input(
                "the game names no objective; add `objective = \"METRIC\"` to the experiment",
            ));
        }
        let out = self.out.unwrap_or_else(|| Path::new("results").join(format!("{}-tune", plan.name)));
        let mut folder = Folder::open(&out, &plan, None)?;
        let mut race = Race::new(
            plan.cells.iter().map(|cell| cell.trials).collect(),
            self.max_trials.unwrap_or((plan.trials() / 4).max(LEAST_BUDGET)),
        );
        let finish = loop {
            folder.run(&plan, &race.wanted, &SweepProgress::start())?;
            if let Some(finish) = race.judge(&folder.first_trials(&race.wanted, &context.registry)?)? {
                break finish;
            }
        };

        let results = folder.finish(&context.registry)?;
        let commands = context.commands(results.description.name());
        let report = Report::write(&results, &commands, Some(finish.clone()))?;
        let Finish { finalists, chosen, leader } = finish;
        let cells = &report.summary.cells;
        let as_json = |&position: &usize| {
            let cell = &cells[position];
            let metrics = report
                .summary
                .columns
                .iter()
                .zip(&cell.estimates)
                .filter_map(|(column, estimate)| Some((column.name.clone(), json!((*estimate)?))));
            json!({"cell": cell.number, "params": cell.params, "trials": cell.trials, "metrics": serde_json::Map::from_iter(metrics)})
        };

        let json = json!({"format": 1, "best": as_json(&chosen), "leader": as_json(&leader), "finalists": finalists.iter().map(as_json).collect::<Vec<_>>(), "rounds": race.rounds, "trials": race.spent(), "grid_trials": plan.trials()});
        files::write_json(&out.join("tune.json"), &json)?;
        context.show(&json, || {
            let spent = format!(
                "{} of the grid's {} trials ({})",
                grouped(race.spent()),
                grouped(plan.trials()),
                percent(race.spent() as f64 / plan.trials() as f64)
            );
            let mut lines = vec![format!(
                "Finalists after {} and {spent}:\n{}",
                counted(race.rounds.into(), "round"),
                report.table_of(&finalists, false)
            )];
            lines.push(format!(
                "Best: {}: {}.",
                report.name_of(&cells[chosen]),
                report.merits_of(&cells[chosen])
            ));
            lines.extend((chosen != leader).then(|| {
                format!(
                    "It is the cheapest that is level with the leader, {}.",
                    report.name_of(&cells[leader])
                )
            }));
            lines.push(format!("Quality against cost: {}", out.join("plots").join("tune.png").display()));
            lines.extend(
                report.example.into_iter().flat_map(|run| commands.how_to_see(&out.to_string_lossy(), run)),
            );
            lines.join("\n")
        });
        report.failures_and_warnings().into_iter().for_each(output::note);
        report::fail_if_any(report.summary.failed())
    }
}
