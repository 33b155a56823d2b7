//! `plyground report`, and the ending that every sweep shares with it.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Context, output};
use crate::contest::Leaderboard;
use crate::plot::Paper;
use crate::report::{Plots, Report, Study};
use crate::summary::Summary;
use crate::sweep::{BOT_LOGS, Results};
use crate::wording::columns::wrapped;
use crate::wording::shell::shell_path;
use crate::{Error, Result};
use plyground_core::wording::format::counted;

/// Rebuild the summary, plots and page from a folder's journal, also of a partial run
///
/// --size and --font-size apply to the figures of ratings, of a ladder and of a duel, which also come as PDF.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground report results/depth\n  plyground report results/depth --baseline agent=steady,d=35,k=6"
)]
pub(super) struct Args {
    /// A results folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Compare the cells with this one; conditions may be left out [default: the experiment's baseline, or the best]
    #[arg(long, value_name = "KEY=VALUE,…")]
    baseline: Option<String>,

    #[command(flatten)]
    paper: Paper,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut results = Results::open(&self.folder, &context.registry)?;
        if let Some(baseline) = &self.baseline {
            results.set_baseline(baseline).map_err(|error| error.at("--baseline"))?;
        }
        results.manifest.notices.iter().for_each(output::note);
        present(context, &results, Plots::Drawn, self.paper).map(drop)
    }
}

/// Reports on trials that have just run. Fails if any of them did.
pub(super) fn conclude(context: &Context, results: &Results, plots: Plots, paper: Paper) -> Result<()> {
    fail_if_any(present(context, results, plots, paper)?)
}

pub(super) fn fail_if_any(failed: u64) -> Result<()> {
    match failed {
        0 => Ok(()),
        failed => Err(Error::failure(format!(
            "{} failed; trials.jsonl has the causes, and running the sweep again retries them",
            counted(failed, "trial")
        ))),
    }
}

/// Writes and prints the report. Returns the number of failed trials.
fn present(context: &Context, results: &Results, plots: Plots, paper: Paper) -> Result<u64> {
    #[derive(Serialize)]
    struct Json<'s> {
        #[serde(flatten)]
        study: Option<Value>,
        #[serde(flatten)]
        summary: &'s Summary,
        folder: &'s str,
        best: Option<Value>,
        best_by_condition: Vec<Value>,
        headline: Vec<String>,
        method: Vec<&'s str>,
        failed: u64,
    }

    let commands = context.commands(results.description.name());
    let report = Report::write_for(&commands.as_installed(), results, plots, paper, None)?;
    if let Some(leaderboard) = &report.leaderboard {
        present_leaderboard(context, &report, leaderboard);
        report.warnings().into_iter().for_each(output::note);
        return Ok(report.summary.failed());
    }
    let (summary, folder) = (&report.summary, results.path().to_string_lossy());
    // Cells under different conditions cannot be ranked against each other.
    let study = report.conclusions.study.as_ref();
    if paper.size.is_some() && study.is_none() && report.conclusions.ratings.is_none() {
        output::note(
            "--size is for the figures of ratings, ladders and duels; `plot --size` draws any other.",
        );
    }
    let has_one_task = report.conclusions.winners.len() <= 1 && study.is_none();
    let best = summary.best().filter(|_| has_one_task).zip(report.example).map(|(best, run)| {
        let (replay, watch) = (commands.replay(&folder, run), commands.watch(&folder, run));
        json!({
            "cell": run.0,
            "params": summary.cells[best].params,
            "trial": run.1,
            "replay": replay,
            "watch": watch,
        })
    });
    let cell = |position: usize| json!({"cell": summary.cells[position].number, "params": summary.cells[position].params});
    let winners = report.conclusions.winners.iter().filter(|winners| winners.group.cells.len() > 1 && study.is_none()).map(|winners| {
        json!({"conditions": winners.group.settings, "best": winners.best.map(cell), "cheapest": winners.cheapest.map(cell)})
    });
    let json = Json {
        study: study.map(Study::as_json),
        summary,
        folder: &folder,
        best,
        best_by_condition: winners.collect(),
        headline: report.headline(),
        method: report.conclusions.method().collect(),
        failed: summary.failed(),
    };
    context.show(&json, || {
        let mut lines = vec![report.table()];
        lines.extend(json.headline.iter().map(|finding| wrapped(finding)));
        lines.extend(report.timed_findings().iter().map(|finding| wrapped(finding)));
        lines.push(wrapped(&json.method.join(" ")) + "\n");
        let contents = if plots == Plots::Drawn { "Plots and tables" } else { "Tables" };
        lines.push(format!("{contents}: {}", results.path().join("report.html").display()));
        if study.is_none() && report.has_payoffs() {
            lines.push(format!(
                "See which mix lasts:\n  {} dynamics {}",
                commands.program,
                shell_path(&*folder)
            ));
        }
        lines.extend(report.example.into_iter().flat_map(|run| commands.how_to_see(&folder, run)));
        lines.join("\n")
    });
    report.warnings().into_iter().for_each(output::note);
    Ok(summary.failed())
}

/// Prints the leaderboard of a contest whose report has been written.
fn present_leaderboard(context: &Context, report: &Report, leaderboard: &Leaderboard) {
    let folder = report.results.path();
    let (site, table) = (folder.join("site").join("index.html"), folder.join("leaderboard.csv"));
    let json = json!({
        "leaderboard": leaderboard.as_json(),
        "metric": leaderboard.metric_name(),
        "folder": folder.to_string_lossy(),
        "site": site.to_string_lossy(),
        "failed": report.summary.failed(),
    });
    context.show(&json, || {
        let mut lines = vec![leaderboard.table(), wrapped(&leaderboard.method().join(" ")) + "\n"];
        lines.push(format!("The site to publish: {}", site.display()));
        lines.push(format!("The leaderboard: {}", table.display()));
        if folder.join(BOT_LOGS).is_dir() {
            lines.push(format!(
                "The bots' logs, which are not in the site: {}",
                folder.join(BOT_LOGS).display()
            ));
        }
        lines.join("\n")
    });
}
