//! Many learners that step together.

use std::sync::{Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use plyground::Trial;
use pyo3::prelude::*;

use crate::convert::{self, Result, bad_input, playing, whole};
use crate::learner::{Learner, Task, needs_reset};
use crate::setup::{Setup, seat_among};
use crate::state::State;
use crate::threads::{self, WorkerPool};

const MAX_LEARNERS: u64 = 1 << 16;

/// The limit on all their worlds together, measured by the size of a snapshot.
const MAX_WORLD_BYTES: usize = 2 << 30;

/// Each thread's share comes in this many parts, so that one that wakes late can do less.
const PARTS_PER_THREAD: usize = 16;

/// So that a part fits in the first-level cache.
const MAX_PART: usize = 16;

/// A learner, and how its last step went.
#[derive(Default)]
struct Slot {
    learner: Option<Learner>,
    reward: f64,
    ends: (bool, bool),
    /// If that step ended the episode.
    outcome: Vec<f64>,
}

impl Slot {
    fn start(&mut self, task: &Task, (seed, trial): (u64, u32)) -> plyground::Result<()> {
        *self = Self { learner: Some(Learner::start(task, seed, trial, None)?), ..Self::default() };
        Ok(())
    }

    /// The step after an episode's last starts the next, and its action counts for nothing.
    fn step(&mut self, task: &Task, action: &[f64]) -> plyground::Result<()> {
        let Some(learner) = &mut self.learner else { return Ok(()) };
        if self.ends != (false, false) {
            let next = learner.next_trial();
            return self.start(task, next);
        }
        (self.reward, self.ends) = (learner.step(task, action)?, learner.ends());
        if self.ends != (false, false) {
            let outcome = task.setup.get().game.outcome_of(learner.episode.as_ref());
            self.outcome.extend(outcome.map(|(_, value)| value));
        }
        Ok(())
    }
}

/// The inside of a vector environment. The caller brings the array for the observations.
#[pyclass(module = "plyground._native")]
pub struct Learners {
    task: Task,
    /// The mutex is never locked: it only makes the type `Sync`, as PyO3 requires.
    slots: Mutex<Vec<Slot>>,
    workers: WorkerPool,
}

impl Learners {
    fn slots(&mut self) -> &mut [Slot] {
        self.slots.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets `change` move each slot on, and writes what its learner then sees.
    fn advance(
        &mut self,
        mut observations: PyReadwriteArray1<f32>,
        change: impl Fn(&Task, usize, &mut Slot) -> plyground::Result<()> + Sync,
    ) -> Result<()> {
        let (py, task) = (observations.py(), &self.task);
        let (slots, width) =
            (self.slots.get_mut().unwrap_or_else(PoisonError::into_inner), task.setup.get().features);
        let rows = observations.as_slice_mut().ok().filter(|rows| rows.len() == slots.len() * width);
        let rows = rows.ok_or_else(|| bad_input("the array for the observations has the wrong shape"))?;
        let size = slots.len().div_ceil(PARTS_PER_THREAD * self.workers.threads()).min(MAX_PART);
        let parts = slots.chunks_mut(size).zip(rows.chunks_mut(size * width)).enumerate();
        let work = |(part, (slots, rows)): (usize, (&mut [Slot], &mut [f32]))| {
            // A prefetch: in so short a loop, the cache misses of many episodes overlap.
            for learner in slots.iter().filter_map(|slot| slot.learner.as_ref()) {
                std::hint::black_box(learner.episode.total_reward(task.seat));
            }
            let mut features = Vec::with_capacity(width);
            for (place, (slot, row)) in slots.iter_mut().zip(rows.chunks_mut(width)).enumerate() {
                change(task, part * size + place, slot)?;
                features.clear();
                slot.learner.as_ref().ok_or_else(needs_reset)?.episode.features(task.seat, &mut features);
                row.copy_from_slice(&features);
            }
            Ok(())
        };
        if task.setup.get().seats > 1 {
            threads::use_current_thread_only();
        }
        // Each call of a Python game would otherwise have to take the interpreter's lock anew.
        if task.setup.get().is_scripted {
            return playing(|| Ok(self.workers.share(parts, work)?));
        }
        Ok(py.detach(|| self.workers.share(parts, work))?)
    }
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// Rewards, terminations, truncations, and a row for each outcome if any episode has ended.
type Stepped<'py> =
    (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>, Option<Bound<'py, PyArray2<f64>>>);

#[pymethods]
impl Learners {
    #[new]
    fn new(
        setup: Py<Setup>,
        seat: &Bound<PyAny>,
        count: &Bound<PyAny>,
        threads: &Bound<PyAny>,
        is_drawn: bool,
    ) -> Result<Self> {
        let count = whole("num_envs", count, 1..=MAX_LEARNERS)? as usize;
        let most =
            MAX_WORLD_BYTES / setup.get().own.start(&mut Trial::new(1, 0).recorded())?.snapshot()?.len();
        if count > most {
            return Err(bad_input(format!(
                "`num_envs`: worlds of this size leave room for {most}, not {count}"
            )));
        }
        let threads = threads::count(threads)?.min(if setup.get().is_scripted { 1 } else { usize::MAX });
        let task = Task { seat: seat_among(setup.get().seats, seat)?, setup, is_recorded: is_drawn };
        let slots = Mutex::new(std::iter::repeat_with(Slot::default).take(count).collect());
        Ok(Self { task, slots, workers: WorkerPool::new(threads) })
    }

    /// The names of the rows of outcomes that `step` gives.
    #[getter]
    fn outcomes(&self) -> Vec<String> {
        self.task.setup.get().game.outcomes.clone()
    }

    /// Each learner that is `chosen` starts trial 0 of its seed, or with no seed its next trial.
    fn reset(
        &mut self,
        seeds: Vec<Option<Bound<PyAny>>>,
        chosen: Vec<bool>,
        observations: PyReadwriteArray1<f32>,
    ) -> Result<()> {
        let count = self.slots().len();
        if seeds.len() != count || chosen.len() != count {
            return Err(bad_input(format!(
                "`seed` and `reset_mask` need a value for each of the {count} environments"
            )));
        }
        let seeds = seeds.iter().map(|seed| seed.as_ref().map(convert::seed).transpose());
        let seeds = seeds.collect::<Result<Vec<_>>>()?;
        self.advance(observations, |task, place, slot| {
            let first = seeds[place].map(|seed| (seed, 0));
            match first.or(slot.learner.as_ref().map(Learner::next_trial)) {
                Some(trial) if chosen[place] => slot.start(task, trial),
                _ => Ok(()),
            }
        })
    }

    /// `actions` has the numbers of one learner after another.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<f64>,
        observations: PyReadwriteArray1<f32>,
    ) -> Result<Stepped<'py>> {
        let (count, setup) = (self.slots().len(), self.task.setup.get());
        let (width, outcomes) = (setup.encoding.width(), setup.game.outcomes.len());
        let actions = actions.as_slice().ok().filter(|actions| actions.len() == count * width);
        let actions = actions.ok_or_else(|| bad_input("the array of actions has the wrong shape"))?;
        setup.encoding.check(actions)?;
        self.advance(observations, |task, place, slot| slot.step(task, &actions[place * width..][..width]))?;

        let (slots, mut table) = (self.slots(), Vec::new());
        for (place, slot) in slots.iter().enumerate().filter(|(_, slot)| !slot.outcome.is_empty()) {
            table.resize(outcomes * count, 0.0);
            for (row, &value) in slot.outcome.iter().enumerate() {
                table[row * count + place] = value;
            }
        }
        let table = (!table.is_empty()).then(|| PyArray1::from_vec(py, table).reshape([outcomes, count]));
        Ok((
            PyArray1::from_iter(py, slots.iter().map(|slot| slot.reward)),
            PyArray1::from_iter(py, slots.iter().map(|slot| slot.ends.0)),
            PyArray1::from_iter(py, slots.iter().map(|slot| slot.ends.1)),
            table.transpose()?,
        ))
    }

    /// The legal actions of one learner after another.
    fn masks<'py>(&mut self, py: Python<'py>) -> Column<'py, i8> {
        let mut masks = Vec::with_capacity(self.slots().len() * self.task.setup.get().choices().unwrap_or(0));
        self.slots()
            .iter()
            .filter_map(|slot| slot.learner.as_ref())
            .for_each(|learner| masks.extend_from_slice(&learner.mask));
        PyArray1::from_vec(py, masks)
    }

    /// To be drawn. They have no past unless the environment has a render mode.
    fn states(&mut self) -> Result<Vec<State>> {
        let slots = self.slots.get_mut().unwrap_or_else(PoisonError::into_inner);
        slots
            .iter()
            .map(|slot| Ok(slot.learner.as_ref().ok_or_else(needs_reset)?.state(&self.task)))
            .collect()
    }
}
