//! What users can ask of a search.

use serde::{Deserialize, Serialize};

use super::horizon::MAX_DEPTH;
use super::{Horizon, Kind};
use crate::error::{Error, Result, in_range};
use crate::input::tree::Table;
use crate::input::typed;
use crate::model::Seed;

pub(crate) const DEFAULT_DEPTH: u32 = 2;

/// Imagined steps that one decision may take unless the user says otherwise.
pub(crate) const DEFAULT_BUDGET: u64 = 10_000_000;

/// A decision of this many steps takes minutes.
const MAX_BUDGET: u64 = 1_000_000_000;

/// What users can ask of any searching agent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    /// `d` and `k`.
    pub horizon: Horizon,
    /// The most steps that one decision may imagine.
    pub budget: u64,
    /// Whether nobody has chosen `d`, and the budget. A search that is made from these then takes its own.
    is_unset: [bool; 2],
}

impl Settings {
    /// Fails, naming the parameter, if `d`, `k` or `budget` is out of range.
    pub fn new(depth: u32, branch_every: u32, budget: u64) -> Result<Self> {
        Self::given(Some(depth), branch_every, Some(budget))
    }

    pub(crate) fn given(depth: Option<u32>, branch_every: u32, budget: Option<u64>) -> Result<Self> {
        Ok(Self {
            horizon: Horizon::new(depth.unwrap_or(DEFAULT_DEPTH), branch_every)?,
            budget: in_range("budget", budget.unwrap_or(DEFAULT_BUDGET), 1..=MAX_BUDGET)?,
            is_unset: [depth.is_none(), budget.is_none()],
        })
    }

    /// With the defaults of `kind` for what is unset. An agent that wraps it may have changed a field since.
    pub(crate) fn suiting(mut self, kind: Kind, is_real_time: bool) -> Self {
        if kind == Kind::Mcts {
            if self.is_unset[0] && self.horizon.depth() == DEFAULT_DEPTH {
                self.horizon = self.horizon.with_depth(MAX_DEPTH);
            }
            if self.is_unset[1] && self.budget == DEFAULT_BUDGET {
                self.budget = if is_real_time { kind.default_budget() } else { 10_000 };
            }
        }
        self.settled()
    }

    /// The same numbers, as if they had been chosen.
    pub(crate) fn settled(self) -> Self {
        Self { is_unset: [false; 2], ..self }
    }
}

/// The option that names a checkpoint. It is an input, and so no part of [`Options`].
pub(crate) const EVALUATION: &str = "evaluation";
const CLAIRVOYANT: &str = "clairvoyant";

/// The options of the generic searches.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Options {
    pub clairvoyant: bool,
    pub samples: u32,
    pub exploration: Option<f64>,
    pub playout: Option<u32>,
    pub simulations: Option<u64>,
    pub solver: bool,
    pub trees: u32,
    pub best_line: Option<bool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            clairvoyant: false,
            samples: 10,
            exploration: None,
            playout: None,
            simulations: None,
            solver: true,
            trees: 1,
            best_line: None,
        }
    }
}

impl Options {
    pub fn keys_of(kind: Kind) -> &'static [&'static str] {
        match kind {
            Kind::Mcts => &[
                CLAIRVOYANT,
                EVALUATION,
                "exploration",
                "playout",
                "simulations",
                "solver",
                "trees",
                "best_line",
            ],
            _ => &[CLAIRVOYANT, EVALUATION, "samples"],
        }
    }

    pub fn ask_for_foresight(given: Option<&Table>) -> bool {
        given.and_then(|given| given.get(CLAIRVOYANT)) == Some(&true.into())
    }

    /// Keys that `kind` does not have may be meant for another agent of the sweep.
    pub fn read(kind: Kind, given: &Table) -> Result<Self> {
        let mut own = given.clone();
        own.retain(|key, _| Self::keys_of(kind).contains(&key.as_str()) && key != EVALUATION);
        let options: Self = typed::over_defaults(&own)?;
        in_range("samples", options.samples, 1..=1_000_000)?;
        in_range("trees", options.trees, 1..=1024)?;
        in_range("simulations", options.simulations.unwrap_or(1), 1..=MAX_BUDGET)?;
        if options.exploration.is_some_and(|constant| !(0.0..=1000.0).contains(&constant)) {
            return Err(Error::param("exploration", "it must be from 0 to 1,000"));
        }
        Ok(options)
    }
}

/// How a search draws what it cannot list: outcomes of chance, and determinisations.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sampling {
    pub samples: u32,
    pub seed: Seed,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { samples: Options::default().samples, seed: Seed::new(0) }
    }
}

impl Sampling {
    /// For one decision. The next has other draws.
    pub fn next(&mut self) -> Self {
        let next = Self { seed: self.seed.nth(u64::MAX), ..*self };
        std::mem::replace(self, next)
    }
}
