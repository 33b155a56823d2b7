//! `plyground._native`: the engine, for the Python package beside it. It names no game.
//!
//! A crate with games of its own builds another engine with `engine!`.
#![cfg(feature = "extension")]

mod agent;
mod command;
mod convert;
mod dynamics;
mod encoding;
mod folder;
mod games;
mod job;
mod learner;
mod replay;
mod scripted;
mod setup;
mod state;
mod threads;
mod vector;

#[doc(hidden)]
pub use pyo3;
use pyo3::prelude::*;

/// Defines the Python module `plyground_engine` around a [`Registry`](plyground::Registry). Where it is installed, the
/// package `plyground` has those games. Call it at the root of a crate.
#[macro_export]
macro_rules! engine {
    ($registry:expr) => {
        use $crate::pyo3;

        #[pyo3::pymodule(crate = "crate::pyo3")]
        fn plyground_engine(module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
            $crate::fill(module, $registry)
        }
    };
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    fill(module, plyground::games::registry())
}

#[doc(hidden)]
pub fn fill(module: &Bound<PyModule>, registry: plyground::Registry) -> PyResult<()> {
    games::start_with(registry);
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<agent::Agent>()?;
    module.add_class::<command::Deputy>()?;
    module.add_class::<folder::Folder>()?;
    module.add_class::<games::Defined>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<learner::SingleLearner>()?;
    module.add_class::<replay::Replay>()?;
    module.add_class::<setup::Setup>()?;
    module.add_class::<state::State>()?;
    module.add_class::<vector::Learners>()?;
    module.add_function(wrap_pyfunction!(command::run_command, module)?)?;
    module.add_function(wrap_pyfunction!(command::run_viewer, module)?)?;
    module.add_function(wrap_pyfunction!(dynamics::dynamics, module)?)?;
    module.add_function(wrap_pyfunction!(games::environments, module)?)?;
    module.add_function(wrap_pyfunction!(state::first_state, module)?)?;
    module.add_function(wrap_pyfunction!(state::imagined_steps, module)?)?;
    module.add_function(wrap_pyfunction!(state::restore, module)?)
}
