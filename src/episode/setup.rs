//! Checked parameters with an agent for each seat, and playing a trial with them.

use std::sync::Arc;

use super::agents::{AgentOf, Listing, Recipe};
use super::{AgentParams, AnySetup, Briefing, Deliberation, Environment, Episode, Mechanics, Pilot, Seats};
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::interface::{Catalogue, Trial};
use crate::model::{Agent, Metrics, Model, Observer, Rng, Searchable, Seed};
use crate::search::{self, DEFAULT_BUDGET, Kind, Lookahead, action_values};
use crate::wording::format::printable;

/// Checked parameters, from which each trial takes its world and fresh agents.
pub struct EpisodeSetup<E: Environment> {
    pub(super) own: Arc<E::Setup>,
    pub(super) catalogue: Arc<Catalogue<Listing<E>>>,
    pub(super) seats: Vec<Arc<Seat<E>>>,
}

impl<E: Environment> Clone for EpisodeSetup<E> {
    fn clone(&self) -> Self {
        Self { own: Arc::clone(&self.own), catalogue: Arc::clone(&self.catalogue), seats: self.seats.clone() }
    }
}

pub(super) struct Seat<E: Environment> {
    params: AgentParams,
    search: search::Settings,
    recipe: Recipe<E>,
    pub uses_chance: bool,
}

/// The parameter that sets a seat in a game for several.
pub(crate) fn seat_key(seat: usize) -> String {
    char::from(b'a' + seat as u8).into()
}

/// Is shown the state and the reasons of each decision.
pub type Watch<'a, 'w, E> =
    &'a mut dyn FnMut(&<E as Mechanics>::State<'w>, Deliberation<<E as Mechanics>::Action>);

impl<E: Environment> EpisodeSetup<E> {
    pub(super) fn new(
        own: Arc<E::Setup>,
        catalogue: Arc<Catalogue<Listing<E>>>,
        players: &[AgentParams],
        inputs: &mut Inputs,
    ) -> Result<Self> {
        let mut setup = Self { own, catalogue, seats: Vec::new() };
        for (seat, params) in players.iter().enumerate() {
            let in_seat = |error: Error| if E::SEATS == 1 { error } else { error.in_param(&seat_key(seat)) };
            let named = |error: Error| if E::SEATS == 1 { error.in_param("agent") } else { in_seat(error) };
            let listing = setup.catalogue.get(&params.kind).map_err(named)?;
            let seat = setup.seat(params, listing, inputs).map_err(in_seat)?;
            setup.seats.push(seat);
        }
        Ok(setup)
    }

    /// Refuses settings that the agent could not play with.
    pub(super) fn seat(
        &self,
        params: &AgentParams,
        listing: &Listing<E>,
        inputs: &mut Inputs,
    ) -> Result<Arc<Seat<E>>> {
        let budget = params.budget.unwrap_or(listing.search.map_or(DEFAULT_BUDGET, Kind::default_budget));
        let search = search::Settings::new(params.d, params.k, budget)?;
        if let Some(kind @ (Kind::Reference | Kind::AStar)) = listing.search {
            fn check<M: Searchable>(kind: Kind, settings: search::Settings, start: M) -> Result<()> {
                kind.check::<M>(settings.horizon, start.actions().count())
            }
            let world = E::world(&self.own, E::variety(&self.own, true), &mut Trial::new(1, 0))?;
            E::outlook(&E::start(&world)).map_or(Ok(()), |start| check(kind, search, start))?;
        }
        let options = params.options.clone().unwrap_or_default();
        if !options.is_empty() && !listing.takes_options {
            inputs.notice(format!("`{}` has no options, so `options` changes nothing for it.", params.kind));
        }
        if let Some(fingerprint) = &listing.fingerprint {
            inputs.uses_program(&params.kind, fingerprint);
        }
        let recipe = (listing.configure)(options).map_err(|error| error.in_param("options"))?;
        Ok(Arc::new(Seat { params: params.clone(), search, recipe, uses_chance: listing.uses_chance }))
    }

    /// What the game made of its own parameters.
    pub fn own(&self) -> &E::Setup {
        &self.own
    }

    /// The world that `trial` plays. The trial learns its name, if it has one.
    pub fn trial_world(&self, trial: &mut Trial) -> Result<E::World> {
        E::world(&self.own, self.trial_variety(), trial)
    }

    /// A fresh agent for `seat`, whose chance comes from `seed`.
    pub fn seat_agent(&self, seat: usize, seed: Seed) -> Box<dyn for<'w> Agent<E::State<'w>> + Send> {
        let Seat { search, ref recipe, .. } = *self.seats[seat];
        recipe(Briefing { settings: E::settings(&self.own, search), seed, seat, search })
    }

