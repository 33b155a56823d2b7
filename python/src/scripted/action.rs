//! A Python game's action as a small value that a search can copy.

use std::sync::{LazyLock, Mutex};

use indexmap::{IndexMap, IndexSet};
use plyground_core::sync::lock;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Whole(i64),
    /// Its place in [`SEEN`].
    Other(usize),
}

/// The JSON form of every other action that this process has met.
static SEEN: LazyLock<Mutex<IndexSet<Value>>> = LazyLock::new(Mutex::default);

impl Action {
    fn of(json: Value) -> Self {
        json.as_i64().map_or_else(|| Self::Other(lock(&SEEN).insert_full(json).0), Self::Whole)
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Whole(number) => number.serialize(serializer),
            Self::Other(place) => lock(&SEEN)[place].serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::of)
    }
}

/// A game gets back the very objects that it offered, so a tuple stays a tuple.
pub(super) struct Actions {
    pub all: Vec<Action>,
    /// From each hashable object to its place in `objects`.
    places: Py<PyDict>,
    objects: Mutex<IndexMap<Action, Py<PyAny>>>,
}

impl Actions {
    pub fn of(all: &Bound<PyAny>) -> PyResult<Self> {
        let mut actions =
            Self { all: Vec::new(), places: PyDict::new(all.py()).unbind(), objects: Mutex::default() };
        actions.all = actions.read(all)?;
        Ok(actions)
    }

    pub fn read(&self, objects: &Bound<PyAny>) -> PyResult<Vec<Action>> {
        objects.try_iter()?.map(|object| self.read_one(object?)).collect()
    }

    pub fn read_one(&self, object: Bound<PyAny>) -> PyResult<Action> {
        if let Some(number) = object.cast_exact::<PyInt>().ok().and_then(|number| number.extract().ok()) {
            return Ok(Action::Whole(number));
        }
        let (py, places) = (object.py(), self.places.bind(object.py()));
        if let Ok(Some(place)) = places.get_item(&object) {
            let place: usize = place.extract()?;
            return Ok(lock(&self.objects).keys()[place]);
        }
        let text = py.import("plyground._rules")?.call_method1("action_as_json", (&object,))?;
        let action = Action::of(serde_json::from_str(text.extract()?).map_err(crate::convert::bad_input)?);
        let place = {
            let mut objects = lock(&self.objects);
            let entry = objects.entry(action);
            let place = entry.index();
            entry.or_insert_with(|| object.clone().unbind());
            place
        };
        // A list or a dict cannot be a key, and is read anew each time.
        places.set_item(object, place).ok();
        Ok(action)
    }

    pub fn object<'py>(&self, py: Python<'py>, action: Action) -> PyResult<Bound<'py, PyAny>> {
        let known = lock(&self.objects).get(&action).map(|object| object.bind(py).clone());
        match (known, action) {
            (Some(object), _) => Ok(object),
            (None, Action::Whole(number)) => number.into_bound_py_any(py),
            (None, _) => crate::convert::to_python(py, &serde_json::json!(action)),
        }
    }
}
