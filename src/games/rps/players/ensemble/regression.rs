//! Online softmax regression from forecasts to the next gesture.
//!
//! It is slower to learn than Hedge, but adds up forecasts that are each only part of the truth.

use super::lanes::{Blend, Forecasts, Lanes, Rotations, agreement};

/// Games that the early boost treats as already played, so that the first steps are not wild.
const HEAD_START: f32 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// The step size in the long run.
    pub rate: f32,
    /// Steps are larger by this many times `rate`, over the square root of the games played.
    pub early_boost: f32,
    /// Steps grow by this factor of a weight's size, which favours the few forecasts that matter
    /// over the many that are noise.
    pub favouritism: f32,
    /// What is left of a weight after each game.
    pub retention: f32,
}

pub(super) struct Regression {
    settings: Settings,
    weights: Vec<Rotations>,
    /// As of the latest advice.
    chances: [f32; 3],
    games: f32,
}

impl Regression {
    pub fn new(settings: Settings, forecasts: usize) -> Self {
        Self { settings, weights: vec![Rotations::default(); forecasts], chances: [1.0 / 3.0; 3], games: 0.0 }
    }

    /// The expected return of setting out to beat each gesture.
    pub fn advise(&mut self, forecasts: &[Forecasts]) -> [f32; 3] {
        let mut blend = Blend::default();
        for (weights, forecasts) in self.weights.iter().zip(forecasts) {
            blend.include(forecasts, weights);
        }
        let logits = blend.total();
        let highest = logits.into_iter().fold(f32::MIN, f32::max);
        let odds = logits.map(|logit| libm::expf(logit - highest));
        self.chances = odds.map(|odd| odd / (odds[0] + odds[1] + odds[2]));
        let [rock, paper, scissors] = self.chances;
        [rock - scissors, paper - rock, scissors - paper]
    }

    /// `forecasts` are those of the latest advice.
    pub fn learn(&mut self, forecasts: &[Forecasts], seen: usize) {
        let Settings { rate, early_boost, favouritism, retention } = self.settings;
        self.games += 1.0;
        let rate = rate * (1.0 + early_boost / (self.games + HEAD_START).sqrt());
        let mut surprise = self.chances.map(|chance| -chance * rate);
        surprise[seen] += rate;
        for (weights, forecasts) in self.weights.iter_mut().zip(forecasts) {
            let [plain, once, twice] = *weights;
            let size = (plain * plain + once * once + twice * twice).map(f32::sqrt);
            // Without the cap, large weights and large steps would feed each other.
            let stride = size.min(Lanes::splat(1.0)) * favouritism + 1.0;
            let gradient = agreement(forecasts, surprise);
            *weights = [
                plain * retention + gradient[0] * stride,
                once * retention + gradient[1] * stride,
                twice * retention + gradient[2] * stride,
            ];
        }
    }
}
