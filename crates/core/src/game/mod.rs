//! What a game is, and how its episodes are played.
//!
//! A [`Game`] turns parameters into metrics. Most trials are one episode: an [`Environment`], or more simply a
//! [`TurnBased`] game, says what that is, and an [`EpisodeGame`] adds the agents. One driver, [`Episode`], plays,
//! records and replays them all. `erased` has all of these without their types.

mod agent_params;
mod agents;
mod bot;
mod catalogue;
mod decider;
mod declared_metrics;
mod description;
mod driver;
mod environment;
mod episode_game;
mod erased;
mod film;
mod forfeit;
mod futures;
mod league;
mod lineup;
mod metric;
mod moves;
mod noise;
mod params;
mod pilot;
mod player;
mod positions;
mod recording;
mod registry;
mod setup;
mod trial;
mod turn_based;

pub use agent_params::AgentParams;
pub use agents::Briefing;
use catalogue::Catalogue;
pub use decider::Decider;
pub use description::{Composition, Description, Rungs, Script};
pub use driver::{Ending, Episode, Limits, Movers, Seats};
pub use environment::{ActionSpace, Control, Environment};
pub use episode_game::EpisodeGame;
pub use erased::{
    AnyAgent, AnyEnvironment, AnyEpisode, AnyGame, AnySetup, Choice, Prepared, caught, guarded,
    initial_snapshot,
};
pub use film::Moment;
pub use league::League;
pub use lineup::{Deliberation, Watch};
pub use metric::{Metric, MetricKind, Role, UPDATES_PER_DECISION};
pub use moves::Moves;
pub use params::prepare_given;
pub use pilot::Pilot;
use player::Player;
pub use positions::{POSITIONS, group_of};
pub use recording::Recording;
pub use registry::Registry;
pub use setup::{EpisodeSetup, seat_key};
pub use trial::{Loss, Meter, Trial};
pub use turn_based::{TurnBased, Turns, check_fairness};

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::bots::Program;
use crate::error::Result;
use crate::input::Inputs;
use crate::model::Metrics;
use crate::scene::{Film, Map};

/// Typed parameters in; metrics and a replay out. Add one to a [`Registry`] and it has sweeps,
/// plots and replay files. A game whose trial is one episode gets this from [`episode`](crate::game).
pub trait Game: Send + Sync + 'static {
    /// What an experiment can set and sweep. The default gives every value that it leaves out.
    type Params: Default + Serialize + DeserializeOwned;

    /// Checked parameters, shared by all the trials of a cell.
    type Setup: Send + Sync;

    /// The game's name, parameters and metrics.
    fn describe(&self) -> Description;

    /// The parameters that an experiment starts from, for a game whose type cannot tell them.
    fn defaults(&self) -> Self::Params {
        Self::Params::default()
    }

    /// Checks `params` and loads the files they name. A sweep calls this for every cell before it
    /// runs anything, so refuse here whatever can be refused. A very large sweep calls it again to play the cell.
    fn prepare(&self, params: Self::Params, inputs: &mut Inputs) -> Result<Self::Setup>;

    /// Plays one trial. The result must follow from `setup` and `trial` alone.
    fn play(&self, setup: &Self::Setup, trial: &mut Trial) -> Result<Metrics>;

    /// Plays recorded actions again, with no agent, and returns every metric that is not a cost.
    fn replay(&self, recording: &Recording) -> Result<Metrics>;

    /// How the trials of one cell differ from each other.
    fn variety(&self, _setup: &Self::Setup) -> Variety {
        Variety::Endless
    }

    /// Expands a shorthand such as `{ size = 8, kinds = […] }` into values of the axis `key`. `None`
    /// if it is not one.
    fn expand_axis(&self, _key: &str, _shorthand: &Value) -> Option<Result<Vec<Value>>> {
        None
    }

    /// A recorded run as the window, pictures and pages show it. `None` if the game has no drawing.
    fn film(&self, _recording: &Recording) -> Option<Result<Box<dyn Film>>> {
        None
    }

    /// The world of `trial` as reports draw it. `setup` has only the parameters that the
    /// [worlds come from](Description::worlds_from).
    fn map(&self, _setup: &Self::Setup, _trial: &mut Trial) -> Option<Map> {
        None
    }

    /// The episodes that trials are made of. If they have a name of their own, as the pairings of a
    /// tournament do, a registry lists them as a game too.
    fn environment(&self) -> Option<Arc<dyn AnyEnvironment>> {
        None
    }

    /// This game with an agent that is another program, in the place of any of that name. `None` if it
    /// takes no bots.
    fn with_bot(&self, _name: &str, _program: &Program) -> Option<Result<Self>>
    where
        Self: Sized,
    {
        None
    }
}

/// How the trials of one cell differ from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    /// Each trial draws on chance afresh.
    Endless,
    /// The trials go round this many fixed worlds, and chance differs each time.
    Seeded(u32),
    /// The trials go round this many fixed worlds, and a second lap only repeats the first.
    Fixed(u32),
    /// Each trial draws one of this many fixed worlds and [names](Trial::name_world) it. A second
    /// visit only repeats the first.
    Drawn(u32),
}
