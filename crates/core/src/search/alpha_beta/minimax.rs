//! Fail-soft alpha-beta with null windows (principal variation search).

use super::Search;
use super::history::History;
use super::table::{self, Bound, Entry};
use crate::model::{self, Searchable, Turn};
use crate::search::descend;

/// Nearer to the horizon, evaluating every move to sort them costs more than it saves.
const MIN_STEPS_TO_SORT: u32 = 4;

/// Only values strictly between these two can change the result.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    pub floor: f64,
    pub ceiling: f64,
}

impl Window {
    pub const WHOLE: Self = Self { floor: f64::NEG_INFINITY, ceiling: f64::INFINITY };

    /// It only asks whether a value is above the floor.
    #[inline]
    pub fn null(self) -> Self {
        Self { ceiling: self.floor.next_up(), ..self }
    }

    /// From the first side's view to that of the side that `minimises`, or back.
    #[inline]
    fn turned(self, minimises: bool) -> Self {
        if minimises { Self { floor: -self.ceiling, ceiling: -self.floor } } else { self }
    }
}

#[inline]
fn turned(value: f64, minimises: bool) -> f64 {
    if minimises { -value } else { value }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Move<A> {
    action: A,
    /// Among the legal actions.
    place: u32,
    /// In the history.
    slot: u16,
    /// The highest is tried first.
    priority: f64,
}

impl<M: Searchable> Search<'_, '_, M> {
    /// The value of `state` to the side that `minimises` or not, whose `window` it is.
    #[inline]
    pub(super) fn value_to(&mut self, minimises: bool, state: &M, depth: u32, window: Window) -> Option<f64> {
        Some(turned(self.value(state, depth, window.turned(minimises), 0)?, minimises))
    }

    /// The value of `state` to the first side. At or beyond an end of the `window` it is only a bound.
    #[inline]
    pub(super) fn value(
        &mut self,
        state: &M,
        depth: u32,
        window: Window,
        chance_in_a_row: u32,
    ) -> Option<f64> {
        self.line = None;
        if self.arrive(state, depth, chance_in_a_row)? {
            return Some(state.value());
        }
        self.inner_value(state, depth, window, chance_in_a_row)
    }

    fn inner_value(&mut self, state: &M, depth: u32, window: Window, chance_in_a_row: u32) -> Option<f64> {
        // A bound for the whole horizon holds for every deeper iteration too.
        let steps = self.horizon.depth() - depth;
        let (least, most) = (state.lower_bound(steps), state.upper_bound(steps));
        if most <= window.floor || least >= window.ceiling {
            return Some(if most <= window.floor { most } else { least });
        }
        if state.turn() == Turn::Chance {
            return descend(|| self.expectation(state, depth, window, [least, most], chance_in_a_row));
        }
        if !self.branches_at(depth) {
            let next = self.stepped(state, state.default_action())?;
            return descend(|| self.value(&next, depth + 1, window, 0));
        }
        let minimises = model::minimises(state);
        let window = window.turned(minimises);
        let window = Window { ceiling: window.ceiling.min(if minimises { -least } else { most }), ..window };
        let value = if self.depth - depth == 1 {
            self.best_move(state, depth, window, None)?.0
        } else {
            descend(|| self.best_move_with_table(state, depth, window))?
        };
        Some(turned(value, minimises))
    }

    /// From here on, windows and values are the mover's.
    fn best_move_with_table(&mut self, state: &M, depth: u32, window: Window) -> Option<f64> {
        let Some(hash) = table::hash(state, depth, self.seed, || state.value().to_bits()) else {
            return Some(self.best_move(state, depth, window, None)?.0);
        };
        let (steps, known) = ((self.depth - depth) as u16, self.memory.table.get(hash).copied());
        if let Some(known) = known.filter(|known| known.steps == steps || known.is_proved) {
            let settles = (known.bound != Bound::Upper && known.value >= window.ceiling)
                || (known.bound != Bound::Lower && known.value <= window.floor)
                // Otherwise it is searched again for its principal variation.
                || (known.bound == Bound::Exact && self.is_uncertain);
            if settles {
                self.has_met_horizon |= !known.is_proved;
                return Some(known.value);
            }
        }
        let had_met_horizon = std::mem::take(&mut self.has_met_horizon);
        let (value, place) = self.best_move(state, depth, window, known.map(|known| known.best))?;
        let (bound, best) = match value {
            _ if value <= window.floor => (Bound::Upper, known.map_or(place, |known| known.best)),
            _ if value >= window.ceiling => (Bound::Lower, place),
            _ => (Bound::Exact, place),
        };
        self.memory.table.put(Entry { hash, value, best, steps, bound, is_proved: !self.has_met_horizon });
        self.has_met_horizon |= had_met_horizon;
        Some(value)
    }

    /// The best value, and the place of its action. The one at the place `favourite` is tried first.
    fn best_move(
        &mut self,
        state: &M,
        depth: u32,
        mut window: Window,
        favourite: Option<u32>,
    ) -> Option<(f64, u32)> {
        let (minimises, steps) = (model::minimises(state), self.depth - depth);
        let (first, first_child, first_line) =
            (self.memory.moves.len(), self.children.len(), self.memory.lines.end());
        self.list_moves(state, depth, favourite);
        let (end, had_met_horizon) = (self.memory.moves.len(), self.has_met_horizon);
        let sorts_at =
            if steps >= MIN_STEPS_TO_SORT { first + usize::from(favourite.is_some()) } else { end };
        let (mut best, mut line, mut has_met_horizon) = ((f64::NEG_INFINITY, 0), None, had_met_horizon);
        for index in first..end {
            if index == sorts_at && index + 1 < end {
                self.evaluate_moves(state, index)?;
            }
            let Move { action, place, slot, .. } = self.next_move(index);
            // A state may be large, so it is stepped where it stays.
            let (kept, mut fresh);
            let next = if let Some(child @ Some(_)) = self.children.get_mut(first_child + place as usize) {
                kept = child.take()?;
                &kept
            } else {
                self.spend_update()?;
                fresh = state.clone();
                fresh.step(action);
                &fresh
            };
            self.has_met_horizon = false;
            let is_scouted = index > first && self.scouts(steps) && window.null().ceiling < window.ceiling;
            let mut value =
                self.value_to(minimises, next, depth + 1, if is_scouted { window.null() } else { window })?;
            if is_scouted && value > window.floor && value < window.ceiling {
                value = self.value_to(minimises, next, depth + 1, window)?;
            }
            has_met_horizon |= self.has_met_horizon;
            if value > best.0 {
                best = (value, place);
            }
            if value > window.floor && !self.is_uncertain && window.null().ceiling < window.ceiling {
                line = self.memory.lines.prepend(depth, action, self.line);
            }
            if value >= window.ceiling {
                // One move is enough to show this, however the others end.
                has_met_horizon = had_met_horizon || self.has_met_horizon;
                self.memory.history.learn(slot, true);
                for failed in first..index {
                    self.memory.history.learn(self.memory.moves[failed].slot, false);
                }
                break;
            }
            window.floor = window.floor.max(value);
        }
        self.memory.moves.truncate(first);
        self.children.truncate(first_child);
        (self.line, self.has_met_horizon) = (self.memory.lines.keep_only(first_line, line), has_met_horizon);
        Some(best)
    }

    #[inline]
    fn list_moves(&mut self, state: &M, depth: u32, favourite: Option<u32>) {
        let (minimises, steps) = (model::minimises(state), self.horizon.depth() - depth);
        let (moves, history) = (&mut self.memory.moves, &self.memory.history);
        let (first, mut place) = (moves.len(), 0);
        state.actions().for_each(|action| {
            if !state.is_redundant(action) && !state.is_dominated(action, steps) {
                let slot = History::slot(state, minimises, place as usize, action);
                let priority = if favourite == Some(place) { f64::INFINITY } else { history.score(slot) };
                moves.push(Move { action, place, slot, priority });
            }
            place += 1;
        });
        if moves.len() == first {
            moves.push(Move { action: state.default_action(), place: 0, slot: 0, priority: 0.0 });
        }
    }

    /// Orders the moves from `index` on by the evaluation of the states that they lead to, which it keeps by place.
    fn evaluate_moves(&mut self, state: &M, index: usize) -> Option<()> {
        let (minimises, first_child) = (model::minimises(state), self.children.len());
        for index in index..self.memory.moves.len() {
            let Move { action, place, .. } = self.memory.moves[index];
            let (next, at) = (self.stepped(state, action)?, first_child + place as usize);
            self.memory.moves[index].priority = turned(next.value(), minimises);
            self.children.resize_with(self.children.len().max(at + 1), || None);
            self.children[at] = Some(next);
        }
        Some(())
    }

    /// Brings the most promising of the moves from `index` on to there.
    #[inline]
    fn next_move(&mut self, index: usize) -> Move<M::Action> {
        let moves = &mut self.memory.moves[index..];
        let (mut best, mut highest) = (0, moves[0].priority);
        for (other, &Move { priority, .. }) in moves.iter().enumerate().skip(1) {
            (best, highest) = if priority > highest { (other, priority) } else { (best, highest) };
        }
        moves.swap(0, best);
        moves[0]
    }
}
