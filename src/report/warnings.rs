//! What a reader should know before trusting a report.

use super::Report;
use crate::Metric;
use crate::summary::CellSummary;
use crate::sweep::BOT_LOGS;
use plyground_core::wording::format::{counted, grouped, printable};
use plyground_stats::{Domain, Goal};

impl Report<'_> {
    /// What makes the results less than whole, such as trials that failed, or series that a plot has no room for.
    pub fn warnings(&self) -> Vec<String> {
        let (summary, manifest) = (&self.summary, &self.results.manifest);
        let mut warnings = Vec::new();
        let planned: u64 = manifest.cells.iter().map(|cell| u64::from(cell.trials)).sum();
        if summary.trials() + summary.failed() < planned && manifest.experiment.duel.is_none() {
            let part = manifest.shard.map_or_else(|| "partial".to_owned(), |shard| format!("shard {shard}"));
            warnings.push(format!(
                "These results are {part}: {} of {}.",
                grouped(summary.trials()),
                counted(planned, "trial")
            ));
        }
        if let Some((precision, objective)) = manifest.experiment.precision.zip(summary.objectives.first()) {
            let is_wide = |cell: &&CellSummary| {
                cell.trials + cell.failed == cell.planned
                    && cell.estimates[objective.column].is_some_and(|found| found.margin() > precision)
            };
            if let wide @ 1.. = summary.cells.iter().filter(is_wide).count() as u64 {
                warnings.push(format!(
                    "{} ran out of trials, or of fixed worlds, before reaching the precision of {precision}.",
                    counted(wide, "cell")
                ));
            }
        }
        warnings.extend(self.failures_and_warnings());
        warnings
    }

    /// The warnings that more trials would not remove.
    pub(crate) fn failures_and_warnings(&self) -> Vec<String> {
        let (summary, mut warnings) = (&self.summary, Vec::new());
        if let Some((name, goal)) =
            self.results.manifest.experiment.objective.as_ref().map(|found| found.metric_and_goal())
        {
            if summary.columns_of(name).next().is_none() && !summary.columns.is_empty() {
                warnings.push(format!(
                    "The game's own objective ranks the cells, since the experiment's is an {}",
                    plyground_core::wording::suggest::unknown("metric", name, summary.metrics())
                ));
            }
            if goal == Goal::Maximise && Goal::of(&self.results.description.metric_of(name)) == Goal::Minimise
            {
                warnings.push(printable(&format!(
                    "The objective maximises `{name}`, though less of it is better. To minimise it, write objective = \"-{name}\"."
                )));
            }
        }
        if let Some(first) = &summary.first_failure {
            let (count, cause) =
                (counted(summary.failed(), "trial"), first.error.as_deref().unwrap_or_default());
            // A traceback says the most in its first and its last line.
            let cause = printable(&match (cause.split_once('\n'), cause.rsplit_once('\n')) {
                (Some((first, _)), Some((_, last))) => format!("{first} … {last}"),
                _ => cause.to_owned(),
            });
            warnings.push(format!(
                "{count} failed, and no figure counts them. The first is trial {} of cell {}: {cause}",
                first.trial, first.cell
            ));
            if first.recording.is_some() {
                warnings.push(format!(
                    "`replay` with --cell {} --trial {} shows the play up to that fault, and {BOT_LOGS} has what the bots wrote to standard error.",
                    first.cell, first.trial
                ));
            }
        }
        if let lines @ [first, ..] = self.results.damaged_lines() {
            warnings.push(format!(
                "Skipped {} of trials.jsonl, the first at line {first}.",
                counted(lines.len() as u64, "damaged line")
            ));
        }
        let forfeits = Metric::forfeits().name;
        for (index, column) in summary.columns.iter().enumerate() {
            let hit = summary
                .cells
                .iter()
                .filter(|cell| cell.estimates[index].is_some_and(|found| found.mean > 0.0))
                .count() as u64;
            let is_impossible = |cell: &CellSummary| {
                // A forfeit leaves the metrics as they stood, which may be short of any that a whole game has.
                cell.metric(&forfeits).is_none_or(|count| count.mean == 0.0)
                    && cell.estimates[index]
                        .is_some_and(|found| !Domain::of(&column.metric).contains(found.mean))
            };
            if let Some(cell) = summary.cells.iter().find(|cell| is_impossible(cell)) {
                warnings.push(format!(
                    "Cell {} has a mean of `{}` that the game says it cannot have; trials.jsonl may have been edited.",
                    cell.number,
                    printable(&column.name)
                ));
            }
            // A leaderboard counts the forfeits itself.
            let is_told = self.leaderboard.is_some() && column.name == forfeits;
            let is_meant = column.name == "budget_hits"
                && self
                    .results
                    .manifest
                    .experiment
                    .ladder
                    .as_ref()
                    .is_some_and(|key| key.ends_with("budget"));
            if let Some(warning) = column.metric.warning.as_ref().filter(|_| hit > 0 && !is_told && !is_meant)
            {
                warnings.push(format!(
                    "In {}, {warning}; see `{}`.",
                    counted(hit, "cell"),
                    printable(&column.name)
                ));
            }
        }
        warnings.extend(self.omissions.iter().map(|omission| printable(omission)));
        warnings
    }
}
