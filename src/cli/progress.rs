//! A progress bar with the time left. It shows only on a terminal.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::python::CALLED_FROM_PYTHON;
use super::{interrupt, output};
use crate::sweep::Watcher;
use plyground_core::sync::lock;

pub(super) fn bar(total: u64, unit: &str) -> ProgressBar {
    counting(total, &format!("{{human_pos}}/{{human_len}} {unit}"))
}

/// A bar that is told each further share of its work, and lasts as long as the function.
pub(super) fn of_shares() -> impl Fn(f64) + Sync {
    const PARTS: u64 = 1 << 40;
    let bar = counting(PARTS, "{percent}%");
    move |share| bar.inc((share * PARTS as f64) as u64)
}

fn counting(total: u64, count: &str) -> ProgressBar {
    styled(total, &format!("{{bar:32.cyan/dim}} {count}{{time_left}} {{wide_msg}}"), "━╸─")
}

fn styled(total: u64, template: &str, symbols: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let style = style.with_key("time_left", |state: &ProgressState, text: &mut dyn Write| {
        // Until something is done there is no telling.
        if state.pos() > 0 {
            write!(text, ", {:#} left", HumanDuration(state.eta())).ok();
        }
    });
    ProgressBar::new(total).with_style(style.progress_chars(symbols)).with_finish(ProgressFinish::AndClear)
}

/// Shows a sweep's progress and notices, and passes Ctrl-C on to it.
pub(super) struct SweepProgress {
    /// While trials are being played.
    bar: Mutex<Option<ProgressBar>>,
    /// Whether that shows a duel's evidence.
    is_duel: AtomicBool,
    /// What the trials are called, if the results are temporary.
    temporary: Option<&'static str>,
}

impl SweepProgress {
    pub fn new() -> Self {
        Self { bar: Mutex::new(None), is_duel: AtomicBool::new(false), temporary: None }
    }

    /// For a sweep with no folder of its own, whose trials are these `units`.
    pub fn temporary(units: &'static str) -> Self {
        Self { temporary: Some(units), ..Self::new() }
    }
}

impl Watcher for SweepProgress {
    fn progress(&self, finished: u64, total: u64) {
        interrupt::allow_time_to_stop(self.temporary.is_none());
        report_only_the_first_panic();
        if std::env::var_os(CALLED_FROM_PYTHON).is_some() {
            return output::notice(format!("progress: {finished} {total}"));
        }
        let mut shown = lock(&self.bar);
        if self.is_duel.load(Relaxed) {
            shown.iter().for_each(|bar| bar.set_prefix(format!("{finished}/{total} more trials")));
        } else if finished < total {
            shown
                .get_or_insert_with(|| bar(total, self.temporary.unwrap_or("trials")))
                .set_position(finished);
        } else {
            *shown = None;
        }
    }

    fn evidence(&self, so_far: Option<(f64, &str)>) {
        const STEPS: u64 = 1000;
        self.is_duel.store(true, Relaxed);
        let mut shown = lock(&self.bar);
        let Some((leaning, words)) = so_far else { return *shown = None };
        let bar = shown.get_or_insert_with(|| {
            styled(STEPS, "not better {bar:24.cyan/dim} better  {prefix}\n{wide_msg}", "─●─")
        });
        bar.set_position((leaning.clamp(0.0, 0.999) * STEPS as f64) as u64);
        bar.set_message(words.to_owned());
    }

    fn notice(&self, message: &str) {
        output::note(message);
    }

    fn is_cancelled(&self) -> bool {
        interrupt::was_requested()
    }
}

/// The journal has every panic. One on the terminal shows where it happened, and more would flood it.
fn report_only_the_first_panic() {
    static HOOK_INSTALLED: Once = Once::new();
    HOOK_INSTALLED.call_once(|| {
        let (report, has_reported) = (std::panic::take_hook(), AtomicBool::new(false));
        std::panic::set_hook(Box::new(move |panic| {
            if !has_reported.swap(true, Relaxed) {
                report(panic);
            }
        }));
    });
}
