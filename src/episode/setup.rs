//! Checked parameters with an agent for each seat.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::agents::{AgentEntry, AgentFactory, AgentOf};
use super::{ActionSpace, AgentParams, AnySetup, Briefing, Environment, Pilot};
use crate::bots::NEEDS_FLAG;
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::interface::{Catalogue, Trial};
use crate::model::{Agent, Searchable, Seed};
use crate::search::{self, DEFAULT_BUDGET, Kind};

/// Checked parameters, from which each trial takes its world and fresh agents.
pub struct EpisodeSetup<E: Environment> {
    pub(super) own: Arc<E::Setup>,
    /// The parameters as users write them, if there are bots to tell.
    pub(super) written: Option<Arc<Value>>,
    pub(super) catalogue: Arc<Catalogue<AgentEntry<E>>>,
    pub(super) seats: Vec<Arc<Seat<E>>>,
    /// The action space, which all its worlds share.
    pub(super) space: OnceLock<Arc<ActionSpace<E::Action>>>,
}

impl<E: Environment> Clone for EpisodeSetup<E> {
    fn clone(&self) -> Self {
        let Self { own, written, catalogue, seats, space } = self;
        Self {
            own: own.clone(),
            written: written.clone(),
            catalogue: catalogue.clone(),
            seats: seats.clone(),
            space: space.clone(),
        }
    }
}

pub(super) struct Seat<E: Environment> {
    pub params: AgentParams,
    pub search: search::Settings,
    factory: AgentFactory<E>,
    pub uses_chance: bool,
    pub is_bot: bool,
}

/// The parameter that sets a seat in a game for several.
pub(crate) fn seat_key(seat: usize) -> String {
    char::from(b'a' + seat as u8).into()
}

impl<E: Environment> EpisodeSetup<E> {
    /// The same setup with these `players` in its seats.
    pub(super) fn with_players(mut self, players: &[AgentParams], inputs: &mut Inputs) -> Result<Self> {
        self.seats.clear();
        for (seat, params) in players.iter().enumerate() {
            let in_seat = |error: Error| if E::SEATS == 1 { error } else { error.in_param(&seat_key(seat)) };
            let named = |error: Error| if E::SEATS == 1 { error.in_param("agent") } else { in_seat(error) };
            let entry =
                self.catalogue.get(&params.kind).map_err(|error| named(error.unless_guessed(NEEDS_FLAG)))?;
            for key in entry.ignores {
                let key = if E::SEATS == 1 { (*key).to_owned() } else { format!("{}.{key}", seat_key(seat)) };
                inputs.ignores(&key, &format!("`{}`", params.kind));
            }
            let seat = self.seat(params, entry, inputs).map_err(in_seat)?;
            self.seats.push(seat);
        }
        Ok(self)
    }

    /// Refuses settings that the agent could not play with.
    pub(super) fn seat(
        &self,
        params: &AgentParams,
        entry: &AgentEntry<E>,
        inputs: &mut Inputs,
    ) -> Result<Arc<Seat<E>>> {
        let budget = params.budget.unwrap_or(entry.search.map_or(DEFAULT_BUDGET, Kind::default_budget));
        let search = search::Settings::new(params.d, params.k, budget)?;
        if let Some(kind @ (Kind::Reference | Kind::AStar)) = entry.search {
            fn check<M: Searchable>(kind: Kind, settings: search::Settings, start: M) -> Result<()> {
                kind.check::<M>(settings.horizon, start.actions().count())
            }
            let world = self.sample_world()?;
            let state = E::start(&world);
            if let Some(start) = E::outlook(&state) {
                check(kind, search, start)?;
            }
        }
        let options = params.options.clone().unwrap_or_default();
        if !options.is_empty() && !entry.takes_options {
            inputs.notice(format!("`{}` has no options, so `options` changes nothing for it.", params.kind));
        }
        inputs.seats(&params.kind, entry.is_outside);
        if let Some(fingerprint) = &entry.fingerprint {
            inputs.uses_program(&params.kind, fingerprint);
        }
        if let Some(program) = &entry.program {
            program.check(&params.kind)?;
        }
        let factory = (entry.configure)(options, self).map_err(|error| error.in_param("options"))?;
        let (uses_chance, is_bot) = (entry.uses_chance, entry.program.is_some());
        Ok(Arc::new(Seat { params: params.clone(), search, factory, uses_chance, is_bot }))
    }

    /// Any one world, for finding out what is the same in all of them.
    pub(super) fn sample_world(&self) -> Result<E::World> {
        E::world(&self.own, E::variety(&self.own, true), &mut Trial::new(1, 0))
    }

    /// What the game made of its own parameters.
    pub(crate) fn own(&self) -> &E::Setup {
        &self.own
    }

    /// The world that `trial` plays. The trial learns its name, if it has one.
    pub fn trial_world(&self, trial: &mut Trial) -> Result<E::World> {
        E::world(&self.own, self.trial_variety(), trial)
    }

    /// A fresh agent for `seat`, whose chance comes from `seed`.
    pub(crate) fn seat_agent(&self, seat: usize, seed: Seed) -> Box<dyn for<'w> Agent<E::State<'w>> + Send> {
        self.agent_in(None, seat, seed)
    }

    fn agent_in(&self, world: Option<&E::World>, seat: usize, seed: Seed) -> AgentOf<E> {
        let Seat { search, ref factory, .. } = *self.seats[seat];
        factory(Briefing { settings: E::settings(&self.own, search), seed, seat, search }, world)
    }

    /// `world` is the trial's, if they are to play all of it.
    pub(super) fn trial_agents(&self, trial: &Trial, world: Option<&E::World>) -> Vec<AgentOf<E>> {
        (0..E::SEATS).map(|seat| self.agent_in(world, seat, E::agent_seed(trial.seed(), seat))).collect()
    }

    pub(super) fn trial_pilots(&self, trial: &Trial) -> Vec<Pilot> {
        let pilot =
            |seat: &Arc<Seat<E>>| Pilot::agent(&seat.params, seat.search, seat.uses_chance.then_some(trial));
        self.seats.iter().map(pilot).collect()
    }
}
