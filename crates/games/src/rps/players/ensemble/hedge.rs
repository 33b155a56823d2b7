//! Hedge: a vote among forecasts, weighted exponentially by what following each would have won.
//!
//! It is quick to find one forecast that is right, but cannot add up several partial ones.

use super::forecasts::{Forecasts, Rotations, blend, column, highest, rough_exp, set_column, sum};

#[derive(Clone, Copy)]
pub(super) struct Hyperparameters {
    /// What is left of past winnings after each game.
    pub retention: f32,
    /// The logarithm of the weight that one more win is worth.
    pub learning_rate: f32,
}

pub(super) struct Hedge<const N: usize> {
    settings: Hyperparameters,
    winnings: Box<Rotations<N>>,
}

impl<const N: usize> Hedge<N> {
    pub fn new(settings: Hyperparameters) -> Self {
        Self { settings, winnings: Box::new([[0.0; N]; 3]) }
    }

    /// The support for setting out to beat each gesture.
    pub fn advise(&self, forecasts: &Forecasts<N>) -> [f32; 3] {
        let best = highest(self.winnings.as_flattened());
        let mut weights = *self.winnings;
        for weight in weights.as_flattened_mut() {
            *weight = rough_exp((*weight - best) * self.settings.learning_rate);
        }
        let total = sum(weights.as_flattened());
        blend(forecasts, &weights).map(|votes| votes / total)
    }

    pub fn learn(&mut self, forecasts: &Forecasts<N>, seen: usize) {
        let (retention, winnings) = (self.settings.retention, &mut *self.winnings);
        // Expecting `seen` wins, expecting the next gesture loses, and expecting the third ties.
        let [wins, losses, ties] = [0, 1, 2].map(|steps| &forecasts[(seen + steps) % 3]);
        for index in 0..N {
            let (win, loss, tie) = (wins[index], losses[index], ties[index]);
            let [plain, once, twice] = column(winnings, index).map(|past| past * retention);
            set_column(winnings, index, [plain + (win - loss), once + (tie - win), twice + (loss - tie)]);
        }
    }
}