    pub(super) fn trial_agents(&self, trial: &Trial) -> impl Iterator<Item = AgentOf<E>> {
        (0..E::SEATS).map(|seat| self.seat_agent(seat, E::agent_seed(trial.seed(), seat)))
    }

    pub(super) fn trial_pilots(&self, trial: &Trial) -> Vec<Pilot> {
        let pilot =
            |seat: &Arc<Seat<E>>| Pilot::agent(&seat.params, seat.search, seat.uses_chance.then_some(trial));
        self.seats.iter().map(pilot).collect()
    }

    /// Plays `trial` in `world`, and records it if that is wanted. Any `watch` is shown each decision.
    pub fn play_in<'w>(
        &self,
        world: &'w E::World,
        trial: &mut Trial,
        watch: Option<Watch<'_, 'w, E>>,
    ) -> Result<Metrics> {
        let (agents, noise) = (self.trial_agents(trial).collect(), noise_streams::<E>(trial));
        let mut lineup = Lineup { setup: self, agents, noise, watch, steps: 0, last_to_act: 0 };
        let mut episode = Episode::<E>::new(world, trial.is_recorded());
        episode.play(&mut lineup).map_err(|error| self.failure(lineup.last_to_act, &error))?;
        let efforts: Vec<_> = lineup.agents.iter().map(|agent| agent.effort()).collect();
        let metrics = episode.metrics(&efforts);
        for (seat, agent) in lineup.agents.iter_mut().enumerate() {
            agent.episode_ended(episode.state(), &metrics).map_err(|error| self.failure(seat, &error))?;
        }
        let pilots = if trial.is_recorded() { self.trial_pilots(trial) } else { Vec::new() };
        trial.record(|| E::store(world, &pilots, episode.actions()))?;
        Ok(metrics)
    }

    fn failure(&self, seat: usize, error: &Error) -> Error {
        let seat_name = if E::SEATS == 1 { String::new() } else { format!(" as player {}", seat_key(seat)) };
        Error::failure(format!("`{}`{seat_name} failed: {error}", printable(&self.seats[seat].params.kind)))
    }
}

pub(super) fn noise_streams<E: Environment>(trial: &Trial) -> Vec<Rng> {
    (0..E::SEATS as u64).map(|seat| trial.seed().named("noise").nth(seat).rng()).collect()
}

/// The agents of one trial. Their noise is drawn here, outside the model, so that no clone can see it coming.
struct Lineup<'s, 'a, 'w, E: Environment> {
    setup: &'s EpisodeSetup<E>,
    agents: Vec<AgentOf<E>>,
    noise: Vec<Rng>,
    watch: Option<Watch<'a, 'w, E>>,
    steps: u64,
    last_to_act: usize,
}

impl<'w, E: Environment> Seats<'w, E> for Lineup<'_, '_, 'w, E> {
    fn choose(&mut self, seat: usize, state: &E::State<'w>) -> Result<E::Action> {
        self.last_to_act = seat;
        let mut plan = ChosenPlan(None);
        let observer = self.watch.is_some().then_some(&mut plan as &mut dyn Observer<E::State<'w>>);
        let action = self.agents[seat].try_act(state, observer)?;
        if let Some(watch) = &mut self.watch {
            let search::Settings { horizon, budget } = self.setup.seats[seat].search;
            let outlook = E::outlook(state);
            if let Some(outlook) = outlook.as_ref().filter(|_| plan.0.is_none()) {
                Lookahead::new(horizon, budget).act_observed(outlook, &mut plan);
            }
            let mut values = Vec::new();
            if let Some(outlook) = outlook {
                let as_mover = |value: f64| if outlook.minimises() { 0.0 - value } else { value };
                let found = action_values(&outlook, horizon, budget).into_iter();
                values.extend(found.map(|(action, value)| (action, value.map(as_mover))));
            }
            watch(
                state,
                Deliberation { step: self.steps, seat, action, plan: plan.0.unwrap_or_default(), values },
            );
        }
        Ok(E::execute(&self.setup.own, action, Some(&mut self.noise[seat])))
    }

    fn stepped(&mut self, _state: &E::State<'w>) {
        self.steps += 1;
    }
}

struct ChosenPlan<A>(Option<Vec<A>>);

impl<M: Model> Observer<M> for ChosenPlan<M::Action> {
    fn chose(&mut self, plan: &[M::Action], _value: f64) {
        self.0 = Some(plan.to_vec());
    }
}
