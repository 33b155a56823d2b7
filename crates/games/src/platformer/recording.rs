//! A platformer run as a replay file holds it.

use serde::{Deserialize, Serialize};

use super::{Action, Level, Physics, Weights, World};
use plyground_core::episode::Pilot;
use plyground_core::wording::suggest;
use plyground_core::{Recording, Result};

#[derive(Serialize, Deserialize)]
struct Start {
    /// A row a string, from the top.
    level: Vec<String>,
    physics: Physics,
    weights: Weights,
    max_frames: u32,
    /// The weights of the agent's search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    evaluation: Option<Weights>,
}

pub(super) fn store(world: &World, pilots: &[Pilot], actions: &[Action]) -> Result<Recording> {
    let level = world.level().to_string().lines().map(str::to_owned).collect();
    let start = Start {
        level,
        physics: world.physics,
        weights: world.weights,
        max_frames: world.frame_limit(),
        evaluation: world.evaluation,
    };
    Recording::new(&start, &pilots, &Action::spell(actions))
}

pub(super) fn load(recording: &Recording) -> Result<(World, Vec<Action>)> {
    let Start { level, physics, weights, max_frames, evaluation } = recording.start()?;
    let level = level.join("\n").parse::<Level>().map_err(|error| error.in_param("start.level"))?;
    let action = |letter| {
        let unknown =
            || suggest::unknown("action", &String::from(letter), ["r", "j", "s"]).in_param("actions");
        Action::from_letter(letter).ok_or_else(unknown)
    };
    let actions = recording.actions::<String>()?.chars().map(action).collect::<Result<_>>()?;
    Ok((World::new(level, physics, weights)?.limited_to(Some(max_frames)).evaluated_by(evaluation)?, actions))
}
