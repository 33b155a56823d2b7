//! Breadth-first branch and bound over the d/k tree, for one side.
//!
//! The states of one layer of choices are expanded side by side, against the same floor, and then
//! merged in their order. So the work does not depend on the number of threads.

use rustc_hash::FxHashMap;

use super::aspiration::Aspiration;
use super::edge::{EdgeEnd, Stepper};
use super::{Horizon, fan_out};
use crate::model::{self, Effort, Searchable};

/// Fewer states than this take less time to expand than to hand to another thread.
const MIN_STATES_PER_TASK: usize = 4;

/// With more than one, a thread that is done early can take over from another.
const TASKS_PER_THREAD: usize = 2;

/// The search gives up rather than store a layer that could outgrow this.
const MAX_LAYER_BYTES: usize = 32 << 20;

/// A value, and the place among the root's actions of the one that leads to it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct LineValue {
    pub value: f64,
    pub first_action: usize,
}

impl LineValue {
    /// What a line that starts with the action in this place has to exceed: an earlier action wins a tie.
    fn floor_for(self, first_action: usize) -> f64 {
        if first_action < self.first_action { self.value.next_down() } else { self.value }
    }

    fn raise(&mut self, other: Self) {
        if other.value > self.floor_for(other.first_action) {
            *self = other;
        }
    }
}

/// A state to expand. It is borrowed mutably because a model is `Send` but need not be `Sync`.
struct Parent<'s, M> {
    /// `None` once a transposition with a higher value has taken its place.
    state: Option<&'s mut M>,
    line: LineValue,
}

/// What merging needs of a state. It is stored apart, so that states stay in their own thread's cache.
struct MergeInfo {
    key: Option<u128>,
    line: LineValue,
    actions: usize,
}

/// What one task makes of its part of a layer. The alignment keeps tasks off each other's cache lines.
#[repr(align(128))]
struct Expansion<M> {
    states: Vec<M>,
    merge_infos: Vec<MergeInfo>,
    best: LineValue,
    highest_cut: f64,
    effort: Effort,
    has_met_chance: bool,
}

impl<M: Searchable> Expansion<M> {
    fn new() -> Self {
        let (best, effort) = Default::default();
        Self {
            states: Vec::new(),
            merge_infos: Vec::new(),
            best,
            highest_cut: f64::NEG_INFINITY,
            effort,
            has_met_chance: false,
        }
    }

    fn fill(&mut self, parents: &[Parent<M>], depth: u32, horizon: Horizon, best: LineValue) {
        self.states.clear();
        self.merge_infos.clear();
        (self.best, self.highest_cut, self.effort) = (best, f64::NEG_INFINITY, Effort::default());
        let steps_left = horizon.depth() - depth;
        for Parent { state, line } in parents {
            let Some(parent) = state.as_deref() else { continue };
            let mut has_actions = false;
            for (place, action) in parent.actions().enumerate() {
                if !parent.is_redundant(action) && !parent.is_dominated(action, steps_left) {
                    let first_action = if depth == 0 { place } else { line.first_action };
                    self.follow(parent, action, first_action, depth, horizon, best.floor_for(first_action));
                    has_actions = true;
                }
            }
            if !has_actions {
                let first_action = line.first_action;
                self.follow(
                    parent,
                    parent.default_action(),
                    first_action,
                    depth,
                    horizon,
                    best.floor_for(first_action),
                );
            }
        }
    }

    fn follow(
        &mut self,
        parent: &M,
        action: M::Action,
        first_action: usize,
        depth: u32,
        horizon: Horizon,
        floor: f64,
    ) {
        let state = self.states.push_mut(parent.clone());
        let mut stepper = Stepper { horizon, limit: u64::MAX, effort: &mut self.effort, observer: &mut () };
        let end = stepper.follow(state, action, depth, floor);
        let line = LineValue { value: state.value(), first_action };
        match end {
            EdgeEnd::Choice(depth) => {
                let bound = state.upper_bound(horizon.depth() - depth);
                if bound > floor {
                    let info =
                        MergeInfo { key: state.merge_key(), line, actions: model::choices(state).count() };
                    return self.merge_infos.push(info);
                }
                self.highest_cut = self.highest_cut.max(bound);
            }
            EdgeEnd::Cut(bound) => self.highest_cut = self.highest_cut.max(bound),
            EdgeEnd::Leaf | EdgeEnd::OutOfBudget => self.leaf(line),
            EdgeEnd::Chance => self.has_met_chance = true,
        }
        self.states.truncate(self.merge_infos.len());
    }

