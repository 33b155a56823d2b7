//! How a game's agents are made, afresh for each trial.

use std::sync::Arc;

use super::{Environment, EpisodeSetup, Mechanics};
use crate::bots::Program;
use crate::error::Result;
use crate::input::tree::Table;
use crate::model::{Agent, Effort, Seed};
use crate::search::{AnySearch, Kind, Settings};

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

/// An agent that can play in any world.
pub(super) type AgentOf<E> = Box<dyn for<'w> Agent<<E as Mechanics>::State<'w>> + Send>;

/// Makes an agent. It is given the world if the agent is to play a whole trial there.
pub(super) type AgentFactory<E> = Arc<
    dyn Fn(Briefing<<E as Environment>::Settings>, Option<&<E as Mechanics>::World>) -> AgentOf<E>
        + Send
        + Sync,
>;

type Configure<E> = Arc<dyn Fn(Table, &EpisodeSetup<E>) -> Result<AgentFactory<E>> + Send + Sync>;

/// One name in a game's catalogue.
pub(super) struct AgentEntry<E: Environment> {
    /// Checks the options, once for each cell.
    pub configure: Configure<E>,
    pub takes_options: bool,
    pub uses_chance: bool,
    /// Which of `d`, `k` and `budget` it has no use for.
    pub ignores: &'static [&'static str],
    /// Which generic search it is, if any.
    pub search: Option<Kind>,
    /// See [`Inputs::seats`](crate::input::Inputs::seats).
    pub is_outside: bool,
    pub fingerprint: Option<String>,
    /// The program, if it is a bot.
    pub program: Option<Program>,
}

impl<E: Environment> Clone for AgentEntry<E> {
    fn clone(&self) -> Self {
        Self {
            configure: Arc::clone(&self.configure),
            fingerprint: self.fingerprint.clone(),
            program: self.program.clone(),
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
        Self { takes_options: false, uses_chance, ..Self::configured(move |_, _| Ok(Arc::clone(&factory))) }
    }

    /// An agent with options, which is taken to use chance.
    pub fn configured(
        configure: impl Fn(Table, &EpisodeSetup<E>) -> Result<AgentFactory<E>> + Send + Sync + 'static,
    ) -> Self {
        let configure = Arc::new(configure);
        Self {
            configure,
            takes_options: true,
            uses_chance: true,
            ignores: &[],
            search: None,
            is_outside: true,
            fingerprint: None,
            program: None,
        }
    }

    /// The generic search `kind`, as `wrap` fits it to the game.
    pub fn search(kind: Kind, wrap: fn(AnySearch<E::Action>) -> AgentOf<E>) -> Self {
        let make = move |Briefing { search, seed, .. }| wrap(AnySearch::new(kind, search, seed));
        let ignores: &[&str] = match kind {
            Kind::AStar => &["d", "k"],
            Kind::Random => &["d", "k", "budget"],
            _ => &[],
        };
        Self { search: Some(kind), ignores, ..Self::plain(!kind.is_deterministic(), make) }
    }

    /// The generic search `kind` on the game's outlook, which it must have in every state.
    pub fn search_of_outlook(kind: Kind) -> Self {
        Self::search(kind, |search| Box::new(OutlookSearch::<E> { search, effort: Effort::default() }))
    }
}

struct OutlookSearch<E: Environment> {
    search: AnySearch<E::Action>,
    effort: Effort,
}

impl<'w, E: Environment> Agent<E::State<'w>> for OutlookSearch<E> {
    fn act(&mut self, state: &E::State<'w>) -> E::Action {
        fn decide<M: crate::model::Searchable>(
            search: &mut impl Agent<M>,
            outlook: &M,
        ) -> (M::Action, Effort) {
            (search.act(outlook), search.effort())
        }
        let outlook = E::outlook(state).expect("a game that can be searched has an outlook in every state");
        let action;
        (action, self.effort) = decide(&mut self.search, &outlook);
        action
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
