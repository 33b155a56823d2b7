//! An episode at one moment.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use plyground::Seed;
use plyground::episode::{AnyEpisode, Ending, Pilot};
use plyground::scene::{Canvas, WIDE};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::{self, Result, bad_input, playing, to_dict, to_json, to_python};
use crate::encoding::ActionEncoding;
use crate::replay::Replay;
use crate::setup::{Game, Setup, seat_among};

/// The game's name, a snapshot and the seat.
type Pickled<'g> = (&'g str, String, usize);

/// A worker reports what an agent's decision adds to this as its cost.
pub static STEPS: AtomicU64 = AtomicU64::new(0);

/// The steps that states and built-in agents have taken in this process.
#[pyfunction]
pub fn imagined_steps() -> u64 {
    STEPS.load(Relaxed)
}

/// The first state of a trial.
#[pyfunction]
pub fn first_state(
    setup: &Setup,
    seed: &Bound<PyAny>,
    trial: &Bound<PyAny>,
    seat: &Bound<PyAny>,
) -> Result<State> {
    playing(|| {
        let mut trial =
            plyground::Trial::new(crate::convert::seed(seed)?, crate::convert::position("trial", trial)?)
                .recorded();
        let (game, pilots) = (Arc::clone(&setup.game), setup.game.outside_pilots());
        Ok(State {
            episode: setup.own.start(&mut trial)?,
            seat: seat_among(setup.seats, seat)?,
            game,
            pilots,
            draws: None,
        })
    })
}

/// The state that a snapshot was taken of.
#[pyfunction]
pub fn restore(game: &str, snapshot: &str, seat: &Bound<PyAny>) -> Result<State> {
    playing(|| {
        let game = Game::named(game)?;
        let (episode, pilots) = (game.environment.restore(snapshot)?, game.outside_pilots());
        Ok(State { seat: seat_among(episode.seats(), seat)?, episode, game, pilots, draws: None })
    })
}

/// An episode at one moment. It can be copied and pickled. `plyground.start` gives the first.
#[pyclass(module = "plyground")]
pub struct State {
    pub game: Arc<Game>,
    pub episode: Box<dyn AnyEpisode>,
    /// Whose view it gives unless another is asked for. In a state that an agent is given, its own.
    #[pyo3(get)]
    pub seat: usize,
    pub pilots: Arc<[Pilot]>,
    /// In a state that an agent is given: the root of its copies' chance, and how many there have been.
    pub draws: Option<Arc<(Seed, AtomicU64)>>,
}

impl State {
    fn with(&self, episode: Box<dyn AnyEpisode>) -> Self {
        let (game, pilots) = (Arc::clone(&self.game), Arc::clone(&self.pilots));
        Self { game, pilots, episode, seat: self.seat, draws: self.draws.clone() }
    }

    fn seat_or_own(&self, seat: Option<&Bound<PyAny>>) -> Result<usize> {
        seat.map_or(Ok(self.seat), |seat| seat_among(self.episode.seats(), seat))
    }
}

#[pymethods]
impl State {
    /// The game's name.
    #[getter]
    fn game(&self) -> &str {
        &self.game.name
    }

    /// The steps played so far.
    #[getter]
    fn steps(&self) -> u64 {
        self.episode.steps()
    }

    /// The seats that act in the next step, from 0. There are none once it is over.
    #[getter]
    fn to_move(&self) -> Vec<usize> {
        self.episode.to_move().collect()
    }

    /// The seat that an agent acts for: this state's own if that is to move, and otherwise the first that is.
    #[getter]
    pub fn mover(&self) -> Result<usize> {
        match self.episode.to_move() {
            movers if movers.contains(&self.seat) => Ok(self.seat),
            mut movers => movers.next().ok_or_else(|| bad_input("the episode has ended")),
        }
    }

