//! Opponents that keep a posterior over models of the other side, and answer its predictive distribution.

use plyground::Rng;

use super::Opponent;
use crate::parts::forecasters::{Forecasters, UNIFORM, context_trees, dirichlet_chains, posterior_mean};
use crate::parts::{Hand, Round, Strategy, draw, expected_payoffs};

pub const FAMILY: [Opponent; 3] = [
    ("bayes-trees", || Box::new(Averager::new([context_trees(6, 0.85)], 0.85, 6.0))),
    ("bayes-chains", || Box::new(Averager::new([dirichlet_chains(&[0, 1, 2, 3, 5], 0.8)], 0.82, 7.0))),
    ("bayes-mixed", || {
        Box::new(Averager::new([context_trees(4, 0.7), dirichlet_chains(&[1, 2, 4], 0.92)], 0.87, 8.0))
    }),
];

/// Bayesian model averaging over every rotation of its forecasts, with forgetting.
struct Averager {
    forecasters: Forecasters,
    /// What each model expects of the other side: six for each forecaster.
    forecasts: Vec<[f64; 3]>,
    log_likelihoods: Vec<f64>,
    /// What is left of a log-likelihood after each game.
    retention: f64,
    /// Of the softmax over expected payoffs from which it draws. Always taking the best is easy to exploit.
    sharpness: f64,
}

impl Averager {
    fn new(forecasters: impl IntoIterator<Item = Forecasters>, retention: f64, sharpness: f64) -> Self {
        let forecasters: Forecasters = forecasters.into_iter().flatten().collect();
        let models = 6 * forecasters.len();
        Self {
            forecasters,
            forecasts: vec![UNIFORM; models],
            log_likelihoods: vec![0.0; models],
            retention,
            sharpness,
        }
    }
}

impl Strategy for Averager {
    fn choose(&mut self, rng: &mut Rng) -> Hand {
        let mut odds = [0.0; 3];
        for (forecast, &log_likelihood) in self.forecasts.iter().zip(&self.log_likelihoods) {
            let weight = libm::exp(log_likelihood);
            odds = [0, 1, 2].map(|hand| odds[hand] + weight * forecast[hand]);
        }
        let payoffs = expected_payoffs(posterior_mean(odds, 0.0));
        draw(payoffs.map(|payoff| libm::exp(self.sharpness * payoff)), rng)
    }

    fn learn(&mut self, history: &[Round], _rng: &mut Rng) {
        let theirs = history[history.len() - 1].theirs;
        for (log_likelihood, forecast) in self.log_likelihoods.iter_mut().zip(&self.forecasts) {
            // It is measured against chance, which keeps its exponential in range.
            *log_likelihood = *log_likelihood * self.retention + libm::log(3.0 * forecast[theirs]);
        }
        self.forecasts.clear();
        for [rock, paper, scissors] in self.forecasters.iter_mut().flat_map(|model| model.forecast(history)) {
            self.forecasts.extend([
                [rock, paper, scissors],
                [scissors, rock, paper],
                [paper, scissors, rock],
            ]);
        }
    }
}
