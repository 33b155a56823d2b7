//! Games, setups, episodes and agents without their types, for whatever must play any game.
//!
//! Every [`Environment`](super::Environment) gets these traits. They are not for others to implement, so they can grow.

mod agent;
mod environment;
mod episode;
mod game;
mod setup;
mod snapshot;

pub use game::{AnyGame, Prepared, caught, guarded};
pub use snapshot::initial_snapshot;

use std::any::Any;
use std::ops::Range;

use serde_json::Value;

use super::{
    ActionSpace, AgentParams, Control, Deliberation, Description, Ending, Moves, Pilot, Recording, Trial,
    Variety,
};
use crate::error::Result;
use crate::input::Inputs;
use crate::input::tree::Table;
use crate::learning::{Network, Rules, Sight};
use crate::model::{Effort, Metrics, Seed};
use crate::scene::{Canvas, Futures};
use crate::search::Horizon;

/// A legal action, as a person meets it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// In its JSON form.
    pub action: Value,
    /// What a person calls it.
    pub name: String,
    /// How a person gives it, if not by its name.
    pub control: Option<Control>,
    /// From [`AnySetup::explain`], if the budget was enough: its exact value, and that in words.
    pub value: Option<(f64, String)>,
}

/// A game of episodes, from [`Registry::environment`](super::Registry::environment).
pub trait AnyEnvironment: Send + Sync {
    /// The most that can play an episode.
    fn seats(&self) -> usize;

    /// Its name, parameters and metrics.
    fn described(&self) -> Description;

    /// Whether its seats take turns, with only some actions legal in each.
    #[doc(hidden)]
    fn is_turn_based(&self) -> bool;

    /// The parameter that names the agent of each seat.
    fn seat_keys(&self) -> Vec<String>;

    /// The names of its agents.
    fn agent_names(&self) -> Vec<&str>;

    /// Checks the parameters `given`, whose keys may be dotted. The rest keep their defaults.
    fn setup(&self, given: &Table, inputs: &mut Inputs) -> Result<Box<dyn AnySetup>>;

    /// The episode that a [snapshot](AnyEpisode::snapshot) was taken of.
    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyEpisode>>;

    /// The episode of a `recording` before its first step, and all its actions. It meets the recorded chance.
    #[doc(hidden)]
    fn rewind(&self, recording: &Recording) -> Result<(Box<dyn AnyEpisode>, Vec<Value>)>;

    #[doc(hidden)]
    fn game(&self) -> AnyGame;

    /// The game whose trials are single decisions in its test positions.
    #[doc(hidden)]
    fn positions(&self) -> AnyGame;

    /// The recording of a `trial` with these `moves`, which needs none of its agents. `params` is the whole tree,
    /// and `is_deterministic` says that none of those agents uses chance.
    #[doc(hidden)]
    fn recording_of(
        &self,
        params: &Value,
        inputs: &mut Inputs,
        trial: Trial,
        is_deterministic: bool,
        moves: &Moves,
    ) -> Result<Recording>;
}

/// Checked parameters, with an agent for each seat.
pub trait AnySetup: Send + Sync {
    /// The episode of `trial`, before its first step. It keeps its actions if the trial is recorded.
    fn start(&self, trial: &mut Trial) -> Result<Box<dyn AnyEpisode>>;

    /// A fresh agent for each seat, as `trial` would have them.
    fn agents(&self, trial: &Trial) -> Vec<Box<dyn AnyAgent>>;

    /// Only that of one `seat`.
    fn agent(&self, trial: &Trial, seat: usize) -> Box<dyn AnyAgent>;

    /// The agents of `trial` as a replay names them.
    fn pilots(&self, trial: &Trial) -> Vec<Pilot>;

    /// How the trials differ from each other.
    fn trial_variety(&self) -> Variety;

    /// What the game can tell of the level in `text`, if it has such a check.
    fn check_level(&self, text: &str) -> Option<Value>;

    /// Whether the agent of `seat` heeds its `d` and `k`.
    #[doc(hidden)]
    fn looks_ahead(&self, seat: usize) -> bool;

    /// The [choices](AnyEpisode::choices) in `episode` with their values, by the settings of the agent in `seat`.
    /// It is empty in a game that cannot be searched, and for an agent that does not look ahead.
    fn explain(&self, seat: usize, episode: &dyn AnyEpisode) -> Result<Vec<Choice>>;

    /// What a network would know of its game. It fails if none can be learnt.
    #[doc(hidden)]
    fn learnable(&self) -> Result<Rules>;

    /// The same setup with `player` in the first seat. It may be any of the generic searches, even one that
    /// the game does not list.
    #[doc(hidden)]
    fn led_by(&self, player: &AgentParams) -> Result<Box<dyn AnySetup>>;

    /// Plays `trial` as a sweep would, and shows `watch` each decision.
    #[doc(hidden)]
    fn trace(&self, trial: &mut Trial, watch: &mut dyn FnMut(Deliberation)) -> Result<Metrics>;
}

/// An episode that owns its world. Seats count from 0.
pub trait AnyEpisode: Any + Send + Sync {
    /// How many play.
    fn seats(&self) -> usize;

    /// The seats that act in the next step. There are none once it has ended.
    fn to_move(&self) -> Range<usize>;

    /// Why it has stopped, if it has.
    fn ending(&self) -> Option<Ending>;

    /// The steps played so far.
    fn steps(&self) -> u64;

    /// All the actions there are.
    fn action_space(&self) -> ActionSpace;

    /// The actions that a learner chooses from. Continuous ones may have narrower ranges.
    fn usual_actions(&self) -> ActionSpace;

    /// The actions that a search would try now. If the space is continuous they are only a few of many.
    fn actions(&self) -> Vec<Value>;

