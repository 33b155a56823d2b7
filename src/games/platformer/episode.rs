//! The driver in the platformer's own words, for programs that play only this game.

use std::fmt;

use serde::Serialize;

use super::environment::limits;
use super::{Action, Pilot, Platformer, PlatformerEnv, Setup, World};
use crate::episode::{self, AnySetup, Environment, Recordings, Seats};
use crate::error::Result;
use crate::interface::{Recording, Trial};
use crate::model::{Agent, Effort, Metrics};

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

impl Outcome {
    /// The outcome of a run that has ended on these metrics.
    pub fn of(metrics: &Metrics) -> Self {
        let endings = [("win", Self::Won), ("died", Self::Died), ("stalled", Self::Stalled)];
        let found = endings.into_iter().find(|(name, _)| metrics.get(name) == Some(1.0));
        found.map_or(Self::Timeout, |(_, outcome)| outcome)
    }
}

/// A run through a level, with the actions taken so far.
#[derive(Clone)]
pub struct Episode<'w> {
    driver: episode::Episode<'w, PlatformerEnv>,
    max_frames: u32,
}

impl fmt::Debug for Episode<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Episode")
            .field("state", self.state())
            .field("actions", &self.actions())
            .finish()
    }
}

struct SingleSeat<'a, A: ?Sized>(&'a mut A);

impl<'w, A: Agent<Platformer<'w>> + ?Sized> Seats<'w, PlatformerEnv> for SingleSeat<'_, A> {
    fn choose(&mut self, _seat: usize, state: &Platformer<'w>) -> Result<Action> {
        Ok(self.0.act(state))
    }
}

impl<'w> Episode<'w> {
    /// Without `max_frames`, the limit is four times an unhindered run plus 300 frames.
    pub fn new(world: &'w World, max_frames: Option<u32>) -> Self {
        let max_frames = world.frame_limit(max_frames);
        Self { driver: episode::Episode::new(world, true).with_limits(limits(max_frames)), max_frames }
    }

    /// The present frame.
    pub fn state(&self) -> &Platformer<'w> {
        self.driver.state()
    }

    /// One action for each frame played.
    pub fn actions(&self) -> &[Action] {
        self.driver.actions()
    }

    /// How the episode ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.driver.ending().map(|_| Outcome::of(&self.driver.metrics(&[])))
    }

    /// Plays one frame, unless the episode has ended.
    pub fn step(&mut self, action: Action) {
        self.driver.step(&[action]).ok();
    }

    /// Lets `agent` play to the end.
    pub fn finish(&mut self, agent: &mut (impl Agent<Platformer<'w>> + ?Sized)) -> Outcome {
        self.driver.play(&mut SingleSeat(agent)).expect("every action is allowed");
        Outcome::of(&self.driver.metrics(&[]))
    }

    /// What a sweep would report for the episode so far, with `effort` as its cost.
    pub fn metrics(&self, effort: Effort) -> Metrics {
        self.driver.metrics(&[effort])
    }

    /// The episode so far, for a replay file.
    pub fn recording(&self, pilot: &Pilot) -> Result<Recording> {
        let world = World { max_frames: Some(self.max_frames), ..self.state().world().clone() };
        PlatformerEnv::store(&world, std::slice::from_ref(pilot), self.actions())
    }
}

impl Setup {
    /// The world that `trial` plays. The trial learns the name of its level, if it has one.
    pub fn world(&self, trial: &mut Trial) -> Result<World> {
        self.trial_world(trial)
    }

    /// An episode in `world` with this setup's frame limit.
    pub fn episode<'w>(&self, world: &'w World) -> Episode<'w> {
        Episode::new(world, self.own().max_frames)
    }

    /// A fresh agent for `trial`.
    pub fn agent(&self, trial: &Trial) -> Box<dyn for<'w> Agent<Platformer<'w>> + Send> {
        self.seat_agent(0, PlatformerEnv::agent_seed(trial.seed(), 0))
    }

    /// The agent of `trial`, for a replay.
    pub fn pilot(&self, trial: &Trial) -> Pilot {
        self.pilots(trial).remove(0)
    }
}
