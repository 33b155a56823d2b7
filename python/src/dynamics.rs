//! Population dynamics.

use std::path::PathBuf;

use plyground::{Dynamics, DynamicsOptions, Plots};
use pyo3::prelude::*;

use crate::convert::{Result, bad_input, to_json, to_python};
use crate::{games, threads};

#[derive(FromPyObject)]
pub enum Source {
    Path(PathBuf),
    Table(Vec<String>, Vec<Vec<f64>>),
}

/// What `plyground dynamics --json` prints. With `out`, it writes the page and the plots there.
#[pyfunction]
pub fn dynamics<'py>(
    py: Python<'py>,
    source: Source,
    options: &Bound<PyAny>,
    out: Option<PathBuf>,
) -> Result<Bound<'py, PyAny>> {
    let options: DynamicsOptions = serde_path_to_error::deserialize(to_json(options)?).map_err(bad_input)?;
    let (plots, pool) = (if out.is_some() { Plots::Drawn } else { Plots::LeftOut }, threads::pool(0)?);
    let work = || -> plyground::Result<_> {
        let dynamics = match source {
            Source::Path(path) => Dynamics::open(&path, &games::all(), &options, plots)?,
            Source::Table(kinds, rows) => Dynamics::of_table("payoffs", kinds, rows, &options, plots)?,
        };
        out.map_or(Ok(()), |out| dynamics.write(&out)).map(|()| dynamics.to_json())
    };
    Ok(to_python(py, &py.detach(|| pool.install(work))?)?)
}
