//! A platformer run as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::{Action, Episode, Level, Physics, Pilot, PlatformerEnv, Weights, World};
use crate::episode::Recordings;
use crate::error::Result;
use crate::interface::Recording;
use crate::wording::suggest;

#[derive(Serialize, Deserialize)]
struct Start {
    /// A row a string, from the top.
    level: Vec<String>,
    physics: Physics,
    weights: Weights,
    max_frames: u32,
}

impl Recordings for PlatformerEnv {
    fn store(world: &World, pilots: &[Pilot], actions: &[Action]) -> Result<Recording> {
        let level = world.level().to_string().lines().map(str::to_owned).collect();
        let start = Start {
            level,
            physics: world.physics,
            weights: world.weights,
            max_frames: world.frame_limit(world.max_frames),
        };
        Recording::new(&start, &pilots, &Action::spell(actions))
    }

    fn load(recording: &Recording) -> Result<(World, Vec<Action>)> {
        let Start { level, physics, weights, max_frames } = recording.start()?;
        let level = level.join("\n").parse::<Level>().map_err(|error| error.in_param("start.level"))?;
        let action = |letter| {
            let unknown =
                || suggest::unknown("action", &String::from(letter), ["r", "j", "s"]).in_param("actions");
            Action::from_letter(letter).ok_or_else(unknown)
        };
        let actions = recording.actions::<String>()?.chars().map(action).collect::<Result<_>>()?;
        Ok((World { max_frames: Some(max_frames), ..World::new(level, physics, weights)? }, actions))
    }
}

/// A recorded run, read back.
#[derive(Debug, Clone)]
pub struct Run {
    world: World,
    pilot: Pilot,
    actions: Vec<Action>,
}

impl Run {
    /// Reads the platformer's part of a replay.
    pub fn read(recording: &Recording) -> Result<Self> {
        let ((world, actions), [pilot]) = (PlatformerEnv::load(recording)?, recording.agents()?);
        Ok(Self { world, pilot, actions })
    }

    /// The level, physics and weights.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Who played.
    pub fn pilot(&self) -> &Pilot {
        &self.pilot
    }

    /// One action for each frame.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The episode before its first action.
    pub fn start(&self) -> Episode<'_> {
        Episode::new(&self.world, self.world.max_frames)
    }
}
