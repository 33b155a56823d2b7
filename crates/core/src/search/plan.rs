//! A line of play, kept as its choices; every other step is the default action.

use crate::model::{Searchable, Turn};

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

    /// Every action of the plan, the default ones spelled out.
    pub fn spell_out<M: Searchable<Action = A>>(&self, start: &M, steps: u32) -> Vec<A> {
        let mut actions = Vec::new();
        self.play(start, steps, |action, _| actions.push(action));
        actions
    }
}
