//! What the system lets the host have.

use std::fs;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// A higher limit would slow the bots that inherit it and close every descriptor as they start.
const MAX_SOFT_LIMIT: u64 = 1 << 16;

const FILES_A_BOT: u64 = 3;

/// For the journal, the logs, the watchdog, and the bot that is just starting.
const SPARE_FILES: u64 = 12;

/// Raises a soft limit as far as it may go, and returns it.
fn raised(resource: Resource) -> u64 {
    let Rlimit { current, maximum } = getrlimit(resource);
    let wanted = maximum.unwrap_or(MAX_SOFT_LIMIT).min(MAX_SOFT_LIMIT);
    match current.unwrap_or(u64::MAX) {
        low if low < wanted && setrlimit(resource, Rlimit { current: Some(wanted), maximum }).is_ok() => {
            wanted
        }
        current => current,
    }
}

/// How many bots can run at once.
pub(in crate::bots) fn capacity() -> usize {
    let (files, threads) = (raised(Resource::Nofile), rayon::current_num_threads() as u64);
    let open = fs::read_dir("/dev/fd").map_or(8, Iterator::count) as u64;
    let by_files = files.saturating_sub(open + SPARE_FILES) / FILES_A_BOT;
    // A bot is often a script and its child, and the user's other processes count too.
    let by_processes = (raised(Resource::Nproc).saturating_sub(threads) / 2).max(2);
    by_files.min(by_processes) as usize
}

/// How many processes Linux has killed for lack of memory.
pub(super) fn memory_kills() -> Option<u64> {
    let counters = fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
