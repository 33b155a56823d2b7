//! A network with one hidden layer that says what a position is worth to the team that shoots next.

use std::str::FromStr;

use super::features::{self, Features};
use crate::games::shuffleboard::Round;

pub(super) const HIDDEN: usize = 64;

/// The rows: one for each feature, and then for each stage the hidden biases, the output weights,
/// and a row whose first number is the output's bias.
pub(super) const ROWS: usize = features::COUNT + 3 * Round::SHOTS;

pub(super) type Row = [f32; HIDDEN];

#[derive(Debug, Clone)]
pub(super) struct Network {
    pub rows: Vec<Row>,
}

/// The first of a stage's three rows.
pub(super) fn stage_row(features: &Features) -> usize {
    features::COUNT + 3 * features.stage
}

impl Network {
    pub fn hidden(&self, features: &Features) -> Row {
        let mut sums = self.rows[stage_row(features)];
        for (&value, row) in features.values.iter().zip(&self.rows).filter(|&(&value, _)| value != 0.0) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
        }
        sums.map(|sum| sum.max(0.0))
    }

    /// In points.
    pub fn value(&self, features: &Features) -> f32 {
        let (weights, bias) = (&self.rows[stage_row(features) + 1], self.rows[stage_row(features) + 2][0]);
        bias + self.hidden(features).iter().zip(weights).map(|(unit, weight)| unit * weight).sum::<f32>()
    }
}

/// Reads a row a line.
impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let row = |line: &str| {
            line.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok()
        };
        let rows = text.lines().map(row).collect::<Option<Vec<Row>>>();
        rows.filter(|rows| rows.len() == ROWS)
            .map(|rows| Self { rows })
            .ok_or("the weights do not fit the network")
    }
}
