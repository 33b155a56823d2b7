//! Depth-first search of the d/k tree for one seat and no chance. It skips only what cannot change the answer: redundant
//! and dominated actions, lines whose upper bound is no better than a line already found, and states that the
//! transposition table has with at least their value.

use rustc_hash::FxHashMap;

use super::aspiration::Aspiration;
use super::edge::{EdgeEnd, Stepper};
use super::plan::{Lines, Link};
use super::{Horizon, descend};
use crate::model::{self, Effort, Observer, Searchable};

/// Caps the transposition table at about 40 MiB. A full table costs speed and never exactness.
const MAX_TABLE_ENTRIES: usize = 900_000;

/// Clearing a table costs its capacity, so one that a rare large search grew is given back.
const TABLE_ENTRIES_KEPT: usize = 7_000;

/// A value, which is at least the floor that it was searched with, and the choices that reach it.
#[derive(Debug, Clone, Copy)]
struct Line {
    value: f64,
    first_choice: Link,
}

impl Line {
    fn ending(value: f64) -> Self {
        Self { value, first_choice: None }
    }
}

/// An entry of the transposition table: what is known of the best state searched so far under one merge key.
#[derive(Debug, Clone, Copy)]
struct Transposition {
    own_value: f64,
    reaches_at_most: f64,
}

/// The search, with buffers that one decision hands to the next.
#[derive(Debug, Clone)]
pub(super) struct BranchAndBound<A> {
    budget: u64,
    /// Whether chance or an opponent has had a turn. Its results then mean nothing.
    pub has_met_another: bool,
    /// Whether a deeper search than the last could end otherwise.
    pub has_met_horizon: bool,
    /// Keyed by the two halves of the merge key, which packs tighter than a `u128`, and the depth.
    transpositions: FxHashMap<(u64, u64, u32), Transposition>,
    lines: Lines<A>,
    best: Link,
}

impl<A: Copy> BranchAndBound<A> {
    pub fn new(budget: u64) -> Self {
        let (has_met_another, has_met_horizon, transpositions, lines, best) = Default::default();
        Self { budget, has_met_another, has_met_horizon, transpositions, lines, best }
    }

    /// The value of the best line above `floor`, if there is one. If the budget runs out, it is the best so far.
    pub fn search<M: Searchable<Action = A>, O: Observer<M> + ?Sized>(
        &mut self,
        state: &M,
        horizon: Horizon,
        floor: f64,
        effort: &mut Effort,
        observer: &mut O,
    ) -> Option<f64> {
        let line =
            self.widen(state, horizon, floor, effort, observer, |pass, floor| pass.choose(state, 0, floor));
        self.best = line.first_choice;
        self.best.map(|_| line.value)
    }

    /// The choices of that line, with their depths.
    pub fn line(&self) -> impl Iterator<Item = (u32, A)> {
        self.lines.starting_with(self.best)
    }

    /// The exact value of one action, or `None` if the budget ran out first.
    pub fn value_of<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        horizon: Horizon,
        action: A,
    ) -> Option<f64> {
        let mut effort = Effort::default();
        let line = self.widen(state, horizon, f64::NEG_INFINITY, &mut effort, &mut (), |pass, floor| {
            pass.follow(state, action, 0, floor)
        });
        (effort.budget_hits == 0).then_some(line.value)
    }

    /// Calls `run` with ever lower floors, until it finds a line or they reach down to `floor`.
    fn widen<M: Searchable<Action = A>, O: ?Sized>(
        &mut self,
        state: &M,
        horizon: Horizon,
        floor: f64,
        effort: &mut Effort,
        observer: &mut O,
        run: impl Fn(&mut Pass<A, O>, f64) -> Line,
    ) -> Line {
        let mut aspiration = Aspiration::new(state, horizon.depth(), floor);
        // Passes that find nothing leave three quarters of the steps for one that takes any line it can get.
        let narrow_limit = effort.updates + self.budget.saturating_sub(effort.updates) / 4;
        loop {
            self.clear();
            let limit = if aspiration.is_last_pass() { self.budget } else { narrow_limit };
            let stepper = Stepper { horizon, limit, effort, observer };
            let mut pass =
                Pass { search: self, stepper, highest_cut: f64::NEG_INFINITY, is_out_of_budget: false };
            let line = run(&mut pass, aspiration.floor());
            if line.value > aspiration.floor() || aspiration.is_last_pass() {
                effort.budget_hits = pass.is_out_of_budget.into();
                return line;
            }
            if pass.is_out_of_budget {
                aspiration = Aspiration::single_pass(floor);
            } else if !aspiration.widen(pass.highest_cut) {
                return line;
            }
        }
    }

    fn clear(&mut self) {
        if self.transpositions.capacity() > TABLE_ENTRIES_KEPT.max(8 * self.transpositions.len()) * 2 {
            self.transpositions = FxHashMap::default();
        }
        self.transpositions.clear();
        self.lines.clear();
        self.has_met_horizon = false;
    }
}

