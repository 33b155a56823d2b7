//! `ensemble`'s model of one opponent: habits give forecasts, advisers mix them, and a last vote decides.

use super::contexts::{Pair, Side};
use super::fallback::Fallback;
use super::forecasts::{Forecasts, leaders, set_column};
use super::habits::{FORECASTS, Habits};
use super::hedge::Hedge;
use super::regression::Regression;
use super::{Predictor, hedge, regression};
use crate::rps::{Gesture, Throw};
use plyground_core::Rng;

const STEADY_HEDGE: hedge::Hyperparameters = hedge::Hyperparameters { retention: 0.995, learning_rate: 0.17 };
const NIMBLE_HEDGE: hedge::Hyperparameters = hedge::Hyperparameters { retention: 0.95, learning_rate: 0.6 };
const GREEDY_HEDGE: hedge::Hyperparameters = hedge::Hyperparameters { retention: 0.98, learning_rate: 1.0 };
const FINAL_VOTE: hedge::Hyperparameters = hedge::Hyperparameters { retention: 0.995, learning_rate: 0.22 };

const STEADY_REGRESSION: regression::Hyperparameters =
    regression::Hyperparameters { rate: 0.0001, early_boost: 40.0, weight_boost: 300.0, retention: 0.999 };
const PATIENT_REGRESSION: regression::Hyperparameters =
    regression::Hyperparameters { rate: 0.000_02, early_boost: 150.0, weight_boost: 250.0, retention: 1.0 };
const NIMBLE_REGRESSION: regression::Hyperparameters =
    regression::Hyperparameters { rate: 0.0003, early_boost: 10.0, weight_boost: 200.0, retention: 0.999 };

/// Votes closer than this are partly left to chance.
const DITHER: f32 = 0.01;

const ADVISERS: usize = 6;

enum Adviser {
    Hedge(Hedge<FORECASTS>),
    Regression(Regression<FORECASTS>),
}

impl Adviser {
    fn advise(&mut self, forecasts: &Forecasts<FORECASTS>) -> [f32; 3] {
        match self {
            Self::Hedge(hedge) => hedge.advise(forecasts),
            Self::Regression(regression) => regression.advise(forecasts),
        }
    }

    fn learn(&mut self, forecasts: &Forecasts<FORECASTS>, seen: usize) {
        match self {
            Self::Hedge(hedge) => hedge.learn(forecasts, seen),
            Self::Regression(regression) => regression.learn(forecasts, seen),
        }
    }
}

pub(in super::super) struct OpponentModel {
    habits: Habits,
    forecasts: Forecasts<FORECASTS>,
    /// Each with the side whose gestures it predicts.
    advisers: [(Adviser, Side); ADVISERS],
    advice: Forecasts<ADVISERS>,
    final_vote: Hedge<ADVISERS>,
    support: [f32; 3],
    fallback: Fallback,
}

impl Predictor for OpponentModel {
    fn new() -> Self {
        let hedge = |settings| Adviser::Hedge(Hedge::new(settings));
        let regression = |settings| Adviser::Regression(Regression::new(settings));
        Self {
            habits: Habits::new(),
            forecasts: [[0.0; FORECASTS]; 3],
            advisers: [
                (regression(PATIENT_REGRESSION), Side::Theirs),
                (regression(NIMBLE_REGRESSION), Side::Theirs),
                (hedge(STEADY_HEDGE), Side::Theirs),
                (hedge(NIMBLE_HEDGE), Side::Theirs),
                // These play as a learning opponent would against us, and the final vote's
                // rotations turn that into an answer.
                (hedge(GREEDY_HEDGE), Side::Own),
                (regression(STEADY_REGRESSION), Side::Own),
            ],
            advice: [[0.0; ADVISERS]; 3],
            final_vote: Hedge::new(FINAL_VOTE),
            support: [0.0; 3],
            fallback: Fallback::default(),
        }
    }

    fn learn(&mut self, (own, theirs): Throw) {
        let pair: Pair = [own as usize, theirs as usize];
        let seen = pair[Side::Theirs as usize];
        self.fallback.learn(self.support, seen);
        self.final_vote.learn(&self.advice, seen);
        for (adviser, side) in &mut self.advisers {
            adviser.learn(&self.forecasts, pair[*side as usize]);
        }
        self.habits.learn(pair);
        self.look_ahead();
    }

    fn answer(&self, rng: &mut Rng) -> Option<Gesture> {
        self.fallback.answer(self.support, DITHER, rng)
    }
}

impl OpponentModel {
    /// The support for setting out to beat each gesture.
    pub(super) fn support(&self) -> [f32; 3] {
        self.support
    }

    pub(super) fn habits(&self) -> &Habits {
        &self.habits
    }

    /// The chances of the opponent's next gesture, by the patient regression and by the nimble one.
    pub(super) fn chances(&self) -> impl Iterator<Item = [f32; 3]> {
        self.advisers.iter().filter_map(|adviser| match adviser {
            (Adviser::Regression(regression), Side::Theirs) => Some(regression.chances()),
            _ => None,
        })
    }

    fn look_ahead(&mut self) {
        self.habits.forecast(&mut self.forecasts);
        for (index, (adviser, _)) in self.advisers.iter_mut().enumerate() {
            // Advisers differ in scale, so each is judged only by the gesture it would pick.
            set_column(&mut self.advice, index, leaders(adviser.advise(&self.forecasts)));
        }
        self.support = self.final_vote.advise(&self.advice);
    }
}
