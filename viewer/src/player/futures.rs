//! Finding a replay's futures on another thread, so that a slow search never stops the window.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use plyground::scene::{Futures, Searcher};

/// Futures are drawn for a step up to this many from the one shown, while its own are worked out.
const MAX_LAG: usize = 3;

const PATIENCE: Duration = Duration::from_millis(3);

pub struct Finder {
    requests: Sender<usize>,
    answers: Receiver<(usize, Futures)>,
    is_busy: bool,
    /// A step, and the futures of its decision.
    latest: Option<(usize, Futures)>,
}

impl Finder {
    pub fn start(mut search: Searcher) -> Self {
        let ((requests, incoming), (outgoing, answers)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            incoming.into_iter().try_for_each(|step| outgoing.send((step, search(step))))
        });
        Self { requests, answers, is_busy: false, latest: None }
    }

    /// The futures of `step`, or until they are found those of one close by.
    pub fn near(&mut self, step: usize, context: &egui::Context) -> Option<&Futures> {
        let is_known =
            |latest: &Option<(usize, Futures)>| latest.as_ref().is_some_and(|&(known, _)| known == step);
        if !self.is_busy && !is_known(&self.latest) {
            self.is_busy = self.requests.send(step).is_ok();
        }
        if let Some(answer) = self.is_busy.then(|| self.answers.recv_timeout(PATIENCE).ok()).flatten() {
            (self.latest, self.is_busy) = (Some(answer), false);
        }
        if !is_known(&self.latest) {
            context.request_repaint();
        }
        self.latest.as_ref().filter(|(known, _)| known.abs_diff(step) <= MAX_LAG).map(|(_, futures)| futures)
    }
}
