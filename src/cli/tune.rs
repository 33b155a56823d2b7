//! `plyground tune`

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::experiment::ExperimentArgs;
use super::progress::SweepProgress;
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
    pub experiment: ExperimentArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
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
        let json = json!({
            "format": 1,
            "best": as_json(&report, finish.chosen),
            "leader": as_json(&report, finish.leader),
            "finalists": Value::from_iter(finish.finalists.iter().map(|&position| as_json(&report, position))),
            "rounds": race.rounds,
            "trials": race.spent(),
            "grid_trials": plan.trials(),
        });
        files::write_json(&out.join("tune.json"), &json)?;
        context.show(&json, || {
            let mut lines = in_words(&report, &race, &finish, plan.trials());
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

/// The cell at this place in the experiment's order.
fn as_json(Report { summary, .. }: &Report, position: usize) -> Value {
    let cell = &summary.cells[position];
    let metrics: Map<_, _> =
        summary.metrics().filter_map(|name| Some((name.to_owned(), json!(cell.metric(name)?)))).collect();
    json!({"cell": cell.number, "params": cell.params, "trials": cell.trials, "metrics": metrics})
}

fn in_words(report: &Report, race: &Race, finish: &Finish, grid_trials: u64) -> Vec<String> {
    let (rounds, share) =
        (counted(race.rounds.into(), "round"), percent(race.spent() as f64 / grid_trials as f64));
    let (spent, grid) = (grouped(race.spent()), grouped(grid_trials));
    let [chosen, leader] = [finish.chosen, finish.leader].map(|position| &report.summary.cells[position]);
    let mut lines = vec![
        format!("Finalists after {rounds} and {spent} of the grid's {grid} trials ({share}):"),
        report.table_of(&finish.finalists, false),
        format!("Best: {}: {}.", report.name_of(chosen), report.merits_of(chosen)),
    ];
    if finish.chosen != finish.leader {
        lines.push(format!("It is the cheapest that is level with the leader, {}.", report.name_of(leader)));
    }
    lines
}
