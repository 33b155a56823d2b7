//! The pool of bot processes: a limit on how many run at once, and the idle ones that wait between episodes.

use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use super::{ChildProcess, Connection, Executable, system};
use crate::{Error, Result};
use plyground_core::error::Cause;
use plyground_core::sync::lock;
use plyground_core::wording::format::counted;

#[derive(Default)]
struct Pool {
    /// The bots that running trials may start.
    reserved: usize,
    /// The processes that wait for another episode, oldest first.
    idle: Vec<ChildProcess>,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { reserved: 0, idle: Vec::new() });
static FREED: Condvar = Condvar::new();

fn pool() -> MutexGuard<'static, Pool> {
    lock(&POOL)
}

/// Room for the bots of one trial, until it is dropped.
pub(crate) struct Reservation(usize);

/// Waits until this many `bots` fit beside those of other trials. A trial takes all that it needs at once,
/// since two that each had a part would deadlock.
pub(super) fn reserve(bots: usize) -> Result<Reservation> {
    static CAPACITY: LazyLock<usize> = LazyLock::new(system::capacity);
    if bots > *CAPACITY {
        let needed = counted(bots as u64, "bot");
        let lack = format!(
            "the host's limits on open files and processes leave room for {} of the trial's {needed}",
            *CAPACITY
        );
        return Err(Error::failure(lack)
            .with_advice("raise `ulimit -Hn` or `ulimit -Hu`")
            .caused_by(Cause::Host));
    }
    let is_full = |pool: &mut Pool| pool.reserved + bots > *CAPACITY;
    let mut pool = FREED.wait_while(pool(), is_full).unwrap_or_else(PoisonError::into_inner);
    pool.reserved += bots;
    let excess = (pool.reserved + pool.idle.len()).saturating_sub(*CAPACITY);
    pool.idle.drain(..excess);
    Ok(Reservation(bots))
}

impl Drop for Reservation {
    fn drop(&mut self) {
        pool().reserved -= self.0;
        FREED.notify_all();
    }
}

pub(super) fn keep(process: ChildProcess) {
    pool().idle.push(process);
}

pub(super) fn take_kept(program: &Executable) -> Option<ChildProcess> {
    let mut pool = pool();
    let place = pool.idle.iter().rposition(|process| process.program.is(program))?;
    Some(pool.idle.remove(place))
}

/// Ends the input of the bots that were kept, and gives them a moment to end by themselves.
pub(crate) fn dismiss_idle() {
    let mut idle = std::mem::take(&mut pool().idle);
    for process in &mut idle {
        process.close();
    }
    for process in &mut idle {
        process.finish().ok();
    }
}
