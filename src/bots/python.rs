//! Starting the workers in which Python agents run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::fingerprint::Fingerprint;
use super::isolation::{PYTHON_ENVIRONMENT, THREAD_COUNTS};
use super::{Executable, Launch, Program, Terms, dismiss_idle};
use crate::bots::Connection;
use crate::storage::version::PROGRAM;
use crate::{Error, Result};
use plyground_core::bots::ask_worker;
use plyground_core::error::in_range;
use plyground_core::wording::suggest::excerpt;

const DAY: f64 = 86_400.0;

/// A Python that has the `plyground` package, and the workers that it runs.
#[derive(Debug)]
pub struct Interpreter {
    path: PathBuf,
    terms: Arc<Terms>,
    deputy_terms: Arc<Terms>,
}

impl Interpreter {
    /// An agent may take `timeout` seconds over one decision.
    pub fn new(path: PathBuf, timeout: f64) -> Result<Self> {
        let terms = |seconds| Terms {
            time_limit: Duration::from_secs_f64(seconds),
            start_time_limit: Duration::from_secs_f64(DAY),
            timeout_flag: "`timeout`",
            keeps_processes: true,
            ..Terms::default()
        };
        Ok(Self {
            path,
            terms: Arc::new(terms(in_range("timeout", timeout, 0.001..=DAY)?)),
            deputy_terms: Arc::new(Terms { is_deputy: true, ..terms(365.0 * DAY) }),
        })
    }

    /// Loads `agent`, which is `MODULE:CLASS` or `FILE.py:CLASS`. If that fails, a sweep that uses it says why.
    pub fn program(&self, agent: &str) -> Program {
        Arc::new(Executable::new(Launch::python(&self.path, agent), &self.terms))
    }

    /// What plays the trials of Python games. `flags` bring in those games, and any bots, as on the command line.
    #[doc(hidden)]
    pub fn deputy(&self, flags: &str) -> Program {
        let launch = Launch { is_python: false, ..Launch::python(&self.path, &format!("trials {flags}")) };
        Arc::new(Executable::new(launch, &self.deputy_terms))
    }

    /// Makes every worker fail where it is, from now on. It is for a sweep that has been cancelled.
    pub fn stop(&self) {
        [&self.terms, &self.deputy_terms].into_iter().for_each(|terms| terms.is_stopped.store(true, Relaxed));
    }

    /// Ends the workers that wait for another trial.
    pub fn dismiss(&self) {
        dismiss_idle();
    }
}

impl Launch {
    pub(crate) fn python(interpreter: &Path, agent: &str) -> Self {
        let mut words = vec![OsString::from(interpreter)];
        words.extend(["-P", "-m", "plyground._worker", agent].map(OsString::from));
        // There is a worker on each core already.
        let unset = THREAD_COUNTS.into_iter().filter(|name| std::env::var_os(name).is_none());
        let environment = unset
            .map(|name| (name, "1"))
            .chain(PYTHON_ENVIRONMENT)
            .map(|(name, value)| (name, value.into()))
            .collect();
        Self { words, environment, is_python: true, ..Self::default() }
    }
}

impl Executable {
    /// Only a worker that has loaded an agent knows what that is made of.
    pub(super) fn described_by_worker(&self) -> Result<Self> {
        #[derive(Deserialize)]
        struct Described {
            version: String,
            declared: Option<String>,
            #[serde(default)]
            sources: String,
            files: Vec<PathBuf>,
        }
        let mut process = self.spawn()?;
        let Described { version, declared, sources, files } =
            ask_worker(self, &mut process, &json!({"type": "describe"}))?;
        if version != PROGRAM {
            return Err(Error::input(format!(
                "its Python has plyground {}, and this is {PROGRAM}",
                excerpt(&version)
            )));
        }
        process.program.fingerprint = Arc::new(Fingerprint::of_python(declared, sources, files));
        let described = process.program.clone();
        if self.terms.keeps_processes {
            Box::new(process).keep();
        }
        Ok(described)
    }
}
