//! A results folder as columns.

use std::collections::HashMap;
use std::path::PathBuf;

use numpy::PyArray1;
use plyground::{CellSummary, Conclusions, Registry, Results, SheetLayout, Summary};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};

use crate::convert::{Result, playing, position, to_python};
use crate::games::{self, Defined};
use crate::replay::Replay;
use crate::threads;

/// A results folder as it was when it was opened.
#[pyclass(frozen, module = "plyground._native")]
pub struct Folder(Results, Registry);

#[pymethods]
impl Folder {
    #[new]
    fn new(py: Python, path: PathBuf, defined: Vec<Py<Defined>>) -> Result<Self> {
        threads::use_current_thread_only();
        let registry = games::with(&defined);
        Ok(Self(py.detach(|| Results::browse(path, &registry))?, registry))
    }

    /// The `headline`, the names of the `metrics` and `objectives`, the `cells`, and the layouts of the tables.
    fn summary<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        threads::use_current_thread_only();
        let summary = py.detach(|| Summary::of(&self.0))?;
        let conclusions = py.detach(|| Conclusions::of(&self.0, &summary))?;
        let cell = |cell: &CellSummary| {
            let estimate = |name| cell.metric(name).map(|found| json!([found.mean, found.low, found.high]));
            json!({
                "cell": cell.number(),
                "trials": cell.trials(),
                "failed": cell.failed(),
                "estimates": Value::from_iter(summary.metrics().map(estimate)),
                "unit": cell.unit(),
                "units": cell.units(),
            })
        };
        let layout = |layout: SheetLayout| {
            let values = summary.cells().iter().map(|cell| layout.values_of(cell.number()).concat());
            json!({"headings": layout.headings(), "cells": Value::from_iter(values)})
        };
        let found = json!({
            "summary.csv": layout(SheetLayout::of_summary(&self.0, &summary)),
            "trials.csv": layout(SheetLayout::of_trials(&self.0)),
            "headline": Value::from_iter(conclusions.headline()),
            "metrics": Value::from_iter(summary.metrics()),
            "objectives": Value::from_iter(summary.objectives()),
            "cells": Value::from_iter(summary.cells().iter().map(cell)),
        });
        Ok(to_python(py, &found)?)
    }

    /// The trials of these `cells`, with a column for each of these `metrics`.
    fn trials<'py>(
        &self,
        py: Python<'py>,
        cells: Vec<u32>,
        metrics: Vec<String>,
    ) -> Result<Bound<'py, PyDict>> {
        let places: HashMap<&str, usize> = metrics.iter().map(String::as_str).zip(0..).collect();
        let (mut counts, mut trials, mut values) = (Vec::new(), Vec::new(), vec![Vec::new(); metrics.len()]);
        let (mut worlds, mut errors) = (Vec::new(), Vec::new());
        for cell in cells {
            let entries = self.0.entries(cell)?;
            counts.push(entries.len());
            for entry in entries {
                for column in &mut values {
                    column.push(f64::NAN);
                }
                for (name, value) in entry.metrics().iter().flat_map(|metrics| metrics.iter()) {
                    if let Some(&place) = places.get(name) {
                        values[place][trials.len()] = value;
                    }
                }
                trials.push(i64::from(entry.trial()));
                worlds.push(entry.world().map(str::to_owned));
                errors.push(entry.error().map(str::to_owned));
            }
            py.check_signals()?;
        }
        let columns = PyDict::new(py);
        columns.set_item("counts", counts)?;
        columns.set_item("trial", PyArray1::from_vec(py, trials))?;
        columns.set_item("world", self.0.world_heading().map(|_| worlds))?;
        columns.set_item(
            "metrics",
            Vec::from_iter(values.into_iter().map(|column| PyArray1::from_vec(py, column))),
        )?;
        columns.set_item("error", errors)?;
        Ok(columns)
    }

    fn replay(&self, py: Python, cell: &Bound<PyAny>, trial: &Bound<PyAny>) -> Result<Replay> {
        let (cell, trial) = (position("cell", cell)?, position("trial", trial)?);
        threads::use_current_thread_only();
        playing(|| Ok(Replay(py.detach(|| self.0.replay(cell, trial))?, self.1.clone())))
    }
}
