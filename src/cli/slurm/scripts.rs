//! The shell scripts of a Slurm run. Users' text is only ever a quoted word in them, since
//! `#SBATCH` lines have no safe quoting.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;
use crate::format::shell_word;

pub(super) struct Job<'j> {
    pub name: &'j str,
    pub out: &'j Path,
    pub shards: u32,
    pub unfinished: &'j [u32],
    pub threads: u16,
    pub options: &'j [String],
    /// Quoted already, each with a space in front.
    pub bot_flags: &'j str,
}

/// Below the results folder.
pub(super) fn shard_folder(number: impl std::fmt::Display, of: u32) -> String {
    format!("shards/{number}-of-{of}")
}

impl Job<'_> {
    /// Returns the path of the script that submits the others.
    pub fn write(&self) -> Result<PathBuf> {
        let absolute = |path: std::io::Result<PathBuf>| path.map(shell_word).map_err(Error::failure);
        let (program, here, out) = (
            absolute(std::env::current_exe())?,
            absolute(std::env::current_dir())?,
            absolute(std::path::absolute(self.out))?,
        );
        let Self { shards, threads, bot_flags, .. } = self;
        let name: String = self
            .name
            .chars()
            .map(|symbol| if symbol.is_ascii_alphanumeric() { symbol } else { '-' })
            .collect();
        let header = |job: &str, cpus| {
            format!(
                "#!/bin/sh\n#SBATCH --job-name=plyground-{name}{job}\n#SBATCH --cpus-per-task={cpus}\nset -eu\nout={out}\n"
            )
        };
        let own = shard_folder("$SLURM_ARRAY_TASK_ID", *shards);
        let shard = format!(
            "{}# Bots' paths are relative to this folder.\ncd {here}\nexec {program} sweep \"$out\" --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" --out \"$out/{own}\" --threads \"${{SLURM_CPUS_PER_TASK:-{threads}}}\"{bot_flags}\n",
            header("", *threads)
        );
        let merge = format!(
            "{}exec {program} merge \"$out\"/{} --out \"$out\" --threads 1\n",
            header("-merge", 1),
            shard_folder("*", *shards)
        );

        // Slurm reads a `%` anywhere in a log's path as a pattern.
        let logs = format!("{}/slurm", out.replace('%', "%%"));
        let options: String = self.options.iter().map(|option| format!(" {}", shell_word(option))).collect();
        // After any end, not only a good one, so that the merge can say which shards are missing.
        let (array, dependency) = match self.unfinished {
            [] => (String::new(), ""),
            numbers => (
                format!(
                    "array=$(sbatch --parsable{options} --output={logs}/shard-%a.log --array={} shard.sh)\necho \"$array\"\n",
                    ranges(numbers)
                ),
                " --dependency=\"afterany:${array%%;*}\"",
            ),
        };
        let submit = format!(
            "#!/bin/sh\n# Submits the unfinished shards and their merge. Any arguments go to the merge's sbatch.\nset -eu\ncd {out}/slurm\nrm -f merge.log\n{array}sbatch --parsable{options} --output={logs}/merge.log{dependency} \"$@\" merge.sh\n"
        );

        let folder = self.out.join("slurm");
        [("shard.sh", shard), ("merge.sh", merge), ("submit.sh", submit)]
            .iter()
            .try_for_each(|(file, text)| files::write(&folder.join(file), text))?;
        Ok(folder.join("submit.sh"))
    }
}

/// `1-3,7`.
fn ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| {
        if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() }
    };
    numbers.chunk_by(|one, next| one + 1 == *next).map(range).collect::<Vec<_>>().join(",")
}
