//! `plyground classic check`

mod range;
mod report;

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use crate::cli::{Context, progress};
use crate::games::classic::{Check, Checked, Level, Mode, Symbols, Verdict, World, advice, tally};
use crate::search::Settings;
use crate::storage::files;
use crate::wording::columns::Columns;
use crate::{Error, Result};
use plyground_core::input::{Collected, disk};
use plyground_core::wording::format::{counted, grouped, listed, percent, printable};

/// With more levels than this, the terminal shows only so many of those that need a look.
const MAX_ROWS: usize = 40;

/// Find a way through each level, or prove that there is none
///
/// Each level is `won`, `impossible` or `unknown`. A file that is no level is listed as such.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  plyground classic check levels --out results/levels")]
pub(in crate::cli) struct Args {
    /// Level files, and folders of *.txt files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,

    /// Also write a CSV file, a plot, and pages that draw each level with its route
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// What the symbols of another alphabet are in ours, as in c=o,p=t
    #[arg(long, value_name = "THEIRS=OURS,…", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// What the runner starts as: 0 small, 1 large or 2 fire
    #[arg(long, default_value_t = 0)]
    mode: i64,

    /// The clock; 0 stops it
    #[arg(long, default_value_t = World::SECONDS)]
    seconds: i32,

    /// The most updates that the search may take in one level
    #[arg(long, value_name = "N", default_value_t = Check::BUDGET)]
    budget: u64,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    #[serde(flatten)]
    level: &'a Checked,
}

#[derive(Serialize)]
struct Json<'a> {
    levels: Vec<Named<'a>>,
    page: Option<&'a str>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let mode = Mode::try_from(self.mode).map_err(|error| error.in_param("mode"))?;
        World::check_seconds(self.seconds)?;
        Settings::new(1, 1, self.budget)?;
        if let Some(out) = &self.out {
            std::fs::create_dir_all(out).map_err(|cause| Error::writing(out, cause))?;
            ["levels.csv", "check.html"]
                .iter()
                .try_for_each(|name| files::check_writable(&out.join(name)))?;
        }
        let files = self.files()?;
        let bar = progress::bar(files.len() as u64, "levels");
        let checked =
            files.par_iter().with_max_len(1).flat_map(|(name, path)| self.check_file(name, path, mode, &bar));
        let levels: Vec<(String, Checked)> = checked.collect();
        drop(bar);

        let page = self
            .out
            .as_ref()
            .map(|out| report::write_report(out, &levels, &self.conditions()))
            .transpose()?;
        let page = page.as_ref().map(|page| page.to_string_lossy());
        let named = levels.iter().map(|(name, level)| Named { name, level }).collect();
        context.show(&Json { levels: named, page: page.as_deref() }, || {
            in_words(&levels)
                + &page
                    .as_ref()
                    .map(|page| format!("The levels and their routes: {page}"))
                    .unwrap_or_default()
        });
        Ok(())
    }

    /// Where there are several paths, each name has its own in front, so that no two are alike.
    fn files(&self) -> Result<Vec<(String, PathBuf)>> {
        let mut files = Vec::new();
        for given in &self.paths {
            for (name, path) in disk::named_paths(Path::new(""), given)? {
                // A broken link is there, and is listed as no level.
                std::fs::symlink_metadata(&path).map_err(|cause| Error::reading(&path, cause))?;
                files.push((
                    if self.paths.len() > 1 { path.to_string_lossy().into_owned() } else { name },
                    path,
                ));
            }
        }
        Ok(files)
    }

    fn check_file(&self, name: &str, path: &Path, mode: Mode, bar: &ProgressBar) -> Vec<(String, Checked)> {
        let check = |level| {
            let checked = Checked::of(level, mode, self.seconds, self.budget, self.out.is_some());
            bar.inc(1);
            checked
        };
        let translated =
            |text: String| self.symbols.as_ref().map(|symbols| symbols.translate(&text)).unwrap_or(text);
        match disk::read(path).and_then(|text| Level::parse_all(&translated(text))) {
            Ok(levels) => {
                let has_several = levels.len() > 1;
                bar.inc_length(levels.len().saturating_sub(1) as u64);
                let name = |place: usize| {
                    if has_several { format!("{name}#{}", place + 1) } else { name.to_owned() }
                };
                levels
                    .into_par_iter()
                    .enumerate()
                    .map(|(place, level)| (name(place), check(Ok(level))))
                    .collect()
            }
            Err(error) => vec![(name.to_owned(), check(Err(error)))],
        }
    }

    fn conditions(&self) -> String {
        let mode = ["small", "large", "in fire mode"][self.mode as usize];
        let clock =
            if self.seconds > 0 { format!("{} s on the clock", self.seconds) } else { "no clock".to_owned() };
        format!(
            "The runner starts {mode}, with {clock}. The search takes up to {} updates a level.",
            grouped(self.budget)
        )
    }
}

fn in_words(levels: &[(String, Checked)]) -> String {
    let is_short = levels.len() <= MAX_ROWS;
    let worth_showing = Vec::from_iter(levels.iter().filter(|(_, level)| is_short || level.needs_a_look()));
    let mut table = Columns::new(["level", "result", "completion", "frames", "updates", "remark"]);
    for (name, level @ Checked { check, .. }) in worth_showing.iter().take(MAX_ROWS) {
        let figures =
            [percent(check.completion.into()), grouped(check.frames.into()), grouped(check.updates)];
        let figures =
            figures.map(|figure| if check.result == Verdict::NotALevel { String::new() } else { figure });
        let cause = printable(&level.remark());
        table.row(
            [printable(name), check.result.name().replace('_', " ")]
                .into_iter()
                .chain(figures)
                .chain([cause]),
        );
    }
    let table = match worth_showing.len() {
        0 => String::new(),
        1..=MAX_ROWS => format!("{table}\n"),
        all => format!("{table}… and {} more that need a look\n\n", grouped((all - MAX_ROWS) as u64)),
    };
    let tallies =
        Vec::from_iter(tally(levels).map(|(_, standing, count)| format!("{} {standing}", grouped(count))));
    let advice = advice(levels).map(|advice| format!("{advice}\n")).unwrap_or_default();
    format!("{table}Of {}: {}.\n{advice}", counted(levels.len() as u64, "level"), listed(&tallies))
}
