//! Whichever of the generic agents a [`Kind`] names, as one type.

use super::astar::AStar;
use super::mcts::Mcts;
use super::parallel::Parallel;
use super::random::Random;
use super::steady::Steady;
use super::{Kind, Lookahead, Reference, Sampling, Settings};
use crate::model::{Agent, Effort, Observer, Searchable, Seed};

/// It is tied to the action alone, so one agent serves a model whatever that borrows from.
pub(crate) enum AnySearch<A> {
    Reference(Reference),
    Lookahead(Lookahead<A>),
    Steady(Steady<A>),
    Parallel(Parallel<A>),
    AStar(AStar<A>),
    Mcts(Mcts<A>),
    Random(Random),
}

impl<A: Copy> AnySearch<A> {
    pub fn new(kind: Kind, Settings { horizon, budget }: Settings, seed: Seed) -> Self {
        let search = match kind {
            Kind::Reference => Self::Reference(Reference::new(horizon)),
            Kind::Lookahead => Self::Lookahead(Lookahead::new(horizon, budget)),
            Kind::Steady => Self::Steady(Steady::new(horizon, budget)),
            Kind::Parallel => Self::Parallel(Parallel::new(horizon, budget)),
            Kind::AStar => Self::AStar(AStar::new(budget)),
            Kind::Mcts => Self::Mcts(Mcts::new(horizon, budget, seed)),
            Kind::Random => Self::Random(Random::new(seed)),
        };
        search.sampling(Sampling { seed, ..Sampling::default() })
    }

    #[must_use]
    pub fn sampling(mut self, sampling: Sampling) -> Self {
        match &mut self {
            Self::Reference(search) => search.sampling = sampling,
            Self::Lookahead(lookahead)
            | Self::Steady(Steady { lookahead })
            | Self::Parallel(Parallel { serial: lookahead, .. }) => lookahead.sampling = sampling,
            Self::AStar(_) | Self::Mcts(_) | Self::Random(_) => {}
        }
        self
    }
}

impl<A: Copy + Send> AnySearch<A> {
    /// Acts, and sets `effort` to that of all its decisions.
    pub fn act_counting<M: Searchable<Action = A>>(&mut self, state: &M, effort: &mut Effort) -> A {
        let action = self.act(state);
        *effort = Agent::<M>::effort(self);
        action
    }
}

macro_rules! delegate {
    ($search:expr, $agent:ident => $call:expr) => {
        match $search {
            AnySearch::Reference($agent) => $call,
            AnySearch::Lookahead($agent) => $call,
            AnySearch::Steady($agent) => $call,
            AnySearch::Parallel($agent) => $call,
            AnySearch::AStar($agent) => $call,
            AnySearch::Mcts($agent) => $call,
            AnySearch::Random($agent) => $call,
        }
    };
}

impl<M: Searchable> Agent<M> for AnySearch<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        delegate!(self, agent => agent.act(state))
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        delegate!(self, agent => agent.act_observed(state, observer))
    }

    fn effort(&self) -> Effort {
        delegate!(self, agent => Agent::<M>::effort(agent))
    }
}
