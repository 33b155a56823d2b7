//! What a game says of its episodes.

use std::marker::PhantomData;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ActionSpace, AgentParams, Ending, EpisodeGame, Moment, Pilot};
use crate::error::Result;
use crate::input::Inputs;
use crate::interface::{Description, Recording, Trial, Variety};
use crate::model::{Effort, Metrics, Model, Rng, Searchable, Seed};
use crate::scene::{Canvas, Pace, Pos2};
use crate::search;

/// The episodes of a game: how one starts, who moves, what they see, and how it is stored and drawn.
/// [`TurnBased`](super::TurnBased) is the short way to one.
pub trait Environment: Sized + 'static {
    /// What an experiment can set and sweep. One seat is set by the keys `agent`, `d`, `k`, `budget`
    /// and `options`, and several by the [`AgentParams`] `a`, `b` and so on.
    type Params: Default + Serialize + DeserializeOwned;

    /// Checked parameters, shared by all the trials of a cell.
    type Setup: Send + Sync;

    /// What stays the same throughout one episode.
    type World: Send + Sync;

    /// The model. It borrows its world, so that a clone touches no counter that threads share.
    type State<'w>: Model<Action = Self::Action>;

    /// A state without that borrow, for whatever must own both.
    type Detached: Clone + Send + Sync;

    /// One seat's move. Its serde form is what bots and traces see.
    type Action: Copy + Send + Sync + Serialize + DeserializeOwned;

    /// What an agent is told when it is made.
    type Settings: Clone + Send + Sync;

    /// How many play.
    const SEATS: usize;

    /// What a step is called.
    const STEP: &'static str = "move";

    /// The game's name, parameters and metrics. `agents` lists the agents' names.
    fn describe(agents: &str) -> Description;

    /// Adds the game's own agents.
    fn agents(game: EpisodeGame<Self>) -> EpisodeGame<Self>;

    /// Checks `params`, loads the files that they name, and says who plays each seat.
    fn prepare(params: Self::Params, inputs: &mut Inputs) -> Result<(Self::Setup, Vec<AgentParams>)>;

    /// What to tell an agent that has these `search` settings.
    fn settings(setup: &Self::Setup, search: search::Settings) -> Self::Settings;

    /// How the trials of a cell differ, given whether any of its agents uses chance.
    fn variety(_setup: &Self::Setup, _agents_use_chance: bool) -> Variety {
        Variety::Endless
    }

    /// The world of `trial`, from its seed. `variety` is the cell's.
    fn world(setup: &Self::Setup, variety: Variety, trial: &mut Trial) -> Result<Self::World>;

    /// The root of the chance of the agent in `seat`.
    fn agent_seed(trial: Seed, seat: usize) -> Seed {
        trial.named("player").nth(seat as u64)
    }

    /// The first state.
    fn start(world: &Self::World) -> Self::State<'_>;

    /// Takes a state out of its world.
    fn detach(state: &Self::State<'_>) -> Self::Detached;

    /// Puts it back.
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

    /// All the actions there are.
    fn action_space(world: &Self::World) -> ActionSpace<Self::Action>;

    /// `action` as it comes out. `noise` is the seat's own stream, and `None` in an imagined episode.
    fn execute(_setup: &Self::Setup, action: Self::Action, _noise: Option<&mut Rng>) -> Self::Action {
        action
    }

    /// Refuses an executed action that the rules do not allow in `state`.
    fn check(_state: &Self::State<'_>, _action: Self::Action) -> Result<()> {
        Ok(())
    }

    /// Advances a real episode by an executed action.
    #[inline]
    fn step(_world: &Self::World, state: &mut Self::State<'_>, action: Self::Action) {
        state.step(action);
    }

    /// The state as a search sees it, if the game can be searched. Traces, `depth` and the
    /// conformance suite use it.
    fn outlook(_state: &Self::State<'_>) -> Option<impl Searchable<Action = Self::Action>> {
        None::<Unsearchable<Self::Action>>
    }

    /// All that the player in `seat` could see, and nothing of the noise to come.
    fn observe(state: &Self::State<'_>, seat: usize) -> Value;

    /// Appends that as numbers for a learner, as many in every state.
    fn features(state: &Self::State<'_>, seat: usize, out: &mut Vec<f32>);

    /// The sum of the rewards of `seat` up to `state`.
    fn total_reward(state: &Self::State<'_>, seat: usize) -> f64;

    /// What a trial reports if it stops in `state`. `efforts` has each seat's, which is nothing in a replay.
    fn metrics(state: &Self::State<'_>, ending: Option<Ending>, efforts: &[Effort]) -> Metrics;

    /// The game's part of a replay file. Its agents must read as one [`Pilot`] for each seat.
    fn store(world: &Self::World, pilots: &[Pilot], actions: &[Self::Action]) -> Result<Recording>;

    /// Reads what [`store`](Self::store) wrote.
    fn load(recording: &Recording) -> Result<(Self::World, Vec<Self::Action>)>;

    /// How long to show the step from `state` with these `actions`.
    fn pace(_world: &Self::World, _state: &Self::State<'_>, _actions: &[Self::Action]) -> Pace {
        Pace::still(0.6)
    }

    /// Where the player is, and whether it has lost there. With this a search's futures can be drawn.
    fn locate(_state: &Self::State<'_>) -> Option<(Pos2, bool)> {
        None
    }

    /// Draws one moment, to fill the canvas.
    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas);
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
    /// It stalls after this many in a row with no [progress](Environment::progress).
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
