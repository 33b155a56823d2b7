//! Kernel-regression UCT, after Yee, Lisý and Bowling (IJCAI 2016).
//!
//! It simulates exact shots. The noise's distribution serves as a kernel, so a shot's value is a weighted
//! mean over its neighbours, which is what it would give under noise.

mod bandit;
mod family;
mod full_budget;
mod tree;

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::shuffleboard::{Shot, Shuffleboard};
use full_budget::FullBudget;
use plyground_core::{Agent, Effort, Observer, Seed};
use tree::TreeSearch;

/// What an experiment can set as `options`.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Options {
    /// Whether every simulation goes to a new shot. The default tree stops at 200 shots a node.
    pub full_budget: bool,
}

pub(super) struct KrUct(Box<dyn Agent<Shuffleboard> + Send>);

impl KrUct {
    pub fn new(options: Options, settings: Settings, seed: Seed) -> Self {
        if options.full_budget {
            Self(Box::new(FullBudget::new(settings, seed)))
        } else {
            Self(Box::new(TreeSearch::new(settings, seed)))
        }
    }
}

impl Agent<Shuffleboard> for KrUct {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.0.act(game)
    }

    fn act_observed(&mut self, game: &Shuffleboard, observer: &mut dyn Observer<Shuffleboard>) -> Shot {
        self.0.act_observed(game, observer)
    }

    fn effort(&self) -> Effort {
        self.0.effort()
    }
}

/// The Gaussian kernel of two offsets in speed and aim, which are given in bandwidths.
fn kernel(one: [f64; 2], other: [f64; 2]) -> f64 {
    libm::exp(-((one[0] - other[0]).powi(2) + (one[1] - other[1]).powi(2)) / 2.0)
}