    /// Why it has stopped: "over" by the rules, "stalled" or "timed_out". Until then it is None.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.episode.ending().map(|ending| match ending {
            Ending::Over => "over",
            Ending::Stalled => "stalled",
            _ => "timed_out",
        })
    }

    /// Whether it has stopped, for any reason.
    fn is_over(&self) -> bool {
        self.episode.ending().is_some()
    }

    /// An exact copy, which meets the same noise and chance. Give a `seat` to see it from there. Each copy of a
    /// state that an agent is given meets chance of its own.
    #[pyo3(name = "clone", signature = (seat=None))]
    fn duplicate(&self, seat: Option<&Bound<PyAny>>) -> Result<Self> {
        let mut episode = self.episode.duplicate();
        if let Some((seed, copies)) = self.draws.as_deref() {
            episode.reseed(seed.nth(copies.fetch_add(1, Relaxed)));
        }
        Ok(Self { seat: self.seat_or_own(seat)?, ..self.with(episode) })
    }

    /// A copy in which all that its seat cannot know is drawn anew from `seed`. It has no noise and no past.
    fn resample(&self, seed: &Bound<PyAny>) -> Result<Self> {
        playing(|| Ok(self.with(self.episode.imagine_as(self.seat, Seed::new(convert::seed(seed)?)))))
    }

    /// For a worker: what its agent may be given.
    fn _view(&self, seed: u64) -> Result<Self> {
        playing(|| {
            let (seed, own) = (Seed::new(seed).nth(self.steps()), &self.episode);
            let mut episode =
                if own.is_uncertain() { own.imagine_as(self.seat, seed) } else { own.duplicate() };
            episode.reseed(seed);
            Ok(Self {
                draws: Some(Arc::new((seed.named("copies"), AtomicU64::new(0)))),
                ..self.with(episode)
            })
        })
    }

    /// For a worker: the next chance steps have these outcomes.
    fn _expect(&mut self, outcomes: Vec<u64>) {
        self.episode.expect_chance(&outcomes);
    }

    /// Whether each of a learner's actions is legal now. It is None in a game where all always are.
    fn action_mask<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<i8>>> {
        Some(PyArray1::from_iter(py, self.episode.action_mask()?.into_iter().map(i8::from)))
    }

    /// Plays one action for each seat that is to move. Once it is over this does nothing.
    #[pyo3(signature = (*actions))]
    fn step(&mut self, actions: &Bound<PyTuple>) -> Result<()> {
        playing(|| {
            if !self.is_over() {
                let actions = actions.iter().map(|action| to_json(&action)).collect::<Result<Vec<_>>>()?;
                let refuse =
                    |episode: &dyn AnyEpisode, action| ActionEncoding::of(episode).invalid_action(action);
                // serde would take a learner's array for the fields in order, in other units.
                if let Some(list) = actions
                    .iter()
                    .find(|action| action.is_array() && !self.episode.actions().contains(action))
                {
                    return Err(refuse(self.episode.as_ref(), list));
                }
                match (self.episode.step(&actions), actions.iter().find(|action| action.is_number())) {
                    (Err(_), Some(number))
                        if actions.len() == self.episode.to_move().len()
                            && self.episode.action_mask().is_none() =>
                    {
                        return Err(refuse(self.episode.as_ref(), number));
                    }
                    (stepped, _) => stepped?,
                }
                STEPS.fetch_add(1, Relaxed);
            }
            Ok(())
        })
    }

    /// The actions that a search would try now. Where actions are continuous, these are a few of many.
    fn actions<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        playing(|| Ok(to_python(py, &self.episode.actions().into())?))
    }

    /// What a search takes the state to be worth. Higher is better for the seat.
    #[pyo3(signature = (seat=None))]
    fn value(&self, seat: Option<&Bound<PyAny>>) -> Result<f64> {
        playing(|| Ok(self.episode.value(self.seat_or_own(seat)?)))
    }

    /// The sum of the seat's rewards so far.
    #[pyo3(signature = (seat=None))]
    fn total_reward(&self, seat: Option<&Bound<PyAny>>) -> Result<f64> {
        playing(|| Ok(self.episode.total_reward(self.seat_or_own(seat)?)))
    }

    /// All that the seat can see, as a bot is told it.
    #[pyo3(signature = (seat=None))]
    fn observe<'py>(&self, py: Python<'py>, seat: Option<&Bound<PyAny>>) -> Result<Bound<'py, PyAny>> {
        playing(|| Ok(to_python(py, &self.episode.observe(self.seat_or_own(seat)?))?))
    }

    /// The seat's observation in Gymnasium and PettingZoo: in the built-in games, numbers from -1 to 1.
    #[pyo3(signature = (seat=None))]
    fn features<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Bound<PyAny>>,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        playing(|| {
            let mut features = Vec::new();
            self.episode.features(self.seat_or_own(seat)?, &mut features);
            Ok(PyArray1::from_slice(py, &features))
        })
    }

    /// The action that a learner means by `numbers`.
    fn decode<'py>(&self, numbers: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let encoding = ActionEncoding::of(self.episode.as_ref());
        Ok(to_python(numbers.py(), &encoding.decode(&encoding.read(numbers)?))?)
    }

    /// `action` as a learner would give it, or the nearest that a learner can give.
    fn encode<'py>(&self, action: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        ActionEncoding::of(self.episode.as_ref()).encode(action.py(), &to_json(action)?)
    }

    /// What a trial would report if it stopped here, costs aside. They speak for the first seat.
    fn metrics<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        playing(|| Ok(to_dict(py, self.game.outcome_of(self.episode.as_ref()))?))
    }

    /// A picture, as rows of RGB pixels. It has 1,024 by 640 of them at a `scale` of 1.
    #[pyo3(signature = (scale=1.0))]
    fn render<'py>(&self, py: Python<'py>, scale: f32) -> Result<Bound<'py, PyArray3<u8>>> {
        playing(|| {
            if !(0.05..=4.0).contains(&scale) {
                return Err(bad_input("`scale` must be from 0.05 to 4"));
            }
            let mut canvas = Canvas::new(WIDE);
            self.episode.draw(1.0, &self.pilots, None, &mut canvas);
            let (pixels, width) = (plyground::scene::pixels(&canvas, scale)?, (WIDE.x * scale) as usize);
            let colours = pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
            Ok(PyArray1::from_vec(py, colours).reshape([pixels.len() / width, width, 3])?)
        })
    }

    /// In a game that is written in Python, a copy of the class's own object.
    fn unwrapped(&self) -> Result<Py<PyAny>> {
        Ok(crate::scripted::object_in(self.episode.detached())
            .ok_or_else(|| bad_input(format!("{} is not written in Python", self.game.name)))??)
    }

    /// The episode up to here.
    fn replay(&self) -> Result<Replay> {
        playing(|| {
            let game = self.game.environment.described();
            Ok(Replay(
                plyground::Replay::of_episode(&game, self.episode.as_ref(), &self.pilots, &[])?,
                self.game.registry.clone(),
            ))
        })
    }

    /// For PettingZoo: `step` with a learner's numbers. Returns what that adds to each seat's total reward.
    fn _step_numbers(&mut self, setup: &Setup, actions: Vec<Bound<PyAny>>) -> Result<Vec<f64>> {
        playing(|| {
            let mut numbers = Vec::new();
            for action in &actions {
                numbers.extend(setup.encoding.read(action)?);
            }
            let seats = 0..self.episode.seats();
            let before = Vec::from_iter(seats.map(|seat| self.episode.total_reward(seat)));
            setup.encoding.play(self.episode.as_mut(), &numbers)?;
            Ok(before
                .iter()
                .zip(0..)
                .map(|(before, seat)| self.episode.total_reward(seat) - before)
                .collect())
        })
    }

    fn __copy__(&self) -> Result<Self> {
        self.duplicate(None)
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Result<Self> {
        self.duplicate(None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyAny>, Pickled<'_>)> {
        let restore = py.import("plyground._native")?.getattr("restore")?;
        Ok((restore, (&self.game.name, self.episode.snapshot()?, self.seat)))
    }

    fn __repr__(&self) -> String {
        let ending = self.ending().map(|ending| format!(", {ending}")).unwrap_or_default();
        format!("<State of {} at step {}{ending}>", self.game.name, self.steps())
    }
}
