//! One state of a Python game, as the searches and the driver see it.

use std::any::Any;
use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};

use plyground::episode::TurnBased;
use plyground::scene::{Canvas, Nameplate, palette};
use plyground::{Board, Description, Error, Metrics, Model, Result, Rng, Searchable, Seed, Turn};
use plyground_core::game::caught;
use plyground_core::wording::format::number;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::drawing::Picture;
use super::{Action, Rules, failure};

/// A move whose draws are yet to come is valued by so many tries.
const TRIES: u64 = 4;

/// The Python object, and what it has said. Copies of a state share this until one of them steps.
struct Position {
    object: Py<PyAny>,
    /// `None` once it is over.
    turn: OnceLock<Option<Turn>>,
    actions: OnceLock<Vec<Action>>,
    /// Each with its probability.
    outcomes: OnceLock<Vec<(Py<PyAny>, f64)>>,
}

impl Position {
    fn of(object: Bound<PyAny>) -> Self {
        Self {
            object: object.unbind(),
            turn: OnceLock::new(),
            actions: OnceLock::new(),
            outcomes: OnceLock::new(),
        }
    }
}

#[derive(Clone)]
pub struct Scripted<const SIDES: u32> {
    rules: Arc<Rules>,
    position: Arc<Position>,
    /// In a game whose `step` draws, a move waits here for a chance step to give it a seed. So the real game and each
    /// line of a search get draws of their own.
    pending: Option<Action>,
    last_seed: u64,
    /// A win is worth a little less for each step, or a search could put it off for ever.
    steps: u32,
    /// In a game that cannot be searched fairly, the seat whose observation is all that this copy tells.
    viewer: Option<usize>,
}

