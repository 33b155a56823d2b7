//! Falling back on random play while a model's advice does worse than chance.

use rand::RngExt;

use super::contexts::steps;
use crate::rps::Gesture;
use plyground_core::Rng;

/// What is left of the recent payoff after each game.
const RETENTION: f32 = 0.98;
/// A recent payoff this low is three standard deviations worse than luck.
const OUTGUESSED: f32 = -12.0;

/// Recent wins less losses, had the best-supported advice always been followed.
#[derive(Default)]
pub(super) struct Fallback(f32);

impl Fallback {
    /// `support` is for setting out to beat each gesture, as it stood before `seen` was played.
    pub fn learn(&mut self, support: [f32; 3], seen: usize) {
        self.0 = self.0 * RETENTION + [1.0, 0.0, -1.0][steps(argmax(support), seen)];
    }

    /// Leads smaller than `dither` are partly left to chance. It is `None` while the opponent
    /// outguesses the model, when only chance is safe.
    pub fn answer(&self, support: [f32; 3], dither: f32, rng: &mut Rng) -> Option<Gesture> {
        (self.0 > OUTGUESSED).then(|| {
            let support = support.map(|support| support + dither * rng.random::<f32>());
            Gesture::ALL[argmax(support)].beaten_by()
        })
    }
}

/// The index of the gesture with the most support.
pub(super) fn argmax(support: [f32; 3]) -> usize {
    (1..3).fold(0, |best, gesture| if support[gesture] > support[best] { gesture } else { best })
}
