//! The games that this process knows: those of its registry, and those that Python has defined since.

use std::sync::{LazyLock, PoisonError, RwLock};

use plyground::Registry;
use pyo3::prelude::*;

use crate::convert::{Result, to_table};
use crate::scripted::{self, failure};
use crate::threads;

static GAMES: LazyLock<RwLock<Registry>> = LazyLock::new(RwLock::default);

pub fn start_with(registry: Registry) {
    *GAMES.write().unwrap_or_else(PoisonError::into_inner) =
        registry.with_families(|name| from_package("find", (name,)));
}

pub fn all() -> Registry {
    GAMES.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// With `more` in the place of any of their names.
pub fn with(more: &[Py<Defined>]) -> Registry {
    let mut registry = all();
    more.iter().for_each(|defined| registry.extend(&defined.get().registry));
    registry
}

/// The game `name` from a `MODULE:CLASS`, a `FILE.py:CLASS` or a pickle.
pub fn load(name: &str, source: &str) -> plyground::Result<Registry> {
    from_package("load", (name, source))
}

fn from_package(
    function: &str,
    arguments: impl for<'py> pyo3::call::PyCallArgs<'py>,
) -> plyground::Result<Registry> {
    Python::attach(|py| {
        let call = || {
            Ok(py
                .import("plyground._games")?
                .call_method1(function, arguments)?
                .cast_into::<Defined>()?
                .get()
                .registry
                .clone())
        };
        call().map_err(|error| failure(py, error))
    })
}

/// The name and the title of each game that can be played a step at a time.
#[pyfunction]
pub fn environments() -> Vec<(String, String)> {
    let descriptions = Vec::from_iter(all().environments().map(|environment| environment.described()));
    descriptions.iter().map(|game| (game.name().to_owned(), game.full_name().to_owned())).collect()
}

/// A Python class as a game.
#[pyclass(frozen, module = "plyground._native")]
pub struct Defined {
    /// It has this game alone.
    registry: Registry,
    #[pyo3(get)]
    name: String,
    /// What another process needs to define it.
    #[pyo3(get)]
    source: String,
}

#[pymethods]
impl Defined {
    /// `rules` is given the parameters as JSON, and gives a `Rules`.
    #[new]
    fn new(declared: &Bound<PyAny>, rules: Py<PyAny>) -> Result<Self> {
        let declared: scripted::Declared =
            serde_json::from_value(to_table(declared)?.into()).map_err(crate::convert::bad_input)?;
        Ok(Self {
            name: declared.name.clone(),
            source: declared.source.clone(),
            registry: declared.registry(rules)?,
        })
    }

    /// From now on, its name stands for it.
    fn register(&self) {
        let registry = with_added(&self.registry);
        *GAMES.write().unwrap_or_else(PoisonError::into_inner) = registry;
    }

    /// Runs the conformance suite with these parameters.
    fn check(&self, params: &Bound<PyAny>) -> Result<()> {
        threads::use_current_thread_only();
        let (game, given) = (self.registry.get(&self.name)?, to_table(params)?);
        Ok(plyground_core::game::caught(|| plyground::episode::conformance::check_given(&**game, &given))?)
    }
}

/// Adding a game runs its code, which must not happen under the lock.
fn with_added(added: &Registry) -> Registry {
    let mut registry = all();
    registry.extend(added);
    registry
}
