//! An environment with its agents, as sweeps see it.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;

use super::agents::{AgentEntry, AgentFactory, AgentOf, Opening};
use super::decider::RustAgent;
use super::{
    AgentParams, AnyEnvironment, AnySetup, Briefing, Catalogue, Decider, Description, Environment, Episode,
    EpisodeSetup, Game, Metric, Recording, Role, Trial, Variety, bot, film,
};
use crate::bots::Program;
use crate::error::Result;
use crate::input::tree::Table;
use crate::input::{Inputs, typed};
use crate::model::{Agent, Metrics, Searchable, Seed};
use crate::scene::{Film, Map};
use crate::search::Kind;

/// The [`Game`] whose trials are the episodes of `E`, with the agents that it knows by name.
pub struct EpisodeGame<E: Environment> {
    pub(super) environment: Arc<E>,
    pub(super) agents: Arc<Catalogue<AgentEntry<E>>>,
}

impl<E: Environment> Clone for EpisodeGame<E> {
    fn clone(&self) -> Self {
        Self { environment: Arc::clone(&self.environment), agents: Arc::clone(&self.agents) }
    }
}

impl<E: Environment + Default> Default for EpisodeGame<E> {
    fn default() -> Self {
        Self::new(E::default())
    }
}

impl<E: Environment> EpisodeGame<E> {
    /// With the game's own agents.
    pub fn new(environment: E) -> Self {
        let noun = if E::SEATS == 1 { "agent" } else { "player" };
        E::agents(Self { environment: Arc::new(environment), agents: Arc::new(Catalogue::new(noun)) })
    }

    /// Adds an agent that always plays the same way from the same start. `make` runs for each trial.
    #[must_use]
    pub fn with_agent<A>(self, name: &str, make: impl Fn(E::Settings) -> A + Send + Sync + 'static) -> Self
    where
        A: for<'w> Agent<E::State<'w>> + Send + 'static,
    {
        self.with_entry(
            name,
            AgentEntry::<E>::plain(false, move |briefing| Box::new(RustAgent(make(briefing.settings)))),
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
        self.with_decider(name, move |briefing| RustAgent(make(briefing)))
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
            Ok(Arc::new(move |briefing, _: Option<Opening<E>>| {
                Box::new(RustAgent(make(briefing))) as AgentOf<E>
            }) as AgentFactory<E>)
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
            let entry = AgentEntry::search(kind, |search| Box::new(RustAgent(search)));
            game.with_entry(
                kind.name(),
                AgentEntry { is_real_time: <E::State<'static>>::IS_REAL_TIME, ..entry },
            )
        })
    }

    /// Says which version of the agent `name` this is. A results folder then refuses another, even if
    /// it plays the rechecked trials as before.
    #[must_use]
    pub fn with_fingerprint(self, name: &str, fingerprint: &str) -> Self {
        self.changing(name, |entry| entry.fingerprint = Some(fingerprint.to_owned()))
    }

    /// Gives the agent `name` a `title` for menus, and a line `about` it.
    #[must_use]
    pub fn introducing(self, name: &str, title: &'static str, about: &'static str) -> Self {
        self.changing(name, |entry| entry.introduction = Some([title, about]))
    }

    /// The title of the agent `name`, and a line about it.
    pub fn introduction<'n>(&self, name: &'n str) -> [&'n str; 2] {
        let given = self.agents.get(name).ok().and_then(|entry| entry.introduction);
        given.unwrap_or([name, "a player that was added to this program"])
    }

    /// The agents' names, in the order that they were added.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.agents.names()
    }

    /// A setup with empty seats, and who is to take them.
    pub(super) fn without_players(
        &self,
        params: E::Params,
        inputs: &mut Inputs,
    ) -> Result<(EpisodeSetup<E>, Vec<AgentParams>)> {
        let has_bots = self.agents.values().any(|entry| entry.program.is_some());
        let written = has_bots.then(|| serde_json::to_value(&params).map(Arc::new).ok()).flatten();
        let (own, players) = self.environment.prepare(params, inputs)?;
        let (own, game) = (Arc::new(own), self.clone());
        Ok((EpisodeSetup { own, written, game, seats: Vec::new(), space: OnceLock::new() }, players))
    }

    fn with_entry(mut self, name: &str, entry: AgentEntry<E>) -> Self {
        Arc::make_mut(&mut self.agents).insert(name, entry);
        self
    }

    fn changing(mut self, name: &str, change: impl FnOnce(&mut AgentEntry<E>)) -> Self {
        Arc::make_mut(&mut self.agents).get_mut(name).map(change);
        self
    }
}

