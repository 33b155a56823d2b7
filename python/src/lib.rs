//! `plyground._native`: the engine, for the Python package beside it. It names no game.
#![cfg(feature = "extension")]

mod agent;
mod convert;
mod dynamics;
mod encoding;
mod folder;
mod job;
mod learner;
mod replay;
mod setup;
mod state;
mod threads;
mod vector;

use std::sync::LazyLock;

use plyground::Registry;
use pyo3::prelude::*;

static GAMES: LazyLock<Registry> = LazyLock::new(plyground::games::registry);

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        agent::Agent,
        dynamics::dynamics,
        folder::Folder,
        job::Job,
        learner::SingleLearner,
        replay::Replay,
        setup::Setup,
        state::{State, first_state, imagined_steps, restore},
        vector::Learners,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The name and the title of each game that can be played a step at a time.
    #[pyfunction]
    fn environments() -> Vec<(String, String)> {
        let descriptions = super::GAMES.environments().map(|environment| environment.described());
        descriptions.map(|game| (game.name().to_owned(), game.full_name().to_owned())).collect()
    }

    /// Runs the command line, which takes charge of the process. Returns its exit code.
    #[pyfunction]
    fn run_command(py: Python, interpreter: PathBuf, arguments: Vec<OsString>) -> u8 {
        py.detach(|| plyground::cli::run_in_python(super::GAMES.clone(), interpreter, arguments))
    }
}
