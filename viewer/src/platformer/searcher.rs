//! A replay holds no futures, so its agent is run over it again, on another thread.

use std::sync::mpsc::{self, Receiver, Sender};

use plyground::Model;
use plyground::games::platformer::{Run, Setup};

use super::futures::{self, Futures};

pub struct Searcher {
    requests: Sender<usize>,
    answers: Receiver<(usize, Futures)>,
    is_busy: bool,
    /// A frame, and the futures of its decision.
    pub latest: Option<(usize, Futures)>,
}

impl Searcher {
    pub fn start(run: Run, setup: Setup) -> Self {
        let ((requests, incoming), (outgoing, answers)) = (mpsc::channel::<usize>(), mpsc::channel());
        std::thread::spawn(move || {
            let fresh = || (run.world().start(), setup.agent(&run.pilot().trial()));
            let (mut state, mut agent) = fresh();
            for frame in incoming {
                // An agent may remember its plan, so it must have seen every earlier frame.
                if frame < state.frame() as usize {
                    (state, agent) = fresh();
                }
                for &action in &run.actions()[state.frame() as usize..frame] {
                    agent.act(&state);
                    state.step(action);
                }
                outgoing.send((frame, futures::observe(agent.as_mut(), &state).1)).ok();
                state.step(run.actions()[frame]);
            }
        });
        Self { requests, answers, is_busy: false, latest: None }
    }

    pub fn seek(&mut self, frame: usize, wait: bool) {
        if !self.is_busy && self.latest.as_ref().is_none_or(|&(known, _)| known != frame) {
            self.is_busy = self.requests.send(frame).is_ok();
        }
        let patience = std::time::Duration::from_millis(if wait { 3_600_000 } else { 3 });
        if let Some(answer) = self.is_busy.then(|| self.answers.recv_timeout(patience).ok()).flatten() {
            (self.latest, self.is_busy) = (Some(answer), false);
        }
    }
}
