//! What a game says of its episodes.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ActionSpace, AgentParams, EpisodeGame, Mechanics, Moment, Pilot};
use crate::error::Result;
use crate::input::Inputs;
use crate::interface::{Description, Recording, Trial, Variety};
use crate::model::{self, Rng, Searchable, Seed};
use crate::scene::{Canvas, Map, Pace, Pos2};
use crate::search;

/// A whole game of episodes: its parameters, its agents and its worlds, on top of its [`Mechanics`]
/// and the three traits below. [`TurnBased`](super::TurnBased) is the short way to one.
pub trait Environment: Observations + Recordings + Drawing {
    /// What an experiment can set and sweep. One seat is set by the keys `agent`, `d`, `k`, `budget`
    /// and `options`, and several by the [`AgentParams`] `a`, `b` and so on.
    type Params: Default + Serialize + DeserializeOwned;

    /// Checked parameters, shared by all the trials of a cell.
    type Setup: Send + Sync;

    /// What an agent is told when it is made.
    type Settings: Clone + Send + Sync;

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
}

/// What a player outside the program sees, does and earns.
pub trait Observations: Mechanics {
    /// Whether some of its discrete actions are illegal at times, so that a learner needs a mask.
    const MASKS_ACTIONS: bool = false;

    /// All the actions there are. They must be the same in all the worlds of one setup.
    fn action_space(world: &Self::World) -> ActionSpace<Self::Action>;

    /// The actions that a learner chooses from. Where they are continuous, it may leave out what no player
    /// would try.
    fn usual_actions(world: &Self::World) -> ActionSpace<Self::Action> {
        Self::action_space(world)
    }

    /// All that the player in `seat` could see, and nothing of the noise to come.
    fn observe(state: &Self::State<'_>, seat: usize) -> Value;

    /// Appends the observation as numbers for a learner. Their count must be the same in every state.
    fn features(state: &Self::State<'_>, seat: usize, out: &mut Vec<f32>);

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
}

/// How an episode is kept in a replay file.
pub trait Recordings: Mechanics {
    /// The game's part of a replay file. Its agents must read as one [`Pilot`] for each seat.
    fn store(world: &Self::World, pilots: &[Pilot], actions: &[Self::Action]) -> Result<Recording>;

    /// Whether two actions are known to be equal, which makes packing them for the journal quicker.
    fn are_equal(_one: Self::Action, _other: Self::Action) -> bool {
        false
    }

    /// Reads what [`store`](Self::store) wrote.
    fn load(recording: &Recording) -> Result<(Self::World, Vec<Self::Action>)>;
}

/// How an episode looks.
pub trait Drawing: Mechanics {
    /// What a step is called.
    const STEP: &'static str = "move";

    /// How long to show the step from `state` with these `actions`.
    fn pace(_world: &Self::World, _state: &Self::State<'_>, _actions: &[Self::Action]) -> Pace {
        Pace::still(0.6)
    }

    /// Where the player is, and whether it has lost there. With this a search's futures can be drawn.
    fn locate(_state: &Self::State<'_>) -> Option<(Pos2, bool)> {
        None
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
}
