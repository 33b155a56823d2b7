//! Finding a replay's futures on another thread, so that a slow search never stops the window.

use std::time::Duration;

use plyground::scene::{Futures, Searcher};

use crate::worker::Worker;

/// Futures are drawn for a step up to this many from the one shown, while its own are worked out.
const MAX_LAG: usize = 3;

/// How long the window waits for a search before it draws without it.
const TIMEOUT: Duration = Duration::from_millis(3);

pub struct FuturesFinder {
    worker: Worker<usize, (usize, Futures)>,
    /// A step, and the futures of its decision.
    latest: Option<(usize, Futures)>,
}

impl FuturesFinder {
    pub fn start(mut search: Searcher) -> Self {
        Self { worker: Worker::start(move |step| (step, search(step))), latest: None }
    }

    /// The futures of `step`, or until they are found those of one close by.
    pub fn near(&mut self, step: usize, context: &egui::Context) -> Option<&Futures> {
        if self.latest.as_ref().is_none_or(|&(known, _)| known != step) {
            self.latest = self.worker.ask(|| step, TIMEOUT).or(self.latest.take());
            context.request_repaint();
        }
        self.latest.as_ref().filter(|(known, _)| known.abs_diff(step) <= MAX_LAG).map(|(_, futures)| futures)
    }
}
