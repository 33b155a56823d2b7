//! The classic platformer's parameters, and what they come to once checked.

use serde::{Deserialize, Serialize};

use super::generate::Generator;
use super::{Level, Mode, World};
use crate::platforming::levels::{GENERATED, Levels};
use plyground_core::input::tree::Table;
use plyground_core::search::Kind;
use plyground_core::wording::format::counted;
use plyground_core::{Inputs, Result, Trial};

/// What an experiment can set. `plyground list classic` explains each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Params {
    /// `generated`, `showcase`, a file, a folder or a pattern such as `levels/*.txt`.
    pub level: String,
    /// The agent's name.
    pub agent: String,
    /// How many frames the agent looks ahead.
    pub d: u32,
    /// The frames from one branching to the next.
    pub k: u32,
    /// The most steps that one decision may imagine. Unset, it suits the agent.
    pub budget: Option<u64>,
    /// For an agent that has options of its own.
    pub options: Option<Table>,
    /// What the runner starts as.
    pub mode: Mode,
    /// The seconds on the clock, which never runs if this is 0.
    pub seconds: i32,
    /// The difficulty of generated levels, from 0 to 10.
    pub difficulty: f64,
    /// The length of generated levels, in columns.
    pub length: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            level: GENERATED.to_owned(),
            agent: Kind::Steady.name().to_owned(),
            d: 16,
            k: 4,
            budget: None,
            options: None,
            mode: Mode::Small,
            seconds: World::SECONDS,
            difficulty: 5.0,
            length: 200,
        }
    }
}

/// The worlds that the trials of a cell meet.
pub struct Worlds {
    pub(super) levels: Levels<Level>,
    generator: Generator,
    pub(super) mode: Mode,
    pub(super) seconds: i32,
    /// The parameter `budget`, if it was set.
    pub(super) budget: Option<u64>,
}

impl Worlds {
    pub(super) fn new(params: &Params, inputs: &mut Inputs) -> Result<Self> {
        let (seconds, generator) =
            (World::check_seconds(params.seconds)?, Generator::new(params.difficulty, params.length)?);
        let levels = Levels::<Level>::named(
            &params.level,
            ("classic-showcase.txt", include_str!("showcase.txt")),
            inputs,
        )?;
        let mut odd = levels.files.iter().filter_map(|(name, level)| Some((name, level.warning()?)));
        if let Some((name, warning)) = odd.next() {
            let others = Some(odd.count() as u64).filter(|&others| others > 0);
            let others = others.map(|others| {
                format!(" `classic check` has the warnings of {}.", counted(others, "more level"))
            });
            inputs.notice(format!("In {name}, {warning}.{}", others.unwrap_or_default()));
        }
        Ok(Self { levels, generator, mode: params.mode, seconds, budget: params.budget })
    }

    pub(super) fn of(&self, trial: &mut Trial) -> Result<World> {
        World::new(self.levels.of(trial, |seed| self.generator.level(seed)), self.mode, self.seconds)
    }
}
