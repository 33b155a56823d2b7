//! How many bots run at once, and those that wait between episodes.

use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use super::{Process, Program, system};
use crate::error::{Blame, Error, Result};
use crate::wording::format::counted;

#[derive(Default)]
struct Room {
    /// The bots that running trials may start.
    reserved: usize,
    /// Oldest first.
    idle: Vec<Process>,
}

static ROOM: Mutex<Room> = Mutex::new(Room { reserved: 0, idle: Vec::new() });
static FREED: Condvar = Condvar::new();

fn room() -> MutexGuard<'static, Room> {
    ROOM.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Room for the bots of one trial, until it is dropped.
pub(crate) struct Reservation(usize);

/// Waits until this many `bots` fit beside those of other trials. A trial takes all that it needs at
/// once, since two that each had a part would wait for ever.
pub(crate) fn reserve(bots: usize) -> Result<Option<Reservation>> {
    static CAPACITY: LazyLock<usize> = LazyLock::new(system::capacity);
    if bots == 0 {
        return Ok(None);
    }
    if bots > *CAPACITY {
        let needed = counted(bots as u64, "bot");
        let lack = format!(
            "the host's limits on open files and processes leave room for {} of the trial's {needed}",
            *CAPACITY
        );
        return Err(Error::failure(lack).advising("raise `ulimit -Hn` or `ulimit -Hu`").on(Blame::Host));
    }
    let is_full = |room: &mut Room| room.reserved + bots > *CAPACITY;
    let mut room = FREED.wait_while(room(), is_full).unwrap_or_else(PoisonError::into_inner);
    room.reserved += bots;
    let excess = (room.reserved + room.idle.len()).saturating_sub(*CAPACITY);
    room.idle.drain(..excess);
    Ok(Some(Reservation(bots)))
}

impl Drop for Reservation {
    fn drop(&mut self) {
        room().reserved -= self.0;
        FREED.notify_all();
    }
}

pub(super) fn keep(process: Process) {
    room().idle.push(process);
}

pub(super) fn take_kept(program: &Program) -> Option<Process> {
    let mut room = room();
    let place = room.idle.iter().rposition(|process| process.program.is(program))?;
    Some(room.idle.remove(place))
}

/// Ends the input of the bots that were kept, and gives them a moment to end by themselves.
pub(crate) fn dismiss_idle() {
    let mut idle = std::mem::take(&mut room().idle);
    for process in &mut idle {
        process.close();
    }
    for process in &mut idle {
        process.finish().ok();
    }
}