    /// Whether each action of the space is legal now. `None` in a game where all always are.
    fn action_mask(&self) -> Option<Vec<bool>>;

    /// As [`action_mask`](Self::action_mask), with a 1 or a 0 for each action of the space.
    #[doc(hidden)]
    fn write_mask(&self, mask: &mut [i8]);

    /// The game's own [`Detached`](super::Environment::Detached) state.
    #[doc(hidden)]
    fn detached(&self) -> &dyn Any;

    /// The dimensions of the [features](Self::features), outermost first.
    fn feature_shape(&self) -> Vec<usize>;

    /// For a recorded copy that follows another episode: the next chance steps are to have these outcomes.
    #[doc(hidden)]
    fn expect_chance(&mut self, outcomes: &[u64]);

    /// Carries out one action, in its JSON form, for each seat that is to move. An error changes nothing.
    fn step(&mut self, actions: &[Value]) -> Result<()>;

    /// As [`step`](Self::step), with the numeric forms one after another.
    fn step_numbers(&mut self, numbers: &[f64]) -> Result<()>;

    /// All that the player in `seat` could see.
    fn observe(&self, seat: usize) -> Value;

    /// Appends the observation of `seat` as numbers. Their count is the same in every state.
    fn features(&self, seat: usize, out: &mut Vec<f32>);

    /// The sum of the rewards of `seat` so far. A step's reward is what it adds to this.
    fn total_reward(&self, seat: usize) -> f64;

    /// What a search takes the state to be worth to `seat`, or else its total reward.
    fn value(&self, seat: usize) -> f64;

    /// The metrics so far, with these `efforts` of the first seats as the costs.
    fn metrics(&self, efforts: &[Effort]) -> Metrics;

    /// An exact copy, which meets the same noise and chance.
    fn duplicate(&self) -> Box<dyn AnyEpisode>;

    /// A copy for the seat to move to think with. It has no noise, and what that seat cannot know is drawn anew,
    /// the chance to come included.
    fn imagine(&self) -> Box<dyn AnyEpisode> {
        self.imagine_as(self.to_move().start, Seed::new(self.steps()).named("imagined"))
    }

    /// As [`imagine`](Self::imagine), for any `seat` and with draws from `seed`.
    fn imagine_as(&self, seat: usize, seed: Seed) -> Box<dyn AnyEpisode>;

    /// Takes the chance to come from `seed`.
    #[doc(hidden)]
    fn reseed(&mut self, seed: Seed);

    /// Whether the game has hidden information.
    fn hides(&self) -> bool;

    /// Whether the game has hidden information, or has had a chance step so far.
    #[doc(hidden)]
    fn is_uncertain(&self) -> bool;

    /// Draws the moment `share` of the way through the last step. Only a recorded episode remembers
    /// the states before, which motion needs.
    fn draw(&self, share: f32, pilots: &[Pilot], futures: Option<&Futures>, canvas: &mut Canvas);

    /// Draws only what `seat` may see. It draws nothing, and returns false, if the game hides something and cannot.
    #[doc(hidden)]
    fn draw_for(&self, seat: usize, pilots: &[Pilot], canvas: &mut Canvas) -> bool;

    /// The legal actions, in a game that can be searched.
    fn choices(&self) -> Vec<Choice>;

    /// The episode so far, if its trial is recorded.
    fn recording(&self, pilots: &[Pilot]) -> Result<Recording>;

    /// All of a recorded episode as text, with the noise to come. It is for passing between processes of
    /// one version; a replay is for keeping.
    fn snapshot(&self) -> Result<String>;

    /// Has `sight` look at the present state.
    #[doc(hidden)]
    fn show(&self, network: &Network, sight: &mut Sight);

    /// Has it look at what each legal action leads to before any chance, and then calls `visit`.
    #[doc(hidden)]
    fn show_afterstates(&self, network: &Network, sight: &mut Sight, visit: &mut dyn FnMut(&Sight));

    /// Plays the action of the afterstate at this `place`. Returns whether chance has followed.
    #[doc(hidden)]
    fn step_to_afterstate(&mut self, place: usize) -> Result<bool>;

    /// The base-10 logarithm of the updates in a plain decision, if the game can be searched.
    #[doc(hidden)]
    fn plain_updates_log10(&self, horizon: Horizon) -> Option<f64>;

    /// Whether the last actions, played again, leave a model that is over as it is.
    #[doc(hidden)]
    fn stays_over(&self) -> bool;

    /// Fails if the pruned search finds another action or value than the plain one. Returns the plain one's updates.
    #[doc(hidden)]
    fn compare_searches(&self, horizon: Horizon) -> Result<u64>;
}

/// The agent of one seat.
pub trait AnyAgent: Send {
    /// Its action in `episode`, in JSON form. It fills in any `futures` that it weighed.
    fn act(&mut self, episode: &dyn AnyEpisode, futures: Option<&mut Futures>) -> Result<Value>;

    /// Acts and plays its action, in an `episode` in which it alone is to move.
    fn play(&mut self, episode: &mut dyn AnyEpisode) -> Result<()>;

    /// Tells it of the steps that have led to `episode`, and of the end if that has come. [`act`](Self::act) does
    /// so too, but an episode that is not recorded knows only its last step.
    fn follow(&mut self, episode: &dyn AnyEpisode) -> Result<()>;

    /// The work done in all decisions so far.
    fn effort(&self) -> Effort;

    /// Makes one decision, and returns the seconds that it took by the `clock`.
    #[doc(hidden)]
    fn time_decision(&mut self, episode: &dyn AnyEpisode, clock: &dyn Fn() -> f64) -> Result<f64>;
}
