//! A built-in agent, for states that Python steps.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use plyground::Trial;
use plyground::episode::{AnyAgent, AnyEpisode};
use pyo3::prelude::*;
use serde_json::Value;

use crate::convert::{self, Result, playing, to_python};
use crate::setup::Setup;
use crate::state::{STEPS, State};
use crate::threads;

/// An agent in the middle of an episode.
struct SeatedAgent {
    agent: Box<dyn AnyAgent>,
    /// The step count of the state that it last acted in.
    steps: u64,
    /// In a game for one with no chance, the observation that it expects next.
    expected: Option<Value>,
}

impl SeatedAgent {
    /// An agent may remember a plan or an opponent, which only hold in the episode that they are of.
    fn can_continue_in(&self, episode: &dyn AnyEpisode) -> bool {
        episode.steps() > self.steps && self.expected.as_ref().is_none_or(|seen| *seen == episode.observe(0))
    }
}

/// A built-in agent. `plyground.agent` makes one.
#[pyclass(module = "plyground._native")]
pub struct Agent {
    setup: Py<Setup>,
    seed: u64,
    trial: u32,
    /// By seat. The mutex is never locked: it only makes the type `Sync`, as PyO3 requires.
    seated: Mutex<Vec<Option<SeatedAgent>>>,
}

#[pymethods]
impl Agent {
    #[new]
    fn new(setup: Py<Setup>, seed: &Bound<PyAny>, trial: &Bound<PyAny>) -> Result<Self> {
        let (seed, trial) = (convert::seed(seed)?, convert::position("trial", trial)?);
        Ok(Self { setup, seed, trial, seated: Mutex::default() })
    }

    fn act<'py>(&mut self, py: Python<'py>, state: &State) -> Result<Bound<'py, PyAny>> {
        playing(|| {
            let (setup, seat, episode) = (self.setup.get(), state.mover()?, state.episode.as_ref());
            if setup.game.name != state.game.name {
                return Err(convert::bad_input(format!(
                    "this agent plays {}, not {}",
                    setup.game.name, state.game.name
                )));
            }
            let all = self.seated.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
            if episode.seats() != setup.seats {
                return Err(convert::bad_input(format!(
                    "this agent plays with {} seats, not {}",
                    setup.seats,
                    episode.seats()
                )));
            }
            all.resize_with(setup.seats, || None);
            let mut agent = match all[seat].take().filter(|seated| seated.can_continue_in(episode)) {
                Some(seated) => seated.agent,
                None => setup.own.agent(&Trial::new(self.seed, self.trial), seat),
            };
            threads::use_current_thread_only();
            let before = agent.effort().updates;
            let action = py.detach(|| agent.act(episode, None))?;
            STEPS.fetch_add(agent.effort().updates - before, Relaxed);

            let mut expected = None;
            if all.len() == 1 && !episode.is_uncertain() {
                let mut next = episode.imagine();
                next.step(std::slice::from_ref(&action))?;
                expected = (!next.is_uncertain()).then(|| next.observe(0));
            }
            all[seat] = Some(SeatedAgent { agent, steps: episode.steps(), expected });
            Ok(to_python(py, &action)?)
        })
    }
}
