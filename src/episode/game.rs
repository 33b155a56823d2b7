//! An environment with its agents, as sweeps see it.

use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::agents::{AgentEntry, AgentFactory, AgentOf, Opening};
use super::owned::OwnedEpisode;
use super::setup::search_settings;
use super::{
    AnyEnvironment, AnyEpisode, AnySetup, Briefing, Environment, Episode, EpisodeSetup, bot, film, python,
    seat_key,
};
use crate::bots::Program;
use crate::error::Result;
use crate::input::tree::{self, Table};
use crate::input::{Inputs, typed};
use crate::interface::{
    AnyGame, Catalogue, Description, EnvironmentInternals, Game, Metric, Moves, Pilot, Recording, Trial,
    Variety, prepare_typed,
};
use crate::model::{Agent, Metrics, Searchable, Seed};
use crate::scene::{Film, Map};
use crate::search::Kind;

/// The [`Game`] whose trials are the episodes of `E`, with the agents that it knows by name.
pub struct EpisodeGame<E: Environment> {
    agents: Arc<Catalogue<AgentEntry<E>>>,
}

impl<E: Environment> Clone for EpisodeGame<E> {
    fn clone(&self) -> Self {
        Self { agents: Arc::clone(&self.agents) }
    }
}

/// With the game's own agents.
impl<E: Environment> Default for EpisodeGame<E> {
    fn default() -> Self {
        let noun = if E::SEATS == 1 { "agent" } else { "player" };
        E::agents(Self { agents: Arc::new(Catalogue::new(noun, [])) })
    }
}

impl<E: Environment> EpisodeGame<E> {
    /// Adds an agent that always plays the same way from the same start. `make` runs for each trial.
    #[must_use]
    pub fn with_agent<A>(self, name: &str, make: impl Fn(E::Settings) -> A + Send + Sync + 'static) -> Self
    where
        A: for<'w> Agent<E::State<'w>> + Send + 'static,
    {
        self.with_entry(
            name,
            AgentEntry::<E>::plain(false, move |briefing| Box::new(make(briefing.settings))),
        )
    }

    /// Adds an agent that uses chance, all of which must come from the seed that `make` is given.
    #[must_use]
    pub fn with_seeded_agent<A>(
        self,
        name: &str,
        make: impl Fn(E::Settings, Seed) -> A + Send + Sync + 'static,
    ) -> Self
    where
        A: for<'w> Agent<E::State<'w>> + Send + 'static,
    {
        self.with_briefed_agent(name, move |briefing| make(briefing.settings, briefing.seed))
    }

    /// Adds an agent that is told its seat too.
    #[must_use]
    pub fn with_briefed_agent<A>(
        self,
        name: &str,
        make: impl Fn(Briefing<E::Settings>) -> A + Send + Sync + 'static,
    ) -> Self
    where
        A: for<'w> Agent<E::State<'w>> + Send + 'static,
    {
        self.with_entry(name, AgentEntry::<E>::plain(true, move |briefing| Box::new(make(briefing))))
    }

    /// Adds an agent with options of its own, which experiments set and sweep as `options.KEY`.
    ///
    /// `configure` runs once for each cell before any trial does, and may refuse the options. What
    /// it returns makes the agent of each trial. Options that are not given keep their defaults.
    #[must_use]
    pub fn with_configured_agent<Options, Make, A>(
        self,
        name: &str,
        configure: impl Fn(Options) -> Result<Make> + Send + Sync + 'static,
    ) -> Self
    where
        Options: Default + serde::Serialize + DeserializeOwned,
        Make: Fn(Briefing<E::Settings>) -> A + Send + Sync + 'static,
        A: for<'w> Agent<E::State<'w>> + Send + 'static,
    {
        let entry = AgentEntry::configured(move |given: Table, _: &EpisodeSetup<E>| {
            let make = configure(typed::over_defaults(&given)?)?;
            Ok(Arc::new(move |briefing, _: Option<Opening<E>>| Box::new(make(briefing)) as AgentOf<E>)
                as AgentFactory<E>)
        });
        self.with_entry(name, entry)
    }

    /// Adds each of the generic searches that can play this many sides.
    #[must_use]
    pub fn with_searches(self) -> Self
    where
        for<'w> E::State<'w>: Searchable<Action = E::Action>,
    {
        let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::AStar || E::SEATS == 1);
        kinds.fold(self, |game, kind| {
            game.with_entry(kind.name(), AgentEntry::search(kind, |search| Box::new(search)))
        })
    }

    /// Says which version of the agent `name` this is. A results folder then refuses another, even if
    /// it plays the rechecked trials as before.
    #[must_use]
    pub fn with_fingerprint(mut self, name: &str, fingerprint: &str) -> Self {
        if let Some(entry) = Arc::make_mut(&mut self.agents).get_mut(name) {
            entry.fingerprint = Some(fingerprint.to_owned());
        }
        self
    }

