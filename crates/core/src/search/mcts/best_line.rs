//! UCT for one seat in real time, where random play seldom gets far and the mean of the playouts says little.

use std::ops::Range;

use rand::RngExt;

use super::{Config, EXPLORATION};
use crate::model::{self, Effort, Observer, Rng, Searchable, Seed};
use crate::search::Watcher;
use crate::search::plan::Plan;

/// How often a playout takes the default action where it has a choice.
const IDLENESS: f64 = 0.6;

/// A value is ranked among this many of the decision's first.
const MAX_REFERENCE_VALUES: usize = 256;

#[derive(Debug, Clone)]
struct Node<A> {
    action: A,
    visits: u32,
    rewards: f64,
    /// Empty until its second visit.
    children: Range<usize>,
}

/// It follows the best line that any playout has found, and keeps it until it finds a better one. Values have no fixed
/// scale, so a playout's reward is its rank among the others.
#[derive(Debug, Clone)]
pub(super) struct BestLine<A> {
    config: Config<A>,
    rng: Rng,
    plan: Plan<A>,
    /// Of the plan.
    value: f64,
    nodes: Vec<Node<A>>,
    /// In rising order.
    reference_values: Vec<f64>,
    /// Of the playout under way: its choices with their depths, and the nodes it passed.
    line: Vec<(u32, A)>,
    path: Vec<usize>,
    /// Of this decision.
    effort: Effort,
}

impl<A: Copy> BestLine<A> {
    pub fn new(config: Config<A>, seed: Seed) -> Self {
        let (plan, value, nodes, reference_values, line, path, effort) = Default::default();
        Self { config, rng: seed.rng(), plan, value, nodes, reference_values, line, path, effort }
    }

    /// It imagines at most its budget of steps, or one whole line if that is longer.
    pub fn replan<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        observer: &mut (impl Observer<M> + ?Sized),
    ) -> Effort {
        let Config { horizon, budget, simulations, .. } = self.config;
        self.effort = Effort::default();
        self.plan.advance();
        self.value = self.plan.play(state, horizon.depth(), |_, _| self.effort.updates += 1).value();
        self.reference_values.clear();
        self.nodes.clear();
        self.nodes.push(Node { action: state.default_action(), visits: 1, rewards: 0.0, children: 0..0 });
        while !state.is_over()
            && self.effort.updates + u64::from(horizon.depth()) <= budget
            && self.effort.leaves < simulations
            && !observer.is_cancelled()
        {
            let value = self.play_out(state, observer);
            let reward = self.rank(value);
            for &node in &self.path {
                self.nodes[node].visits += 1;
                self.nodes[node].rewards += reward;
            }
            self.effort.leaves += 1;
            if value > self.value {
                self.value = value;
                self.plan.replace(self.line.iter().copied());
            }
        }
        let choices = state.actions().filter(|&action| !state.is_redundant(action)).count();
        Effort {
            budget_hits: (!state.is_over() && self.effort.leaves < choices as u64).into(),
            ..self.effort
        }
    }

    /// Gives all the `planners` the best of their plans, and returns its first action.
    pub fn agree<M: Searchable<Action = A>>(planners: &mut [Self], state: &M, observer: Watcher<M>) -> A {
        if planners.len() > 1
            && let Some(best) = planners.iter().max_by(|one, other| one.value.total_cmp(&other.value))
        {
            let best = (best.plan.clone(), best.value);
            planners.iter_mut().for_each(|planner| (planner.plan, planner.value) = best.clone());
        }
        let Self { plan, value, config, .. } = &planners[0];
        if let Some(observer) = observer {
            observer.chose(&plan.spell_out(state, config.horizon.depth()), *value);
        }
        plan.first_action(state)
    }

    /// Down the tree and then at random, to the horizon. Beyond the playout's length it takes the default action.
    fn play_out<M: Searchable<Action = A>>(
        &mut self,
        start: &M,
        observer: &mut (impl Observer<M> + ?Sized),
    ) -> f64 {
        let (horizon, length) = (self.config.horizon, self.config.options.playout.unwrap_or(u32::MAX));
        let (mut state, mut node, mut next_choice, mut left_tree_at) = (start.clone(), Some(0), 0, 0);
        self.line.clear();
        self.path.clear();
        self.path.push(0);
        for depth in 0..horizon.depth() {
            let mut action = state.default_action();
            if depth == next_choice {
                left_tree_at = if node.is_some() { depth } else { left_tree_at };
                node = node.and_then(|node| self.select(node, &state));
                self.path.extend(node);
                action = match node {
                    Some(node) => self.nodes[node].action,
                    None if depth - left_tree_at >= length || self.rng.random_bool(IDLENESS) => action,
                    None => model::random_choice(&state, &mut self.rng),
                };
                self.line.push((depth, action));
                next_choice = horizon.next_choice_among(depth, 1);
            }
            state.step(action);
            self.effort.updates += 1;
            observer.imagined(depth + 1, &state);
            if state.is_over() || model::is_chance(&state) {
                break;
            }
        }
        state.value()
    }

    /// The child with the highest upper confidence bound, unless `node` is new.
    fn select<M: Searchable<Action = A>>(&mut self, node: usize, state: &M) -> Option<usize> {
        let (visits, first) = (self.nodes[node].visits, self.nodes.len());
        if self.nodes[node].children.is_empty() && visits > 0 && first < self.config.max_nodes {
            let actions = model::choices(state).filter(|&action| !state.is_redundant(action));
            self.nodes.extend(actions.map(|action| Node { action, visits: 0, rewards: 0.0, children: 0..0 }));
            self.nodes[node].children = first..self.nodes.len();
        }
        let (exploration, ln_visits) =
            (self.config.options.exploration.unwrap_or(EXPLORATION), libm::log(visits.into()));
        let bound = |&child: &usize| match self.nodes[child] {
            Node { visits: 0, .. } => f64::INFINITY,
            Node { visits, rewards, .. } => {
                rewards / f64::from(visits) + exploration * (ln_visits / f64::from(visits)).sqrt()
            }
        };
        self.nodes[node].children.clone().rev().max_by(|one, other| bound(one).total_cmp(&bound(other)))
    }

    /// From 0 to 1.
    fn rank(&mut self, value: f64) -> f64 {
        let (below, up_to) = (
            self.reference_values.partition_point(|&other| other < value),
            self.reference_values.partition_point(|&other| other <= value),
        );
        let rank = (below + up_to + 1) as f64 / (2 * self.reference_values.len() + 2) as f64;
        if self.reference_values.len() < MAX_REFERENCE_VALUES {
            self.reference_values.insert(below, value);
        }
        rank
    }
}
