//! Stacking: softmax regression from a few models' logits to the next gesture, fitted by an extended Kalman filter.
//!
//! The models mostly agree, and plain gradient steps would be slow to tell them apart.

use std::array::from_fn;

use super::super::forecasts::{Forecasts, set_column, softmax};

/// The variance of a weight before the first game.
const PRIOR_VARIANCE: f32 = 0.05;
/// What each game adds to the variance of a weight, so that the weights can follow an opponent that changes.
const DRIFT: f32 = 3e-5;

pub(super) struct Stacking<const N: usize> {
    weights: [f32; N],
    covariance: [[f32; N]; N],
    /// As of the latest prediction, as are `chances`.
    inputs: Forecasts<N>,
    chances: [f32; 3],
}

impl<const N: usize> Stacking<N> {
    pub fn new(weights: [f32; N]) -> Self {
        let covariance = from_fn(|row| from_fn(|column| if row == column { PRIOR_VARIANCE } else { 0.0 }));
        Self { weights, covariance, inputs: [[0.0; N]; 3], chances: [1.0 / 3.0; 3] }
    }

    pub fn chances(&self) -> [f32; 3] {
        self.chances
    }

    /// Takes the logits of each of the `N` models.
    pub fn predict(&mut self, logits: impl Iterator<Item = [f32; 3]>) {
        for (index, logits) in logits.enumerate() {
            set_column(&mut self.inputs, index, logits);
        }
        self.chances = softmax(self.inputs.map(|inputs| dot(&self.weights, &inputs)));
    }

    pub fn learn(&mut self, seen: usize) {
        let means: [f32; N] = from_fn(|index| dot(&self.chances, &self.inputs.map(|inputs| inputs[index])));
        let gradients: Forecasts<N> = self.inputs.map(|inputs| from_fn(|index| inputs[index] - means[index]));
        // The Fisher information is a sum over the gestures, and Sherman–Morrison takes in each term.
        for (gradient, chance) in gradients.iter().zip(self.chances) {
            let gain = self.covariance.map(|row| dot(&row, gradient));
            let scale = chance / (1.0 + chance * dot(&gain, gradient));
            for (row, along_row) in self.covariance.iter_mut().zip(gain) {
                for (entry, along_column) in row.iter_mut().zip(gain) {
                    *entry -= along_row * along_column * scale;
                }
            }
        }
        for (index, (weight, row)) in self.weights.iter_mut().zip(&mut self.covariance).enumerate() {
            *weight += dot(row, &gradients[seen]);
            // Without the cap, a long spell with no surprise would make the next step wild.
            if row[index] < PRIOR_VARIANCE {
                row[index] += DRIFT;
            }
        }
    }
}

fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
