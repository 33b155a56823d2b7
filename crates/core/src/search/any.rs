//! Whichever of the generic agents a [`Kind`] names, as one type.

use super::astar::AStar;
use super::mcts::Mcts;
use super::parallel::Parallel;
use super::random::Random;
use super::steady::Steady;
use super::{Kind, Lookahead, Options, Reference, Sampling, Settings};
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
    /// `are_equal` says whether two actions are known to be equal.
    pub fn new(
        kind: Kind,
        settings: Settings,
        options: Options,
        seed: Seed,
        are_equal: fn(A, A) -> bool,
    ) -> Self {
        let (Settings { horizon, budget, .. }, sampling) =
            (settings, Sampling { samples: options.samples, seed });
        let mut lookahead = Lookahead::new(horizon, budget);
        lookahead.sampling = sampling;
        match kind {
            Kind::Reference => Self::Reference(Reference { sampling, ..Reference::new(horizon) }),
            Kind::Lookahead => Self::Lookahead(lookahead),
            Kind::Steady => Self::Steady(Steady(lookahead)),
            Kind::Parallel => Self::Parallel(Parallel::new(lookahead)),
            Kind::AStar => Self::AStar(AStar::new(budget)),
            Kind::Mcts => Self::Mcts(Mcts::new(settings, options, seed, are_equal)),
            Kind::Random => Self::Random(Random::new(seed)),
        }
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

    fn action_played(&mut self, action: M::Action) {
        if let Self::Mcts(mcts) = self {
            Agent::<M>::action_played(mcts, action);
        }
    }

    fn chance_drawn(&mut self, outcome: u64) {
        if let Self::Mcts(mcts) = self {
            Agent::<M>::chance_drawn(mcts, outcome);
        }
    }

    fn effort(&self) -> Effort {
        delegate!(self, agent => Agent::<M>::effort(agent))
    }
}
