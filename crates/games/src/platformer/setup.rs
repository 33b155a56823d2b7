//! The platformer's parameters, and what they come to once checked.

use serde::{Deserialize, Serialize};

use super::{Generator, Level, Physics, Weights, World};
use crate::platforming::levels::{GENERATED, Levels};
use plyground_core::error::in_range;
use plyground_core::input::tree::Table;
use plyground_core::input::typed;
use plyground_core::search::Kind;
use plyground_core::{Inputs, Result, Trial};

/// What an experiment can set. `plyground list platformer` explains each.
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
    /// When an episode times out. Unset, it is after four times an unhindered run plus 300 frames.
    pub max_frames: Option<u32>,
    /// The difficulty of generated levels, from 0 to 10.
    pub difficulty: f64,
    /// The length of generated levels, in columns.
    pub length: u32,
    /// Speeds and sizes.
    pub physics: Physics,
    /// What the score counts.
    pub weights: Weights,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            level: GENERATED.to_owned(),
            agent: Kind::Steady.name().to_owned(),
            d: 35,
            k: 6,
            budget: None,
            options: None,
            max_frames: None,
            difficulty: Generator::DEFAULT_DIFFICULTY,
            length: Generator::DEFAULT_LENGTH,
            physics: Physics::default(),
            weights: Weights::default(),
        }
    }
}

/// The worlds that the trials of a cell meet.
pub struct Worlds {
    pub(super) levels: Levels<Level>,
    generator: Generator,
    pub(super) max_frames: Option<u32>,
    physics: Physics,
    weights: Weights,
    evaluation: Option<Weights>,
}

impl Params {
    /// Takes `options.weights` from a search that values states. Those that it leaves out are the score's.
    fn take_evaluation(&mut self) -> Result<Option<Weights>> {
        let evaluates = self.agent.parse().is_ok_and(|kind| !matches!(kind, Kind::AStar | Kind::Random));
        let options = self.options.as_mut().filter(|_| evaluates);
        let Some(given) = options.and_then(|options| options.shift_remove("weights")) else {
            return Ok(None);
        };
        let mut all = typed::table_of(&self.weights);
        all.extend(typed::from_tree::<Table>(&given, Vec::new)?);
        let weights: Weights = typed::over_defaults(&all)?;
        weights.to_fixed().map(|_| Some(weights))
    }
}

impl Worlds {
    pub(super) fn new(params: &mut Params, inputs: &mut Inputs) -> Result<Self> {
        let Params { ref level, max_frames, difficulty, length, physics, weights, .. } = *params;
        max_frames.map(|frames| in_range("max_frames", frames, 1..=u32::MAX)).transpose()?;
        let (motion, _) = World::check(physics, weights)?;
        for (key, pixels) in motion.in_pixels() {
            inputs.rounds(key, pixels);
        }
        if weights != Weights::default() {
            inputs.notice("Scores compare only between runs with the same `weights`. `options.weights` steers only the search.");
        }
        let generator = Generator::new(difficulty, length)?;
        let levels = Levels::<Level>::named(level, ("showcase.txt", include_str!("showcase.txt")), inputs)?;
        if let Some((name, _)) = levels.files.iter().find(|(_, level)| level.seems_stacked()) {
            inputs.notice(format!(
                "{name} has a blank row or several starts, and is played as one level. A line of `;` parts levels."
            ));
        }
        if levels.files.iter().any(|(_, level)| level.is_simplified) {
            inputs.notice(
                "Levels are simplified: every enemy is a goomba, plants are plain tubes and cannons are blocks.",
            );
        }
        let evaluation = params.take_evaluation().map_err(|error| error.in_param("options.weights"))?;
        Ok(Self { levels, generator, max_frames, physics, weights, evaluation })
    }

    pub(super) fn of(&self, trial: &mut Trial) -> Result<World> {
        let level = self.levels.of(trial, |seed| self.generator.level(seed));
        World::new(level, self.physics, self.weights)?
            .limited_to(self.max_frames)
            .evaluated_by(self.evaluation)
    }
}
