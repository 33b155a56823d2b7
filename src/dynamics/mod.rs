//! Population dynamics of a symmetric game for two: which mix of its kinds lasts.
//!
//! [`Dynamics`] runs all of these on a results folder or a table, with intervals and a page.
//!
//! ```
//! use plyground::dynamics::{Payoffs, Selection};
//!
//! let dilemma = Payoffs::new(&[vec![3.0, 0.0], vec![5.0, 1.0]])?;
//! let defectors = dilemma.alpha_rank(Selection::new(1.0, 50)?)?[1];
//! assert!(defectors > 0.99);
//! # Ok::<(), plyground::Error>(())
//! ```

mod diagonal;
mod measured;
mod options;
mod output;
mod plots;
mod study;
mod words;

use std::path::Path;

use diagonal::fill_diagonal;
use measured::Measured;
pub use options::DynamicsOptions;
pub use plyground_stats::dynamics::{Payoffs, Selection};
use study::{Advance, RESAMPLES, Study};

use crate::input::square;
use crate::plot::Paper;
use crate::report::filter::{Filter, FolderCell};
use crate::report::payoffs::PayoffTable;
use crate::report::{Dataset, Plots};
use crate::summary::Summary;
use crate::sweep::Results;
use crate::{Error, Registry, Result};
use plyground_core::input::disk;
use plyground_core::input::tree::{Table, settings};
use plyground_core::limits;
use plyground_core::wording::format::{counted, grouped, number, printable};

/// The limit for a results folder, whose payoffs are bootstrapped.
const MAX_RESAMPLED_KINDS: f64 = 250.0;
const MAX_SETTINGS: f64 = 200.0;

/// So many settings get plots of their own.
const MAX_PLOTTED: usize = 16;

/// What `plyground dynamics` works out, for each setting of a sweep.
pub struct Dynamics {
    name: String,
    caption: String,
    /// The unit of the payoffs.
    unit: String,
    options: DynamicsOptions,
    plots: Plots,
    pub(crate) paper: Paper,
    /// There is at least one.
    studies: Vec<Study>,
    pub(crate) notices: Vec<String>,
}

impl Dynamics {
    /// Of the results folder or the CSV table at `source`. `plots` says what [`write`](Self::write) is to draw.
    pub fn open(source: &Path, registry: &Registry, options: &DynamicsOptions, plots: Plots) -> Result<Self> {
        Self::open_watched(source, registry, options, plots, &|_| {})
    }

    pub(crate) fn open_watched(
        source: &Path,
        registry: &Registry,
        options: &DynamicsOptions,
        plots: Plots,
        advance: Advance,
    ) -> Result<Self> {
        if source.is_dir() {
            return Self::of_results(&Results::browse(source, registry)?, options, plots, advance);
        }
        let here = |error: Error| error.at(source.display());
        let table = square::parse(&disk::read(source)?, Payoffs::check_size).map_err(here)?;
        let (kinds, mut rows): (Vec<_>, Vec<_>) = table.rows.into_iter().unzip();
        let of_diagonal = fill_diagonal(&kinds, &mut rows).map_err(here)?;
        let notices = table.notice.map(str::to_owned).into_iter().chain(of_diagonal).collect();
        let (name, payoffs) =
            (source.file_stem().unwrap_or_default().to_string_lossy(), Payoffs::new(&rows).map_err(here)?);
        Self::of_payoffs(&name, kinds, payoffs, notices, options, plots, advance)
    }

    /// Of payoffs that are known exactly. `rows[i][j]` is what `i` earns against `j`. If every pair's payoffs have
    /// one sum, the diagonal may be NaN, and is then half of that.
    pub fn of_table(
        name: &str,
        kinds: Vec<String>,
        mut rows: Vec<Vec<f64>>,
        options: &DynamicsOptions,
        plots: Plots,
    ) -> Result<Self> {
        let notices = Vec::from_iter(fill_diagonal(&kinds, &mut rows)?);
        Self::of_payoffs(name, kinds, Payoffs::new(&rows)?, notices, options, plots, &|_| {})
    }

