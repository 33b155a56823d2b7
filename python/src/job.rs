//! A sweep that one Python thread runs while another watches it.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use plyground::bots::Interpreter;
use plyground::{Error, Plots, Report, Sweep, Watcher};
use pyo3::prelude::*;
use serde_json::Value;

use crate::convert::{Result, to_json, to_table};
use crate::games::{self, Defined};
use crate::threads;
use plyground_core::sync::lock;

/// A sweep that one thread runs while another watches it.
#[pyclass(frozen, module = "plyground._native")]
pub struct Job {
    /// A path or a name, or else the experiment itself.
    experiment: Value,
    changes: crate::convert::Table,
    threads: usize,
    interpreter: Interpreter,
    counts: Mutex<(u64, u64)>,
    notices: Mutex<Vec<String>>,
    is_cancelled: AtomicBool,
}

impl Watcher for Job {
    fn progress(&self, finished: u64, total: u64) {
        *lock(&self.counts) = (finished, total);
    }

    fn notice(&self, message: &str) {
        lock(&self.notices).push(message.to_owned());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        experiment: &Bound<PyAny>,
        changes: &Bound<PyAny>,
        threads: &Bound<PyAny>,
        interpreter: PathBuf,
        timeout: f64,
    ) -> Result<Self> {
        let experiment = match to_json(experiment)? {
            path @ Value::String(_) => path,
            _ => to_table(experiment)?.into(),
        };
        Ok(Self {
            experiment,
            changes: to_table(changes)?,
            threads: threads::count(threads)?,
            interpreter: Interpreter::new(interpreter, timeout)?,
            counts: Mutex::default(),
            notices: Mutex::default(),
            is_cancelled: AtomicBool::new(false),
        })
    }

    /// Plays the trials that `out` lacks. `agents` pairs each name with where a worker finds that agent.
    /// `flags` give a deputy those and the games. Unless `plots` is None, it then writes the report.
    fn run(
        &self,
        py: Python,
        name: &str,
        agents: Vec<(String, String)>,
        games: (Vec<Py<Defined>>, String),
        out: PathBuf,
        plots: Option<bool>,
    ) -> Result<()> {
        let (defined, flags) = games;
        let run = || {
            let mut sweep = match &self.experiment {
                Value::Object(table) => Sweep::of_table(name, table.clone())?,
                path => Sweep::open(path.as_str().unwrap_or_default())?,
            };
            for (key, value) in &self.changes {
                sweep.set_value(key, value.clone())?;
            }
            let mut registry = games::with(&defined);
            registry.deputy = Some(self.interpreter.deputy(&flags));
            let programs = Vec::from_iter(agents.iter().map(|(_, agent)| self.interpreter.program(agent)));
            for ((name, _), program) in agents.iter().zip(&programs) {
                registry = registry.with_bot(name, program)?;
            }
            // Otherwise the default agent's results would be mistaken for theirs.
            if let [(name, _), ..] = &agents[..] {
                sweep.check(&registry)?;
                if !programs.iter().any(|program| program.is_seated()) {
                    return Err(Error::input(format!(
                        "the experiment names none of `agents`; give one a seat, as with the parameter {{\"agent\": \"{name}\"}} or {{\"a\": \"{name}\"}}"
                    )));
                }
            }
            let results = sweep.out(out).watcher(self).run(&registry)?;
            if let Some(plots) = plots {
                let report = Report::write(&results, if plots { Plots::Drawn } else { Plots::LeftOut })?;
                lock(&self.notices).extend(report.warnings());
            }
            Ok(())
        };
        Ok(py.detach(|| {
            let result = threads::pool(self.threads)?.install(|| plyground_core::game::caught(run));
            self.interpreter.dismiss();
            result
        })?)
    }

    /// The trials that have ended, and all that there are to play.
    fn counts(&self) -> (u64, u64) {
        *lock(&self.counts)
    }

    /// Those since it was last asked.
    fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.notices))
    }

    /// Starts no more trials, and stops the Python agents where they are.
    fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
        self.interpreter.stop();
    }
}
