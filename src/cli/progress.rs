//! A progress bar with the time left. It shows only on a terminal.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::sweep::Watcher;

pub(super) fn bar(total: u64, unit: &str) -> ProgressBar {
    let template =
        format!("{{bar:32.cyan/dim}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style.progress_chars("━╸─")).with_finish(ProgressFinish::AndClear)
}

/// Shows a sweep's progress, and passes Ctrl-C on to it.
pub(super) struct SweepProgress(ProgressBar);

impl SweepProgress {
    pub fn start() -> Self {
        static QUIETENED: Once = Once::new();
        interrupt::allow_time_to_save();
        // The journal has every panic. One on the terminal shows where it happened, and more would flood it.
        QUIETENED.call_once(|| {
            let (report, has_reported) = (std::panic::take_hook(), AtomicBool::new(false));
            std::panic::set_hook(Box::new(move |panic| {
                if !has_reported.swap(true, Relaxed) {
                    report(panic);
                }
            }));
        });
        Self(bar(0, "trials"))
    }
}

impl Watcher for SweepProgress {
    fn progress(&self, finished: u64, total: u64) {
        self.0.update(|state| {
            state.set_len(total);
            state.set_pos(finished);
        });
    }

    fn is_interrupted(&self) -> bool {
        interrupt::was_requested()
    }
}
