//! How a game's agents are made, afresh for each trial.

use std::any::Any;
use std::sync::Arc;

use super::{AgentParams, Decider, Environment, EpisodeSetup};
use crate::bots::Program;
use crate::error::{Error, Result};
use crate::input::Inputs;
use crate::input::tree::Table;
use crate::model::{Effort, Observer, Seed};
use crate::search::{AnySearch, Kind, Options, Settings};

/// What an agent is told when it is made for a trial.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Briefing<S = Settings> {
    /// `d`, `k`, the budget, and whatever else its game tells its agents.
    pub settings: S,
    /// All of its chance must come from this.
    pub seed: Seed,
    /// Where it sits, from 0.
    pub seat: usize,
    pub(super) search: Settings,
}

pub(super) type AgentOf<E> = Box<dyn Decider<E>>;

/// The world of a trial, and the outcomes of the chance steps at its start.
pub(super) type Opening<'o, E> = (&'o <E as Environment>::World, &'o [u64]);

/// Makes an agent. It is given the opening if the agent is to play a whole trial from there.
pub(super) type AgentFactory<E> =
    Arc<dyn Fn(Briefing<<E as Environment>::Settings>, Option<Opening<E>>) -> AgentOf<E> + Send + Sync>;

type Configure<E> = Arc<dyn Fn(Table, &EpisodeSetup<E>) -> Result<AgentFactory<E>> + Send + Sync>;

/// One name in a game's catalogue.
pub(crate) struct AgentEntry<E: Environment> {
    /// Checks the options, once for each cell.
    pub configure: Configure<E>,
    /// The keys of its options, if it passes over any others.
    pub option_keys: Option<&'static [&'static str]>,
    pub uses_chance: bool,
    /// Which of `d`, `k` and `budget` it has no use for.
    pub ignores: &'static [&'static str],
    /// Which generic search it is, if any.
    pub search: Option<Kind>,
    /// Whether that plays a game in [real time](crate::model::Searchable::IS_REAL_TIME).
    pub is_real_time: bool,
    /// See [`Inputs::seats`](crate::input::Inputs::seats).
    pub is_outside: bool,
    pub fingerprint: Option<String>,
    /// The program, if it is a bot.
    pub program: Option<Program>,
    /// What a menu calls it, and a line about it.
    pub introduction: Option<[&'static str; 2]>,
    /// What a game that is made of these episodes keeps with it.
    pub attachment: Option<Arc<dyn Any + Send + Sync>>,
}

impl<E: Environment> Clone for AgentEntry<E> {
    fn clone(&self) -> Self {
        Self {
            configure: Arc::clone(&self.configure),
            fingerprint: self.fingerprint.clone(),
            program: self.program.clone(),
            attachment: self.attachment.clone(),
            ..*self
        }
    }
}

impl<E: Environment> AgentEntry<E> {
    /// An agent with no options.
    pub fn plain(
        uses_chance: bool,
        make: impl Fn(Briefing<E::Settings>) -> AgentOf<E> + Send + Sync + 'static,
    ) -> Self {
        let factory: AgentFactory<E> = Arc::new(move |briefing, _| make(briefing));
        Self { option_keys: Some(&[]), uses_chance, ..Self::configured(move |_, _| Ok(Arc::clone(&factory))) }
    }

    /// An agent with options, which is taken to use chance.
    pub fn configured(
        configure: impl Fn(Table, &EpisodeSetup<E>) -> Result<AgentFactory<E>> + Send + Sync + 'static,
    ) -> Self {
        let configure = Arc::new(configure);
        Self {
            configure,
            option_keys: None,
            uses_chance: true,
            ignores: &[],
            search: None,
            is_real_time: false,
            is_outside: true,
            fingerprint: None,
            program: None,
            introduction: None,
            attachment: None,
        }
    }

    /// The generic search `kind`, as `wrap` fits it to the game.
    pub fn search(kind: Kind, wrap: fn(AnySearch<E::Action>) -> AgentOf<E>) -> Self {
        let configure = move |given: Table, _: &EpisodeSetup<E>| {
            let options = Options::read(kind, &given)?;
            let make = move |Briefing { search, seed, .. }, _: Option<Opening<E>>| {
                wrap(AnySearch::new(kind, search, options, seed, E::are_equal))
            };
            Ok(Arc::new(make) as AgentFactory<E>)
        };
        let ignores: &[&str] = match kind {
            Kind::AStar => &["d", "k"],
            Kind::Random => &["d", "k", "budget"],
            _ => &[],
        };
        let (option_keys, uses_chance) = (Some(Options::keys_of(kind)), !kind.is_deterministic());
        Self { search: Some(kind), ignores, option_keys, uses_chance, ..Self::configured(configure) }
    }

    /// The generic search `kind` on the game's outlook, which it must have in every state.
    pub fn search_of_outlook(kind: Kind) -> Self {
        Self::search(kind, |search| Box::new(OutlookSearch::<E> { search, effort: Effort::default() }))
    }

    /// What `params` ask of it, with a generic search's own defaults.
    pub fn settings(&self, params: &AgentParams) -> Result<Settings> {
        params
            .settings()
            .map(|given| self.search.map_or(given, |kind| given.suiting(kind, self.is_real_time)))
    }

    /// Tells `inputs` that it plays as `name`. Refuses a bot that cannot start.
    pub fn announce(&self, name: &str, inputs: &mut Inputs) -> Result<()> {
        if let Some(kind) = self.search {
            inputs.uses_version(name, kind.version(self.is_real_time));
        }
        inputs.seats(name, self.is_outside);
        if let Some(fingerprint) = &self.fingerprint {
            inputs.uses_program(name, fingerprint);
        }
        self.program.as_ref().map_or(Ok(()), |program| program.check(name))
    }
}

struct OutlookSearch<E: Environment> {
    search: AnySearch<E::Action>,
    effort: Effort,
}

impl<E: Environment> Decider<E> for OutlookSearch<E> {
    fn decide<'w>(
        &mut self,
        state: &E::State<'w>,
        _: Option<&mut dyn Observer<E::State<'w>>>,
    ) -> Result<E::Action> {
        let outlook = E::outlook(state).ok_or_else(|| Error::input("this game cannot be searched"))?;
        Ok(self.search.act_counting(&outlook, &mut self.effort))
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
