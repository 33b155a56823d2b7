//! A Python class as a turn-based game. `plyground._rules` finds out what kind of game it is.

mod action;
mod drawing;
mod state;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use plyground::episode::{EpisodeGame, Turns};
use plyground::{Description, Error, ErrorKind, Metric, Registry, Result};
use plyground_core::game::{Script, check_fairness};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use serde::Deserialize;

pub use state::object_in;

use crate::convert::Table;
use action::{Action, Actions};
use plyground_core::sync::lock;
use state::Scripted;

/// So many settings keep what has been found out about them.
const MAX_KNOWN_SETTINGS: usize = 4096;

/// What a class says of itself, whatever its parameters.
#[derive(Deserialize)]
pub struct Declared {
    pub name: String,
    pub source: String,
    fingerprint: String,
    summary: String,
    defaults: Table,
    most_seats: usize,
    is_by_wins: bool,
    metrics: Vec<String>,
    objective: Option<String>,
}

/// What `plyground._rules.Rules` has found of one setting.
#[derive(Clone, FromPyObject)]
struct Traits {
    seats: usize,
    /// Whether two seats play only to win, so that alpha-beta applies.
    is_two_sided: bool,
    /// What the differences of the final returns are multiplied by, so that a win ranks above every estimate.
    win_scale: Option<f64>,
    has_value: bool,
    has_key: bool,
    has_default_action: bool,
    can_resample: bool,
    /// Whether its observations may leave something out.
    may_hide: bool,
    /// Why it cannot be searched, if that is known without playing it.
    secret: Option<String>,
    start_draws: bool,
    step_draws: bool,
    feature_shape: Option<Vec<usize>>,
    /// As JSON.
    board: Option<String>,
}

/// A game with one setting of its parameters.
pub struct Rules {
    python: Py<PyAny>,
    /// Copies a state.
    clone: Py<PyAny>,
    traits: Traits,
    actions: Actions,
    /// Why its agents may have only their observations.
    unfairness: Option<Error>,
}

impl Declared {
    pub fn registry(self, rules: Py<PyAny>) -> Result<Registry> {
        if self.most_seats == 1 { self.of_seats::<1>(rules) } else { self.of_seats::<8>(rules) }
    }

    fn of_seats<const SIDES: u32>(self, rules: Py<PyAny>) -> Result<Registry> {
        let known = Mutex::new(HashMap::<String, Arc<Rules>>::new());
        let read = move |params: &Table| {
            let text = serde_json::to_string(params).map_err(Error::failure)?;
            if let Some(found) = lock(&known).get(&text) {
                return Ok(Arc::clone(found));
            }
            let found = Python::attach(|py| {
                Rules::examined::<SIDES>(&rules.bind(py).call1((&text,)).map_err(|error| failure(py, error))?)
            })?;
            let mut known = lock(&known);
            if known.len() >= MAX_KNOWN_SETTINGS {
                known.clear();
            }
            Ok(Arc::clone(known.entry(text).or_insert(found)))
        };
        read(&self.defaults)?;
        let turns = Turns::<Scripted<SIDES>>::new(self.description(), self.most_seats, self.defaults, read);
        Ok(Registry::default().with(EpisodeGame::new(turns).built_in()))
    }

    fn description(&self) -> Description {
        let keys = self.defaults.keys().map(String::as_str);
        let mut description = Description::new(&self.name, &self.summary).conditions(keys);
        description.title =
            self.name.rsplit_once(':').map_or(description.title.clone(), |(_, own)| own.to_owned());
        description.script =
            Some(Arc::new(Script { fingerprint: self.fingerprint.clone(), source: self.source.clone() }));
        let own = |name: &String| Metric::mean(name, name, "");
        let payoff = Metric::mean("payoff", "return of a", "").smooth();
        let of_seats = match (self.most_seats, self.is_by_wins) {
            (1, _) => vec![],
            (_, true) => vec![Metric::rate("win", "win rate of a").objective(), payoff],
            (_, false) => vec![payoff.objective(), Metric::rate("win", "win rate of a").plotted()],
        };
        let others = self.metrics.iter().filter(|&name| Some(name) != self.objective.as_ref()).map(own);
        let metrics = self.objective.iter().map(|name| own(name).objective()).chain(of_seats).chain(others);
        metrics.fold(description, Description::metric)
    }
}

impl Rules {
    fn examined<const SIDES: u32>(python: &Bound<PyAny>) -> Result<Arc<Self>> {
        let read = |unfairness| {
            let fields = || {
                let actions = Actions::of(&python.getattr("all_actions")?)?;
                Ok(Self {
                    python: python.clone().unbind(),
                    clone: python.getattr("clone")?.unbind(),
                    traits: python.extract()?,
                    actions,
                    unfairness,
                })
            };
            fields().map(Arc::new).map_err(|error| failure(python.py(), error))
        };
        let open = read(None)?;
        let verdict = match &open.traits.secret {
            Some(cause) => Err(Error::input(cause)),
            None if open.traits.may_hide => check_fairness::<Scripted<SIDES>>(&open),
            None => Ok(()),
        };
        verdict.map_or_else(|cause| read(Some(cause)), |()| Ok(open))
    }

    fn all_actions(&self) -> &[Action] {
        &self.actions.all
    }
}

/// A mistake in the class is bad input. Any other exception comes with its traceback.
pub fn failure(py: Python, error: PyErr) -> Error {
    if error.is_instance_of::<PyKeyboardInterrupt>(py) {
        return Error::new(ErrorKind::Interrupted, "interrupted");
    }
    let explain = || {
        py.import("plyground._faults")?
            .call_method1("explain_game", (error.clone_ref(py).into_value(py),))?
            .extract()
    };
    match explain().unwrap_or_else(|_: PyErr| (false, error.to_string())) {
        (true, mistake) => Error::input(mistake),
        (false, traceback) => Error::failure(traceback),
    }
}
