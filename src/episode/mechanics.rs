//! What the driver needs to know of a game.

use std::marker::PhantomData;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::interface::Ending;
use crate::model::{Chance, Effort, Metrics, Model, Rng, Searchable};

/// How an episode starts, who moves in it, and what it comes to. This is all that the driver needs.
pub trait Mechanics: Sized + 'static {
    /// What stays the same throughout one episode.
    type World: Send + Sync;

    /// The model. It borrows its world, so that a clone touches no counter that threads share.
    type State<'w>: Model<Action = Self::Action>;

    /// A state without that borrow, for whatever must own both.
    type Detached: Clone + Send + Sync;

    /// One seat's move. Its serde form is what bots and traces see.
    type Action: Copy + Send + Sync + Serialize + DeserializeOwned;

    /// The most that can play, up to 8.
    const SEATS: usize;

    /// How many play in `world`. Where all move at once, it must be [`SEATS`](Self::SEATS).
    fn seats(_world: &Self::World) -> usize {
        Self::SEATS
    }

    /// The first state.
    fn start(world: &Self::World) -> Self::State<'_>;

    /// Takes a state out of its world.
    fn detach(state: &Self::State<'_>) -> Self::Detached;

    /// Puts a detached state back into its world.
    fn attach<'w>(world: &'w Self::World, state: &Self::Detached) -> Self::State<'w>;

    /// When to stop an episode that the rules would let go on.
    fn limits(_world: &Self::World) -> Limits {
        Limits::default()
    }

    /// A step that does not raise this counts towards a stall.
    fn progress(_state: &Self::State<'_>) -> i64 {
        0
    }

    /// Who acts next, in a state that is not over.
    fn to_move(state: &Self::State<'_>) -> Movers;

    /// Refuses an executed action that the rules do not allow in `state`.
    fn check(_state: &Self::State<'_>, _action: Self::Action) -> Result<()> {
        Ok(())
    }

    /// Whether [`check`](Self::check) would pass. It may be quicker, since it words no error.
    fn allows(state: &Self::State<'_>, action: Self::Action) -> bool {
        Self::check(state, action).is_ok()
    }

    /// Advances a real episode by an executed action.
    #[inline]
    fn step(_world: &Self::World, state: &mut Self::State<'_>, action: Self::Action) {
        state.step(action);
    }

    /// Takes the chance steps that are due at the start or after a step, with [`Chance::resolve`].
    #[inline]
    fn resolve_chance(_state: &mut Self::State<'_>, _chance: &mut Chance) -> Result<()> {
        Ok(())
    }

    /// As [`Searchable::resample`]. An agent is handed this in the place of the true state.
    #[inline]
    fn resample<'w>(_state: &Self::State<'w>, _seat: usize, _rng: &mut Rng) -> Option<Self::State<'w>> {
        None
    }

    /// Whether the game has hidden information.
    #[inline]
    fn hides(state: &Self::State<'_>) -> bool {
        Self::resample(state, 0, &mut Rng::idle()).is_some()
    }

    /// The state as a search sees it, if the game can be searched. Traces, `depth` and the
    /// conformance suite use it.
    fn outlook(_state: &Self::State<'_>) -> Option<impl Searchable<Action = Self::Action>> {
        None::<Unsearchable<Self::Action>>
    }

    /// What a trial reports if it stops in `state`. `efforts` has each seat's, which is nothing in a replay.
    fn metrics(state: &Self::State<'_>, ending: Option<Ending>, efforts: &[Effort]) -> Metrics;
}

/// Who acts in a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movers {
    /// This seat, from 0.
    Seat(usize),
    /// Every seat at once. All are shown the same state, and the model is then stepped with each
    /// one's action in the order of the seats.
    All,
}

impl Movers {
    #[inline(always)]
    pub(super) fn seats(self, all: usize) -> Range<usize> {
        match self {
            Self::Seat(seat) => seat..seat + 1,
            Self::All => 0..all,
        }
    }
}

/// When the driver stops an episode that is not over.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// It times out after this many steps.
    pub steps: Option<u64>,
    /// It stalls after this many in a row with no [progress](Mechanics::progress).
    pub idle_steps: Option<u32>,
}

/// The type of an outlook that is never there.
#[derive(Clone)]
struct Unsearchable<A>(std::convert::Infallible, PhantomData<A>);

impl<A: Copy + Send> Model for Unsearchable<A> {
    type Action = A;

    fn step(&mut self, _action: A) {}

    fn is_over(&self) -> bool {
        match self.0 {}
    }
}

impl<A: Copy + Send> Searchable for Unsearchable<A> {
    fn actions(&self) -> impl Iterator<Item = A> {
        std::iter::empty()
    }

    fn default_action(&self) -> A {
        match self.0 {}
    }

    fn value(&self) -> f64 {
        match self.0 {}
    }
}
