//! Depth-first search of the d/k tree that skips only what cannot change the answer: redundant and dominated
//! actions, lines whose upper bound is no better than a line already found, states that the transposition
//! table has with at least their value, and, with two sides, alpha-beta cut-offs.

use rustc_hash::FxHashMap;

use super::aspiration::Aspiration;
use super::edge::{EdgeEnd, Stepper};
use super::plan::Plan;
use super::{Horizon, descend};
use crate::model::{self, Effort, Observer, Searchable};

/// Caps the transposition table at about 40 MiB. A full table costs speed and never exactness.
const MAX_TABLE_ENTRIES: usize = 900_000;

/// Clearing a table costs its capacity, so one that a rare large search grew is given back.
const TABLE_ENTRIES_KEPT: usize = 7_000;

/// Only values strictly between these two can change the result.
#[derive(Debug, Clone, Copy)]
struct Window {
    floor: f64,
    ceiling: f64,
}

/// A value, clamped to the window it was searched with, and the choices that reach it.
#[derive(Debug, Clone, Copy)]
struct Line {
    value: f64,
    first_choice: Option<usize>,
}

impl Line {
    fn ending(value: f64) -> Self {
        Self { value, first_choice: None }
    }
}

/// A link in the lists that hold promising lines.
#[derive(Debug, Clone, Copy)]
struct Choice<A> {
    depth: u32,
    action: A,
    next: Option<usize>,
}

/// An entry of the transposition table: what is known of the best state searched so far under one merge key.
#[derive(Debug, Clone, Copy)]
struct Transposition {
    own_value: f64,
    reaches_at_most: f64,
}

/// The settings of the search, and buffers that one decision hands to the next.
#[derive(Debug, Clone)]
pub(super) struct Pruned<A> {
    pub horizon: Horizon,
    pub budget: u64,
    /// Once it has, its results mean nothing.
    pub has_met_chance: bool,
    /// Keyed by the two halves of the merge key, which packs tighter than a `u128`, and the depth.
    transpositions: FxHashMap<(u64, u64, u32), Transposition>,
    choices: Vec<Choice<A>>,
}

impl<A: Copy> Pruned<A> {
    pub fn new(horizon: Horizon, budget: u64) -> Self {
        Self {
            horizon,
            budget,
            has_met_chance: false,
            transpositions: FxHashMap::default(),
            choices: Vec::new(),
        }
    }

    /// Looks for the best line with a value above `floor`. If there is one, it replaces `plan` and
    /// its value is returned.
    pub fn improve<M: Searchable<Action = A>, O: Observer<M> + ?Sized>(
        &mut self,
        state: &M,
        floor: f64,
        plan: &mut Plan<A>,
        effort: &mut Effort,
        observer: &mut O,
    ) -> Option<f64> {
        let line = self.search(state, floor, effort, observer, |pass, window| pass.choose(state, 0, window));
        let links = std::iter::successors(Some(self.choices[line.first_choice?]), |link| {
            link.next.map(|next| self.choices[next])
        });
        plan.replace(links.map(|link| (link.depth, link.action)));
        Some(line.value)
    }

    /// The exact value of one action, or `None` if the budget ran out first.
    pub fn value_of<M: Searchable<Action = A>>(&mut self, state: &M, action: A) -> Option<f64> {
        let mut effort = Effort::default();
        let line = self.search(state, f64::NEG_INFINITY, &mut effort, &mut (), |pass, window| {
            pass.follow(state, action, 0, window)
        });
        (effort.budget_hits == 0).then_some(line.value)
    }

