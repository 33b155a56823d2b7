//! What a user may choose of the dynamics.

use serde::{Deserialize, Serialize};

use crate::Result;
use plyground_stats::dynamics::Selection;

/// The flags of `plyground dynamics`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DynamicsOptions {
    /// The strength of selection, in α-rank and the Moran process
    #[arg(long, default_value_t = Self::default().alpha, allow_negative_numbers = true)]
    pub alpha: f64,

    /// The individuals in their population
    #[arg(long, value_name = "M", default_value_t = Self::default().population)]
    pub population: u32,

    /// Rank by OpenSpiel's local selection model, in which a mutant and a resident meet only each other
    #[arg(long)]
    pub local: bool,

    /// Each kind's share at first, in the order of the table [default: the even mix]
    #[arg(long, value_name = "X,…", value_delimiter = ',', allow_hyphen_values = true)]
    pub start: Vec<f64>,

    /// When to report the mix of the replicator equation [default: 101 times that suit the payoffs]
    #[arg(long, value_name = "T,…", value_delimiter = ',', allow_hyphen_values = true)]
    pub times: Vec<f64>,

    /// The chance that a step of the Moran process is a mutation
    #[arg(long, default_value_t = Self::default().mutation, allow_negative_numbers = true)]
    pub mutation: f64,

    /// The length of the Moran process. A generation has a step for each individual
    #[arg(long, value_name = "N", default_value_t = Self::default().generations)]
    pub generations: u64,

    /// Use only the cells with these settings; <, <=, >, >= and != work too
    #[arg(long = "where", value_name = "KEY=VALUE,…")]
    #[serde(rename = "where")]
    pub selection: Vec<String>,

    /// The root of the Moran process's chance, and the bootstrap's
    #[arg(skip)]
    pub seed: u64,
}

impl Default for DynamicsOptions {
    fn default() -> Self {
        Self {
            alpha: 1.0,
            population: 50,
            local: false,
            start: Vec::new(),
            times: Vec::new(),
            mutation: 0.01,
            generations: 100_000,
            selection: Vec::new(),
            seed: 1,
        }
    }
}

impl DynamicsOptions {
    pub(super) fn selection_at(&self, alpha: f64) -> Result<Selection> {
        Selection::new(alpha, self.population)
            .map(|selection| if self.local { selection.local() } else { selection })
    }
}
