//! Asking Slurm about its limits and about a folder's jobs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Error, Result};
use plyground_core::wording::format::grouped;

/// Polling more often than this for long would burden a cluster's controller.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

/// A controller may be restarting, so a wait gives up only after this many failures in a row.
const MAX_FAILURES: u32 = 20;

/// Refuses more shards than a job array can have, where Slurm is at hand to say.
pub(super) fn check_array_size(shards: u32) -> Result<()> {
    let Ok(config) = Command::new("scontrol").args(["show", "config"]).output() else { return Ok(()) };
    let size =
        |line: &str| line.strip_prefix("MaxArraySize")?.trim_start_matches([' ', '=']).parse::<u32>().ok();
    // Tasks are numbered below that size, and ours start at 1.
    match String::from_utf8_lossy(&config.stdout).lines().find_map(size).filter(|&size| shards >= size) {
        None => Ok(()),
        Some(size) => Err(Error::input(format!(
            "--shards: this cluster's MaxArraySize allows at most {}; use fewer shards with more --threads",
            grouped(size.saturating_sub(1).into())
        ))),
    }
}

/// Runs `script`, and returns the ids of the jobs that it prints.
pub(super) fn jobs_from(script: &Path) -> Result<Option<Vec<String>>> {
    let output = Command::new("sh").arg(script).stderr(Stdio::inherit()).output().map_err(Error::failure)?;
    let ids = String::from_utf8_lossy(&output.stdout).lines().map(str::to_owned).collect();
    Ok(output.status.success().then_some(ids))
}

/// Of the jobs that the file `list` names, those that are queued or running.
pub(super) fn active(list: &Path) -> Result<Vec<String>> {
    let listed =
        if list.is_file() { std::fs::read_to_string(list).unwrap_or_default() } else { String::new() };
    let mut active = Vec::new();
    for job in listed.lines() {
        if is_active(job)? {
            active.push(job.to_owned());
        }
    }
    Ok(active)
}

/// `job` is an id, which `;` and a cluster's name may follow.
fn is_active(job: &str) -> Result<bool> {
    let (id, cluster) = job.split_once(';').unzip();
    let id = id.unwrap_or(job);
    if id.parse::<u64>().is_err() || which::which("squeue").is_err() {
        return Ok(false);
    }
    let mut squeue = Command::new("squeue");
    squeue.args(["--noheader", "--all", "--me", "--format=%F", &format!("--jobs={id}")]);
    squeue.args(cluster.map(|name| format!("--clusters={name}")));
    // These would filter the answer.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SQUEUE_")) {
        squeue.env_remove(name);
    }
    let output = squeue.output().map_err(Error::failure)?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    // Slurm forgets a job some minutes after its end.
    if !output.status.success() && !complaint.contains("Invalid job id") {
        return Err(Error::failure(format!("cannot ask Slurm about job {id}: {}", complaint.trim())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).lines().any(|line| line.trim() == id))
}

/// Returns once none of `jobs` is queued or running, however they ended.
pub(super) fn wait_for(jobs: &[String]) -> Result<()> {
    let (mut pause, mut failures) = (Duration::from_millis(200), 0);
    for job in jobs {
        loop {
            match is_active(job) {
                Ok(false) => break,
                Ok(true) => failures = 0,
                Err(error) if failures == MAX_FAILURES => {
                    return Err(
                        error.with_advice("the jobs go on, and the same command waits for them again")
                    );
                }
                Err(_) => failures += 1,
            }
            std::thread::sleep(pause);
            pause = pause.mul_f64(1.1).min(LONGEST_PAUSE);
        }
    }
    Ok(())
}
