//! An agent on a thread of its own, so that a slow search never stops the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use plyground::episode::{AnyEpisode, AnySetup, Pilot};
use plyground::scene::Futures;
use plyground::{Effort, Result, Trial};
use serde_json::Value;

use crate::worker::Worker;

/// How long the window waits for a decision before it draws without it.
const TIMEOUT: Duration = Duration::from_millis(8);

pub struct Decision {
    pub action: Value,
    pub futures: Futures,
    /// Of all the agent's decisions so far.
    pub effort: Effort,
}

/// Dropping it cancels its search.
pub struct Thinker {
    pub setup: Arc<dyn AnySetup>,
    pub pilot: Pilot,
    worker: Worker<Box<dyn AnyEpisode>, Result<Decision>>,
    cancelled: Arc<AtomicBool>,
}

impl Thinker {
    pub fn start(setup: Arc<dyn AnySetup>, trial: &Trial) -> Self {
        let (mut agent, mut futures) = (setup.agents(trial).remove(0), Futures::default());
        let cancelled = Arc::clone(&futures.cancelled);
        let worker = Worker::start(move |episode: Box<dyn AnyEpisode>| {
            let action = match episode.ending() {
                None => agent.act(episode.as_ref(), Some(&mut futures))?,
                Some(_) => agent.follow(episode.as_ref()).map(|()| Value::Null)?,
            };
            Ok(Decision { action, futures: futures.clone(), effort: agent.effort() })
        });
        Self { pilot: setup.pilots(trial).remove(0), setup, worker, cancelled }
    }

    /// Tells the agent that `episode` has ended. Nobody waits for that.
    pub fn tell_end(&mut self, episode: &dyn AnyEpisode) {
        self.worker.ask(|| episode.imagine(), Duration::ZERO);
    }

    /// The decision in `episode`, once it is ready. Until then, ask about the same state again.
    pub fn about(&mut self, episode: &dyn AnyEpisode) -> Option<Result<Decision>> {
        self.worker.ask(|| episode.imagine(), TIMEOUT)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
