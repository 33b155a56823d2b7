//! Ctrl-C ends the program with code 130, once a running sweep has had time to save.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::output;
use plyground_core::sync::lock;

/// A sweep usually ends well within this. It does not wait for a long trial.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_SWEEPING: AtomicBool = AtomicBool::new(false);
static IS_KEPT: AtomicBool = AtomicBool::new(false);

pub(super) fn handle() {
    // This fails if the host program has a handler, or the shell has us ignore the signal. Either stays.
    ctrlc::try_set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        if IS_SWEEPING.load(Relaxed) {
            std::thread::sleep(GRACE);
        }
        exit()
    })
    .ok();
}

/// From now on there is a folder to save if it `is_kept`, or else to remove.
pub(super) fn allow_time_to_stop(is_kept: bool) {
    IS_KEPT.store(is_kept, Relaxed);
    IS_SWEEPING.store(true, Relaxed);
}

pub(super) fn was_requested() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub(super) fn exit() -> ! {
    static EXIT_LOCK: Mutex<()> = Mutex::new(());
    let _turn = lock(&EXIT_LOCK);
    crate::bots::kill_all();
    if IS_KEPT.load(Relaxed) {
        output::notice(
            "\nInterrupted. The finished trials are saved, and the same command continues from them.",
        );
    }
    std::process::exit(130)
}
