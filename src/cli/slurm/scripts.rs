//! The shell scripts of a Slurm run. Users' text is only ever a quoted word in them, since
//! `#SBATCH` lines have no safe quoting.

use std::path::{Path, PathBuf};

use super::options::SbatchOptions;
use crate::storage::files;
use crate::wording::shell::shell_word;
use crate::{Error, Result};
use plyground_core::wording::format::printable;

pub(super) struct JobArray<'j> {
    /// Quoted already.
    pub program: &'j str,
    pub name: &'j str,
    pub out: &'j Path,
    pub shards: u32,
    pub unfinished: &'j [u32],
    pub threads: u16,
    pub options: &'j SbatchOptions,
    /// Quoted already, each with a space in front.
    pub bot_flags: &'j str,
    pub game_flags: &'j str,
}

/// In the folder of scripts: the ids of the latest jobs, a line each.
pub(super) const JOBS: &str = "jobs";

/// Refuses a results folder whose path Slurm or the scripts would not keep as it is.
pub(super) fn check_path(out: &Path) -> Result<()> {
    let whole = std::path::absolute(out).map_err(Error::failure)?;
    let is_unfit = |symbol: char| symbol.is_control() || (symbol == '\\' && cfg!(unix));
    if whole.to_str().is_some_and(|path| !path.contains(is_unfit)) {
        return Ok(());
    }
    Err(Error::input(format!(
        "--out: Slurm cannot write logs to {}; choose a path in UTF-8 with no backslash or control character",
        printable(&whole.to_string_lossy())
    )))
}

/// Below the results folder.
pub(super) fn shard_folder(number: impl std::fmt::Display, of: u32) -> String {
    format!("shards/{number}-of-{of}")
}

impl JobArray<'_> {
    /// Returns the path of the script that submits the others.
    pub fn write(&self) -> Result<PathBuf> {
        let absolute = |path: std::io::Result<PathBuf>| path.map(shell_word).map_err(Error::failure);
        let (here, out) = (absolute(std::env::current_dir())?, absolute(std::path::absolute(self.out))?);
        let Self { program, shards, threads, bot_flags, game_flags, .. } = self;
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
            "{}# Bots' paths are relative to this folder.\ncd {here}\nexec {program} sweep \"$out\" --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" --out \"$out/{own}\" --reuse \"$out\" --threads \"${{SLURM_CPUS_PER_TASK:-{threads}}}\"{game_flags}{bot_flags}\n",
            header("", *threads)
        );
        let merge = format!(
            "{}cd {here}\nexec {program} merge \"$out\"/{} --out \"$out\" --threads 1{game_flags}\n",
            header("-merge", 1),
            shard_folder("*", *shards)
        );

        let submit = self.submit_script(&out);

        let folder = self.out.join("slurm");
        [("shard.sh", shard), ("merge.sh", merge), ("submit.sh", submit)]
            .iter()
            .try_for_each(|(file, text)| files::write(&folder.join(file), text))?;
        Ok(folder.join("submit.sh"))
    }

    /// `out` is quoted already.
    fn submit_script(&self, out: &str) -> String {
        // Slurm reads a `%` anywhere in a log's path as a pattern.
        let logs = format!("{}/slurm", out.replace('%', "%%"));
        let options: String =
            self.options.shared.iter().map(|option| format!(" {}", shell_word(option))).collect();
        let sbatch = format!("sbatch --parsable{options} --open-mode=append");
        let merge = format!("{sbatch} --output={logs}/merge.log");
        let jobs = if self.unfinished.is_empty() {
            format!("{merge} \"$@\" merge.sh >{JOBS}\n")
        } else {
            let throttle = self.options.throttle.map(|most| format!("%{most}")).unwrap_or_default();
            let tasks = ranges(self.unfinished);
            format!(
                r#"array=$({sbatch} --output={logs}/shard-%a.log --array={tasks}{throttle} shard.sh)
echo "$array" >{JOBS}
# The merge runs after any end, not only a good one, so that it can say which shards are missing.
{merge} --dependency="afterany:${{array%%;*}}" "$@" merge.sh >>{JOBS} || {{
  case $array in
    *\;*) scancel --clusters="${{array#*;}}" "${{array%%;*}}" ;;
    *) scancel "$array" ;;
  esac
  exit 1
}}
"#
            )
        };
        format!(
            r#"#!/bin/sh
# Submits the unfinished shards and their merge. Any arguments go to the merge's sbatch.
set -eu
cd {out}/slurm
for job in $(cat {JOBS} 2>/dev/null); do
  if [ -n "$(squeue --noheader --jobs="${{job%%;*}}" 2>/dev/null)" ]; then
    echo "job $job is still queued or running" >&2
    exit 1
  fi
done
unset SBATCH_ARRAY_INX SBATCH_WAIT
# Slurm would append to whatever a log is linked to.
find . ! -name . -prune \( -name 'shard-*.log' -o -name merge.log \) \( -type l -o -type f -links +1 \) -exec rm -f {{}} +
rm -f {JOBS}
{jobs}cat {JOBS}
"#
        )
    }
}

/// `1-3,7`.
fn ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| {
        if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() }
    };
    numbers.chunk_by(|one, next| one + 1 == *next).map(range).collect::<Vec<_>>().join(",")
}
