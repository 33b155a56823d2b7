//! The noise with which the actions of one episode are executed.

use serde::{Deserialize, Serialize};

use super::{Environment, EpisodeSetup, Trial};
use crate::model::Rng;

/// The default has none, as in an imagined episode.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Noise {
    amount: f64,
    /// One for each seat, or none in a game without noise.
    streams: Vec<Rng>,
}

impl Noise {
    /// What [`Environment::execute`] takes for an action of `seat`.
    pub fn of(&mut self, seat: usize) -> Option<(f64, &mut Rng)> {
        Some((self.amount, self.streams.get_mut(seat)?))
    }
}

impl<E: Environment> EpisodeSetup<E> {
    pub(super) fn trial_noise(&self, trial: &Trial) -> Noise {
        let streams = (0..self.seats.len() as u64).map(|seat| trial.seed().named("noise").nth(seat).rng());
        E::noise(&self.own).map(|amount| Noise { amount, streams: streams.collect() }).unwrap_or_default()
    }
}
