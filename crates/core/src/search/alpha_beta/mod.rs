//! Iterative deepening for any game with an opponent, chance or hidden information.
//!
//! `minimax` has alpha-beta for one value that two sides pull apart, `chance` its chance steps, and `max_n` the search
//! with a value for each seat.

mod chance;
mod history;
mod max_n;
mod minimax;
mod table;

use rustc_hash::FxHashMap;

use super::deepening::Deepening;
use super::expectimax::over_worlds;
use super::plan::{Lines, Link, Plan};
use super::{Horizon, Sampling, Watcher};
use crate::model::{self, Effort, Observer, Searchable, Seed};
use history::History;
use minimax::{Move, Window};
use table::Table;

/// The horizon, the budget and the draws of one decision.
pub(super) type Limits = (Horizon, u64, Sampling);

/// The buffers of the search, which one decision hands to the next. It learns all anew in each.
#[derive(Debug, Clone)]
pub(super) struct AlphaBeta<A> {
    table: Table,
    exact_values: FxHashMap<u64, max_n::Entry>,
    history: History,
    /// The moves of each node on the present line.
    moves: Vec<Move<A>>,
    lines: Lines<A>,
}

impl<A> Default for AlphaBeta<A> {
    fn default() -> Self {
        let (table, exact_values, history, moves, lines) = Default::default();
        Self { table, exact_values, history, moves, lines }
    }
}

/// One decision in progress. Its methods return `None` once the budget is spent.
struct Search<'s, 'o, M: Searchable> {
    memory: &'s mut AlphaBeta<M::Action>,
    horizon: Horizon,
    /// Of the iteration under way.
    depth: u32,
    seats: u32,
    budget: u64,
    sampling: Sampling,
    /// Of the draws below the present node.
    seed: Seed,
    effort: Effort,
    observer: &'s mut Option<&'o mut dyn Observer<M>>,
    /// The states that the nodes on the present line have stepped to, in order to sort their moves.
    children: Vec<Option<M>>,
    /// The principal variation of the node that was searched last, if its value is exact.
    line: Link,
    /// Whether the result so far rests on a line that goes on beyond the horizon.
    has_met_horizon: bool,
    /// Whether the root has hidden information.
    hides: bool,
    /// Whether chance or hidden information has come into it, so that no line is certain.
    is_uncertain: bool,
}

/// An action at the root.
#[derive(Clone, Copy)]
struct Candidate<A> {
    /// Among the legal ones. The earliest of equals wins.
    place: usize,
    action: A,
    /// For the mover, in the iteration under way.
    value: f64,
}

impl<A: Copy> AlphaBeta<A> {
    /// Puts the best line into `plan`, and returns its value. `effort` is what this decision has cost so far.
    pub fn decide<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        limits: Limits,
        plan: &mut Plan<A>,
        effort: &mut Effort,
        observer: &mut Watcher<M>,
    ) -> f64 {
        let mut search = Search::new(self, state, limits, *effort, observer);
        let (hides, steps) = (search.hides, search.horizon.depth());
        let mut candidates =
            Vec::from_iter(model::choices(state).enumerate().filter_map(|(place, action)| {
                let is_needed = hides || !(state.is_redundant(action) || state.is_dominated(action, steps));
                is_needed.then_some(Candidate { place, action, value: f64::NEG_INFINITY })
            }));
        plan.replace(candidates.first().map(|first| (0, first.action)).into_iter());
        let (mut found, mut children) = (None, Vec::new());
        children.resize_with(candidates.last().map_or(0, |last| last.place + 1), || None);
        search.deepen(|search| search.rank(state, &mut candidates, &mut children, &mut found, plan));
        *effort = search.effort;
        match found.map(|(_, value)| value) {
            // With two opposed sides, values are the first one's.
            Some(value) if state.value_for(0).is_none() && model::minimises(state) => 0.0 - value,
            Some(value) => value,
            None => state.value_for(model::mover(state)).unwrap_or_else(|| state.value()),
        }
    }

    /// The exact value of one action for the mover, or `None` if the budget runs out first.
    pub fn value_of<M: Searchable<Action = A>>(
        &mut self,
        state: &M,
        limits: Limits,
        action: A,
    ) -> Option<f64> {
        let (observer, mut child, mut found) = (&mut None, None, 0.0);
        let mut search = Search::new(self, state, limits, Effort::default(), observer);
        search.deepen(|search| {
            search.root_value(state, action, &mut child, Window::WHOLE).map(|value| found = value)
        });
        (search.effort.budget_hits == 0).then_some(0.0 + found)
    }
}

impl<'s, 'o, M: Searchable> Search<'s, 'o, M> {
    fn new(
        memory: &'s mut AlphaBeta<M::Action>,
        state: &M,
        (horizon, budget, sampling): Limits,
        effort: Effort,
        observer: &'s mut Option<&'o mut dyn Observer<M>>,
    ) -> Self {
        memory.table.clear();
        memory.exact_values = FxHashMap::default();
        memory.history.clear();
        memory.moves.clear();
        let hides = state.hides();
        Self {
            memory,
            horizon,
            depth: 0,
            seats: state.seats() as u32,
            budget,
            sampling,
            seed: sampling.seed,
            effort,
            observer,
            children: Vec::new(),
            line: None,
            has_met_horizon: false,
            hides,
            is_uncertain: hides,
        }
    }

