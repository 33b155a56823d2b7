//! A line of play, kept as its choices; every other step is the default action.

use super::Horizon;
use crate::model::{self, Effort, Observer, Searchable, Turn};

#[derive(Debug, Clone)]
pub(super) struct Plan<A> {
    /// Pairs of depth and action, shallowest first.
    choices: Vec<(u32, A)>,
}

impl<A> Default for Plan<A> {
    fn default() -> Self {
        Self { choices: Vec::new() }
    }
}

impl<A: Copy> Plan<A> {
    pub fn replace(&mut self, choices: impl Iterator<Item = (u32, A)>) {
        self.choices.clear();
        self.choices.extend(choices);
    }

    pub fn clear(&mut self) {
        self.choices.clear();
    }

    /// The steps up to the branching after its last choice.
    pub fn reach(&self, horizon: Horizon, seats: u32) -> u32 {
        self.choices.last().map_or(1, |&(depth, _)| horizon.next_choice_among(depth, seats))
    }

    pub fn first_action<M: Searchable<Action = A>>(&self, state: &M) -> A {
        match self.choices.first() {
            Some(&(0, action)) => action,
            _ => state.default_action(),
        }
    }

    /// Drops the first step, which has now been played.
    pub fn advance(&mut self) {
        self.choices.retain(|&(depth, _)| depth > 0);
        for (depth, _) in self.choices.iter_mut() {
            *depth -= 1;
        }
    }

    /// Plays up to `steps` steps from `start`, or to a chance step, showing `visit` each action and where it led.
    pub fn play<M: Searchable<Action = A>>(&self, start: &M, steps: u32, mut visit: impl FnMut(A, &M)) -> M {
        let mut state = start.clone();
        let mut choices = self.choices.iter().peekable();
        for depth in 0..steps {
            if state.is_over() || state.turn() == Turn::Chance {
                break;
            }
            let chosen = choices.next_if(|(at, _)| *at == depth);
            let action = chosen.map_or_else(|| state.default_action(), |&(_, action)| action);
            state.step(action);
            visit(action, &state);
        }
        state
    }

    /// What it is worth after so many `steps`, unless it meets chance.
    pub fn value<M: Searchable<Action = A>>(
        &self,
        start: &M,
        steps: u32,
        effort: &mut Effort,
        observer: &mut (impl Observer<M> + ?Sized),
    ) -> Option<f64> {
        let mut depth = 0;
        let end = self.play(start, steps, |_, imagined| {
            depth += 1;
            observer.imagined(depth, imagined);
        });
        (effort.updates, effort.leaves) = (effort.updates + u64::from(depth), effort.leaves + 1);
        (!model::is_chance(&end)).then(|| end.value())
    }

    /// Every action of the plan, the default ones spelled out.
    pub fn spell_out<M: Searchable<Action = A>>(&self, start: &M, steps: u32) -> Vec<A> {
        let mut actions = Vec::new();
        self.play(start, steps, |action, _| actions.push(action));
        actions
    }
}

/// It is above the length of any line, so that dropping them always pays.
const MAX_UNNEEDED_CHOICES: usize = 2 * super::MAX_DEPTH as usize;

/// The first choice of one of the [`Lines`], unless it is empty.
pub(super) type Link = Option<usize>;

/// The promising lines of a search, as linked lists that share their ends.
#[derive(Debug, Clone)]
pub(super) struct Lines<A>(Vec<((u32, A), Link)>);

impl<A> Default for Lines<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Copy> Lines<A> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The line that takes `action` at `depth`, and goes on as `rest`.
    pub fn prepend(&mut self, depth: u32, action: A, rest: Link) -> Link {
        self.0.push(((depth, action), rest));
        Some(self.0.len() - 1)
    }

    /// Where the next line will start.
    pub fn end(&self) -> usize {
        self.0.len()
    }

    /// Of the lines from `start` on only `kept` is still needed. Returns where that is now.
    #[inline]
    pub fn keep_only(&mut self, start: usize, kept: Link) -> Link {
        if self.0.len() - start < MAX_UNNEEDED_CHOICES {
            return kept;
        }
        let choices = Vec::from_iter(self.starting_with(kept));
        self.0.truncate(start);
        choices.into_iter().rev().fold(None, |rest, (depth, action)| self.prepend(depth, action, rest))
    }

    /// The choices of a line, with their depths.
    pub fn starting_with(&self, first: Link) -> impl Iterator<Item = (u32, A)> {
        std::iter::successors(first, |&link| self.0[link].1).map(|link| self.0[link].0)
    }
}