    fn of_payoffs(
        name: &str,
        kinds: Vec<String>,
        payoffs: Payoffs,
        notices: Vec<String>,
        options: &DynamicsOptions,
        plots: Plots,
        advance: Advance,
    ) -> Result<Self> {
        if indexmap::IndexSet::<_>::from_iter(&kinds).len() != kinds.len()
            || kinds.len().pow(2) != payoffs.values().len()
        {
            return Err(Error::input("each row of the table needs a name of its own"));
        }
        if !options.selection.is_empty() {
            return Err(Error::param("where", "it chooses cells of a results folder, and a table has none"));
        }
        let caption = format!("{name} · {}", counted(kinds.len() as u64, "kind"));
        let studies =
            vec![Study::new(Table::new(), kinds, payoffs, None, options, plots == Plots::Drawn, advance)?];
        Ok(Self {
            name: name.to_owned(),
            caption,
            unit: String::new(),
            options: options.clone(),
            plots,
            paper: Paper::default(),
            studies,
            notices,
        })
    }

    pub(crate) fn of_results(
        results: &Results,
        options: &DynamicsOptions,
        plots: Plots,
        advance: Advance,
    ) -> Result<Self> {
        let (mut summary, selection) = (Summary::of(results)?, options.selection.join(","));
        let members = FolderCell::all(std::slice::from_ref(results), std::slice::from_ref(&summary));
        let filter = Filter::parse(&selection, &members).map_err(|error| error.at("--where"))?;
        let chosen =
            members.iter().filter(|member| filter.admits(member)).map(|member| member.cell.clone()).collect();
        summary.cells = chosen;

        let (tables, here) =
            (PayoffTable::all(results, &summary), |error: Error| error.at(results.path().display()));
        if tables.is_empty() {
            return Err(here(Error::input(
                "it has no payoffs between kinds; sweep mixes, or both players of a game for two",
            )));
        }
        limits::at_most(MAX_SETTINGS, "it has", tables.len() as f64, "settings")
            .map_err(|error| here(error.with_advice("choose some with --where")))?;
        for table in &tables {
            let check = || {
                Payoffs::check_size(table.kinds.len())?;
                limits::at_most(MAX_RESAMPLED_KINDS, "it has", table.kinds.len() as f64, "kinds")?;
                table.check_complete()
            };
            check().map_err(|error| {
                here(if table.setting.is_empty() { error } else { error.at(settings(&table.setting)) })
            })?;
        }
        let study = |(place, table): (usize, &PayoffTable)| {
            let measured = Measured::read(table, tables.len(), results, &summary)?;
            Study::new(
                table.setting.clone(),
                table.kinds.iter().cloned().collect(),
                measured.payoffs()?,
                Some(&measured),
                options,
                plots == Plots::Drawn && place < MAX_PLOTTED,
                &|share| advance(share / tables.len() as f64),
            )
        };
        let studies = tables.iter().enumerate().map(study).collect::<Result<Vec<_>>>()?;

        let mut notices = Vec::from_iter(summary.failures_note().map(|note| printable(&note)));
        let lacking: u64 = summary.cells.iter().map(|cell| cell.missing()).sum();
        if lacking > 0 {
            notices.push(format!("The sweep still lacks {}.", counted(lacking, "trial")));
        }
        if plots == Plots::Drawn && studies.len() > MAX_PLOTTED {
            notices.push(format!(
                "The first {MAX_PLOTTED} of {} settings have plots of their own; --where draws any other.",
                studies.len()
            ));
        }
        let unit =
            tables[0].metric(&summary).map_or("wins minus losses a match", |metric| &metric.unit).to_owned();
        let caption = Dataset::caption(results, &summary);
        Ok(Self {
            name: results.name().to_owned(),
            caption,
            unit,
            options: options.clone(),
            plots,
            paper: Paper::default(),
            studies,
            notices,
        })
    }

    /// What takes over, what cycles and what dies out.
    fn headline(&self) -> Vec<String> {
        let of_setting = |study: &Study| {
            format!("At {}: {}", printable(&settings(&study.setting)), study.verdict().join(" "))
        };
        match &self.studies[..] {
            [only] => [only.verdict(), only.evidence()].concat(),
            several => several.iter().map(of_setting).collect(),
        }
    }

    fn method(&self) -> String {
        let DynamicsOptions { alpha, population, local, mutation, generations, .. } = self.options;
        let model = if local { ", by the local selection model" } else { "" };
        let mut method = format!(
            "α-rank has α = {alpha} in a population of {}{model}. The Moran process has a mutation rate of {mutation}, for {}.",
            number(population.into()),
            counted(generations, "generation")
        );
        if self.studies.iter().any(|study| !study.resamples.is_empty()) {
            method += &format!(
                " An advantage is clear at the 1% level after Bonferroni's correction for all the pairs, and only clear ones decide the verdicts and the Nash mixture. A 95% interval covers the middle of {} resamples of the seeds, and what the clear advantages alone would give.",
                grouped(RESAMPLES)
            );
        }
        method
    }
}
