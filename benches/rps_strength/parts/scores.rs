//! Scores for every rotation of every guess, by what playing it would have won.

use std::collections::VecDeque;

use plyground::Rng;
use rand::RngExt;

use super::predictors::Predictors;
use super::{Hand, Round, argmax, payoff, random_hand};

/// How a game changes a score.
#[derive(Clone, Copy)]
pub enum Scoring {
    /// The score is multiplied by this, and the payoff added.
    Decayed(f64),
    /// The same, but a tie costs `tie`, and each payoff is blurred by up to `jitter` either way.
    Rough { retention: f64, tie: f64, jitter: f64 },
    /// The payoffs of this many games.
    Window(usize),
    /// A win adds one. A tie and a loss leave only these shares of the score.
    Drop { after_tie: f64, after_loss: f64 },
}

pub struct Scoreboard {
    scoring: Scoring,
    /// Three for each guess, as are `hands`.
    scores: Vec<f64>,
    hands: Vec<Hand>,
    window: VecDeque<Vec<f64>>,
}

impl Scoreboard {
    pub fn new(scoring: Scoring) -> Self {
        Self { scoring, scores: Vec::new(), hands: Vec::new(), window: VecDeque::new() }
    }

    /// Scores the standing guesses against `target`, and takes on the next ones.
    pub fn advance(&mut self, target: Hand, guesses: &[Hand], rng: &mut Rng) {
        let by_hand = [0, 1, 2].map(|hand| payoff(hand, target));
        let payoffs = self.hands.iter().map(|&hand| by_hand[hand]);
        for (score, payoff) in self.scores.iter_mut().zip(payoffs.clone()) {
            *score = match self.scoring {
                Scoring::Decayed(retention) => *score * retention + payoff,
                Scoring::Rough { retention, tie, jitter } => {
                    let blur = jitter * (2.0 * rng.random::<f64>() - 1.0);
                    *score * retention + blur + if payoff == 0.0 { -tie } else { payoff }
                }
                Scoring::Window(_) => *score + payoff,
                Scoring::Drop { .. } if payoff > 0.0 => *score + 1.0,
                Scoring::Drop { after_loss, .. } if payoff < 0.0 => *score * after_loss,
                Scoring::Drop { after_tie, .. } => *score * after_tie,
            };
        }
        if let Scoring::Window(games) = self.scoring {
            self.window.push_back(payoffs.collect());
            if self.window.len() > games {
                for (score, expired) in
                    self.scores.iter_mut().zip(self.window.pop_front().unwrap_or_default())
                {
                    *score -= expired;
                }
            }
        }
        self.hands.clear();
        self.hands.extend(guesses.iter().flat_map(|&guess| [guess, (guess + 1) % 3, (guess + 2) % 3]));
        self.scores.resize(self.hands.len(), 0.0);
    }

    /// The hand with the best score.
    pub fn leader(&self, rng: &mut Rng) -> Hand {
        if self.hands.is_empty() { random_hand(rng) } else { self.hands[argmax(&self.scores, rng)] }
    }

    /// The total weight behind each hand.
    pub fn votes(&self, weight: impl Fn(f64) -> f64) -> [f64; 3] {
        let mut votes = [0.0; 3];
        for (&hand, &score) in self.hands.iter().zip(&self.scores) {
            votes[hand] += weight(score);
        }
        votes
    }
}

/// Predictors with their scores.
pub struct Panel {
    predictors: Predictors,
    pub board: Scoreboard,
}

impl Panel {
    pub fn new(predictors: impl IntoIterator<Item = Predictors>, scoring: Scoring) -> Self {
        Self { predictors: predictors.into_iter().flatten().collect(), board: Scoreboard::new(scoring) }
    }

    /// Takes in the last game, and returns the guesses at the next.
    pub fn advance(&mut self, history: &[Round], rng: &mut Rng) -> Vec<Hand> {
        let mut guesses = Vec::with_capacity(64);
        for predictor in &mut self.predictors {
            predictor.predict(history, &mut guesses, rng);
        }
        self.board.advance(history[history.len() - 1].theirs, &guesses, rng);
        guesses
    }
}
