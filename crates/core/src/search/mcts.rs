//! Monte Carlo tree search with UCT (Kocsis and Szepesvári, 2006).

use std::ops::Range;

use rand::RngExt;

use super::Horizon;
use super::plan::Plan;
use crate::model::{self, Agent, Effort, Observer, Rng, Searchable, Seed};

const EXPLORATION: f64 = 0.7;

/// How often a playout takes the default action where it has a choice.
const IDLENESS: f64 = 0.6;

/// A value is ranked among this many of the decision's first.
const MAX_REFERENCE_VALUES: usize = 256;

/// Beyond this the tree stops growing, and playouts go on from its leaves.
const MAX_NODES: usize = 1 << 20;

#[derive(Debug, Clone)]
struct Node<A> {
    action: A,
    visits: u32,
    rewards: f64,
    /// Empty until its second visit.
    children: Range<usize>,
}

/// UCT over the d/k tree, which spends its whole budget on each decision. A budget too small to try
/// each action once counts among [`Effort::budget_hits`].
///
/// Values have no fixed scale, so a playout's reward is its rank among the others. A lone player
/// follows the best line that any playout has found, and keeps it until it finds a better one.
/// Against an opponent or chance it takes the most visited action. The tree ends at the first chance step, and at the
/// first move where something is hidden, with a fresh determinisation for each playout. Of several seats, all the
/// others are taken to play against the mover.
#[derive(Debug, Clone)]
pub(crate) struct Mcts<A> {
    horizon: Horizon,
    budget: u64,
    rng: Rng,
    plan: Plan<A>,
    nodes: Vec<Node<A>>,
    /// In rising order.
    reference_values: Vec<f64>,
    /// Of the playout under way: its choices with their depths, and the nodes it passed.
    line: Vec<(u32, A)>,
    path: Vec<usize>,
    /// Whether any playout has met chance or hidden information.
    is_uncertain: bool,
    effort: Effort,
}

impl<A: Copy> Mcts<A> {
    /// An agent that imagines at most `budget` steps for each decision, or one whole line if that is longer.
    pub fn new(horizon: Horizon, budget: u64, seed: Seed) -> Self {
        Self {
            horizon,
            budget,
            rng: seed.rng(),
            plan: Plan::default(),
            nodes: Vec::new(),
            reference_values: Vec::new(),
            line: Vec::new(),
            path: Vec::new(),
            is_uncertain: false,
            effort: Effort::default(),
        }
    }

    /// Returns the value that it expects.
    fn replan<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        observer: &mut (impl Observer<M> + ?Sized),
    ) -> f64 {
        let (depth, limit) = (self.horizon.depth(), self.effort.updates + self.budget);
        self.plan.advance();
        let mut best = self.plan.play(state, depth, |_, _| self.effort.updates += 1).value();
        self.reference_values.clear();
        self.nodes.clear();
        self.nodes.push(Node { action: state.default_action(), visits: 1, rewards: 0.0, children: 0..0 });
        while !state.is_over() && self.effort.updates + u64::from(depth) <= limit && !observer.is_cancelled()
        {
            let value = self.play_out(state, observer);
            let reward = self.rank(value);
            for &node in &self.path {
                self.nodes[node].visits += 1;
                self.nodes[node].rewards += reward;
            }
            self.effort.leaves += 1;
            if value > best {
                best = value;
                self.plan.replace(self.line.iter().copied());
            }
        }
        let playouts = self.nodes[0].visits as usize - 1;
        let choices = state.actions().filter(|&action| !state.is_redundant(action)).count();
        self.effort.budget_hits += u64::from(!state.is_over() && playouts < choices);
        if M::SIDES > 1 || self.is_uncertain {
            let favourite =
                self.nodes[self.nodes[0].children.clone()].iter().rev().max_by_key(|child| child.visits);
            self.plan.replace(favourite.map(|child| (0, child.action)).into_iter());
        }
        best
    }

    /// Down the tree and then at random, to the horizon.
    fn play_out<M: Searchable<Action = A>>(
        &mut self,
        start: &M,
        observer: &mut (impl Observer<M> + ?Sized),
    ) -> f64 {
        let (seat, horizon) = (model::mover(start), self.horizon);
        let world = start.resample(seat, &mut self.rng);
        let hides = world.is_some();
        let (mut state, mut node, mut next_choice) = (world.unwrap_or_else(|| start.clone()), Some(0), 0);
        self.line.clear();
        self.path.clear();
        self.path.push(0);
        for depth in 0..self.horizon.depth() {
            let mut action = state.default_action();
            if depth == next_choice {
                node = node.and_then(|node| self.select(node, &state, seat));
                self.path.extend(node);
                action = match node {
                    Some(node) => self.nodes[node].action,
                    None if self.rng.random_bool(IDLENESS) => action,
                    None => state
                        .actions()
                        .nth(self.rng.random_range(0..state.actions().count().max(1)))
                        .unwrap_or(action),
                };
                self.line.push((depth, action));
                next_choice = horizon.next_choice_among(depth, state.seats() as u32);
            }
            state.step(action);
            self.effort.updates += 1;
            observer.imagined(depth + 1, &state);
            if hides || model::is_chance(&state) {
                (node, self.is_uncertain) = (None, true);
            }
            for _ in 0..self.budget {
                if depth + 1 == horizon.depth() || !model::is_chance(&state) {
                    break;
                }
                state.resolve(state.sample(&mut self.rng));
                self.effort.updates += 1;
            }
            if state.is_over() || model::is_chance(&state) {
                break;
            }
        }
        state.value_for(seat).unwrap_or_else(|| state.value())
    }

    /// The child with the highest upper confidence bound, unless `node` is new.
    fn select<M: Searchable<Action = A>>(
        &mut self,
        node: usize,
        state: &M,
        root_seat: usize,
    ) -> Option<usize> {
        let (visits, first) = (self.nodes[node].visits, self.nodes.len());
        if self.nodes[node].children.is_empty() && visits > 0 && first < MAX_NODES {
            let actions = model::choices(state).filter(|&action| !state.is_redundant(action));
            self.nodes.extend(actions.map(|action| Node { action, visits: 0, rewards: 0.0, children: 0..0 }));
            self.nodes[node].children = first..self.nodes.len();
        }
        let has_own_values = M::SIDES > 2 || (M::SIDES > 1 && state.value_for(0).is_some());
        let minimises =
            if has_own_values { model::mover(state) != root_seat } else { model::minimises(state) };
        let (sign, ln_visits) = (if minimises { -1.0 } else { 1.0 }, libm::log(visits.into()));
        let bound = |&child: &usize| match self.nodes[child] {
            Node { visits: 0, .. } => f64::INFINITY,
            Node { visits, rewards, .. } => {
                sign * rewards / f64::from(visits) + EXPLORATION * (ln_visits / f64::from(visits)).sqrt()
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

impl<M: Searchable> Agent<M> for Mcts<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        self.replan(state, &mut ());
        self.plan.first_action(state)
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        let value = self.replan(state, observer);
        let steps = if self.is_uncertain { 1 } else { self.horizon.depth() };
        observer.chose(&self.plan.spell_out(state, steps), value);
        self.plan.first_action(state)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