    fn leaf(&mut self, line: LineValue) {
        self.effort.leaves += 1;
        self.highest_cut = self.highest_cut.max(line.value);
        self.best.raise(line);
    }
}

/// An even number of tasks where there are several, since rayon splits them in halves.
fn states_per_task(states: usize) -> usize {
    let tasks = states / (2 * MIN_STATES_PER_TASK) * 2;
    states.div_ceil(tasks.clamp(1, TASKS_PER_THREAD * rayon::current_num_threads()))
}

/// One decision in progress.
pub(super) struct Layers {
    horizon: Horizon,
    /// The limit on `effort.updates`.
    limit: u64,
    pub effort: Effort,
    /// For each key, the place in the layer of the latest state that was kept, which has the highest value.
    transpositions: FxHashMap<u128, usize>,
}

impl Layers {
    pub fn new(horizon: Horizon, limit: u64, effort: Effort) -> Self {
        Self { horizon, limit, effort, transpositions: FxHashMap::default() }
    }

    /// The best value, with the earliest action that reaches it. `None` if that needs too many steps or too much memory,
    /// or meets chance.
    pub fn best_leaf<M: Searchable>(&mut self, mut root: M) -> Option<LineValue> {
        let mut aspiration = Aspiration::new(&root, self.horizon.depth(), f64::NEG_INFINITY);
        let mut buffers = [Vec::new(), Vec::new()];
        loop {
            let (best, highest_cut) = self.pass(&mut root, aspiration.floor(), &mut buffers)?;
            if best.value > aspiration.floor() {
                return Some(best);
            }
            if !aspiration.widen(highest_cut) {
                return None;
            }
        }
    }

    /// Returns the best leaf above `floor`, or else the floor, and the highest value that was cut.
    fn pass<M: Searchable>(
        &mut self,
        root: &mut M,
        floor: f64,
        [read, written]: &mut [Vec<Expansion<M>>; 2],
    ) -> Option<(LineValue, f64)> {
        let (mut best, mut highest_cut) = (LineValue { value: floor, first_action: 0 }, f64::NEG_INFINITY);
        let (mut depth, mut edges) = (0, model::choices(root).count());
        let mut parents =
            vec![Parent { line: LineValue { value: root.value(), first_action: 0 }, state: Some(root) }];
        while !parents.is_empty() {
            let next_depth = self.horizon.next_choice::<M>(depth);
            let most_updates = self.effort.updates + edges as u64 * u64::from(next_depth - depth);
            if most_updates > self.limit
                || edges * (size_of::<M>() + size_of::<MergeInfo>()) > MAX_LAYER_BYTES
            {
                return None;
            }
            let per_task = states_per_task(parents.len());
            let (tasks, horizon) = (parents.len().div_ceil(per_task), self.horizon);
            written.resize_with(tasks.max(written.len()), Expansion::new);
            let parts = parents.chunks_mut(per_task).zip(&mut written[..tasks]);
            fan_out(parts.map(|(parents, expansion)| move || expansion.fill(parents, depth, horizon, best)));
            for expansion in &written[..tasks] {
                best.raise(expansion.best);
                highest_cut = highest_cut.max(expansion.highest_cut);
                self.effort += expansion.effort;
            }
            if written[..tasks].iter().any(|expansion| expansion.has_met_chance) {
                return None;
            }
            drop(parents);
            std::mem::swap(read, written);
            (parents, edges) = self.merge(&mut read[..tasks]);
            depth = next_depth;
        }
        Some((best, highest_cut))
    }

    /// Drops each state that has a transposition of at least its value, whose line starts with the same
    /// action or an earlier one. Returns the rest, and the most edges that can leave them.
    fn merge<'s, M>(&mut self, expansions: &'s mut [Expansion<M>]) -> (Vec<Parent<'s, M>>, usize) {
        let mut parents =
            Vec::<Parent<M>>::with_capacity(expansions.iter().map(|part| part.states.len()).sum());
        let mut edges = 0;
        self.transpositions.clear();
        for Expansion { states, merge_infos, .. } in expansions {
            for (state, &MergeInfo { key, line, actions }) in states.iter_mut().zip(merge_infos.iter()) {
                if let Some(key) = key {
                    let place = self.transpositions.entry(key).or_insert(parents.len());
                    if let Some(known) = parents.get_mut(*place) {
                        if line.value <= known.line.value {
                            continue;
                        }
                        if line.first_action == known.line.first_action {
                            known.state = None;
                        }
                    }
                    *place = parents.len();
                }
                parents.push(Parent { state: Some(state), line });
                edges += actions;
            }
        }
        (parents, edges)
    }
}
