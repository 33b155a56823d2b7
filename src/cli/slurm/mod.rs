//! `plyground slurm`

mod options;
mod queue;
mod scripts;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::experiment::ExperimentArgs;
use super::progress::SweepProgress;
use super::{Context, output, report};
use crate::plot::Paper;
use crate::report::Plots;
use crate::storage::files;
use crate::sweep::{Folder, Lock, Plan, Results, Shard};
use crate::wording::shell::shell_path;
use crate::{Error, Result};
use options::SbatchOptions;
use plyground_core::wording::format::{counted, grouped, listed};
use scripts::JobArray;

/// Write or submit a Slurm job array, with a job that merges its shards
///
/// The folder gets a copy of the experiment and its input files, and must be on a file system that
/// the nodes share. The same command again plays only what is missing, with any number of shards.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  plyground slurm depth --shards 4 --out results/depth\n  plyground slurm depth --shards 4 --out results/depth --threads 8 --sbatch=--time=0:30:00 --submit --wait"
)]
pub(super) struct Args {
    /// How many tasks the array has; Slurm's usual limit is 1,000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    shards: u32,

    /// The results folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Submit the jobs with `sbatch`
    #[arg(long)]
    submit: bool,

    /// Submit them or join those that are running, wait for the merge, and print the results
    #[arg(long)]
    wait: bool,

    /// An option for `sbatch`, such as --partition=short
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,

    #[command(flatten)]
    pub experiment: ExperimentArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let progress = SweepProgress::new();
        let plan = self.experiment.sweep(context, &progress)?.out(&self.out).plan(&context.registry)?;
        let options = SbatchOptions::read(&self.sbatch, self.shards)?;
        scripts::check_path(&self.out)?;
        if self.submit || self.wait {
            which::which("sbatch").and(which::which("squeue")).map_err(|_| {
                Error::failure("cannot find `sbatch` and `squeue`")
                    .with_advice("run this on the cluster's login node, or leave out --submit and --wait")
            })?;
            queue::check_array_size(self.shards)?;
        }
        Folder::check(&self.out, &plan, None)?;

        let logs = self.out.join("slurm");
        files::prepare_subfolder(&logs)?;
        let lock = Lock::take(&logs)?.ok_or_else(|| {
            Error::input(format!("another process is submitting jobs for {}", self.out.display()))
        })?;
        let mut jobs = queue::active(&logs.join(scripts::JOBS))?;
        if jobs.is_empty() {
            jobs = self.start(context, &plan, &options, &logs)?;
        } else if self.wait {
            output::note(format!("Waiting for the jobs that are running already: {}.", listed(&jobs)));
        } else {
            return Err(Error::input(format!(
                "jobs for {} are still queued or running: {}; wait for them with --wait, or `scancel` them",
                self.out.display(),
                listed(&jobs)
            )));
        }
        drop(lock);
        if !self.wait {
            return Ok(());
        }
        queue::wait_for(&jobs)?;
        self.check_merged(context, &plan, &logs)?;
        report::conclude(
            context,
            &Results::open(&self.out, &context.registry)?,
            Plots::Drawn,
            Paper::default(),
        )
    }

    /// Writes the scripts, and submits them if that is asked for. Returns the ids of the jobs.
    fn start(
        &self,
        context: &Context,
        plan: &Plan,
        options: &SbatchOptions,
        logs: &Path,
    ) -> Result<Vec<String>> {
        let (mut earlier, own) = (self.shard_folders()?, format!("-of-{}", self.shards));
        earlier.retain(|path| !path.to_string_lossy().ends_with(&own));
        let mut folder = Folder::open(&self.out, plan, None)?;
        folder.reuse(&earlier, plan)?;
        folder.notices.iter().for_each(output::note);
        drop(folder);
        let unfinished = self.unfinished_shards(plan)?;
        let job = JobArray {
            program: &context.own_command()?,
            name: &plan.name,
            out: &self.out,
            shards: self.shards,
            unfinished: &unfinished,
            threads: context.given_threads.unwrap_or(1),
            options,
            bot_flags: &context.bot_flags,
            game_flags: &context.game_flags,
        };
        let (script, is_submitting) = (job.write()?, self.submit || self.wait);
        let state = format!("{} of {} to run", unfinished.len(), counted(self.shards.into(), "shard"));
        let mut json =
            json!({"script": script.to_string_lossy(), "unfinished": unfinished, "submitted": is_submitting});
        if !is_submitting {
            context.show(&json, || format!("{state}. To submit:\n  sh {}", shell_path(&script)));
            return Ok(Vec::new());
        }
        output::note(format!("Submitting, with {state}."));
        let jobs = queue::jobs_from(&script)?.ok_or_else(|| {
            Error::failure("Slurm refused the jobs for the reason above, and none is queued")
        })?;
        if !self.wait {
            json["jobs"] = json!(jobs);
            context.show(&json, || {
                format!("Submitted as {}. The logs go to {}.", listed(&jobs), logs.display())
            });
        }
        Ok(jobs)
    }

    /// The shard folders that exist, from any `--shards`. Links are refused, since jobs write there.
    fn shard_folders(&self) -> Result<Vec<PathBuf>> {
        let parent = self.out.join("shards");
        let mut shards: Vec<PathBuf> = files::entries(&parent).map(|entry| entry.path()).collect();
        shards.sort();
        if let Some(link) = [&parent].into_iter().chain(&shards).find(|path| path.is_symlink()) {
            return Err(Error::input(format!(
                "{} is a link, and jobs write only inside the results folder; put the folder itself in its place",
                link.display()
            )));
        }
        shards.retain(|path| Folder::has_results(path));
        Ok(shards)
    }

    fn unfinished_shards(&self, plan: &Plan) -> Result<Vec<u32>> {
        let mut unfinished = Vec::new();
        for number in 1..=self.shards {
            let path = self.out.join(scripts::shard_folder(number, self.shards));
            if Folder::missing_trials(&path, plan, Some(Shard { number, of: self.shards }), false)? != Some(0)
            {
                unfinished.push(number);
            }
        }
        Ok(unfinished)
    }

    /// Jobs that were cancelled or ran out of time leave the queue just as finished ones do. If the
    /// merge is incomplete, this merges what the shards have saved.
    fn check_merged(&self, context: &Context, plan: &Plan, logs: &Path) -> Result<()> {
        let count_missing =
            || Ok::<_, Error>(Folder::missing_trials(&self.out, plan, None, true)?.unwrap_or(plan.trials()));
        if count_missing()? > 0 {
            let mut folder = Folder::open(&self.out, plan, None)?;
            folder.reuse(&self.shard_folders()?, plan)?;
            folder.finish(&context.registry)?;
        }
        let missing = count_missing()?;
        if missing == 0 {
            return Ok(());
        }
        let shards: Vec<String> = self.unfinished_shards(plan)?.iter().map(u32::to_string).collect();
        let (noun, verb) = if shards.len() == 1 { ("shard", "is") } else { ("shards", "are") };
        let cause = format!("{noun} {} of {} {verb} unfinished", listed(&shards), self.shards);
        Err(Error::failure(format!(
            "the jobs ended with {} of {} missing from {}: {cause}. Any logs are in {}, and the same command goes on",
            grouped(missing),
            counted(plan.trials(), "trial"),
            self.out.display(),
            logs.display()
        )))
    }
}
