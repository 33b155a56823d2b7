//! Any environment's setups and agents, without their types.

use std::any::Any;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::agents::{AgentEntry, AgentOf};
use super::owned::{OwnedEpisode, json};
use super::{
    AgentParams, AnyAgent, AnyEpisode, AnySetup, Deliberation, Environment, EpisodeSetup, Pilot, futures,
};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::interface::{AgentInternals, SetupInternals, Trial, Variety};
use crate::model::{Effort, Metrics};
use crate::scene::Futures;

impl<E: Environment> AnySetup for EpisodeSetup<E> {
    fn start(&self, trial: &mut Trial) -> Result<Box<dyn AnyEpisode>> {
        let world = self.trial_world(trial)?;
        let space = Arc::clone(self.space.get_or_init(|| Arc::new(E::action_space(&world))));
        Ok(Box::new(OwnedEpisode::<E>::new(world, space, trial.is_recorded(), self.trial_noise(trial))))
    }

    fn agents(&self, trial: &Trial) -> Vec<Box<dyn AnyAgent>> {
        let agents = self.trial_agents(trial, None).into_iter();
        agents.map(|agent| Box::new(ErasedAgent::<E> { agent, has_started: false }) as _).collect()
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
        let (state, seat) = (state_of::<E>(episode)?, episode.to_move().start);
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
    agent: AgentOf<E>,
    has_started: bool,
}

impl<E: Environment> ErasedAgent<E> {
    fn started(&mut self) -> Result<&mut AgentOf<E>> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.agent.episode_starts()?;
        }
        Ok(&mut self.agent)
    }
}

fn state_of<E: Environment>(episode: &dyn AnyEpisode) -> Result<E::State<'_>> {
    let own = (episode as &dyn Any).downcast_ref::<OwnedEpisode<E>>();
    let own = own.ok_or_else(|| Error::input("this agent plays another game"))?;
    if own.ending().is_some() { Err(Error::input("the episode has ended")) } else { Ok(own.state()) }
}

impl<E: Environment> AnyAgent for ErasedAgent<E> {
    fn act(&mut self, episode: &dyn AnyEpisode, futures: Option<&mut Futures>) -> Result<Value> {
        let state = state_of::<E>(episode)?;
        let action = match futures {
            Some(found) => futures::observe::<E>(self.started()?, &state, found),
            None => self.started()?.try_act(&state, None),
        };
        action.map(json)
    }

    fn effort(&self) -> Effort {
        self.agent.effort()
    }
}

impl<E: Environment> AgentInternals for ErasedAgent<E> {
    fn time_decision(&mut self, episode: &dyn AnyEpisode) -> Result<f64> {
        let (state, agent, clock) = (state_of::<E>(episode)?, self.started()?, Instant::now());
        black_box(agent.try_act(black_box(&state), None))?;
        Ok(clock.elapsed().as_secs_f64())
    }
}
