//! The model of one opponent: habits give forecasts, advisers mix them, and a last vote decides.
//!
//! It draws on no chance, so replaying a history rebuilds it exactly.

use super::contexts::{Pair, Side, steps};
use super::forecasts::{Forecasts, leaders, set_column};
use super::habits::{FORECASTS, Habits};
use super::hedge::{self, Hedge};
use super::regression::{self, Regression};
use crate::games::rps::Throw;

const STEADY_HEDGE: hedge::Settings = hedge::Settings { retention: 0.995, sharpness: 0.17 };
const NIMBLE_HEDGE: hedge::Settings = hedge::Settings { retention: 0.95, sharpness: 0.6 };
const GREEDY_HEDGE: hedge::Settings = hedge::Settings { retention: 0.98, sharpness: 1.0 };
const FINAL_VOTE: hedge::Settings = hedge::Settings { retention: 0.995, sharpness: 0.22 };

const STEADY_REGRESSION: regression::Settings =
    regression::Settings { rate: 0.0001, early_boost: 40.0, favouritism: 300.0, retention: 0.999 };
const PATIENT_REGRESSION: regression::Settings =
    regression::Settings { rate: 0.000_02, early_boost: 150.0, favouritism: 250.0, retention: 1.0 };
const NIMBLE_REGRESSION: regression::Settings =
    regression::Settings { rate: 0.0003, early_boost: 10.0, favouritism: 200.0, retention: 0.999 };

/// What is left of the model's form after each game.
const FORM_RETENTION: f32 = 0.98;
/// Form this low is three standard deviations worse than luck.
const OUTGUESSED: f32 = -12.0;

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

pub(super) struct OpponentModel {
    habits: Habits,
    forecasts: Forecasts<FORECASTS>,
    /// Each with the side whose gestures it predicts.
    advisers: [(Adviser, Side); ADVISERS],
    advice: Forecasts<ADVISERS>,
    final_vote: Hedge<ADVISERS>,
    support: [f32; 3],
    /// Recent wins less losses, had the best-supported advice always been followed.
    form: f32,
}

impl OpponentModel {
    pub fn replaying(history: &[Throw]) -> Self {
        let hedge = |settings| Adviser::Hedge(Hedge::new(settings));
        let regression = |settings| Adviser::Regression(Regression::new(settings));
        let mut model = Self {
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
        for (adviser, side) in &mut self.advisers {
            adviser.learn(&self.forecasts, pair[*side as usize]);
        }
        self.habits.learn(pair);
        self.look_ahead();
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

/// The index of the gesture with the most support.
pub(super) fn favourite(support: [f32; 3]) -> usize {
    (1..3).fold(0, |best, gesture| if support[gesture] > support[best] { gesture } else { best })
}
