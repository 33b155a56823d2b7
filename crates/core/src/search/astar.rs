//! Best-first search to the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::DEFAULT_BUDGET;
use crate::limits::hash_table_bytes;
use crate::model::{Agent, Effort, Observer, Searchable};

/// The distance left counts this many times as much as the steps taken. Above 1 a path is found
/// far sooner, and need not be the shortest.
const HEURISTIC_WEIGHT: f64 = 4.0;

/// A state is kept for every so many steps of a line, and those between are played again when needed.
const CHECKPOINT_EVERY: u32 = 8;

/// A search ends as if its budget were spent when its tables would grow past this.
const MAX_BYTES: f64 = (1 << 30) as f64;

/// Weighted A* on [`Searchable::goal_distance`], for a model with one side. It searches once, and
/// then follows its route.
///
/// A dead end can hold millions of states that differ only in detail. So states are ranked first by novelty,
/// which is how often their [`Searchable::coarse_key`] has come up before. None is dropped.
#[derive(Debug, Clone)]
pub(crate) struct AStar<A> {
    budget: u64,
    /// The cap on memory applies only after this many steps, so the usual budget is always whole.
    uncapped_steps: u64,
    max_bytes: f64,
    /// The actions still to take, the next one last.
    route: Option<Vec<A>>,
    effort: Effort,
}

/// How a search ended.
#[derive(PartialEq)]
enum SearchEnd {
    Path,
    /// Every state that can be reached was tried.
    NoPath,
    BudgetSpent,
}

struct Node<A> {
    parent: u32,
    action: Option<A>,
    depth: u32,
}

/// The novelty rank, the estimate as ordered bits, and the node.
type OpenEntry = Reverse<(u32, i64, u32)>;

struct Frontier<M: Searchable> {
    nodes: Vec<Node<M::Action>>,
    checkpoints: FxHashMap<u32, M>,
    /// The latest children, one of which is usually next.
    fresh: Vec<(u32, M)>,
    open: BinaryHeap<OpenEntry>,
    seen: FxHashSet<u128>,
    visits: FxHashMap<u64, u32>,
}

fn distance(state: &impl Searchable) -> f64 {
    state.goal_distance().unwrap_or_else(|| -state.value())
}

/// Sorts as `f64::total_cmp` does.
fn ordered(value: f64) -> i64 {
    let bits = value.to_bits().cast_signed();
    bits ^ ((bits >> 63).cast_unsigned() >> 1).cast_signed()
}

impl<M: Searchable> Frontier<M> {
    fn new(start: M) -> Self {
        let mut frontier = Self {
            nodes: Vec::new(),
            checkpoints: FxHashMap::default(),
            fresh: Vec::new(),
            open: BinaryHeap::new(),
            seen: FxHashSet::default(),
            visits: FxHashMap::default(),
        };
        frontier.add(Node { parent: 0, action: None, depth: 0 }, start);
        frontier
    }

    /// Adds a state that is new, and returns its node.
    fn add(&mut self, node: Node<M::Action>, state: M) -> Option<u32> {
        if state.merge_key().is_some_and(|key| !self.seen.insert(key)) {
            return None;
        }
        let index = self.nodes.len() as u32;
        if !state.is_over() {
            let rank = state
                .coarse_key()
                .map_or(0, |key| *self.visits.entry(key).and_modify(|visits| *visits += 1).or_default());
            let estimate = f64::from(node.depth) + HEURISTIC_WEIGHT * distance(&state);
            self.open.push(Reverse((rank, ordered(estimate), index)));
            self.fresh.push((index, state));
        }
        self.nodes.push(node);
        Some(index)
    }

    /// The peak memory that one more expansion may need. It counts entries and asks no allocator,
    /// so a search ends at the same step on every machine.
    fn bytes(&self) -> f64 {
        // A table that grows holds its old slots and its new ones for a moment.
        const GROWTH: f64 = 1.5;
        let lists = size_of_val(&self.nodes[..]) + size_of_val(self.open.as_slice());
        let more = self.fresh.capacity() + 1;
        let tables = [
            hash_table_bytes::<u128>(self.seen.len() + more),
            hash_table_bytes::<(u32, M)>(self.checkpoints.len() + more),
            hash_table_bytes::<(u64, u32)>(self.visits.len() + more),
        ];
        lists as f64 + GROWTH * tables.iter().sum::<f64>()
    }

