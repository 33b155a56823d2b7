//! Online softmax regression from forecasts to the next gesture.
//!
//! It is slower to learn than Hedge, but adds up forecasts that are each only part of the truth.

use super::forecasts::{Forecasts, Rotations, blend, column, expected_returns, set_column, softmax};

/// Games that the early boost treats as already played, so that the first steps are not wild.
const HEAD_START: f32 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Hyperparameters {
    /// The step size in the long run.
    pub rate: f32,
    /// Steps are larger by this many times `rate`, over the square root of the games played.
    pub early_boost: f32,
    /// Steps grow by this factor of a weight's size, which favours the few forecasts that matter
    /// over the many that are noise.
    pub weight_boost: f32,
    /// What is left of a weight after each game.
    pub retention: f32,
}

pub(super) struct Regression<const N: usize> {
    settings: Hyperparameters,
    weights: Box<Rotations<N>>,
    /// As of the latest advice.
    chances: [f32; 3],
    games: f32,
}

impl<const N: usize> Regression<N> {
    pub fn new(settings: Hyperparameters) -> Self {
        Self { settings, weights: Box::new([[0.0; N]; 3]), chances: [1.0 / 3.0; 3], games: 0.0 }
    }

    /// The expected return of setting out to beat each gesture.
    pub fn advise(&mut self, forecasts: &Forecasts<N>) -> [f32; 3] {
        self.chances = softmax(blend(forecasts, &self.weights));
        expected_returns(self.chances)
    }

    pub fn chances(&self) -> [f32; 3] {
        self.chances
    }

    /// `forecasts` are those of the latest advice.
    pub fn learn(&mut self, forecasts: &Forecasts<N>, seen: usize) {
        let Hyperparameters { rate, early_boost, weight_boost, retention } = self.settings;
        self.games += 1.0;
        let rate = rate * (1.0 + early_boost / (self.games + HEAD_START).sqrt());
        let mut error = self.chances.map(|chance| -chance * rate);
        error[seen] += rate;
        let along = |[a, b, c]: [f32; 3]| a * error[0] + b * error[1] + c * error[2];
        let weights = &mut *self.weights;
        for index in 0..N {
            let [rock, paper, scissors] = column(forecasts, index);
            let [plain, once, twice] = column(weights, index);
            let size = (plain * plain + once * once + twice * twice).sqrt();
            // Without the cap, large weights and large steps would feed each other.
            let stride = 1.0 + weight_boost * if size < 1.0 { size } else { 1.0 };
            let stepped = [
                plain * retention + stride * along([rock, paper, scissors]),
                once * retention + stride * along([scissors, rock, paper]),
                twice * retention + stride * along([paper, scissors, rock]),
            ];
            set_column(weights, index, stepped);
        }
    }
}
