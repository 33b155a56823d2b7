//! Models that give the next gestures probabilities, where predictors only guess.

use rustc_hash::FxHashMap;

use super::predictors::Chain;
use super::{Round, View};

pub const UNIFORM: [f64; 3] = [1.0 / 3.0; 3];
/// The Krichevsky–Trofimov prior.
const PRIOR: f64 = 0.5;
/// What is left of a node's log-odds after each visit.
const ODDS_RETENTION: f64 = 0.95;

pub trait Forecaster: Send {
    /// Takes in the last game of `history`, and forecasts the other side's next gesture and then its own.
    fn forecast(&mut self, history: &[Round]) -> [[f64; 3]; 2];
}

pub type Forecasters = Vec<Box<dyn Forecaster>>;

/// Markov chains of these orders on all three views, whose counts decay on each visit.
pub fn dirichlet_chains(orders: &[usize], retention: f64) -> Forecasters {
    let chain = |view, order| Box::new(Chain::new(view, order, retention)) as _;
    orders.iter().flat_map(|&order| View::ALL.map(|view| chain(view, order))).collect()
}

/// Context-tree weighting on all three views, with counts that decay on each visit.
pub fn context_trees(depth: usize, retention: f64) -> Forecasters {
    let tree = |view| ContextTree { view, depth, retention, nodes: FxHashMap::default(), path: Vec::new() };
    View::ALL.map(|view| Box::new(tree(view)) as _).into()
}

/// The posterior mean under a symmetric Dirichlet prior.
pub fn posterior_mean(counts: [f64; 3], prior: f64) -> [f64; 3] {
    let total = counts.iter().sum::<f64>() + 3.0 * prior;
    counts.map(|count| (count + prior) / total)
}

impl Forecaster for Chain {
    fn forecast(&mut self, history: &[Round]) -> [[f64; 3]; 2] {
        self.advance(history).map(|counts| posterior_mean(counts, PRIOR))
    }
}

struct ContextTree {
    view: View,
    depth: usize,
    retention: f64,
    /// A node for each side.
    nodes: FxHashMap<u64, [Node; 2]>,
    /// The keys of the present contexts, each with the forecasts of the longer ones.
    path: Vec<(u64, [[f64; 3]; 2])>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    counts: [f64; 3],
    /// In favour of this node's counts, against splitting it.
    log_odds: f64,
}

impl Node {
    fn mixed_with(self, longer: [f64; 3]) -> [f64; 3] {
        let (weight, here) = (1.0 / (1.0 + libm::exp(-self.log_odds)), posterior_mean(self.counts, PRIOR));
        [0, 1, 2].map(|hand| weight * here[hand] + (1.0 - weight) * longer[hand])
    }
}

impl Forecaster for ContextTree {
    fn forecast(&mut self, history: &[Round]) -> [[f64; 3]; 2] {
        let Round { own, theirs } = history[history.len() - 1];
        for (key, longer) in self.path.drain(..) {
            let nodes = self.nodes.entry(key).or_default();
            for ((node, longer), seen) in nodes.iter_mut().zip(longer).zip([theirs, own]) {
                let likelihood_ratio = posterior_mean(node.counts, PRIOR)[seen] / longer[seen];
                node.log_odds = node.log_odds * ODDS_RETENTION + libm::log(likelihood_ratio);
                node.counts = node.counts.map(|count| count * self.retention);
                node.counts[seen] += 1.0;
            }
        }
        let mut forecasts = [UNIFORM; 2];
        for order in (0..=self.depth.min(history.len())).rev() {
            let key = self.view.context(history, order);
            let nodes = self.nodes.get(&key).copied().unwrap_or_default();
            self.path.push((key, forecasts));
            forecasts = [0, 1].map(|side| nodes[side].mixed_with(forecasts[side]));
        }
        forecasts
    }
}
