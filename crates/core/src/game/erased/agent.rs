//! Any environment's agent, without its types.

use std::any::Any;
use std::hint::black_box;

use serde_json::Value;

use super::episode::{OwnedEpisode, Told, json};
use super::{AnyAgent, AnyEpisode};
use crate::error::{Error, Result};
use crate::game::{Environment, Player, futures};
use crate::model::Effort;
use crate::scene::Futures;

pub(super) struct ErasedAgent<E: Environment> {
    player: Player<E>,
    /// How far it has followed its episode, once that has started.
    told: Option<Told>,
    has_ended: bool,
}

impl<E: Environment> ErasedAgent<E> {
    pub fn new(player: Player<E>) -> Self {
        Self { player, told: None, has_ended: false }
    }
}

fn typed<E: Environment>(episode: &dyn AnyEpisode) -> Result<&OwnedEpisode<E>> {
    (episode as &dyn Any).downcast_ref().ok_or_else(|| Error::input("this agent plays another game"))
}

pub(super) fn in_play<E: Environment>(episode: &dyn AnyEpisode) -> Result<&OwnedEpisode<E>> {
    if episode.ending().is_some() { Err(Error::input("the episode has ended")) } else { typed(episode) }
}

impl<E: Environment> AnyAgent for ErasedAgent<E> {
    fn act(&mut self, episode: &dyn AnyEpisode, futures: Option<&mut Futures>) -> Result<Value> {
        let own = in_play::<E>(episode)?;
        self.follow(episode)?;
        let action = match futures {
            Some(found) => futures::observe::<E>(&mut self.player, &own.state(), own.chance(), found),
            None => self.player.decide(&own.state(), own.chance(), None),
        };
        action.map(json)
    }

    fn play(&mut self, episode: &mut dyn AnyEpisode) -> Result<()> {
        let own = in_play::<E>(episode)?;
        self.follow(episode)?;
        let action = self.player.decide(&own.state(), own.chance(), None)?;
        (episode as &mut dyn Any)
            .downcast_mut()
            .map_or(Ok(()), |own: &mut OwnedEpisode<E>| own.execute_step(&mut [action]))
    }

    fn follow(&mut self, episode: &dyn AnyEpisode) -> Result<()> {
        let own = typed::<E>(episode)?;
        if self.told.is_none() {
            self.player.agent.episode_starts()?;
        }
        own.tell(&mut self.player, self.told.get_or_insert_default());
        if own.ending().is_some() && !std::mem::replace(&mut self.has_ended, true) {
            self.player.tell_end(&own.state(), &own.metrics(&[]))?;
        }
        Ok(())
    }

    fn effort(&self) -> Effort {
        self.player.effort()
    }

    fn time_decision(&mut self, episode: &dyn AnyEpisode, clock: &dyn Fn() -> f64) -> Result<f64> {
        self.follow(episode)?;
        let own = in_play::<E>(episode)?;
        let (state, started) = (own.state(), clock());
        black_box(self.player.decide(black_box(&state), own.chance(), None))?;
        Ok(clock() - started)
    }
}