    /// The nodes from `index` back to the root.
    fn ancestry(&self, index: u32) -> impl Iterator<Item = (u32, &Node<M::Action>)> {
        let indices = std::iter::successors(Some(index), |&index| {
            (index > 0).then(|| self.nodes[index as usize].parent)
        });
        indices.map(|index| (index, &self.nodes[index as usize]))
    }

    fn take_state(&mut self, index: u32, effort: &mut Effort) -> M {
        let fresh = self.fresh.drain(..).find(|&(fresh, _)| fresh == index).map(|(_, state)| state);
        let state = fresh.unwrap_or_else(|| {
            let since: smallvec::SmallVec<[_; CHECKPOINT_EVERY as usize]> =
                self.ancestry(index).take_while(|(index, _)| !self.checkpoints.contains_key(index)).collect();
            let mut state = self.checkpoints[&since.last().map_or(index, |(_, node)| node.parent)].clone();
            for action in since.iter().rev().filter_map(|(_, node)| node.action) {
                state.step(action);
            }
            effort.updates += since.len() as u64;
            state
        });
        if self.nodes[index as usize].depth.is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.insert(index, state.clone());
        }
        state
    }
}

impl<A: Copy> AStar<A> {
    /// An agent whose search takes at most `budget` steps. Its memory is about 40 bytes a step.
    pub fn new(budget: u64) -> Self {
        Self {
            budget,
            uncapped_steps: DEFAULT_BUDGET,
            max_bytes: MAX_BYTES,
            route: None,
            effort: Effort::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn capped_at(self, max_bytes: f64) -> Self {
        Self { uncapped_steps: 0, max_bytes, ..self }
    }

    /// The actions from `start` to the goal, or else as near to it as the search came, the first one last.
    /// The effort says why there was no path.
    fn search<M: Searchable<Action = A>>(&mut self, start: &M) -> Vec<A> {
        let (mut frontier, mut effort) = (Frontier::new(start.clone()), Effort::default());
        let mut nearest = (distance(start), 0);
        let is_goal = |state: &M| state.goal_distance() == Some(0.0);
        let ending = 'search: loop {
            let Some(Reverse((_, _, parent))) = frontier.open.pop() else {
                break if is_goal(start) { SearchEnd::Path } else { SearchEnd::NoPath };
            };
            let is_full = effort.updates > self.uncapped_steps && frontier.bytes() > self.max_bytes;
            if is_full || effort.updates + u64::from(CHECKPOINT_EVERY) > self.budget {
                break SearchEnd::BudgetSpent;
            }
            let (state, depth) =
                (frontier.take_state(parent, &mut effort), frontier.nodes[parent as usize].depth + 1);
            for action in state.actions().filter(|&action| !state.is_redundant(action)) {
                if effort.updates >= self.budget {
                    break 'search SearchEnd::BudgetSpent;
                }
                let mut next = state.clone();
                next.step(action);
                effort.updates += 1;
                effort.leaves += u64::from(next.is_over());
                let (left, has_arrived) = (distance(&next), is_goal(&next));
                let added = frontier.add(Node { parent, action: Some(action), depth }, next);
                nearest = added.filter(|_| left < nearest.0).map_or(nearest, |index| (left, index));
                if has_arrived {
                    break 'search SearchEnd::Path;
                }
            }
        };
        (effort.budget_hits, effort.no_paths) =
            ((ending == SearchEnd::BudgetSpent).into(), (ending == SearchEnd::NoPath).into());
        self.effort += effort;
        frontier.ancestry(nearest.1).filter_map(|(_, node)| node.action).collect()
    }
}

impl<M: Searchable> Agent<M> for AStar<M::Action> {
    fn act(&mut self, state: &M) -> M::Action {
        let mut route = self.route.take().unwrap_or_else(|| self.search(state));
        let action = route.pop().unwrap_or_else(|| state.default_action());
        self.route = Some(route);
        action
    }

    fn act_observed(&mut self, state: &M, observer: &mut dyn Observer<M>) -> M::Action {
        /// Showing the whole route in every frame would take time as the square of its length.
        const SHOWN: usize = 120;
        let action = self.act(state);
        let plan: Vec<_> =
            [action].into_iter().chain(self.route.iter().flatten().rev().copied()).take(SHOWN).collect();
        let mut end = state.clone();
        for &action in &plan {
            end.step(action);
        }
        observer.chose(&plan, end.value());
        action
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
