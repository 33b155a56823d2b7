//! A platformer run as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::pilot::{Pilot, StoredPilot};
use super::{Action, Episode, Level, Physics, Weights, World};
use crate::error::{Error, Result};
use crate::game::Recording;
use crate::wording::suggest;

#[derive(Serialize, Deserialize)]
struct Start {
    /// A row a string, from the top.
    level: Vec<String>,
    physics: Physics,
    weights: Weights,
    max_frames: u32,
}

/// A recorded run, read back.
#[derive(Debug, Clone)]
pub struct Run {
    world: World,
    max_frames: u32,
    pilot: Pilot,
    actions: Vec<Action>,
}

impl Run {
    /// Reads the platformer's part of a replay.
    pub fn read(recording: &Recording) -> Result<Self> {
        let Start { level, physics, weights, max_frames } = recording.start()?;
        let level = level.join("\n").parse::<Level>().map_err(|error| error.in_param("start.level"))?;
        let [pilot]: [StoredPilot; 1] = recording.agents()?;
        let action = |letter| {
            let unknown =
                || suggest::unknown("action", &String::from(letter), ["r", "j", "s"]).in_param("actions");
            Action::from_letter(letter).ok_or_else(unknown)
        };
        let actions = recording.actions::<String>()?.chars().map(action).collect::<Result<_>>()?;
        Ok(Self { world: World::new(level, physics, weights)?, max_frames, pilot: pilot.read(), actions })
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
        Episode::new(&self.world, Some(self.max_frames))
    }

    /// The episode after its last action. Fails if it ends before that.
    pub(super) fn play(&self) -> Result<Episode<'_>> {
        let mut episode = self.start();
        for &action in &self.actions {
            episode.step(action);
        }
        let (played, recorded) = (episode.actions().len(), self.actions.len());
        if played < recorded {
            return Err(Error::input(format!("the run ends after {played} of its {recorded} actions")));
        }
        Ok(episode)
    }
}

impl Episode<'_> {
    /// The episode so far, for a replay file.
    pub fn recording(&self, pilot: &Pilot) -> Result<Recording> {
        let world = self.state().world();
        let level = world.level().to_string().lines().map(str::to_owned).collect();
        let start =
            Start { level, physics: world.physics, weights: world.weights, max_frames: self.max_frames };
        Recording::new(&start, &[StoredPilot::of(pilot)], &Action::spell(self.actions()))
    }
}
