//! What a game says of its episodes.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    AgentParams, Description, Ending, EpisodeGame, Limits, Moment, Movers, Pilot, Recording, Trial, Variety,
};
use crate::error::Result;
use crate::input::Inputs;
use crate::model::{self, Chance, Effort, Metrics, Model, Rng, Searchable, Seed};
use crate::scene::{Canvas, Map, Pace, Pos2, Rect};
use crate::search;

/// The long way to a game of episodes; [`TurnBased`](super::TurnBased) is the short one.
///
/// It is a value, so a game can be defined at run time. Such a game puts what its rules need into its setup and its
/// worlds, from which all the other methods start.
pub trait Environment: Sized + Send + Sync + 'static {
    /// What an experiment can set and sweep. One seat is set by the keys `agent`, `d`, `k`, `budget`
    /// and `options`, and several by the [`AgentParams`] `a`, `b` and so on.
    type Params: Default + Serialize + DeserializeOwned;

    /// Checked parameters, shared by all the trials of a cell.
    type Setup: Send + Sync;

    /// What an agent is told when it is made.
    type Settings: Clone + Send + Sync;

    /// What stays the same throughout one episode.
    type World: Send + Sync;

    /// The model. It borrows its world, so that a clone touches no counter that threads share.
    type State<'w>: Model<Action = Self::Action>;

    /// A state without that borrow, for whatever must own both.
    type Detached: Clone + Send + Sync;

    /// One seat's move. Its serde form is what bots and traces see.
    type Action: Copy + Send + Sync + Serialize + DeserializeOwned;

    /// The most that can play, up to 8.
    const SEATS: usize = 1;

    /// Whether some of its discrete actions are illegal at times, so that a learner needs a mask.
    const MASKS_ACTIONS: bool = false;

    /// What a step is called.
    const STEP: &'static str = "move";

    // From the parameters to the world of a trial.

    /// The game's name, parameters and metrics. `agents` lists the agents' names.
    fn describe(&self, agents: &str) -> Description;

    /// As [`Game::defaults`](super::Game::defaults).
    fn defaults(&self) -> Self::Params {
        Self::Params::default()
    }

    /// The most that can play, if this value allows fewer than [`SEATS`](Self::SEATS).
    fn most_seats(&self) -> usize {
        Self::SEATS
    }

    /// Adds the game's own agents.
    fn agents(game: EpisodeGame<Self>) -> EpisodeGame<Self> {
        game
    }

    /// Checks `params`, loads the files that they name, and says who plays each seat.
    fn prepare(&self, params: Self::Params, inputs: &mut Inputs) -> Result<(Self::Setup, Vec<AgentParams>)>;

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

    /// About the least that a seat can earn in `world`. A forfeit gets this, if the game declares no bound.
    fn lowest_return(_world: &Self::World) -> Option<f64> {
        None
    }

    /// What the game can tell of the level in `text`, such as whether it can be won, if it has such a check.
    fn check_level(_setup: &Self::Setup, _text: &str) -> Option<Value> {
        None
    }

    /// How much noise there is in the execution of actions, in the game's own measure, if the game has any.
    fn noise(_setup: &Self::Setup) -> Option<f64> {
        None
    }

    /// `action` as it comes out in `state`. `noise` is how much there is, with the seat's own stream. An
    /// imagined episode has none.
    fn execute(
        _state: &Self::State<'_>,
        action: Self::Action,
        _noise: Option<(f64, &mut Rng)>,
    ) -> Self::Action {
        action
    }

    // The rules.

    /// How many play in `world`.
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
    fn to_move(_state: &Self::State<'_>) -> Movers {
        Movers::Seat(0)
    }

    /// Refuses an executed action that the rules do not allow in `state`.
    fn check(_state: &Self::State<'_>, _action: Self::Action) -> Result<()> {
        Ok(())
    }

    /// Whether [`check`](Self::check) would pass. It may be quicker, since it words no error.
    fn allows(state: &Self::State<'_>, action: Self::Action) -> bool {
        Self::check(state, action).is_ok()
    }

    /// Sets the `mask`, which is all 0, to 1 for each of `all` the actions that `state` allows.
    #[inline]
    fn mark_allowed(state: &Self::State<'_>, all: &[Self::Action], mask: &mut [i8]) {
        mask.iter_mut().zip(all).for_each(|(flag, &action)| *flag = Self::allows(state, action).into());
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

    // What a player outside the program sees, does and earns.

    /// All the actions there are. They must be the same in all the worlds of one setup.
    fn action_space(world: &Self::World) -> ActionSpace<Self::Action>;

    /// The actions that a learner chooses from. Where they are continuous, it may leave out what no player
    /// would try.
    fn usual_actions(world: &Self::World) -> ActionSpace<Self::Action> {
        Self::action_space(world)
    }

    /// All that the player in `seat` could see, and nothing of the noise to come.
    fn observe(state: &Self::State<'_>, seat: usize) -> Value;

    /// Appends the observation as numbers for a learner. Their count must be the same in every state. By default
    /// they are the numbers in the observation, which must then have no text.
    fn features(state: &Self::State<'_>, seat: usize, out: &mut Vec<f32>) {
        flatten(&Self::observe(state, seat), out);
    }

    /// The dimensions of the features, outermost first, if they are more than a list.
    fn feature_shape(_world: &Self::World) -> Option<Vec<usize>> {
        None
    }

    /// The sum of the rewards of `seat` up to `state`.
    fn total_reward(state: &Self::State<'_>, seat: usize) -> f64;

    /// What `state` is worth to `seat`, beside any other state of the episode. It is the outlook's value
    /// if there is one, and otherwise the total reward.
    fn value_for(state: &Self::State<'_>, seat: usize) -> f64 {
        let Some(outlook) = Self::outlook(state) else { return Self::total_reward(state, seat) };
        let is_mover = Self::to_move(state).seats(Self::SEATS).contains(&seat);
        let is_opposed = is_mover == model::minimises(&outlook);
        outlook
            .value_for(seat)
            .unwrap_or_else(|| if is_opposed { 0.0 - outlook.value() } else { outlook.value() })
    }

    // Replay files.

    /// The game's part of a replay file. Its agents must read as one [`Pilot`] for each seat.
    fn store(world: &Self::World, pilots: &[Pilot], actions: &[Self::Action]) -> Result<Recording>;

    /// Whether two actions are known to be equal, which makes packing them for the journal quicker.
    fn are_equal(_one: Self::Action, _other: Self::Action) -> bool {
        false
    }

    /// Reads what [`store`](Self::store) wrote.
    fn load(&self, recording: &Recording) -> Result<(Self::World, Vec<Self::Action>)>;

    // Pictures.

    /// How long to show the step from `state` with these `actions`.
    fn pace(_world: &Self::World, _state: &Self::State<'_>, _actions: &[Self::Action]) -> Pace {
        Pace::still(0.6)
    }

    /// Where the player is, and whether it has lost there. With this a search's futures can be drawn.
    fn locate(_state: &Self::State<'_>) -> Option<(Pos2, bool)> {
        None
    }

    /// What a person calls `action` in `state`.
    fn action_in_words(_state: &Self::State<'_>, action: Self::Action) -> String {
        name_of(action)
    }

    /// A search's value, for a person to read.
    fn value_in_words(value: f64) -> String {
        crate::wording::format::number(value)
    }

    /// What the player has lost to, such as `pit`, if it has. Reports count these for each named world.
    fn cause_of_loss(_state: &Self::State<'_>) -> Option<&'static str> {
        None
    }

    /// The whole world, on which reports mark where runs were lost. Its places are those of [`locate`](Self::locate).
    fn map(_world: &Self::World) -> Option<Map> {
        None
    }

    /// Draws one moment, to fill the canvas.
    fn draw(moment: &Moment<'_, Self>, canvas: &mut Canvas);

    /// See [`TurnBased::draw_for`](super::TurnBased::draw_for).
    fn draw_for(_state: &Self::State<'_>, _seat: usize, _pilots: &[Pilot], _canvas: &mut Canvas) -> bool {
        false
    }

    /// See [`TurnBased::control`](super::TurnBased::control).
    fn control(_state: &Self::State<'_>, _action: Self::Action) -> Option<Control> {
        None
    }
}

/// How a person gives an action.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Control {
    /// A click within this area of the game's [board](Canvas::board).
    Click(Rect),
    /// A key, by a name such as `R`, `Space` or `Left`. The action keeps its button.
    Key(&'static str),
}

/// All the actions that a seat could ever take, and their numeric form.
#[derive(Debug, Clone, PartialEq)]
pub enum ActionSpace<A = Value> {
    /// One of these. As a number it is its place in the list, from 0.
    Discrete(Vec<A>),
    /// A table with these fields, each from its least to its most. As numbers they come in this order.
    Continuous(Vec<(&'static str, [f64; 2])>),
}

/// An action's JSON form, as plain words.
pub(super) fn name_of(action: impl Serialize) -> String {
    let written = serde_json::to_value(action).unwrap_or_default();
    written.as_str().map_or_else(|| written.to_string(), |name| name.replace('_', " "))
}

/// Appends the numbers and truth values in `value`, with 0 for none.
pub(super) fn flatten(value: &Value, out: &mut Vec<f32>) {
    match value {
        Value::Array(items) => {
            for item in items {
                flatten(item, out);
            }
        }
        Value::Object(table) => {
            for item in table.values() {
                flatten(item, out);
            }
        }
        Value::Bool(truth) => out.push(f32::from(*truth)),
        // The conformance suite refuses this, where a 0 would pass for a feature.
        Value::String(_) => out.push(f32::NAN),
        other => out.push(other.as_f64().unwrap_or(0.0) as f32),
    }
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
