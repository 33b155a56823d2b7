//! The model of one opponent: habits give forecasts, advisers mix them, and a last vote decides.
//!
//! It draws on no chance, so replaying a history rebuilds it exactly.

use super::contexts::{Pair, Side, steps};
use super::habits::{FORECASTS, Habits};
use super::hedge::{self, Hedge};
use super::lanes::{Forecasts, LANES, leaders};
use super::regression::{self, Regression};
use crate::games::rps::Throw;

const STEADY_HEDGE: hedge::Settings = hedge::Settings { retention: 0.995, sharpness: 0.17 };
const NIMBLE_HEDGE: hedge::Settings = hedge::Settings { retention: 0.95, sharpness: 0.6 };
const GREEDY_HEDGE: hedge::Settings = hedge::Settings { retention: 0.98, sharpness: 1.0 };
const FICKLE_HEDGE: hedge::Settings = hedge::Settings { retention: 0.9, sharpness: 1.5 };
const FINAL_VOTE: hedge::Settings = hedge::Settings { retention: 0.995, sharpness: 0.22 };

const STEADY_REGRESSION: regression::Settings =
    regression::Settings { rate: 0.0001, early_boost: 40.0, favouritism: 300.0, retention: 0.999 };
const NIMBLE_REGRESSION: regression::Settings =
    regression::Settings { rate: 0.001, early_boost: 0.0, favouritism: 100.0, retention: 0.99 };

/// What is left of the model's form after each game.
const FORM_RETENTION: f32 = 0.98;
/// Form this low is two standard deviations worse than luck.
const OUTGUESSED: f32 = -8.0;

enum Adviser {
    Hedge(Hedge),
    Regression(Regression),
}

impl Adviser {
    fn advise(&mut self, forecasts: &[Forecasts]) -> [f32; 3] {
        match self {
            Self::Hedge(hedge) => hedge.advise(forecasts),
            Self::Regression(regression) => regression.advise(forecasts),
        }
    }

    fn learn(&mut self, forecasts: &[Forecasts], seen: usize) {
        match self {
            Self::Hedge(hedge) => hedge.learn(forecasts, seen),
            Self::Regression(regression) => regression.learn(forecasts, seen),
        }
    }
}

pub(super) struct Model {
    habits: Habits,
    forecasts: Vec<Forecasts>,
    /// By the side whose gestures they predict. Those for our own side play as a learning opponent
    /// would against us, and the final vote's rotations turn that into an answer.
    advisers: [[Adviser; LANES]; 2],
    advice: [Forecasts; 2],
    final_vote: Hedge,
    support: [f32; 3],
    /// Recent wins less losses, had the best-supported advice always been followed.
    form: f32,
}

impl Model {
    pub fn replaying(history: &[Throw]) -> Self {
        let hedge = |settings| Adviser::Hedge(Hedge::new(settings, FORECASTS));
        let regression = |settings| Adviser::Regression(Regression::new(settings, FORECASTS));
        let advice = [Forecasts::default(); 2];
        let mut model = Self {
            habits: Habits::new(),
            forecasts: vec![Forecasts::default(); FORECASTS],
            advisers: [
                [
                    hedge(STEADY_HEDGE),
                    regression(STEADY_REGRESSION),
                    hedge(GREEDY_HEDGE),
                    hedge(FICKLE_HEDGE),
                ],
                [
                    hedge(STEADY_HEDGE),
                    regression(STEADY_REGRESSION),
                    hedge(NIMBLE_HEDGE),
                    regression(NIMBLE_REGRESSION),
                ],
            ],
            advice,
            final_vote: Hedge::new(FINAL_VOTE, advice.len()),
            support: [0.0; 3],
            form: 0.0,
        };
        for &throw in history {
            model.learn(throw);
        }
        model
    }

    /// The support for setting out to beat each gesture, or `None` while the opponent outguesses
    /// the model, when only chance is safe.
    pub fn support(&self) -> Option<[f32; 3]> {
        (self.form > OUTGUESSED).then_some(self.support)
    }

    pub fn learn(&mut self, (own, theirs): Throw) {
        let pair: Pair = [own as usize, theirs as usize];
        let seen = pair[Side::Theirs as usize];
        self.form = self.form * FORM_RETENTION + [1.0, 0.0, -1.0][steps(favourite(self.support), seen)];
        self.final_vote.learn(&self.advice, seen);
        for (advisers, seen) in self.advisers.iter_mut().zip(pair) {
            for adviser in advisers {
                adviser.learn(&self.forecasts, seen);
            }
        }
        self.habits.learn(pair);
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        self.habits.forecast(&mut self.forecasts);
        for (advisers, advice) in self.advisers.iter_mut().zip(&mut self.advice) {
            for (lane, adviser) in advisers.iter_mut().enumerate() {
                for (lanes, support) in advice.iter_mut().zip(adviser.advise(&self.forecasts)) {
                    lanes.0[lane] = support;
                }
            }
            // Advisers differ in scale, so each is judged only by the gesture it would pick.
            *advice = leaders(*advice);
        }
        self.support = self.final_vote.advise(&self.advice);
    }
}

/// The index of the gesture with the most support.
pub(super) fn favourite(support: [f32; 3]) -> usize {
    (1..3).fold(0, |best, gesture| if support[gesture] > support[best] { gesture } else { best })
}
