//! From a journal to summaries, tables, plots and a page.

mod commands;
mod custom;
mod dataset;
mod differences;
mod figures;
mod findings;
mod layouts;
mod league;
mod overview;
mod page;
mod pick;
mod race;
mod ranking;
mod sheets;
mod summary;
mod summary_file;

use std::fs;
use std::path::Path;

use rayon::prelude::*;

pub(crate) use commands::Commands;
pub(crate) use custom::Request;
use dataset::Dataset;
pub(crate) use differences::Differences;
pub(crate) use pick::Pick;
pub(crate) use race::{Finish, Race};
pub use summary::{CellSummary, Summary};

use crate::error::Result;
use crate::files;
use crate::plot::Picture;
use crate::sweep::Results;

/// Everything that is worked out from a journal.
pub(crate) struct Report<'r> {
    pub results: &'r Results,
    pub summary: Summary,
    pub differences: Option<Differences>,
    ratings: Option<league::Ratings>,
    /// If the trials were a race.
    finish: Option<Finish>,
    /// The cell and trial of a typical run of the best cell.
    pub example: Option<(u32, u32)>,
}

impl<'r> Report<'r> {
    /// Writes the summaries, tables, plots and page into the results' folder.
    pub fn write(results: &'r Results, commands: &Commands, finish: Option<Finish>) -> Result<Self> {
        let folder = results.path();
        let summary = sheets::write_trials(results)?;
        files::write_json(&folder.join("summary.json"), &summary)?;
        sheets::write_summary(results, &summary)?;
        let differences = Differences::of(results, &summary)?;
        sheets::write_differences(results, &summary, differences.as_ref())?;
        let example = finish
            .as_ref()
            .map(|finish| finish.chosen)
            .or(summary.best())
            .map(|best| Pick::Median.among(results, &summary, &[summary.cells[best].number]))
            .transpose()?;
        let ratings = league::Ratings::of(results, &summary);
        ratings.iter().try_for_each(|ratings| ratings.write_table(results))?;
        let report = Self { results, summary, differences, ratings, finish, example };
        let pictures = figures::standard(&report);
        save_plots(&folder.join("plots"), &pictures)?;
        files::write(&folder.join("report.html"), page::render(&report, &pictures, commands)?)?;
        Ok(report)
    }
}

/// Also removes the plots that an earlier report drew and this one does not, and no other file.
fn save_plots(folder: &Path, pictures: &[(String, Picture)]) -> Result<()> {
    let list = folder.join(".drawn");
    let earlier = fs::read_to_string(&list).unwrap_or_default();
    for stale in earlier.lines().filter(|&name| pictures.iter().all(|(drawn, _)| drawn != name)) {
        for ending in ["svg", "png"] {
            fs::remove_file(folder.join(format!("{}.{ending}", figures::file_name(stale)))).ok();
        }
    }
    // A picture takes some 20 MiB while it is drawn, so only two are at a time.
    let halves = pictures.par_chunks(pictures.len().div_ceil(2).max(1));
    halves
        .try_for_each(|half| half.iter().try_for_each(|(name, picture)| picture.save_both(folder, name)))?;
    files::write(&list, pictures.iter().flat_map(|(name, _)| [name, "\n"]).collect::<String>())
}
