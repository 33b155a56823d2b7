//! A model of the opponent's selector: it follows one rotation of one guess, drawn by a softmax over their scores.
//!
//! Online gradient ascent on the likelihood, with AdaGrad's step sizes, learns which scores it goes
//! by and which guesses it has at all.

use super::super::forecasts::{Forecasts, Rotations, blend, highest, rough_exp, sum};
use super::guesses::{GUESSES, MATCHED, PLAIN};
use super::scores::{MIDDLE_PAYOFFS, SCORES, STREAK, Scores};

/// The share of games in which the opponent is taken to follow a guess, and not chance.
const FOLLOW_RATE: f32 = 0.9;
/// The first bias of the plain guesses that do not come from history matching.
const UNMATCHED_BIAS: f32 = -0.5;
/// The first weight of a streak, as a share of that of a payoff.
const STREAK_SHARE: f32 = 0.3;
const WEIGHT_STEPS: AdaGrad = AdaGrad { rate: 0.3, squares: 1.0 };
const BIAS_STEPS: AdaGrad = AdaGrad { rate: 2.0, squares: 0.1 };

/// What is assumed before the first game.
pub(super) struct Prior {
    /// The weight of recent payoffs.
    pub payoff_weight: f32,
    /// The bias of the guesses that are themselves a selector's pick.
    pub pick_bias: f32,
}

#[derive(Clone, Copy)]
struct AdaGrad {
    rate: f32,
    /// The sum of the squared gradients so far.
    squares: f32,
}

impl AdaGrad {
    fn step_size(&mut self, squared_gradient: f32) -> f32 {
        self.squares += squared_gradient;
        self.rate / self.squares.sqrt()
    }
}

pub(super) struct Selector {
    weights: [f32; SCORES],
    weight_steps: [AdaGrad; SCORES],
    /// One for each guess, whatever its rotation.
    biases: [f32; GUESSES],
    /// The biases share a step size, so that a guess that is seldom followed moves little.
    bias_steps: AdaGrad,
    /// The chance that each rotation is followed, as of the latest prediction.
    followed: Rotations<GUESSES>,
    chances: [f32; 3],
}

impl Selector {
    pub fn new(Prior { payoff_weight, pick_bias }: Prior) -> Self {
        let mut weights = [0.0; SCORES];
        for score in MIDDLE_PAYOFFS {
            weights[score] = payoff_weight;
        }
        weights[STREAK] = STREAK_SHARE * payoff_weight;
        let mut biases = [0.0; GUESSES];
        biases[MATCHED..PLAIN].fill(UNMATCHED_BIAS);
        biases[PLAIN..].fill(pick_bias);
        Self {
            weights,
            weight_steps: [WEIGHT_STEPS; SCORES],
            biases,
            bias_steps: BIAS_STEPS,
            followed: [[0.0; GUESSES]; 3],
            chances: [1.0 / 3.0; 3],
        }
    }

    /// The chances of the opponent's next gesture.
    pub fn predict(&mut self, guesses: &Forecasts<GUESSES>, scores: &Scores) -> [f32; 3] {
        self.followed = [self.biases; 3];
        let logits = self.followed.as_flattened_mut();
        for (weight, scores) in self.weights.into_iter().zip(scores.iter()) {
            for (logit, score) in logits.iter_mut().zip(scores) {
                *logit += weight * score;
            }
        }
        let best = highest(logits);
        for logit in logits.iter_mut() {
            *logit = rough_exp(*logit - best);
        }
        let scale = 1.0 / sum(logits);
        for odds in logits {
            *odds *= scale;
        }
        self.chances = blend(guesses, &self.followed).map(chance);
        self.chances
    }

    /// `guesses` and `scores` are those of the latest prediction.
    pub fn learn(&mut self, guesses: &Forecasts<GUESSES>, scores: &Scores, seen: usize) {
        // By each logit, the gradient is the posterior chance that it was followed less the prior one.
        let mut by_logit = self.followed;
        for (rotation, gradients) in by_logit.iter_mut().enumerate() {
            for (gradient, &backing) in gradients.iter_mut().zip(&guesses[(seen + 3 - rotation) % 3]) {
                *gradient *= chance(backing) / self.chances[seen] - 1.0;
            }
        }
        for ((weight, steps), scores) in
            self.weights.iter_mut().zip(&mut self.weight_steps).zip(scores.iter())
        {
            let mut terms = by_logit;
            for (term, score) in terms.as_flattened_mut().iter_mut().zip(scores) {
                *term *= score;
            }
            let gradient = sum(terms.as_flattened());
            *weight += steps.step_size(gradient * gradient) * gradient;
        }
        let [plain, once, twice] = by_logit;
        let by_bias: [f32; GUESSES] = std::array::from_fn(|index| plain[index] + once[index] + twice[index]);
        let step_size = self.bias_steps.step_size(sum(&by_bias.map(|gradient| gradient * gradient)));
        for (bias, gradient) in self.biases.iter_mut().zip(by_bias) {
            *bias += step_size * gradient;
        }
    }
}

/// The chance of a gesture that a forecast backs this strongly.
fn chance(backing: f32) -> f32 {
    1.0 / 3.0 + FOLLOW_RATE * backing
}
