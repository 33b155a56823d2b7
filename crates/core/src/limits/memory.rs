//! Refusing a trial that this machine's memory cannot hold, before it starts.

use std::sync::{Mutex, MutexGuard};

use crate::error::{Error, Result};
use crate::input::disk;
use crate::sync::lock;
use crate::wording::format::number;

const GIB: f64 = (1 << 30) as f64;

/// Below this total for all threads, the check is skipped.
const NEGLIGIBLE: f64 = GIB / 8.0;

/// A factor for allocator overhead and the rest of the program.
const HEADROOM: f64 = 1.15;

/// Memory that one thread's allocator may keep after a large trial, and that the next trial on another thread
/// then cannot use.
const ALLOCATOR_RETAINED: f64 = GIB / 8.0;

/// How trials of some size may share the memory.
#[derive(Debug, Clone, Copy)]
pub enum Memory {
    /// There is room for one on every thread.
    Ample,
    OneAtATime,
}

impl Memory {
    /// Fails if there is no room for `what`, which takes `bytes`.
    pub fn check(what: &str, bytes: f64) -> Result<Self> {
        let needed = HEADROOM * bytes;
        let threads = rayon::current_num_threads() as f64;
        if needed * threads < NEGLIGIBLE || has_room((needed + ALLOCATOR_RETAINED) * threads) {
            return Ok(Self::Ample);
        }
        if has_room(needed + ALLOCATOR_RETAINED) {
            return Ok(Self::OneAtATime);
        }
        Err(Error::input(format!(
            "{what} needs about {} GiB of memory, which is more than this process can get",
            number((needed + ALLOCATOR_RETAINED) / GIB)
        )))
    }

    /// Hold the result while the trial runs.
    pub fn wait_for_room(self) -> Option<MutexGuard<'static, ()>> {
        static LARGE_TRIAL: Mutex<()> = Mutex::new(());
        matches!(self, Self::OneAtATime).then(|| lock(&LARGE_TRIAL))
    }
}

/// Probes with an allocation that is never touched, which costs nothing and fails beyond `ulimit -v` or the
/// machine's memory. A cgroup limit does not show that way, so it is read separately.
fn has_room(bytes: f64) -> bool {
    let can_reserve = || {
        let mut probe = Vec::<u8>::new();
        let reserved = probe.try_reserve_exact(bytes as usize);
        std::hint::black_box(probe);
        reserved.is_ok()
    };
    can_reserve() && disk::control_group_limit().is_none_or(|limit| bytes <= limit)
}

/// The size of a standard hash table with this many `Entry`s: its slots are a power of two, at most
/// seven eighths full, and each has a control byte.
pub fn hash_table_bytes<Entry>(entries: usize) -> f64 {
    (entries * 8 / 7).next_power_of_two() as f64 * (size_of::<Entry>() + 1) as f64
}
