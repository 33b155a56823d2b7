//! A recorded run, to show or to save.

use std::path::PathBuf;

use plyground::scene::{self, Cut};
use plyground_core::game::caught;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Result, to_dict};
use crate::threads;

/// A recorded run. A notebook shows it as a player.
#[pyclass(frozen, module = "plyground")]
pub struct Replay(pub plyground::Replay, pub plyground::Registry);

#[pymethods]
impl Replay {
    /// The game's name.
    #[getter]
    fn game(&self) -> &str {
        self.0.game()
    }

    /// How the run ended.
    #[getter]
    fn metrics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        to_dict(py, self.0.metrics().iter())
    }

    /// Saves it as an .html page, a .png picture, a .gif animation, or a .json replay file for the viewer.
    fn save(&self, py: Python, path: PathBuf) -> Result<()> {
        threads::use_current_thread_only();
        let is_stock = plyground::games::registry().get(self.0.game()).is_ok()
            && self.1.get(self.0.game()).is_ok_and(|game| game.describe().script.is_none());
        let save = || {
            if scene::can_export(&path) {
                scene::export(self.0.film(&self.1)?.as_mut(), &path, Cut::default())
            } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
                // With its scenes, it opens where the game is not.
                if is_stock { self.0.save(path) } else { self.0.clone().with_scenes(&self.1)?.save(path) }
            } else {
                Err(plyground::Error::input(format!(
                    "{} must end in .html, .png, .gif or .json",
                    path.display()
                )))
            }
        };
        Ok(py.detach(|| caught(save))?)
    }

    fn _repr_html_(&self, py: Python) -> Result<String> {
        threads::use_current_thread_only();
        Ok(py.detach(|| caught(|| scene::framed_page(self.0.film(&self.1)?.as_mut())))?)
    }

    fn __repr__(&self) -> String {
        format!("<Replay of {}>", self.0.game())
    }
}