    /// Calls `run` with ever wider windows, until it finds a line or the window reaches down to `floor`.
    fn search<M: Searchable<Action = A>, O: ?Sized>(
        &mut self,
        state: &M,
        floor: f64,
        effort: &mut Effort,
        observer: &mut O,
        run: impl Fn(&mut Pass<A, O>, Window) -> Line,
    ) -> Line {
        let (horizon, widest) = (self.horizon, Aspiration::single_pass(floor));
        let mut aspiration = Aspiration::new(state, horizon.depth(), floor);
        // Passes that find nothing leave three quarters of the steps for one that takes any line it can get.
        let narrow_limit = effort.updates + self.budget.saturating_sub(effort.updates) / 4;
        loop {
            self.clear();
            let limit = if aspiration.is_last_pass() { self.budget } else { narrow_limit };
            let stepper = Stepper { horizon, limit, effort, observer };
            let mut pass =
                Pass { search: self, stepper, highest_cut: f64::NEG_INFINITY, is_out_of_budget: false };
            let line = run(&mut pass, Window { floor: aspiration.floor(), ceiling: f64::INFINITY });
            if line.value > aspiration.floor() || aspiration.is_last_pass() {
                effort.budget_hits = pass.is_out_of_budget.into();
                return line;
            }
            if pass.is_out_of_budget {
                aspiration = widest;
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
        self.choices.clear();
    }
}

/// One pass in progress.
struct Pass<'a, A, O: ?Sized> {
    search: &'a mut Pruned<A>,
    stepper: Stepper<'a, O>,
    /// The highest bound or value that a line was left at.
    highest_cut: f64,
    is_out_of_budget: bool,
}

impl<A: Copy, O: ?Sized> Pass<'_, A, O> {
    /// The best line from a state where every action is tried.
    fn choose<M>(&mut self, state: &M, depth: u32, mut window: Window) -> Line
    where
        M: Searchable<Action = A>,
        O: Observer<M>,
    {
        let (minimises, steps_left) = (model::minimises(state), self.search.horizon.depth() - depth);
        let bound = state.upper_bound(steps_left);
        if bound <= window.floor {
            return self.cut(bound, window);
        }
        let mut best = None;
        for action in model::choices(state).filter(|&action| !state.is_redundant(action)) {
            if state.is_dominated(action, steps_left) {
                continue;
            }
            let line = self.follow(state, action, depth, window);
            // A line cut short is still a real one for a lone player, but may have missed a reply.
            if self.is_out_of_budget && M::SIDES > 1 {
                break;
            }
            if minimises && line.value < window.ceiling {
                window.ceiling = line.value;
                best = Some((action, line));
            } else if !minimises && line.value > window.floor {
                window.floor = line.value;
                best = Some((action, line));
            }
            if self.is_out_of_budget || window.floor >= window.ceiling.min(bound) {
                break;
            }
        }
        let first_choice = best.map(|(action, line)| {
            self.search.choices.push(Choice { depth, action, next: line.first_choice });
            self.search.choices.len() - 1
        });
        Line { value: if minimises { window.ceiling } else { window.floor }, first_choice }
    }

    /// The best line that takes `action`, then default actions as far as the next choice.
    fn follow<M>(&mut self, start: &M, action: A, start_depth: u32, window: Window) -> Line
    where
        M: Searchable<Action = A>,
        O: Observer<M>,
    {
        let mut state = start.clone();
        match self.stepper.follow(&mut state, action, start_depth, window.floor) {
            EdgeEnd::Choice(depth) => descend(|| self.choose_with_table(&state, depth, window)),
            EdgeEnd::Leaf => self.leaf(&state, window),
            EdgeEnd::Cut(bound) => self.cut(bound, window),
            end @ (EdgeEnd::OutOfBudget | EdgeEnd::Chance) => {
                self.search.has_met_chance |= matches!(end, EdgeEnd::Chance);
                self.is_out_of_budget = true;
                Line::ending(window.floor)
            }
        }
    }

    fn choose_with_table<M>(&mut self, state: &M, depth: u32, window: Window) -> Line
    where
        M: Searchable<Action = A>,
        O: Observer<M>,
    {
        let Some(key) = state.merge_key() else {
            return self.choose(state, depth, window);
        };
        let key = ((key >> 64) as u64, key as u64, depth);
        let own_value = state.value();
        let known = self.search.transpositions.get(&key);
        if known.is_some_and(|known| own_value <= known.own_value && known.reaches_at_most <= window.floor) {
            return Line::ending(window.floor);
        }
        let line = self.choose(state, depth, window);
        if line.value < window.ceiling && self.search.transpositions.len() < MAX_TABLE_ENTRIES {
            self.search.transpositions.insert(key, Transposition { own_value, reaches_at_most: line.value });
        }
        line
    }

    fn leaf(&mut self, state: &impl Searchable, window: Window) -> Line {
        self.stepper.effort.leaves += 1;
        let value = state.value();
        if value <= window.floor {
            return self.cut(value, window);
        }
        // This pass is the last, so it need not leave steps for another.
        self.stepper.limit = self.search.budget;
        Line::ending(value.min(window.ceiling))
    }

    fn cut(&mut self, bound: f64, window: Window) -> Line {
        self.highest_cut = self.highest_cut.max(bound);
        Line::ending(window.floor)
    }
}
