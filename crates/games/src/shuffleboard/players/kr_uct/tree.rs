//! The default search: a tree whose nodes hold up to 200 exact shots, with playouts to the round's end.
//!
//! It widens by adding a neighbour of the chosen shot where the density is lowest. Stored results
//! depend on its every choice, so improvements belong under an option.

use rand::RngExt;

use super::kernel;
use crate::shuffleboard::noise::normal_pair;
use crate::shuffleboard::players::basic::knock;
use crate::shuffleboard::players::candidates::candidates;
use crate::shuffleboard::players::{Settings, worth};
use crate::shuffleboard::{Noise, Round, Shot, Shuffleboard};
use plyground_core::{Agent, Effort, Model, Observer, Rng, Seed};

/// In points: the width of the upper bound that selects, and of the lower bound that decides.
const EXPLORATION: f64 = 2.0;
const LOWER_BOUND_WIDTH: f64 = 1.0;

/// A node widens while the square root of its visits, times this, is at least its number of shots.
const WIDENING: f64 = 30.0;

/// It widens no further than this, since each visit weighs all of its shots.
const MAX_SHOTS: usize = 200;

/// How many neighbours are drawn, of which the one with the lowest density is added.
const NEIGHBOUR_DRAWS: usize = 4;

/// How often a playout takes any candidate instead of `knock`'s shot.
const PLAYOUT_EPSILON: f64 = 0.1;

/// The tree stops growing here, at about 200 MiB.
const MAX_NODES: usize = 100_000;

struct Edge {
    shot: Shot,
    /// The candidate that it stems from. Different ones are too far apart to share anything.
    family: usize,
    /// From that candidate, in standard deviations of speed and aim.
    offset: [f64; 2],
    /// The visits and the values of all the node's shots, each weighted by its kernel with this one.
    density: f64,
    weighted_values: f64,
    visits: f64,
    values: f64,
    child: Option<usize>,
}

struct Node {
    round: Round,
    edges: Vec<Edge>,
    visits: f64,
}

impl Edge {
    fn new(shot: Shot, family: usize, offset: [f64; 2]) -> Self {
        Self {
            shot,
            family,
            offset,
            density: 0.0,
            weighted_values: 0.0,
            visits: 0.0,
            values: 0.0,
            child: None,
        }
    }
}

impl Node {
    /// The shot with the highest mean plus `width` times its UCB exploration term.
    fn best(&self, width: f64) -> usize {
        let ln_density = libm::log(self.edges.iter().map(|edge| edge.density).sum::<f64>().max(1.0));
        let bound = |&index: &usize| match self.edges[index] {
            Edge { density: 0.0, .. } => width.signum() * f64::INFINITY,
            Edge { density, weighted_values, .. } => {
                weighted_values / density + width * (ln_density / density).sqrt()
            }
        };
        (0..self.edges.len()).rev().max_by(|one, other| bound(one).total_cmp(&bound(other))).unwrap_or(0)
    }

    fn with_neighbours(&self, mut edge: Edge) -> Edge {
        for other in self.edges.iter().filter(|other| other.family == edge.family) {
            let weight = kernel(edge.offset, other.offset);
            edge.density += weight * other.visits;
            edge.weighted_values += weight * other.values;
        }
        edge
    }

    fn record(&mut self, index: usize, value: f64) {
        let Edge { family, offset, visits, values, .. } = &mut self.edges[index];
        (*visits, *values, self.visits) = (*visits + 1.0, *values + value, self.visits + 1.0);
        let (family, offset) = (*family, *offset);
        for edge in self.edges.iter_mut().filter(|edge| edge.family == family) {
            let weight = kernel(edge.offset, offset);
            edge.density += weight;
            edge.weighted_values += weight * value;
        }
    }
}

pub(super) struct TreeSearch {
    budget: u64,
    noise: Noise,
    rng: Rng,
    nodes: Vec<Node>,
    effort: Effort,
}

impl TreeSearch {
    pub fn new(Settings { search, noise }: Settings, seed: Seed) -> Self {
        Self { budget: search.budget, noise, rng: seed.rng(), nodes: Vec::new(), effort: Effort::default() }
    }

