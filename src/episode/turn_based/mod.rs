//! The short way to an environment, for a searchable model that owns all that it needs.

mod turns;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use turns::Turns;

use super::EpisodeGame;
use crate::error::Result;
use crate::interface::Description;
use crate::model::{Metrics, Rng, Searchable};
use crate::scene::Canvas;

/// A game for one side, or for two who take turns, in which everything is in view.
///
/// It gets the generic searches as its agents, and the parameters that set them. With two sides,
/// `a` wants a high [value](Searchable::value) and `b` a low one, the sign of the last value says
/// who has won, and the game gets `win`, `draw` and ratings. With one, the last value is reported
/// as `value`. Its serde form is what a player observes.
pub trait TurnBased:
    Searchable<Action: PartialEq + Sync + Serialize + DeserializeOwned> + Sync + Serialize + 'static
{
    /// What an experiment can set and sweep, apart from the agents. `()` if there is nothing.
    type Params: Default + Send + Sync + Serialize + DeserializeOwned;

    /// The game's name, and any parameters and metrics of its own.
    fn describe() -> Description;

    /// The first state, with all its chance from `rng`. An error refuses the parameters.
    fn start(params: &Self::Params, rng: &mut Rng) -> Result<Self>;

    /// Draws the state to fill the canvas. `players` says who plays each side.
    fn draw(&self, players: &[String], canvas: &mut Canvas);

    /// Metrics of its own, if it stops in this state.
    fn metrics(&self) -> Metrics {
        Metrics::new()
    }

    /// Every action that can ever be played, if this first state does not offer them all.
    fn all_actions(&self) -> Vec<Self::Action> {
        self.actions().collect()
    }

    /// Appends the state as numbers for a learner. Unless this says otherwise they are all the
    /// values in its serde form, with 0 for text and for none, so they must always be as many.
    fn features(&self, out: &mut Vec<f32>) {
        flatten(&serde_json::to_value(self).unwrap_or_default(), out);
    }

    /// The game to register.
    fn game() -> EpisodeGame<Turns<Self>> {
        EpisodeGame::default()
    }
}

fn flatten(value: &Value, out: &mut Vec<f32>) {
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
        other => out.push(other.as_f64().unwrap_or(0.0) as f32),
    }
}
