//! The command line, the viewer, and the deputy that plays a Python game's trials for a sweep.

use std::ffi::OsString;
use std::path::PathBuf;

use plyground::cli;
use pyo3::prelude::*;

use crate::convert::Result;
use crate::{games, threads};

/// Runs the command line, which takes charge of the process. Returns its exit code.
#[pyfunction]
pub fn run_command(py: Python, interpreter: PathBuf, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        cli::run_in_python(games::all(), &cli::Python { interpreter, define: games::load }, arguments)
    })
}

/// Runs the viewer on this process's games. Returns its exit code, or None if the package was built without it.
#[pyfunction]
pub fn run_viewer(py: Python, arguments: Vec<OsString>) -> Option<u8> {
    py.detach(|| {
        cfg_select! {
            feature = "window" => Some(plyground_viewer::run_from(games::all(), arguments)),
            _ => {
                drop(arguments);
                None
            }
        }
    })
}

/// It keeps the interpreter's lock throughout a trial, which makes each call of the game cheap.
#[pyclass(unsendable, module = "plyground._native")]
pub struct Deputy(cli::Deputy<'static>);

#[pymethods]
impl Deputy {
    #[new]
    fn new(interpreter: PathBuf, flags: &str) -> Result<Self> {
        threads::use_current_thread_only();
        let registry =
            cli::registry_of_deputy(games::all(), &cli::Python { interpreter, define: games::load }, flags)?;
        Ok(Self(cli::Deputy::new(Box::leak(Box::new(registry)))))
    }

    fn answer(&mut self, request: &str) -> Result<String> {
        Ok(self.0.answer(request)?)
    }
}
