//! `outguess`'s model of one opponent: that of `ensemble`, and beside it models of how an adaptive opponent chooses.
//!
//! Such an opponent keeps guesses at our next gesture, scores their rotations, and follows the best.
//! It sees only the games that we see, so we can make the same guesses and learn how it scores them.

mod averaging;
mod guesses;
mod matches;
mod scores;
mod selector;
mod stacking;
#[cfg(test)]
mod tests;

use super::Predictor;
use super::contexts::{Pair, Side};
use super::fallback::Fallback;
use super::forecasts::{centred, expected_returns};
use super::opponent::OpponentModel;
use crate::rps::{Gesture, Throw};
use averaging::ModelAverage;
use guesses::Guesses;
use plyground_core::Rng;
use scores::Scores;
use selector::Selector;
use stacking::Stacking;

/// It starts out expecting an opponent that follows its best predictor.
const DIRECT_SELECTOR: selector::Prior = selector::Prior { payoff_weight: 1.0, pick_bias: 0.0 };
/// It starts out expecting a second level of selection, among the picks of the first.
const META_SELECTOR: selector::Prior = selector::Prior { payoff_weight: 0.3, pick_bias: 2.0 };

/// The weights that stacking starts from: of the two selectors, the model average, `ensemble`'s two
/// regressions, and its vote in two rotations.
const FIRST_WEIGHTS: [f32; 7] = [0.3, 0.3, 0.2, 0.2, 0.0, 0.0, 0.0];
/// Added to a chance before its logarithm is taken, so that no model can veto a gesture.
const CHANCE_FLOOR: f32 = 0.1;
/// Expected returns closer than this are partly left to chance, since a slim edge does not pay for being predictable.
const DITHER: f32 = 0.08;

pub(in super::super) struct OutguessModel {
    ensemble: OpponentModel,
    guesses: Guesses,
    scores: Scores,
    selectors: [Selector; 2],
    average: ModelAverage,
    stacking: Stacking<{ FIRST_WEIGHTS.len() }>,
    fallback: Fallback,
}

impl Predictor for OutguessModel {
    fn new() -> Self {
        Self {
            ensemble: OpponentModel::new(),
            guesses: Guesses::new(),
            scores: Scores::new(),
            selectors: [DIRECT_SELECTOR, META_SELECTOR].map(Selector::new),
            average: ModelAverage::new(),
            stacking: Stacking::new(FIRST_WEIGHTS),
            fallback: Fallback::default(),
        }
    }

    fn learn(&mut self, throw: Throw) {
        let pair: Pair = [throw.0 as usize, throw.1 as usize];
        let seen = pair[Side::Theirs as usize];
        self.fallback.learn(self.support(), seen);
        self.stacking.learn(seen);
        self.average.learn(seen);
        for selector in &mut self.selectors {
            selector.learn(self.guesses.forecasts(), &self.scores, seen);
        }
        self.scores.learn(self.guesses.forecasts(), pair);
        self.ensemble.learn(throw);
        self.look_ahead(pair);
    }

    fn answer(&self, rng: &mut Rng) -> Option<Gesture> {
        self.fallback.answer(self.support(), DITHER, rng)
    }
}

impl OutguessModel {
    fn support(&self) -> [f32; 3] {
        expected_returns(self.stacking.chances())
    }

    fn look_ahead(&mut self, latest: Pair) {
        let tallies = self.ensemble.habits().present_tallies();
        self.guesses.advance(latest, &tallies);
        let selected =
            self.selectors.each_mut().map(|one| one.predict(self.guesses.forecasts(), &self.scores));
        let chances =
            selected.into_iter().chain([self.average.predict(&tallies)]).chain(self.ensemble.chances());
        let logits = chances.map(|chances| centred(chances.map(|chance| libm::logf(chance + CHANCE_FLOOR))));
        // The vote is for a gesture to beat and not for the likeliest, so it takes two rotations to read as a forecast.
        let [rock, paper, scissors] = self.ensemble.support();
        self.stacking.predict(logits.chain([[rock, paper, scissors], [paper, scissors, rock]]));
    }
}
