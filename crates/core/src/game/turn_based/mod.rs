//! The short way to an environment, for a searchable model that owns all that it needs.

mod declared;
mod fairness;
mod leaks;
mod probing;
mod turns;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use turns::Turns;

use super::environment::flatten;
use super::{Control, EpisodeGame};
use crate::error::Result;
use crate::game::Description;
use crate::model::{Metrics, Rng, Searchable, Seed, Turn};
use crate::scene::Canvas;

/// A game in which up to eight seats and chance take turns.
///
/// It gets the generic searches as its agents, and the parameters that set them. With one seat, the
/// [return](Searchable::return_for) is reported as `value`. With several, the game gets `payoff`, `win`, `draw` and ratings.
pub trait TurnBased:
    Searchable<Action: PartialEq + Sync + Serialize + DeserializeOwned> + Sync + Serialize + 'static
{
    /// What an experiment can set and sweep, apart from the agents: a serde struct with a `Default`, or `()`.
    type Params: Send + Sync;

    /// The game's name, and any parameters and metrics of its own.
    fn describe() -> Description;

    /// The first state. It may draw from `rng`, and must not keep it. An error refuses the parameters.
    fn start(params: &Self::Params, rng: &mut Rng) -> Result<Self>;

    /// Draws the state to fill the canvas. `players` says who plays each side.
    fn draw(&self, players: &[String], canvas: &mut Canvas);

    /// As [`draw`](Self::draw), with only what `seat` can see, in a game that hides something. Unless it returns
    /// true, a person is shown the observation as text.
    fn draw_for(&self, _seat: usize, _players: &[String], _canvas: &mut Canvas) -> bool {
        false
    }

    /// How a person gives a legal `action` in the window. Without one, it has a button.
    fn control(&self, _action: Self::Action) -> Option<Control> {
        None
    }

    /// What a person calls a legal `action`, if not by its JSON form.
    fn action_in_words(&self, _action: Self::Action) -> Option<String> {
        None
    }

    /// Metrics of its own, if it stops in this state.
    fn metrics(&self) -> Metrics {
        Metrics::new()
    }

    /// All that `seat` can see. It is the state's serde form unless this says otherwise. A game that leaves
    /// anything out needs [`resample`](Searchable::resample).
    fn observe(&self, _seat: usize) -> impl Serialize {
        self
    }

    /// Every action that can ever be played, if the first decision does not offer them all.
    fn all_actions(&self) -> Vec<Self::Action> {
        self.actions().collect()
    }

    /// Appends the state as numbers for a learner, always as many. Unless this says otherwise they are the numbers
    /// and truth values in its serde form, with 0 for none. That form must then have no text and no enums.
    fn features(&self, out: &mut Vec<f32>) {
        flatten(&serde_json::to_value(self).unwrap_or_default(), out);
    }

    /// As [`features`](Self::features), for one seat. Where anything is hidden, they are by default the numbers in
    /// that seat's observation.
    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        if self.hides() {
            flatten(&serde_json::to_value(self.observe(seat)).unwrap_or_default(), out);
        } else {
            self.features(out);
        }
    }

    /// The dimensions of the features, outermost first, such as planes, rows and columns.
    fn feature_shape(&self) -> Option<Vec<usize>> {
        None
    }

    /// A few words on `seat`, for its [`Nameplate`](crate::scene::Nameplate): whether it is to move, has won or has tied.
    fn status(&self, seat: usize) -> &'static str {
        let rivals = || (0..self.seats()).filter(|&other| other != seat).map(|other| self.return_for(other));
        match self.return_for(seat) {
            _ if !self.is_over() && self.turn() == Turn::Seat(seat) => "to move",
            own if !self.is_over() || rivals().any(|other| other > own) => "",
            own if rivals().any(|other| other == own) => "ties",
            _ => "wins",
        }
    }

    /// For a game that has been through [`check_fairness`] by itself. After an error it must hand its agents
    /// nothing but their observations, and only the searches are refused.
    #[doc(hidden)]
    fn fairness(_params: &Self::Params) -> Option<Result<()>> {
        None
    }

    /// The game to register.
    fn game() -> EpisodeGame<Turns<Self>>
    where
        Self::Params: Default + Serialize + DeserializeOwned,
    {
        EpisodeGame::default()
    }
}

/// Says why the agents of `G` could see what their seats cannot, if playing it shows that.
pub fn check_fairness<G: TurnBased>(params: &G::Params) -> Result<()> {
    fairness::examine::<G>(params, true).map(drop)
}

/// The first state, and whether it has drawn on the stream of `seed`.
fn start<G: TurnBased>(params: &G::Params, seed: Seed) -> Result<(G, bool)> {
    let mut rng = seed.rng();
    Ok((G::start(params, &mut rng)?, rng != seed.rng()))
}