    /// Runs `iteration` at one depth after another, until its result is proved, or the horizon or the budget ends it.
    fn deepen(&mut self, mut iteration: impl FnMut(&mut Self) -> Option<()>) {
        let mut deepening = Deepening::new(self.horizon, self.seats);
        loop {
            (self.depth, self.has_met_horizon) = (deepening.depth, false);
            self.memory.lines.clear();
            if iteration(self).is_none() {
                self.effort.budget_hits = 1;
                return;
            }
            self.effort.depths = self.depth.into();
            if !self.has_met_horizon || !deepening.advance(self.effort.updates) {
                return;
            }
        }
    }

    /// Moves each candidate to the front as it proves better than those before it. `found` has the place and the value
    /// of the action that `plan` starts with, and changes only once that action has been searched at this depth too.
    /// `children` has the state that the action in each place leads to, once that is known.
    fn rank(
        &mut self,
        state: &M,
        candidates: &mut [Candidate<M::Action>],
        children: &mut [Option<M>],
        found: &mut Option<(usize, f64)>,
        plan: &mut Plan<M::Action>,
    ) -> Option<()> {
        if self.depth == 2 {
            // One move says less than the game's own order does.
            candidates.sort_by_key(|candidate| candidate.place);
        }
        let (mut is_comparable, mut line) = (false, None);
        for index in 0..candidates.len() {
            let (Candidate { place, action, .. }, best) = (candidates[index], candidates[0]);
            let (child, mut window) = (&mut children[place], Window::WHOLE);
            if index > 0 {
                window.floor = if place < best.place { best.value.next_down() } else { best.value };
            }
            let is_scouted = index > 0 && self.scouts(self.depth) && state.value_for(0).is_none();
            let value =
                self.root_value(state, action, child, if is_scouted { window.null() } else { window })?;
            is_comparable |= found.is_none_or(|(incumbent, _)| incumbent == place);
            if value > window.floor {
                candidates[index].value = value;
                candidates[..=index].rotate_right(1);
                if is_scouted {
                    *found = Some((place, value));
                    plan.replace([(0, action)].into_iter());
                    candidates[0].value = self.root_value(state, action, child, window)?;
                }
                line = self.line.filter(|_| !self.is_uncertain);
            }
            if is_comparable {
                *found = Some((candidates[0].place, candidates[0].value));
                plan.replace(
                    [(0, candidates[0].action)].into_iter().chain(self.memory.lines.starting_with(line)),
                );
            }
        }
        Some(())
    }

    /// What `action` is worth to the mover, as far as it can know. Outside the mover's `window` it may be only a bound.
    fn root_value(
        &mut self,
        state: &M,
        action: M::Action,
        child: &mut Option<M>,
        window: Window,
    ) -> Option<f64> {
        let hides = self.hides;
        let window = if hides { Window::WHOLE } else { window };
        self.line = None;
        over_worlds(state, self.sampling, |world, seed| {
            self.seed = seed;
            if hides || child.is_none() {
                self.spend_update()?;
                child.insert(world.clone()).step(action);
            }
            let next = child.as_ref()?;
            match next.value_for(0) {
                Some(_) => Some(self.values(next, 1, 0)?[model::mover(state)]),
                None => self.value_to(model::minimises(state), next, 1, window),
            }
        })
    }

    /// Whether to try a null window first, with so many `steps` left. Near the horizon or below a chance step it would
    /// cut no more than the whole one.
    #[inline]
    fn scouts(&self, steps: u32) -> bool {
        steps > 2 && !self.is_uncertain
    }

    #[inline]
    fn stepped(&mut self, state: &M, action: M::Action) -> Option<M> {
        self.spend_update()?;
        let mut next = state.clone();
        next.step(action);
        Some(next)
    }

    /// Counts a step, if the budget has room for it.
    #[inline]
    fn spend_update(&mut self) -> Option<()> {
        (self.effort.updates < self.budget).then(|| self.effort.updates += 1)
    }

    /// Shows `state` to any observer, and says whether a line ends there.
    #[inline]
    fn arrive(&mut self, state: &M, depth: u32, chance_in_a_row: u32) -> Option<bool> {
        if let Some(observer) = self.observer {
            observer.imagined(depth, state);
            (!observer.is_cancelled()).then_some(())?;
        }
        let is_open = !state.is_over() && chance_in_a_row < super::expectimax::MAX_CHANCE_IN_A_ROW;
        if is_open && depth < self.depth {
            return Some(false);
        }
        self.effort.leaves += 1;
        self.has_met_horizon |= is_open;
        Some(true)
    }

    /// Whether every action is tried at `depth`.
    #[inline]
    fn branches_at(&self, depth: u32) -> bool {
        self.horizon.branch_every() == 1 || self.horizon.branches_among(depth - 1, self.seats)
    }
}
