//! One seat of a run of episodes, with built-in agents in the others: what Gymnasium calls an environment.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::PyArray1;
use plyground::Trial;
use plyground::episode::{AnyAgent, AnyEpisode, Ending, Pilot};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use crate::convert::{self, Result, bad_input, playing, to_dict};
use crate::setup::{Setup, seat_among};
use crate::state::State;
use crate::threads;

/// What stays the same from one episode to the next.
pub struct Task {
    pub setup: Py<Setup>,
    pub seat: usize,
    /// Whether episodes keep their actions, and the states that a picture needs.
    pub is_recorded: bool,
}

/// An episode that waits for the learner, or has ended.
pub struct Learner {
    seed: u64,
    trial: u32,
    pub episode: Box<dyn AnyEpisode>,
    /// Those of the other seats, in order.
    agents: Vec<Box<dyn AnyAgent>>,
    /// Whether each action is legal, in a game where some may not be.
    pub mask: Vec<i8>,
    total_reward: f64,
    /// Whether it has ended its episode with an illegal action.
    has_forfeited: bool,
}

impl Learner {
    /// Starts a trial, from its beginning or else from a state in any episode.
    pub fn start(
        task: &Task,
        seed: u64,
        trial: u32,
        from_state: Option<Box<dyn AnyEpisode>>,
    ) -> plyground::Result<Self> {
        let (setup, mut own) = (task.setup.get(), Trial::new(seed, trial));
        if task.is_recorded {
            own = own.recorded();
        }
        let episode = from_state.map_or_else(|| setup.own.start(&mut own), Ok)?;
        let agents = (0..setup.seats)
            .filter(|&seat| seat != task.seat)
            .map(|seat| setup.own.agent(&own, seat))
            .collect();
        let mask = vec![0; setup.choices().filter(|_| setup.has_masks).unwrap_or(0)];
        let mut learner =
            Self { seed, trial, episode, agents, mask, total_reward: 0.0, has_forfeited: false };
        learner.let_others_move(task)?;
        // If the others have ended it already, the first step brings the reward.
        if learner.episode.ending().is_none() {
            learner.take_reward(task);
        }
        Ok(learner)
    }

    /// The seed and the number of the trial after this one.
    pub fn next_trial(&self) -> (u64, u32) {
        (self.seed, self.trial.wrapping_add(1))
    }

    /// Plays an action that has been checked, and returns its reward.
    pub fn step(&mut self, task: &Task, action: &[f64]) -> plyground::Result<f64> {
        let encoding = &task.setup.get().encoding;
        if self.ends() != (false, false) {
            return Ok(self.take_reward(task));
        }
        if self.mask.get(action[0] as usize) == Some(&0) {
            self.has_forfeited = true;
            return Ok(-1.0);
        }
        if self.episode.to_move().len() == 1 {
            encoding.play(self.episode.as_mut(), action)?;
            self.tell_others()?;
        } else {
            self.step_all(task, &encoding.decode(action))?;
        }
        self.let_others_move(task)?;
        Ok(self.take_reward(task))
    }

    /// Whether it has terminated, and whether it is truncated.
    pub fn ends(&self) -> (bool, bool) {
        let ending = self.episode.ending();
        (
            self.has_forfeited || ending == Some(Ending::Over),
            ending.is_some_and(|ending| ending != Ending::Over),
        )
    }

    pub fn state(&self, task: &Task) -> State {
        let setup = task.setup.get();
        let mut pilots = setup.own.pilots(&Trial::new(self.seed, self.trial));
        pilots[task.seat] = Pilot::named("learner");
        let (game, episode) = (Arc::clone(&setup.game), self.episode.duplicate());
        State { game, episode, seat: task.seat, pilots: pilots.into(), draws: None }
    }

    /// `own` is the learner's action, if it is to move.
    fn step_all(&mut self, task: &Task, own: &Value) -> plyground::Result<()> {
        let episode = self.episode.as_ref();
        let choose = |seat: usize| {
            if seat == task.seat {
                Ok(own.clone())
            } else {
                self.agents[seat - usize::from(seat > task.seat)].act(episode, None)
            }
        };
        let actions = episode.to_move().map(choose).collect::<plyground::Result<Vec<_>>>()?;
        self.episode.step(&actions)?;
        self.tell_others()
    }

