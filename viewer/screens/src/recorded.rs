//! A recorded episode, which can be had as it was after any step.

use plyground::episode::{AnyEnvironment, AnyEpisode};
use plyground::{Recording, Result};
use serde_json::Value;

pub struct Recorded {
    start: Box<dyn AnyEpisode>,
    actions: Vec<Value>,
}

impl Recorded {
    pub fn of(game: &dyn AnyEnvironment, recording: &Recording) -> Result<Self> {
        game.rewind(recording).map(|(start, actions)| Self { start, actions })
    }

    /// Seats take turns, or else all move at once.
    fn each_step(&self) -> std::slice::Chunks<'_, Value> {
        self.actions.chunks(self.start.to_move().len().max(1))
    }

    pub fn steps(&self) -> usize {
        self.each_step().len()
    }

    /// The episode after so many `steps`, and the action that it went on with.
    pub fn after(&self, steps: usize) -> Result<(Box<dyn AnyEpisode>, Option<&Value>)> {
        self.after_visiting(steps, |_| {})
    }

    /// It shows `visit` the episode before each of those steps.
    pub fn after_visiting(
        &self,
        steps: usize,
        mut visit: impl FnMut(&dyn AnyEpisode),
    ) -> Result<(Box<dyn AnyEpisode>, Option<&Value>)> {
        let (mut episode, mut all) = (self.start.duplicate(), self.each_step());
        for actions in all.by_ref().take(steps) {
            visit(episode.as_ref());
            episode.step(actions)?;
        }
        Ok((episode, all.next().and_then(<[_]>::first)))
    }

    /// The steps before the first in which the two act differently, if there is one.
    pub fn parting(&self, other: &Self) -> Option<usize> {
        self.each_step().zip(other.each_step()).position(|(own, other)| own != other)
    }
}
