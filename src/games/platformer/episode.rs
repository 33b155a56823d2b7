//! Runs the model to an end, calling the stalls and time-outs that the model knows nothing of.

use std::fmt;

use serde::Serialize;

use super::action::Action;
use super::model::{Platformer, Status};
use super::world::World;
use crate::model::{Agent, Model};

/// A runner that gains no ground for this many frames has stalled.
const STALL_FRAMES: u32 = 90;

/// How an episode ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The runner reached the goal column.
    Won,
    /// The runner touched a goomba or fell into a pit.
    Died,
    /// The runner gained no ground for 90 frames.
    Stalled,
    /// The episode reached its frame limit.
    Timeout,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A run through a level, with the actions taken so far.
#[derive(Debug, Clone)]
pub struct Episode<'w> {
    state: Platformer<'w>,
    actions: Vec<Action>,
    pub(super) max_frames: u32,
    frames_without_progress: u32,
}

impl<'w> Episode<'w> {
    /// Without `max_frames`, the limit is four times an unhindered run plus 300 frames.
    pub fn new(world: &'w World, max_frames: Option<u32>) -> Self {
        let max_frames = max_frames.unwrap_or_else(|| 4 * world.frames_to_goal(world.start_x()) + 300);
        Self { state: world.start(), actions: Vec::new(), max_frames, frames_without_progress: 0 }
    }

    /// The present frame.
    pub fn state(&self) -> &Platformer<'w> {
        &self.state
    }

    /// One action for each frame played.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// How the episode ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state.status {
            Status::Won => Some(Outcome::Won),
            Status::Died => Some(Outcome::Died),
            Status::Running if self.frames_without_progress >= STALL_FRAMES => Some(Outcome::Stalled),
            Status::Running if self.state.frame() >= self.max_frames => Some(Outcome::Timeout),
            Status::Running => None,
        }
    }

    /// Plays one frame, unless the episode has ended.
    pub fn step(&mut self, action: Action) {
        if self.outcome().is_some() {
            return;
        }
        let before = self.state.runner.x;
        self.state.step(action);
        self.actions.push(action);
        self.frames_without_progress =
            if self.state.runner.x > before { 0 } else { self.frames_without_progress + 1 };
    }

    /// Lets `agent` play to the end.
    pub fn finish(&mut self, agent: &mut (impl Agent<Platformer<'w>> + ?Sized)) -> Outcome {
        loop {
            match self.outcome() {
                Some(outcome) => return outcome,
                None => self.step(agent.act(&self.state)),
            }
        }
    }
}
