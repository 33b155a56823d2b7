//! Any environment's setups and agents, without their types.

use std::any::Any;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::agents::AgentEntry;
use super::owned::{OwnedEpisode, Progress, json};
use super::player::Player;
use super::{
    AgentParams, AnyAgent, AnyEpisode, AnySetup, Deliberation, Environment, EpisodeSetup, Pilot, futures,
};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::interface::{AgentInternals, SetupInternals, Trial, Variety};
use crate::model::{Chance, Effort, Metrics};
use crate::scene::Futures;

impl<E: Environment> AnySetup for EpisodeSetup<E> {
    fn start(&self, trial: &mut Trial) -> Result<Box<dyn AnyEpisode>> {
        let world = self.trial_world(trial)?;
        let space = Arc::clone(self.space.get_or_init(|| Arc::new(E::action_space(&world))));
        let chance = Chance::new(trial.seed().named("chance"), trial.is_recorded());
        Ok(Box::new(OwnedEpisode::<E>::new(
            world,
            space,
            trial.is_recorded(),
            self.trial_noise(trial),
            chance,
        )?))
    }

    fn agents(&self, trial: &Trial) -> Vec<Box<dyn AnyAgent>> {
        let players = self.trial_players(trial, None).into_iter();
        players
            .map(|player| Box::new(ErasedAgent::<E> { player, told: None, has_ended: false }) as _)
            .collect()
    }

    fn pilots(&self, trial: &Trial) -> Vec<Pilot> {
        self.trial_pilots(trial)
    }

    fn trial_variety(&self) -> Variety {
        E::variety(&self.own, self.seats.iter().any(|seat| seat.uses_chance))
    }

    fn check_level(&self, text: &str) -> Option<Value> {
        E::check_level(&self.own, text)
    }

    fn explain(&self, episode: &dyn AnyEpisode) -> Result<Vec<(Value, String)>> {
        let (view, seat) = (episode.imagine(), episode.to_move().start);
        let state = in_play::<E>(view.as_ref())?.state();
        let in_words = |value: Option<f64>| value.map_or_else(|| "over budget".to_owned(), E::value_in_words);
        let values = self.action_values(&state, seat).into_iter();
        Ok(values.map(|(action, value)| (json(action), in_words(value))).collect())
    }
}

impl<E: Environment> SetupInternals for EpisodeSetup<E> {
    fn trace(&self, trial: &mut Trial, watch: &mut dyn FnMut(Deliberation)) -> Result<Metrics> {
        let world = self.trial_world(trial)?;
        self.play_in(
            &world,
            trial,
            Some(&mut |_, Deliberation { step, seat, action, plan, values }| {
                let values = values.into_iter().map(|(action, value)| (json(action), value)).collect();
                watch(Deliberation {
                    step,
                    seat,
                    action: json(action),
                    plan: plan.iter().map(json).collect(),
                    values,
                });
            }),
        )
    }

    fn led_by(&self, player: &AgentParams) -> Result<Box<dyn AnySetup>> {
        let entry = self.catalogue.get(&player.kind).cloned();
        let entry = entry
            .or_else(|error| player.kind.parse().map(AgentEntry::search_of_outlook).map_err(|_| error))?;
        let mut setup = self.clone();
        setup.seats[0] = self.seat(player, &entry, &mut Inputs::default())?;
        Ok(Box::new(setup))
    }
}

struct ErasedAgent<E: Environment> {
    player: Player<E>,
    /// How far it has followed its episode, once that has started.
    told: Option<Progress>,
    has_ended: bool,
}

fn typed<E: Environment>(episode: &dyn AnyEpisode) -> Result<&OwnedEpisode<E>> {
    (episode as &dyn Any).downcast_ref().ok_or_else(|| Error::input("this agent plays another game"))
}

fn in_play<E: Environment>(episode: &dyn AnyEpisode) -> Result<&OwnedEpisode<E>> {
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
}

impl<E: Environment> AgentInternals for ErasedAgent<E> {
    fn time_decision(&mut self, episode: &dyn AnyEpisode) -> Result<f64> {
        self.follow(episode)?;
        let own = in_play::<E>(episode)?;
        let (state, clock) = (own.state(), Instant::now());
        black_box(self.player.decide(black_box(&state), own.chance(), None))?;
        Ok(clock.elapsed().as_secs_f64())
    }
}