/// The methods of a model cannot fail, so an exception unwinds to whatever is playing.
fn call<T>(work: impl FnOnce(Python) -> PyResult<T>) -> T {
    Python::attach(|py| work(py).map_err(|error| failure(py, error)))
        .unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Not `get_or_init`, which would wait for another thread while that waits for the interpreter.
fn cached<T>(cell: &OnceLock<T>, find: impl FnOnce(Python) -> PyResult<T>) -> &T {
    cell.get().unwrap_or_else(|| {
        let found = call(find);
        cell.get_or_init(|| found)
    })
}

/// A copy of the Python object in a `detached` state, if that is a Python game's.
pub fn object_in(detached: &dyn Any) -> Option<Result<Py<PyAny>>> {
    let copy = |rules: &Rules, position: &Position, viewer| {
        caught(|| {
            rules.refuse(viewer);
            Ok(call(|py| rules.clone.call1(py, (&position.object,))))
        })
    };
    let of_one = detached.downcast_ref().map(|own: &Scripted<1>| copy(&own.rules, &own.position, own.viewer));
    of_one.or_else(|| {
        detached.downcast_ref().map(|own: &Scripted<8>| copy(&own.rules, &own.position, own.viewer))
    })
}

impl Rules {
    /// Unwinds if there is a `viewer`.
    fn refuse(&self, viewer: Option<usize>) {
        if let Some(cause) = viewer.and(self.unfairness.as_ref()) {
            resume_unwind(Box::new(Error::input(format!(
                "an agent of this game has only its observation, and cannot look ahead: {cause}"
            ))));
        }
    }
}

impl<const SIDES: u32> Scripted<SIDES> {
    /// The function of `Rules` with this `name`, of the state and a `seat`.
    fn ask<T: for<'py> FromPyObjectOwned<'py>>(&self, name: &str, seat: Option<usize>) -> T {
        self.rules.refuse(self.viewer.filter(|&viewer| seat != Some(viewer)));
        call(|py| {
            self.rules
                .python
                .bind(py)
                .call_method1(name, (&self.position.object, seat))?
                .extract()
                .map_err(Into::into)
        })
    }

    fn ask_json<T: DeserializeOwned>(&self, name: &str, seat: Option<usize>) -> T {
        let text: String = self.ask(name, seat);
        serde_json::from_str(&text)
            .unwrap_or_else(|cause| resume_unwind(Box::new(Error::input(format!("`{name}`: {cause}")))))
    }

    fn own_turn(&self) -> Option<Turn> {
        *cached(&self.position.turn, |py| {
            let object = self.position.object.bind(py);
            if object.call_method0(intern!(py, "is_over"))?.is_truthy()? {
                return Ok(None);
            }
            let mover = object.call_method0(intern!(py, "to_move"))?;
            Ok(Some(match mover.extract().ok().filter(|&seat| seat < self.rules.traits.seats) {
                Some(seat) => Turn::Seat(seat),
                None => self
                    .rules
                    .python
                    .call_method1(py, intern!(py, "expect_chance"), (mover,))
                    .map(|_| Turn::Chance)?,
            }))
        })
    }

    fn listed_outcomes(&self) -> &[(Py<PyAny>, f64)] {
        if self.pending.is_some() || self.own_turn() != Some(Turn::Chance) {
            return &[];
        }
        cached(&self.position.outcomes, |py| {
            self.rules
                .python
                .bind(py)
                .call_method1(intern!(py, "outcomes"), (&self.position.object,))?
                .extract()
        })
        .as_slice()
    }

    /// Steps the object with an action or an outcome, after copying it if it is shared. Its draws come from any `seed`.
    fn advance(&mut self, py: Python, with: Bound<PyAny>, seed: Option<u64>) -> PyResult<()> {
        let is_own = Arc::get_mut(&mut self.position).is_some();
        let object = self.position.object.bind(py);
        let mut object = if is_own { object.clone() } else { self.rules.clone.bind(py).call1((object,))? };
        match seed {
            Some(seed) => {
                object = self
                    .rules
                    .python
                    .bind(py)
                    .call_method1(intern!(py, "seeded_step"), (object, with, seed))?
            }
            None => drop(object.call_method1(intern!(py, "step"), (with,))?),
        }
        self.steps += 1;
        match Arc::get_mut(&mut self.position) {
            Some(own) => *own = Position::of(object),
            None => self.position = Arc::new(Position::of(object)),
        }
        Ok(())
    }

    fn returns(&self) -> Vec<f64> {
        self.ask("returns", None)
    }

    /// What the state is worth to `seat`, taken by itself.
    fn worth(&self, seat: usize) -> f64 {
        let traits = &self.rules.traits;
        if self.pending.is_some() {
            let tried = |number| {
                let mut next = self.clone();
                next.resolve(Seed::new(self.last_seed).named("tries").nth(number).rng().random());
                next.worth(seat)
            };
            return (0..TRIES).map(tried).sum::<f64>() / TRIES as f64;
        }
        match (self.is_over(), traits.win_scale) {
            (true, Some(scale)) => {
                let returns = self.returns();
                let scale = scale * (1.0 - 1e-9 * f64::from(self.steps));
                scale * (returns[seat] - returns.iter().sum::<f64>() / returns.len() as f64)
            }
            (false, _) if traits.has_value => self.ask("value", Some(seat)),
            (false, _) if SIDES > 1 => 0.0,
            _ => self.returns()[seat],
        }
    }
}

impl<const SIDES: u32> Model for Scripted<SIDES> {
    type Action = Action;

    fn step(&mut self, action: Action) {
        self.rules.refuse(self.viewer);
        if self.is_over() {
        } else if self.rules.traits.step_draws {
            self.pending = Some(action);
        } else {
            call(|py| self.advance(py, self.rules.actions.object(py, action)?, None));
        }
    }

    fn is_over(&self) -> bool {
        self.own_turn().is_none()
    }
}

impl<const SIDES: u32> Searchable for Scripted<SIDES> {
    const SIDES: u32 = SIDES;

    fn seats(&self) -> usize {
        self.rules.traits.seats
    }

    fn turn(&self) -> Turn {
        if self.pending.is_some() { Turn::Chance } else { self.own_turn().unwrap_or(Turn::Seat(0)) }
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        let actions = cached(&self.position.actions, |py| {
            if !matches!(self.own_turn(), Some(Turn::Seat(_))) {
                return Ok(Vec::new());
            }
            let actions = self
                .rules
                .actions
                .read(&self.position.object.bind(py).call_method0(intern!(py, "actions"))?)?;
            if actions.is_empty() {
                self.rules.python.call_method1(py, "refuse_no_actions", (&self.position.object,))?;
            }
            Ok(actions)
        });
        actions.iter().copied()
    }

    /// The class's own, if that is legal, and otherwise the first.
    fn default_action(&self) -> Action {
        let ask = |py: Python| {
            self.rules
                .actions
                .read_one(self.position.object.bind(py).call_method0(intern!(py, "default_action"))?)
        };
        let own = (self.rules.traits.has_default_action && !self.is_over()).then(|| call(ask));
        self.actions()
            .find(|&action| Some(action) == own)
            .or_else(|| self.actions().next())
            .unwrap_or(Action::Whole(0))
    }

    fn value(&self) -> f64 {
        if self.rules.traits.is_two_sided && self.rules.traits.has_value {
            (self.worth(0) - self.worth(1)) / 2.0
        } else {
            self.worth(0)
        }
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        (SIDES > 1 && !self.rules.traits.is_two_sided).then(|| self.worth(seat))
    }

    fn return_for(&self, seat: usize) -> f64 {
        if self.viewer.is_none() && (SIDES == 1 || self.is_over()) { self.returns()[seat] } else { 0.0 }
    }

    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        (0..).zip(self.listed_outcomes().iter().map(|&(_, chance)| chance))
    }

    fn resolve(&mut self, outcome: u64) {
        self.rules.refuse(self.viewer);
        let pending = self.pending.take();
        call(|py| match pending {
            Some(action) => self.advance(py, self.rules.actions.object(py, action)?, Some(outcome)),
            None => self.advance(py, self.listed_outcomes()[outcome as usize].0.bind(py).clone(), None),
        });
        self.last_seed = outcome;
    }

    fn hides(&self) -> bool {
        self.rules.traits.can_resample || self.rules.unfairness.is_some()
    }

    fn resample(&self, seat: usize, rng: &mut Rng) -> Option<Self> {
        if self.rules.unfairness.is_some() {
            return Some(Self { viewer: self.viewer.or(Some(seat)), ..self.clone() });
        }
        let (mut guess, seed) = self.hides().then(|| (self.clone(), rng.random::<u64>()))?;
        if matches!(self.own_turn(), Some(Turn::Seat(_))) {
            let resample = |py: Python| {
                Ok(Position::of(
                    self.rules
                        .python
                        .bind(py)
                        .call_method1(intern!(py, "resample"), (&self.position.object, seat, seed))?,
                ))
            };
            (guess.position, guess.last_seed) = (Arc::new(call(resample)), seed);
        }
        Some(guess)
    }

    fn board(&self) -> Option<Board> {
        let read =
            |text| serde_json::from_str(text).map_err(|cause| Error::input(format!("`symmetries`: {cause}")));
        Some(read(self.rules.traits.board.as_ref()?).unwrap_or_else(|error| resume_unwind(Box::new(error))))
    }

    fn squares(&self, out: &mut [u8]) {
        out.copy_from_slice(&self.ask::<Vec<u8>>("squares", None));
    }

    fn action_key(&self, action: Action) -> Option<usize> {
        if let Action::Whole(number @ 0..0x1000) = action { Some(number as usize) } else { None }
    }

    fn merge_key(&self) -> Option<u128> {
        let hash = |py: Python| {
            let key =
                self.rules.python.bind(py).call_method1(intern!(py, "key"), (&self.position.object,))?;
            Ok(xxhash_rust::xxh3::xxh3_128(key.cast::<PyBytes>()?.as_bytes()))
        };
        let mover = if let Turn::Seat(seat) = self.turn() { seat as u128 + 1 } else { 0 };
        let steps = self.rules.traits.win_scale.map_or(0, |_| u128::from(self.steps));
        (self.rules.traits.has_key && self.pending.is_none()).then(|| call(hash) ^ mover ^ (steps << 8))
    }
}

