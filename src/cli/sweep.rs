//! `plyground sweep`

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::experiment::ExperimentArgs;
use super::progress::SweepProgress;
use super::{Context, report};
use crate::Result;
use crate::plot::Paper;
use crate::report::Plots;
use crate::sweep::{Cell, Experiment, Folder, Plan, Shard, Span, Sweep};
use plyground_core::input::tree::label;
use plyground_core::wording::format::{counted, grouped, printable};

/// Run an experiment, and write its results, plots and page
///
/// The same command continues a sweep that was interrupted, and more trials or more cells
/// extend a finished one.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground sweep depth\n  plyground sweep depth --set agent=steady --set d=12,24,48 --set trials=100 --out results/mine"
)]
pub(super) struct Args {
    #[command(flatten)]
    folder: FolderArgs,

    #[command(flatten)]
    plots: PlotsArg,

    #[command(flatten)]
    pub experiment: ExperimentArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let progress = SweepProgress::new();
        let mut sweep = self.experiment.sweep(context, &progress)?;
        self.folder.run(context, &mut sweep, self.plots.choice(), Paper::default())
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct PlotsArg {
    /// Write the tables and the page, but draw no plots
    #[arg(long)]
    no_plots: bool,
}

impl PlotsArg {
    pub fn choice(&self) -> Plots {
        if self.no_plots { Plots::LeftOut } else { Plots::Drawn }
    }
}

/// Where the results of this `name` go, unless --out is given.
pub(super) fn usual_folder(name: &str) -> PathBuf {
    Path::new("results").join(name.replace([':', '/'], "-"))
}

/// The arguments that `sweep`, `contest`, `ladder` and `duel` share.
#[derive(Debug, clap::Args)]
pub(super) struct FolderArgs {
    /// The results folder [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Check everything and show the size of the job, but run and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Run only the Ith of N shares of the trials, for `merge` to join; a shard draws no plots
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Take over the finished trials of this results folder, instead of playing them again
    #[arg(long, value_name = "DIR")]
    reuse: Vec<PathBuf>,
}

impl FolderArgs {
    pub fn is_sharded(&self) -> bool {
        self.shard.is_some()
    }

    fn out(&self, name: &str) -> PathBuf {
        let suffix =
            self.shard.map(|shard| format!("-shard-{}-of-{}", shard.number, shard.of)).unwrap_or_default();
        self.out.clone().unwrap_or_else(|| usual_folder(&format!("{name}{suffix}")))
    }

    /// The one that the sweep of this `name` writes, and those that it reuses.
    pub fn folders(&self, name: &str) -> Vec<PathBuf> {
        [self.out(name)].into_iter().chain(self.reuse.clone()).collect()
    }

    /// Where none is given, takes the first of `NAME`, `NAME-2` and so on that holds no other experiment than
    /// the one that `sweep` has for it. Returns the folder.
    pub fn settle<'w>(
        &mut self,
        context: &Context,
        name: &str,
        sweep: impl Fn(&Path) -> Result<Sweep<'w>>,
    ) -> PathBuf {
        let check =
            |out: &Path| Folder::check(out, &sweep(out)?.out(out).plan(&context.registry)?, self.shard);
        let mut names =
            [name.to_owned()].into_iter().chain((2_u32..).map(|number| format!("{name}-{number}")));
        if self.out.is_none() {
            self.out = names.find_map(|name| {
                Some(self.out(&name)).filter(|out| !Folder::has_results(out) || check(out).is_ok())
            });
        }
        self.out(name)
    }

    pub fn run(self, context: &Context, sweep: &mut Sweep, plots: Plots, paper: Paper) -> Result<()> {
        let out = self.out(sweep.name());
        sweep.out(&out).shard(self.shard);
        for folder in self.reuse {
            sweep.reuse(folder);
        }
        if self.dry_run {
            let plan = sweep.plan(&context.registry)?;
            Folder::check(&out, &plan, self.shard)?;
            describe(context, &plan, &out);
            return Ok(());
        }
        let plots = if self.shard.is_some() { Plots::LeftOut } else { plots };
        report::conclude(context, &sweep.run(&context.registry)?, plots, paper)
    }
}

fn describe(context: &Context, plan: &Plan, out: &Path) {
    // Not a `Value`, which would take a kilobyte for each cell.
    #[derive(Serialize)]
    struct DryRun<'p> {
        experiment: &'p Experiment,
        cells: &'p [Cell],
        trials: u64,
        folder: Cow<'p, str>,
    }

    let json = DryRun {
        experiment: &plan.experiment,
        cells: &plan.cells,
        trials: plan.trials(),
        folder: out.to_string_lossy(),
    };
    context.show(&json, || {
        let cap = if plan.experiment.stops_early() { "at most " } else { "" };
        let size = format!(
            "{} and {cap}{}",
            counted(plan.cells.len() as u64, "cell"),
            counted(plan.trials(), "trial")
        );
        let axis = |(key, values): (&String, &Vec<serde_json::Value>)| {
            if let Some(Span::Range { from, to, .. }) =
                plan.experiment.sample.as_ref().and_then(|sample| sample.spans.get(key))
            {
                return format!("  {key} is sampled from {from} to {to}");
            }
            let more = if values.len() > 20 {
                format!(", … ({} values)", grouped(values.len() as u64))
            } else {
                String::new()
            };
            format!("  {key} = {}{more}", values.iter().take(20).map(label).collect::<Vec<_>>().join(", "))
        };
        let lines = [format!("{}: {size} of {}, into {}", plan.name, plan.experiment.game, out.display())];
        lines
            .into_iter()
            .chain(plan.experiment.axes.iter().map(axis))
            .map(|line| printable(&line) + "\n")
            .collect::<String>()
    });
}