/// One pass in progress.
struct Pass<'a, A, O: ?Sized> {
    search: &'a mut BranchAndBound<A>,
    stepper: Stepper<'a, O>,
    /// The highest bound or value that a line was left at.
    highest_cut: f64,
    is_out_of_budget: bool,
}

impl<A: Copy, O: ?Sized> Pass<'_, A, O> {
    /// The best line from a state where every action is tried.
    fn choose<M>(&mut self, state: &M, depth: u32, mut floor: f64) -> Line
    where
        M: Searchable<Action = A>,
        O: Observer<M>,
    {
        if state.minimises() {
            return self.give_up(true, floor);
        }
        let steps_left = self.stepper.horizon.depth() - depth;
        let bound = state.upper_bound(steps_left);
        self.search.has_met_horizon |= bound.is_finite();
        if bound <= floor {
            return self.cut(bound, floor);
        }
        let (mut best, start) = (None, self.search.lines.end());
        for action in model::choices(state).filter(|&action| !state.is_redundant(action)) {
            if state.is_dominated(action, steps_left) {
                self.search.has_met_horizon = true;
                continue;
            }
            let line = self.follow(state, action, depth, floor);
            if line.value > floor {
                (floor, best) = (line.value, Some((action, line.first_choice)));
            }
            if self.is_out_of_budget || floor >= bound {
                break;
            }
        }
        let Some((action, rest)) = best else { return Line::ending(floor) };
        let first_choice = self.search.lines.prepend(depth, action, rest);
        Line { value: floor, first_choice: self.search.lines.keep_only(start, first_choice) }
    }

    /// The best line that takes `action`, then default actions as far as the next choice.
    fn follow<M>(&mut self, start: &M, action: A, start_depth: u32, floor: f64) -> Line
    where
        M: Searchable<Action = A>,
        O: Observer<M>,
    {
        let mut state = start.clone();
        match self.stepper.follow(&mut state, action, start_depth, floor) {
            EdgeEnd::Choice(depth) => descend(|| self.choose_with_table(&state, depth, floor)),
            EdgeEnd::Leaf => self.leaf(&state, floor),
            EdgeEnd::Cut(bound) => {
                self.search.has_met_horizon = true;
                self.cut(bound, floor)
            }
            EdgeEnd::OutOfBudget => self.give_up(false, floor),
            EdgeEnd::Chance => self.give_up(true, floor),
        }
    }

    fn choose_with_table<M>(&mut self, state: &M, depth: u32, floor: f64) -> Line
    where
        M: Searchable<Action = A>,
        O: Observer<M>,
    {
        let Some(key) = state.merge_key() else {
            return self.choose(state, depth, floor);
        };
        let key = ((key >> 64) as u64, key as u64, depth);
        let own_value = state.value();
        let known = self.search.transpositions.get(&key);
        if known.is_some_and(|known| own_value <= known.own_value && known.reaches_at_most <= floor) {
            return Line::ending(floor);
        }
        let line = self.choose(state, depth, floor);
        if self.search.transpositions.len() < MAX_TABLE_ENTRIES {
            self.search.transpositions.insert(key, Transposition { own_value, reaches_at_most: line.value });
        }
        line
    }

    fn leaf(&mut self, state: &impl Searchable, floor: f64) -> Line {
        self.stepper.effort.leaves += 1;
        self.search.has_met_horizon |= !state.is_over();
        let value = state.value();
        if value <= floor {
            return self.cut(value, floor);
        }
        // This pass is the last, so it need not leave steps for another.
        self.stepper.limit = self.search.budget;
        Line::ending(value)
    }

    fn cut(&mut self, bound: f64, floor: f64) -> Line {
        self.highest_cut = self.highest_cut.max(bound);
        Line::ending(floor)
    }

    fn give_up(&mut self, has_met_another: bool, floor: f64) -> Line {
        self.search.has_met_another |= has_met_another;
        self.is_out_of_budget = true;
        Line::ending(floor)
    }
}