impl<const SIDES: u32> Serialize for Scripted<SIDES> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.observe(0).serialize(serializer)
    }
}

impl<const SIDES: u32> TurnBased for Scripted<SIDES> {
    type Params = Arc<Rules>;

    fn describe() -> Description {
        Description::new("python", "")
    }

    fn start(rules: &Arc<Rules>, rng: &mut Rng) -> Result<Self> {
        let seed = if rules.traits.start_draws { rng.random::<u64>() } else { 0 };
        let position = caught(|| {
            Ok(call(|py| {
                Ok(Position::of(rules.python.bind(py).call_method1(intern!(py, "start"), (seed,))?))
            }))
        })?;
        Ok(Self {
            rules: Arc::clone(rules),
            position: Arc::new(position),
            pending: None,
            last_seed: 0,
            steps: 0,
            viewer: None,
        })
    }

    fn fairness(rules: &Arc<Rules>) -> Option<Result<()>> {
        Some(rules.unfairness.clone().map_or(Ok(()), Err))
    }

    fn metrics(&self) -> Metrics {
        self.ask_json("metrics", None)
    }

    fn observe(&self, seat: usize) -> impl Serialize {
        self.ask_json::<Value>("observe", Some(seat))
    }

    fn all_actions(&self) -> Vec<Action> {
        self.rules.all_actions().to_vec()
    }

    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        out.extend(self.ask::<Vec<f32>>("features", Some(seat)));
    }

    fn feature_shape(&self) -> Option<Vec<usize>> {
        self.rules.traits.feature_shape.clone()
    }

    fn action_in_words(&self, action: Action) -> Option<String> {
        call(|py| {
            let arguments = (&self.position.object, self.rules.actions.object(py, action)?);
            self.rules.python.call_method1(py, "action_in_words", arguments)?.extract(py)
        })
    }

    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        let plate = |(name, seat): (_, usize)| Nameplate {
            name: String::as_str(name),
            colour: palette::SEATS[seat],
            figure: if SIDES == 1 || self.is_over() { number(self.return_for(seat)) } else { String::new() },
            status: if SIDES == 1 { "" } else { self.status(seat) },
        };
        self.ask_json::<Picture>("picture", None)
            .draw(&Vec::from_iter(players.iter().zip(0..self.seats()).map(plate)), canvas);
    }
}
