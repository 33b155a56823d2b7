//! A network with one hidden layer of rectified linear units, and linear outputs for each stage of a round.

use super::features::Features;
use crate::shuffleboard::Round;

#[derive(Debug, Clone)]
pub(super) struct Network<const HIDDEN: usize> {
    pub features: fn(&Round) -> Features,
    pub inputs: usize,
    pub outputs: usize,
    /// One for each input. Then for each stage the hidden biases, a row for each output's weights, and a
    /// row that starts with the outputs' biases.
    pub rows: Vec<[f32; HIDDEN]>,
}

impl<const HIDDEN: usize> Network<HIDDEN> {
    pub fn row_count(inputs: usize, outputs: usize) -> usize {
        inputs + Round::SHOTS * (outputs + 2)
    }

    /// Reads a row a line. `None` if they do not fit.
    pub fn parse(
        text: &str,
        features: fn(&Round) -> Features,
        inputs: usize,
        outputs: usize,
    ) -> Option<Self> {
        let row = |line: &str| {
            line.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok()
        };
        let rows = text.lines().map(row).collect::<Option<Vec<_>>>()?;
        (rows.len() == Self::row_count(inputs, outputs)).then_some(Self { features, inputs, outputs, rows })
    }

    /// The first of a stage's rows.
    pub fn stage_row(&self, stage: usize) -> usize {
        self.inputs + stage * (self.outputs + 2)
    }

    pub fn hidden(&self, features: &Features) -> [f32; HIDDEN] {
        let mut sums = self.rows[self.stage_row(features.stage)];
        for (&value, row) in features.values.iter().zip(&self.rows).filter(|&(&value, _)| value != 0.0) {
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum += value * weight;
            }
        }
        sums.map(|sum| sum.max(0.0))
    }

    pub fn output(&self, stage: usize, hidden: &[f32; HIDDEN], output: usize) -> f32 {
        let rows = &self.rows[self.stage_row(stage) + 1..];
        let bias = rows[self.outputs][output];
        bias + hidden.iter().zip(&rows[output]).map(|(unit, weight)| unit * weight).sum::<f32>()
    }

    /// The first output, which for a value network is what `round` is worth to the team that shoots next.
    pub fn value(&self, round: &Round) -> f32 {
        let features = (self.features)(round);
        self.output(features.stage, &self.hidden(&features), 0)
    }

    /// A network whose one output at `stage` is the sum of this one's outputs times `factors`. It gives 0
    /// at other stages. Outputs are linear, so a search pays for one of them instead of all.
    pub fn weighted_sum(&self, factors: &[f32], stage: usize) -> Self {
        let mut sum = Self { outputs: 1, rows: self.rows[..self.inputs].to_vec(), ..*self };
        sum.rows.resize(Self::row_count(self.inputs, 1), [0.0; HIDDEN]);
        let (from, to) = (self.stage_row(stage), sum.stage_row(stage));
        sum.rows[to] = self.rows[from];
        for (output, factor) in factors.iter().enumerate() {
            for (total, weight) in sum.rows[to + 1].iter_mut().zip(&self.rows[from + 1 + output]) {
                *total += factor * weight;
            }
            sum.rows[to + 2][0] += factor * self.rows[from + 1 + self.outputs][output];
        }
        sum
    }
}