    fn tell_others(&mut self) -> plyground::Result<()> {
        self.agents.iter_mut().try_for_each(|agent| agent.follow(self.episode.as_ref()))
    }

    /// Up to the learner's turn, for which it finds the mask.
    fn let_others_move(&mut self, task: &Task) -> plyground::Result<()> {
        loop {
            match self.episode.to_move() {
                movers if movers.is_empty() || movers.contains(&task.seat) => break,
                movers if movers.len() > 1 => self.step_all(task, &Value::Null)?,
                movers => {
                    self.agents[movers.start - usize::from(movers.start > task.seat)]
                        .play(self.episode.as_mut())?;
                    self.tell_others()?;
                }
            }
        }
        if !self.mask.is_empty() {
            self.episode.write_mask(&mut self.mask);
        }
        Ok(())
    }

    fn take_reward(&mut self, task: &Task) -> f64 {
        let total = self.episode.total_reward(task.seat);
        total - std::mem::replace(&mut self.total_reward, total)
    }
}

pub fn needs_reset() -> plyground::Error {
    plyground::Error::input("call `reset` first")
}

type Features<'py> = Bound<'py, PyArray1<f32>>;

/// The inside of a single Gymnasium environment.
#[pyclass(module = "plyground._native")]
pub struct SingleLearner {
    task: Task,
    /// The mutex is never locked: it only makes the type `Sync`, as PyO3 requires.
    learner: Mutex<Option<Learner>>,
    /// Room for an observation.
    features: Vec<f32>,
}

impl SingleLearner {
    fn parts(&mut self) -> (&Task, &mut Option<Learner>, &mut Vec<f32>) {
        (&self.task, self.learner.get_mut().unwrap_or_else(PoisonError::into_inner), &mut self.features)
    }
}

fn features<'py>(py: Python<'py>, task: &Task, learner: &Learner, room: &mut Vec<f32>) -> Features<'py> {
    room.clear();
    learner.episode.features(task.seat, room);
    PyArray1::from_slice(py, room)
}

#[pymethods]
impl SingleLearner {
    #[new]
    fn new(setup: Py<Setup>, seat: &Bound<PyAny>) -> Result<Self> {
        let seat = seat_among(setup.get().seats, seat)?;
        Ok(Self {
            task: Task { setup, seat, is_recorded: true },
            learner: Mutex::default(),
            features: Vec::new(),
        })
    }

    /// Starts a trial, from `state` if there is one.
    fn reset<'py>(
        &mut self,
        seed: &Bound<'py, PyAny>,
        trial: &Bound<PyAny>,
        state: Option<&State>,
    ) -> Result<Features<'py>> {
        playing(|| {
            threads::use_current_thread_only();
            let (task, slot, room) = self.parts();
            let game = &task.setup.get().game.name;
            if let Some(state) = state {
                if state.game.name != *game {
                    return Err(bad_input(format!("`state`: it is of {}, not of {game}", state.game.name)));
                }
                if state.episode.seats() != task.setup.get().seats {
                    return Err(bad_input("`state`: it has another number of seats"));
                }
                state.mover()?;
            }
            let (trial, from_state) =
                (convert::position("trial", trial)?, state.map(|state| state.episode.duplicate()));
            let learner = slot.insert(Learner::start(task, convert::seed(seed)?, trial, from_state)?);
            Ok(features(seed.py(), task, learner, room))
        })
    }

    fn step<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> Result<(Features<'py>, f64, bool, bool, Bound<'py, PyDict>)> {
        playing(|| {
            threads::use_current_thread_only();
            let ((task, slot, room), py) = (self.parts(), action.py());
            let (setup, learner) = (task.setup.get(), slot.as_mut().ok_or_else(needs_reset)?);
            let action = setup.encoding.read(action)?;
            let reward = learner.step(task, &action)?;
            let (terminated, truncated) = learner.ends();
            let info = if terminated || truncated {
                to_dict(py, setup.game.outcome_of(learner.episode.as_ref()))?
            } else {
                PyDict::new(py)
            };
            Ok((features(py, task, learner, room), reward, terminated, truncated, info))
        })
    }

    fn state(&mut self) -> Result<State> {
        let (task, slot, _) = self.parts();
        Ok(slot.as_ref().ok_or_else(needs_reset)?.state(task))
    }
}
