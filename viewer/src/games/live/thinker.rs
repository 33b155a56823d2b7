//! An agent on a thread of its own, so that a slow search never stops the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use plyground::episode::{AnyEpisode, AnySetup, Pilot};
use plyground::scene::Futures;
use plyground::{Effort, Result, Trial};
use serde_json::Value;

/// How long the window waits for a decision before it draws without it.
const PATIENCE: Duration = Duration::from_millis(8);

pub struct Thought {
    pub action: Value,
    pub futures: Futures,
    /// Of all the agent's decisions so far.
    pub effort: Effort,
}

/// Dropping it cancels its search.
pub struct Thinker {
    pub setup: Arc<dyn AnySetup>,
    pub pilot: Pilot,
    questions: Sender<Box<dyn AnyEpisode>>,
    answers: Receiver<Result<Thought>>,
    is_busy: bool,
    cancelled: Arc<AtomicBool>,
}

impl Thinker {
    pub fn start(setup: Arc<dyn AnySetup>, trial: &Trial) -> Self {
        let ((questions, incoming), (outgoing, answers)) =
            (mpsc::channel::<Box<dyn AnyEpisode>>(), mpsc::channel());
        let (mut agent, mut futures) = (setup.agents(trial).remove(0), Futures::default());
        let cancelled = Arc::clone(&futures.cancelled);
        std::thread::spawn(move || {
            incoming.into_iter().try_for_each(|episode| {
                let action = agent.act(episode.as_ref(), Some(&mut futures));
                outgoing
                    .send(action.map(|action| Thought {
                        action,
                        futures: futures.clone(),
                        effort: agent.effort(),
                    }))
                    .ok()
            })
        });
        Self { pilot: setup.pilots(trial).remove(0), setup, questions, answers, is_busy: false, cancelled }
    }

    /// The decision in `episode`, once it is ready. Until then, ask about the same state again.
    pub fn about(&mut self, episode: &dyn AnyEpisode) -> Option<Result<Thought>> {
        if !self.is_busy {
            self.is_busy = self.questions.send(episode.imagine()).is_ok();
        }
        let answer = self.answers.recv_timeout(PATIENCE).ok()?;
        self.is_busy = false;
        Some(answer)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
