//! Any environment's setup, without its types.

use std::sync::Arc;

use serde_json::Value;

use super::agent::{ErasedAgent, in_play};
use super::episode::{OwnedEpisode, choice, json};
use super::{AnyAgent, AnyEpisode, AnySetup, Choice};
use crate::error::Result;
use crate::game::agents::AgentEntry;
use crate::game::{AgentParams, Deliberation, Environment, EpisodeSetup, Pilot, Trial, Variety};
use crate::input::Inputs;
use crate::learning::Rules;
use crate::model::Metrics;
use crate::search::{Alteration, Settings, action_values_over};

/// A person takes a value at its word, and the searches' usual ten leave much to luck.
const DETERMINISATIONS: u32 = 400;

impl<E: Environment> AnySetup for EpisodeSetup<E> {
    fn start(&self, trial: &mut Trial) -> Result<Box<dyn AnyEpisode>> {
        let world = self.trial_world(trial)?;
        let space = Arc::clone(self.space.get_or_init(|| Arc::new(E::action_space(&world))));
        let chance = trial.chance(trial.is_recorded());
        Ok(Box::new(OwnedEpisode::<E>::new(
            world,
            space,
            trial.is_recorded(),
            self.trial_noise(trial),
            chance,
        )?))
    }

    fn agents(&self, trial: &Trial) -> Vec<Box<dyn AnyAgent>> {
        (0..self.seats.len()).map(|seat| self.agent(trial, seat)).collect()
    }

    fn agent(&self, trial: &Trial, seat: usize) -> Box<dyn AnyAgent> {
        Box::new(ErasedAgent::new(self.trial_player(seat, false, trial, None)))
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

    fn looks_ahead(&self, seat: usize) -> bool {
        self.seats[seat].looks_ahead
    }

    fn explain(&self, seat: usize, episode: &dyn AnyEpisode) -> Result<Vec<Choice>> {
        let view = episode.imagine();
        let state = in_play::<E>(view.as_ref())?.state();
        let Settings { horizon, budget, .. } = self.seats[seat].search;
        let values = match E::outlook(&state).filter(|_| self.looks_ahead(seat)) {
            None => Vec::new(),
            Some(outlook) if view.hides() => action_values_over(DETERMINISATIONS, &outlook, horizon, budget),
            Some(outlook) => {
                Alteration::action_values(self.seats[seat].alteration.as_ref(), &outlook, horizon, budget)
            }
        };
        let in_words = |value| (value, E::value_in_words(value));
        Ok(values
            .into_iter()
            .map(|(action, value)| Choice { value: value.map(in_words), ..choice::<E>(&state, action) })
            .collect())
    }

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

    fn learnable(&self) -> Result<Rules> {
        self.rules_to_learn()
    }

    fn led_by(&self, player: &AgentParams) -> Result<Box<dyn AnySetup>> {
        let entry = self.game.agents.get(&player.kind).cloned();
        let entry = entry
            .or_else(|error| player.kind.parse().map(AgentEntry::search_of_outlook).map_err(|_| error))?;
        let mut setup = self.clone();
        setup.seats[0] = self.seat(player, &entry, &mut Inputs::default())?;
        Ok(Box::new(setup))
    }
}