/// For the built-in games.
#[doc(hidden)]
impl<E: Environment> EpisodeGame<E> {
    pub fn with_decider<D: Decider<E> + 'static>(
        self,
        name: &str,
        make: impl Fn(Briefing<E::Settings>) -> D + Send + Sync + 'static,
    ) -> Self {
        self.with_entry(name, AgentEntry::<E>::plain(true, move |briefing| Box::new(make(briefing))))
    }

    pub fn without(mut self, name: &str) -> Self {
        Arc::make_mut(&mut self.agents).remove(name);
        self
    }

    /// Says that the agent `name` has no use for these of `d`, `k` and `budget`.
    pub fn ignoring(self, name: &str, keys: &'static [&'static str]) -> Self {
        self.changing(name, |entry| entry.ignores = keys)
    }

    /// Says that the agents so far are this library's own.
    pub fn built_in(mut self) -> Self {
        Arc::make_mut(&mut self.agents).values_mut().for_each(|entry| entry.is_outside = false);
        self
    }

    /// Says that the agent `name` runs `program`.
    pub fn with_program(self, name: &str, program: &Program) -> Self {
        self.with_fingerprint(name, program.fingerprint()).changing(name, |entry| {
            (entry.program, entry.is_outside) = (Some(program.clone()), !program.is_fully_hashed());
        })
    }

    /// Keeps `attachment` with the agent `name`, for a game that is made of these episodes.
    pub fn attaching(self, name: &str, attachment: impl Any + Send + Sync) -> Self {
        self.changing(name, |entry| entry.attachment = Some(Arc::new(attachment)))
    }

    pub fn attachment<T: Any>(&self, name: &str) -> Option<&T> {
        self.agents.get(name).ok()?.attachment.as_ref()?.downcast_ref()
    }

    /// Tells `inputs` that the agent `name` plays, and gives its program if it is a bot.
    pub fn announce(&self, name: &str, inputs: &mut Inputs) -> Result<Option<&Program>> {
        let entry = self.agents.get(name)?;
        entry.announce(name, inputs).map(|()| entry.program.as_ref())
    }
}

impl<E: Environment> Game for EpisodeGame<E> {
    type Params = E::Params;
    type Setup = EpisodeSetup<E>;

    fn describe(&self) -> Description {
        let own = self.environment.describe(&self.agents.listed());
        let updates = Metric::updates_per_decision();
        // A game's first cost tells equally good cells apart, and that is for the game to choose.
        let updates = if own.with_role(Role::Cost).next().is_some() { updates.cost() } else { updates };
        own.metric(Metric::depth_reached()).metric(updates).metric(Metric::forfeits().reported_by_agent())
    }

    fn defaults(&self) -> E::Params {
        self.environment.defaults()
    }

    fn prepare(&self, params: E::Params, inputs: &mut Inputs) -> Result<EpisodeSetup<E>> {
        let (setup, players) = self.without_players(params, inputs)?;
        setup.with_players(&players, E::SEATS == 1, inputs)
    }

    fn play(&self, setup: &EpisodeSetup<E>, trial: &mut Trial) -> Result<Metrics> {
        setup.play_in(&setup.trial_world(trial)?, trial, None)
    }

    fn replay(&self, recording: &Recording) -> Result<Metrics> {
        let (world, actions) = self.environment.load(recording)?;
        let mut episode = Episode::<E>::replaying(&world, recording)?;
        episode.follow(&actions, |_| {})?;
        Ok(recording
            .position
            .as_ref()
            .map_or_else(|| episode.metrics(&[]), |position| position.metrics(&actions)))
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
        let entry = if program.is_python() { bot::python::entry } else { bot::entry };
        Some(Ok(self.clone().with_entry(name, entry(program.clone())).with_program(name, program)))
    }
}
