//! `plyground slurm`

mod scripts;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::json;

use super::experiment::ExperimentArgs;
use super::{Context, output, report};
use crate::error::{Error, Result};
use crate::format::{counted, shell_word};
use crate::sweep::{Folder, Plan, Results, Shard};
use scripts::Job;

/// Write or submit a Slurm job array, with a job that merges its shards
///
/// The folder gets a copy of the experiment and its input files, and must be on a file system that
/// the nodes share. The same command again submits only the shards that are unfinished.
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

    /// Submit them, wait for the merge, and print the results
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
        let plan = self.experiment.plan(context)?;
        let is_submitting = self.submit || self.wait;
        if is_submitting && which::which("sbatch").is_err() {
            return Err(Error::failure(
                "cannot find `sbatch`; run this on the cluster's login node, or leave out --submit and --wait",
            ));
        }
        drop(Folder::open(&self.out, &plan, None)?);
        let unfinished = self.unfinished_shards(&plan)?;
        let job = Job {
            name: &plan.name,
            out: &self.out,
            shards: self.shards,
            unfinished: &unfinished,
            threads: context.given_threads.unwrap_or(1),
            options: &self.sbatch,
            bot_flags: &context.bot_flags,
        };
        let script = job.write()?;
        let state = format!("{} of {} to run", unfinished.len(), counted(self.shards.into(), "shard"));
        let mut json =
            json!({"script": script.to_string_lossy(), "unfinished": unfinished, "submitted": is_submitting});
        if !is_submitting {
            context.show(&json, || format!("{state}. To submit:\n  sh {}", shell_word(&script)));
            return Ok(());
        }

        output::note(format!("Submitting, with {state}."));
        let logs = self.out.join("slurm");
        let jobs = submit(&script, &logs, self.wait)?;
        if self.wait {
            return report::conclude(context, &Results::open(&self.out, &context.registry)?);
        }
        json["jobs"] = json!(jobs);
        context.show(&json, || {
            format!("Submitted as {}. The logs go to {}.", jobs.join(" and "), logs.display())
        });
        Ok(())
    }

    fn unfinished_shards(&self, plan: &Plan) -> Result<Vec<u32>> {
        let mut unfinished = Vec::new();
        for number in 1..=self.shards {
            let shard = Shard { number, of: self.shards };
            if !Folder::is_finished(&self.out.join(scripts::shard_folder(number, self.shards)), plan, shard)?
            {
                unfinished.push(number);
            }
        }
        Ok(unfinished)
    }
}

/// Returns the ids of the jobs.
fn submit(script: &Path, logs: &Path, wait: bool) -> Result<Vec<String>> {
    let mut command = Command::new("sh");
    command.arg(script).args(wait.then_some("--wait")).stderr(Stdio::inherit());
    let submitted = command.output().map_err(Error::failure)?;
    if submitted.status.success() {
        return Ok(String::from_utf8_lossy(&submitted.stdout).lines().map(str::to_owned).collect());
    }
    let log = std::fs::read_to_string(logs.join("merge.log")).unwrap_or_default();
    let cause = log.find("error: ").map_or("", |start| &log[start..]).trim_end();
    Err(Error::failure(format!(
        "the jobs were refused or failed; the logs are in {}, and the same command goes on\n{cause}",
        logs.display()
    )))
}
