//! Opponents that let all predictors vote by their scores, where others follow only the best.

use plyground::Rng;

use super::Opponent;
use crate::parts::predictors::Occurrence::{Latest, Majority};
use crate::parts::predictors::{chains, matchers};
use crate::parts::scores::Panel;
use crate::parts::scores::Scoring::Decayed;
use crate::parts::{Hand, Round, Strategy, argmax, draw};

pub const FAMILY: [Opponent; 3] = [
    ("mix-squares", || {
        let panel = Panel::new([matchers(&[3, 5, 20], Latest)], Decayed(0.85));
        Box::new(Mixer::best_of(panel, Weighting::Power(2)))
    }),
    ("mix-drawn", || {
        let panel = Panel::new([matchers(&[3, 15], Latest), chains(&[0, 1, 2], 0.7)], Decayed(0.92));
        Box::new(Mixer::drawn_from(panel, Weighting::Exponential(0.8)))
    }),
    ("mix-hedge", || {
        let predictors = [matchers(&[3, 9], Latest), matchers(&[6], Majority), chains(&[2, 3], 0.6)];
        Box::new(Mixer::best_of(Panel::new(predictors, Decayed(0.82)), Weighting::Exponential(1.2)))
    }),
];

/// How a score becomes a weight.
#[derive(Clone, Copy)]
pub enum Weighting {
    /// A score below zero has no weight.
    Power(i32),
    Exponential(f64),
}

pub struct Mixer {
    panel: Panel,
    weighting: Weighting,
    is_drawn: bool,
}

impl Mixer {
    /// Plays the hand with the most votes.
    pub fn best_of(panel: Panel, weighting: Weighting) -> Self {
        Self { panel, weighting, is_drawn: false }
    }

    /// Plays each hand in proportion to its votes.
    pub fn drawn_from(panel: Panel, weighting: Weighting) -> Self {
        Self { panel, weighting, is_drawn: true }
    }
}

impl Strategy for Mixer {
    fn choose(&mut self, rng: &mut Rng) -> Hand {
        let votes = self.panel.board.votes(|score| match self.weighting {
            Weighting::Power(power) => (0..power).fold(1.0, |weight, _| weight * score.max(0.0)),
            Weighting::Exponential(sharpness) => libm::exp(sharpness * score),
        });
        if self.is_drawn && votes != [0.0; 3] { draw(votes, rng) } else { argmax(&votes, rng) }
    }

    fn learn(&mut self, history: &[Round], rng: &mut Rng) {
        self.panel.advance(history, rng);
    }
}
