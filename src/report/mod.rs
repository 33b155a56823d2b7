//! From a summary to conclusions, tables, plots and a page.

pub(crate) mod appearance;
mod commands;
mod compare;
mod conclusions;
mod custom;
pub(crate) mod dataset;
mod differences;
mod duel;
mod effects;
mod figures;
pub(crate) mod filter;
mod headline;
mod ladder;
pub(crate) mod layouts;
mod leaders;
mod league;
pub(crate) mod meetings;
mod overview;
pub(crate) mod page;
pub(crate) mod payoffs;
mod pick;
mod players;
mod query;
mod runs;
mod sheets;
mod study;
mod table;
mod warnings;
mod winners;
mod worlds;

use std::fs;
use std::path::Path;

use rayon::prelude::*;

pub(crate) use appearance::Appearance;
pub(crate) use commands::Commands;
pub(crate) use compare::CompareRequest;
pub use conclusions::Conclusions;
pub(crate) use custom::{CustomPlot, PlotRequest};
pub(crate) use dataset::Dataset;
use figures::Figures;
pub(crate) use league::{Ratings, show_strength};
pub(crate) use pick::Pick;
pub use sheets::SheetLayout;
pub(crate) use study::Study;
pub(crate) use table::{MetricTable, TableFormat};
pub(crate) use worlds::WorldFilter;
use worlds::Worlds;

use crate::Result;
use crate::contest::{self, Leaderboard};
use crate::plot::{Paper, Picture};
use crate::storage::{atomic, files};
use crate::summary::Summary;
use crate::sweep::Results;
use crate::tuning::Tuning;

/// Whether a report draws its plots and its runs to watch, which take most of a small sweep's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plots {
    /// As SVG and PNG, and on the page.
    Drawn,
    /// Those of an earlier report are removed, since they would be out of date.
    LeftOut,
}

/// Everything that is worked out from a journal.
pub struct Report<'r> {
    pub(crate) results: &'r Results,
    pub(crate) summary: Summary,
    pub(crate) conclusions: Conclusions,
    /// If the trials were a race.
    pub(crate) tuning: Option<Tuning>,
    /// If they were a contest, and not only a shard of one.
    pub(crate) leaderboard: Option<Leaderboard>,
    /// The cell and trial of a typical run of the best cell, or of the one that a race chose.
    pub(crate) example: Option<(u32, u32)>,
    /// On worlds that were all too easy.
    advice: Option<String>,
    /// What the plots and the page leave out for its size.
    omissions: Vec<String>,
}

impl<'r> Report<'r> {
    /// Writes the summaries, tables, plots and page into the results' folder.
    pub fn write(results: &'r Results, plots: Plots) -> Result<Self> {
        Self::write_for(&Commands::standard(), results, plots, Paper::default(), None)
    }

    /// Each cell's metrics.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The best cells, and how the others stand to them.
    pub fn conclusions(&self) -> &Conclusions {
        &self.conclusions
    }

    /// The page shows `commands` for replaying and watching.
    pub(crate) fn write_for(
        commands: &Commands,
        results: &'r Results,
        plots: Plots,
        paper: Paper,
        tuning: Option<Tuning>,
    ) -> Result<Self> {
        let folder = results.path();
        files::clear_temporaries(folder);
        crate::sweep::adopt_report(folder)?;
        let summary = sheets::write_trials(results)?;
        atomic::overwrite(&folder.join("summary.json"), files::as_json(&summary))?;
        sheets::write_summary(results, &summary)?;
        let conclusions = Conclusions::of(results, &summary)?;
        sheets::write_differences(results, &summary, conclusions.differences.as_ref())?;
        if let Some(ratings) = &conclusions.ratings {
            ratings.write_table(results)?;
        }
        if let Some(ladder) = conclusions.ladder() {
            ladder.write_table(results)?;
        }
        if let Some(effects) = &conclusions.effects {
            effects.write_table(results, &summary.columns)?;
        }
        let worlds = Worlds::of(results, &summary)?;
        if let Some(worlds) = &worlds {
            worlds.write_table()?;
        }
        let advice = worlds.as_ref().and_then(Worlds::advice);
        let (worlds, omissions) = worlds.map(|worlds| worlds.section(plots, commands)).unzip();
        let shown = match &tuning {
            Some(tuning) => tuning.cells_of(&summary, tuning.finish.chosen),
            None => Vec::from_iter(summary.best_or_least_failed().map(|best| summary.cells[best].number)),
        };
        let pick = |pick: Pick| {
            (!shown.is_empty())
                .then(|| pick.among(results, &summary, &shown, &WorldFilter::default()))
                .transpose()
        };
        let (example, worst) =
            (pick(Pick::Median)?, if plots == Plots::Drawn { pick(Pick::Worst)? } else { None });
        let leaderboard = contest::publish(results, &summary)?;
        let omissions = omissions.unwrap_or_default();
        let mut report =
            Self { results, summary, conclusions, tuning, leaderboard, example, advice, omissions };
        let figures =
            if plots == Plots::Drawn { Figures::standard(&report, paper) } else { Figures::default() };
        save_plots(&folder.join("plots"), &figures.pictures)?;
        report.omissions.extend(figures.omissions());
        let runs = if plots == Plots::Drawn { report.runs(worst) } else { Vec::new() };
        files::write(
            &folder.join("report.html"),
            page::render(&report, &figures, worlds, &runs, plots, commands)?,
        )?;
        Ok(report)
    }

    /// Whether its kinds have all met, so that `dynamics` has a table to work on.
    pub(crate) fn has_payoffs(&self) -> bool {
        payoffs::PayoffTable::all(self.results, &self.summary)
            .first()
            .is_some_and(|table| table.kinds.len() > 1 && table.check_complete().is_ok())
    }

    /// What follows from the timings, and so varies from run to run.
    pub(crate) fn timed_findings(&self) -> Vec<String> {
        self.conclusions.ladder().map(ladder::Ladder::timed_findings).unwrap_or_default()
    }

    /// What the trials show, in a few sentences.
    pub(crate) fn headline(&self) -> Vec<String> {
        match &self.tuning {
            Some(tuning) => tuning.findings(),
            None => self.conclusions.headline().map(str::to_owned).chain(self.advice.clone()).collect(),
        }
    }
}

/// Also removes the plots that an earlier report drew and this one does not, and no other file.
pub(crate) fn save_plots(folder: &Path, pictures: &[(String, Picture)]) -> Result<()> {
    files::prepare_subfolder(folder)?;
    if pictures.is_empty() && !folder.exists() {
        return Ok(());
    }
    let list = folder.join(".drawn");
    let is_own = list.is_file() && !list.is_symlink();
    let earlier = if is_own { fs::read_to_string(&list).unwrap_or_default() } else { String::new() };
    for stale in earlier.lines().filter(|&name| pictures.iter().all(|(drawn, _)| drawn != name)) {
        for ending in Picture::ENDINGS {
            files::remove_outdated(&folder.join(format!("{}.{ending}", figures::file_name(stale))));
        }
    }
    // A picture takes some 20 MiB while it is drawn, so only two are at a time.
    let halves = pictures.par_chunks(pictures.len().div_ceil(2).max(1));
    halves.try_for_each(|half| Picture::save_all(folder, half))?;
    atomic::overwrite(&list, |file| pictures.iter().try_for_each(|(name, _)| writeln!(file, "{name}")))
}
