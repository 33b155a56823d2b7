//! Bayesian model averaging over every rotation of every tally, with a fixed share for switching between them.
//!
//! Against an opponent that draws from fixed odds it settles on those odds, where regression keeps wavering.

use super::super::forecasts::{Forecasts, Rotations, blend, centred, column, set_column, sum};
use super::super::habits::TALLIES;

/// Added to the count of each gesture: Laplace's rule of succession.
const PSEUDOCOUNT: f32 = 1.0;
/// The chance in each game that the opponent switches to another model.
const SWITCH_RATE: f32 = 0.002;
const MODELS: f32 = 3.0 * TALLIES as f32;

pub(super) struct ModelAverage {
    posterior: Rotations<TALLIES>,
    /// As of the latest prediction.
    forecasts: Forecasts<TALLIES>,
}

impl ModelAverage {
    pub fn new() -> Self {
        Self { posterior: [[1.0 / MODELS; TALLIES]; 3], forecasts: [[0.0; TALLIES]; 3] }
    }

    /// The chances of the opponent's next gesture.
    pub fn predict(&mut self, tallies: &[[f32; TALLIES]; 3]) -> [f32; 3] {
        for index in 0..TALLIES {
            let [rock, paper, scissors] = column(tallies, index);
            let scale = 1.0 / (rock + paper + scissors + 3.0 * PSEUDOCOUNT);
            set_column(&mut self.forecasts, index, centred([rock * scale, paper * scale, scissors * scale]));
        }
        blend(&self.forecasts, &self.posterior).map(|backing| 1.0 / 3.0 + backing)
    }

    pub fn learn(&mut self, seen: usize) {
        for (rotation, posterior) in self.posterior.iter_mut().enumerate() {
            for (weight, backing) in posterior.iter_mut().zip(&self.forecasts[(seen + 3 - rotation) % 3]) {
                *weight *= 1.0 / 3.0 + backing;
            }
        }
        let scale = (1.0 - SWITCH_RATE) / sum(self.posterior.as_flattened());
        for weight in self.posterior.as_flattened_mut() {
            *weight = *weight * scale + SWITCH_RATE / MODELS;
        }
    }
}