    fn after(&mut self, round: &Round, shot: Shot) -> Round {
        let mut next = round.clone();
        next.step(shot);
        self.effort.updates += 1;
        next
    }

    /// One pass down from `node`. Returns the value for the team that shoots there.
    fn descend(&mut self, node: usize) -> f64 {
        if self.nodes[node].edges.is_empty() {
            let shots = candidates(&self.nodes[node].round);
            self.nodes[node].edges =
                shots.into_iter().zip(0..).map(|(shot, family)| Edge::new(shot, family, [0.0; 2])).collect();
        }
        let here = &self.nodes[node];
        let mut index = here.best(EXPLORATION);
        let (chosen, is_last_shot) = (&here.edges[index], here.round.shots_left() == 1);
        let added = here.edges.iter().filter(|edge| edge.offset != [0.0; 2]).count();
        // After the last shot there is nothing deeper to learn.
        let may_widen = is_last_shot || WIDENING * here.visits.sqrt() >= added as f64;
        if may_widen && chosen.visits > 0.0 && here.edges.len() < MAX_SHOTS {
            let neighbour = |error: [f64; 2]| {
                here.with_neighbours(Edge::new(
                    self.noise.shifted(chosen.shot, error),
                    chosen.family,
                    [0, 1].map(|axis| chosen.offset[axis] + error[axis]),
                ))
            };
            let sparsest = (0..NEIGHBOUR_DRAWS)
                .map(|_| neighbour(normal_pair(&mut self.rng)))
                .min_by(|one, other| one.density.total_cmp(&other.density));
            index = here.edges.len();
            self.nodes[node].edges.extend(sparsest);
        }
        let value = match self.nodes[node].edges[index].child {
            Some(child) => -self.descend(child),
            None => self.expand(node, index),
        };
        self.nodes[node].record(index, value);
        value
    }

    /// Plays the shot, keeps where it leads, and plays the round out from there.
    fn expand(&mut self, node: usize, index: usize) -> f64 {
        let (start, shot) = (self.nodes[node].round.clone(), self.nodes[node].edges[index].shot);
        let mut round = self.after(&start, shot);
        if !round.is_over() && self.nodes.len() < MAX_NODES {
            self.nodes[node].edges[index].child = Some(self.nodes.len());
            self.nodes.push(Node { round: round.clone(), edges: Vec::new(), visits: 0.0 });
        }
        while !round.is_over() {
            let any = self.rng.random_bool(PLAYOUT_EPSILON).then(|| candidates(&round));
            let intended =
                any.map_or_else(|| knock(&round), |shots| shots[self.rng.random_range(0..shots.len())]);
            let executed = self.noise.apply(intended, &mut self.rng);
            round = self.after(&round, executed);
        }
        self.effort.leaves += 1;
        worth::of_round(&round, start.turn())
    }
}

impl Agent<Shuffleboard> for TreeSearch {
    fn act(&mut self, game: &Shuffleboard) -> Shot {
        self.act_observed(game, &mut ())
    }

    fn act_observed(&mut self, game: &Shuffleboard, observer: &mut dyn Observer<Shuffleboard>) -> Shot {
        let (round, limit) = (game.round(), self.effort.updates + self.budget);
        self.nodes.clear();
        self.nodes.push(Node { round: round.clone(), edges: Vec::new(), visits: 0.0 });
        while !round.is_over() && self.effort.updates + round.shots_left() as u64 <= limit {
            self.descend(0);
        }
        let root = &self.nodes[0];
        // A budget that cannot compare two shots counts as a budget hit.
        self.effort.budget_hits += u64::from(!round.is_over() && root.visits < 2.0);
        for edge in root.edges.iter().filter(|edge| edge.density > 0.0) {
            observer.weighed(edge.shot, edge.weighted_values / edge.density);
        }
        root.edges.get(root.best(-LOWER_BOUND_WIDTH)).map_or_else(|| knock(round), |edge| edge.shot)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
