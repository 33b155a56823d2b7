//! `plyground replay`

use std::path::PathBuf;

use serde_json::json;

use super::Context;
use super::bots::BotArgs;
use super::single_run::{save_replay, saved_as};
use crate::report::{Pick, WorldFilter};
use crate::scene::{Cut, Medium};
use crate::summary::Summary;
use crate::sweep::{CellSelection, Clause, Results};
use crate::{Error, Metrics, Replay, Result};
use plyground_core::input::tree::settings;
use plyground_core::wording::format::{number, printable};

/// Save a trial of a sweep, or a replay file, as a replay, a web page, a picture or an animation
///
/// It follows the recorded moves, and fails if they do not end as the journal or the file says.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground replay results/depth --cell 3 --trial 0 --out run.json\n  plyground replay results/depth --where agent=steady,d=35,k=6 --pick worst --out run.html\n  plyground replay run.json --out run.gif"
)]
pub(super) struct Args {
    /// A results folder, or a replay file
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,

    /// The cell's number, from 0 [default: the best cell]
    #[arg(long, value_name = "C", conflicts_with = "selection")]
    cell: Option<u32>,

    /// Choose cells by their settings instead, and their trials by `level=NAME`
    #[arg(long = "where", value_name = "KEY=VALUE,…")]
    selection: Vec<String>,

    /// The trial's number, from 0
    #[arg(long, value_name = "T", conflicts_with = "pick")]
    trial: Option<u32>,

    /// Choose the trial by its result instead: among the chosen cells, or else all [default: median]
    #[arg(long)]
    pick: Option<Pick>,

    /// Where to save it: .html, .png, .gif, or else a replay file. Without this it is only checked
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    cut: Cut,

    #[command(flatten)]
    pub bots: BotArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        if self.out.as_deref().and_then(Medium::of).is_none() && self.cut != Cut::default() {
            return Err(Error::input(
                "--at, --until, --scale and --futures need an --out that ends in .png or .gif",
            ));
        }
        if self.path.is_file()
            || (!self.path.exists() && self.path.extension().is_some_and(|ending| ending == "json"))
        {
            return self.of_file(context);
        }
        let results = Results::open(&self.path, &context.registry)?;
        let (cell, trial) = self.choose(&results)?;
        let replay = results.replay(cell, trial)?;
        if let Some(out) = &self.out {
            save_replay(context, &replay, out, self.cut)?;
        }
        let (params, file) = (
            &results.check_cell(cell)?.params.to_table(),
            self.out.as_ref().map(|out| out.to_string_lossy()),
        );
        let entry = results.journalled(cell, trial)?;
        let stop = match &results.manifest.experiment.contest {
            _ if entry.error.is_some() => "and is not counted",
            Some(contest) if contest.seats.len() == 1 => "and so ranks as the worst result on its world",
            _ => "which counts as a forfeit",
        };
        let fault = entry.error.or(entry.note.filter(|_| !entry.faults.is_empty()));
        let json = json!({
            "cell": cell,
            "trial": trial,
            "params": params,
            "metrics": replay.metrics(),
            "file": file,
            "fault": fault,
        });
        context.show(&json, || {
            let settings = if params.is_empty() {
                String::new()
            } else {
                format!(" ({})", printable(&settings(params)))
            };
            let saved = self.out.as_ref().map(|out| saved_as(context, &replay, out)).unwrap_or_default();
            let metrics = listed(replay.metrics());
            let ending = fault.as_ref().map_or_else(
                || "ends as it did in the sweep:".to_owned(),
                |fault| format!("stops at a fault, {stop}: {}", printable(fault)),
            );
            format!("Trial {trial} of cell {cell}{settings} {ending}\n  {metrics}\n{saved}")
        });
        Ok(())
    }

    fn of_file(&self, context: &Context) -> Result<()> {
        if self.cell.is_some() || self.trial.is_some() || self.pick.is_some() || !self.selection.is_empty() {
            return Err(Error::input(format!(
                "{} is a file, and these flags need a results folder",
                self.path.display()
            )));
        }
        let open = if self.out.is_some() { Replay::open_to_watch } else { Replay::open };
        let replay = open(&self.path, &context.registry)?;
        if let Some(out) = &self.out {
            save_replay(context, &replay, out, self.cut)?;
        }
        let file = self.out.as_ref().map(|out| out.to_string_lossy());
        let fault = replay.fault();
        let json = json!({"game": replay.game(), "metrics": replay.metrics(), "file": file, "fault": fault});
        context.show(&json, || {
            let fault = fault.as_ref().map(|fault| format!("  {}\n", printable(fault))).unwrap_or_default();
            let saved = self.out.as_ref().map(|out| saved_as(context, &replay, out)).unwrap_or_default();
            let verdict = if context.registry.get(replay.game()).is_ok() {
                "ends as recorded"
            } else {
                "cannot be checked without its game, and says"
            };
            format!(
                "This {} replay {verdict}:\n  {}\n{fault}{saved}",
                printable(replay.game()),
                listed(replay.metrics())
            )
        });
        Ok(())
    }

    fn choose(&self, results: &Results) -> Result<(u32, u32)> {
        let experiment = &results.manifest.experiment;
        let (text, at_flag) = (self.selection.join(","), |error: Error| error.at("--where"));
        let mut clauses = Clause::parse_all(&text).map_err(at_flag)?;
        let worlds = WorldFilter::take_from(&mut clauses, std::slice::from_ref(results)).map_err(at_flag)?;
        let selection = CellSelection::of(&clauses, experiment).map_err(at_flag)?;
        let is_selecting = !self.selection.is_empty();
        if self.trial.is_some() && !worlds.is_empty() {
            return Err(Error::input(format!(
                "naming a {} chooses the trial, so leave out --trial",
                results.description.world
            )));
        }
        match (self.cell, self.trial) {
            (Some(cell), Some(trial)) => return Ok((cell, trial)),
            (None, Some(trial)) if is_selecting => {
                let position = selection.only_cell(experiment).map_err(at_flag)?;
                return Ok((results.numbers[position], trial));
            }
            _ => {}
        }
        let summary = Summary::of(results)?;
        let cells: Vec<u32> = match self.cell {
            Some(cell) => vec![results.check_cell(cell).map(|_| cell)?],
            None if is_selecting || self.pick.is_some() => summary
                .cells
                .iter()
                .filter(|cell| selection.contains(&cell.params))
                .map(|cell| cell.number)
                .collect(),
            None => vec![results.numbers[summary.best_or_least_failed().unwrap_or(0)]],
        };
        self.trial.map_or_else(
            || self.pick.unwrap_or(Pick::Median).among(results, &summary, &cells, &worlds),
            |trial| Ok((cells[0], trial)),
        )
    }
}

fn listed(metrics: &Metrics) -> String {
    printable(
        &metrics
            .iter()
            .map(|(name, value)| format!("{name} {}", number(value)))
            .collect::<Vec<_>>()
            .join(", "),
    )
}