    /// Says that the agent `name` has no use for these of `d`, `k` and `budget`.
    #[must_use]
    pub(crate) fn ignoring(mut self, name: &str, keys: &'static [&'static str]) -> Self {
        if let Some(entry) = Arc::make_mut(&mut self.agents).get_mut(name) {
            entry.ignores = keys;
        }
        self
    }

    /// Says that the agents for whose names `is_built_in` holds are this library's own.
    #[must_use]
    pub(crate) fn built_in(mut self, is_built_in: impl Fn(&str) -> bool) -> Self {
        for (_, entry) in Arc::make_mut(&mut self.agents).iter_mut().filter(|(name, _)| is_built_in(name)) {
            entry.is_outside = false;
        }
        self
    }

    /// Says that the agent `name` runs `program`.
    #[must_use]
    pub(crate) fn with_program(mut self, name: &str, program: &Program) -> Self {
        if let Some(entry) = Arc::make_mut(&mut self.agents).get_mut(name) {
            (entry.program, entry.is_outside) = (Some(program.clone()), !program.is_fully_hashed());
        }
        self.with_fingerprint(name, program.fingerprint())
    }

    /// The agents' names, in the order that they were added.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.agents.names()
    }

    fn with_entry(mut self, name: &str, entry: AgentEntry<E>) -> Self {
        Arc::make_mut(&mut self.agents).insert(name, entry);
        self
    }
}

impl<E: Environment> Game for EpisodeGame<E> {
    type Params = E::Params;
    type Setup = EpisodeSetup<E>;

    fn describe(&self) -> Description {
        E::describe(&self.agents.listed()).metric(Metric::forfeits().reported_by_agent())
    }

    fn prepare(&self, params: E::Params, inputs: &mut Inputs) -> Result<EpisodeSetup<E>> {
        let has_bots = self.agents.iter().any(|(_, entry)| entry.program.is_some());
        let written = has_bots.then(|| serde_json::to_value(&params).map(Arc::new).ok()).flatten();
        let (own, players) = E::prepare(params, inputs)?;
        EpisodeSetup {
            own: Arc::new(own),
            written,
            catalogue: Arc::clone(&self.agents),
            seats: Vec::new(),
            space: OnceLock::new(),
        }
        .with_players(&players, inputs)
    }

    fn play(&self, setup: &EpisodeSetup<E>, trial: &mut Trial) -> Result<Metrics> {
        setup.play_in(&setup.trial_world(trial)?, trial, None)
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        let (world, actions) = E::load(recording)?;
        let mut episode = Episode::<E>::replaying(&world, recording)?;
        episode.follow(&actions, |_| {})?;
        Ok(episode.metrics(&[]))
    }

    fn variety(&self, setup: &EpisodeSetup<E>) -> Variety {
        setup.trial_variety()
    }

    fn film(&self, recording: &Recording) -> Option<Result<Box<dyn Film>>> {
        Some(film::of(self, recording))
    }

    fn map(&self, setup: &EpisodeSetup<E>, trial: &mut Trial) -> Option<Map> {
        E::map(&setup.trial_world(trial).ok()?)
    }

    fn environment(&self) -> Option<Arc<dyn AnyEnvironment>> {
        Some(Arc::new(self.clone()))
    }

    fn with_bot(&self, name: &str, program: &Program) -> Option<Result<Self>> {
        let entry = if program.is_python() { python::entry } else { bot::entry };
        Some(Ok(self.clone().with_entry(name, entry(program.clone())).with_program(name, program)))
    }
}

impl<E: Environment> AnyEnvironment for EpisodeGame<E> {
    fn seats(&self) -> usize {
        E::SEATS
    }

    fn described(&self) -> Description {
        self.describe()
    }

    fn seat_keys(&self) -> Vec<String> {
        if E::SEATS == 1 { vec!["agent".to_owned()] } else { (0..E::SEATS).map(seat_key).collect() }
    }

    fn agent_names(&self) -> Vec<&str> {
        self.agents().collect()
    }

    fn setup(&self, given: &Table, inputs: &mut Inputs) -> Result<Box<dyn AnySetup>> {
        tree::check_keys(given)?;
        let params: Value = self.params_with(given);
        Ok(Box::new(prepare_typed(self, &params, inputs)?))
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyEpisode>> {
        Ok(Box::new(OwnedEpisode::<E>::restore(snapshot)?))
    }
}

impl<E: Environment> EnvironmentInternals for EpisodeGame<E> {
    fn recording_of(
        &self,
        params: &Value,
        inputs: &mut Inputs,
        mut trial: Trial,
        is_deterministic: bool,
        moves: &Moves,
    ) -> Result<Recording> {
        let (own, players) = E::prepare(typed::from_tree(params, || typed::keys(&self.defaults()))?, inputs)?;
        let world = E::world(&own, E::variety(&own, !is_deterministic), &mut trial)?;
        let pilot = |params: &super::AgentParams| {
            let entry = self.agents.get(&params.kind).ok();
            let settings = search_settings(params, entry.and_then(|entry| entry.search))?;
            Ok(Pilot::agent(params, settings, entry.is_none_or(|entry| entry.uses_chance).then_some(&trial)))
        };
        let (pilots, (actions, outcomes)) =
            (players.iter().map(pilot).collect::<Result<Vec<_>>>()?, moves.read()?);
        Ok(E::store(&world, &pilots, &actions)?.with_chance(&outcomes))
    }
}
