//! A model with a learnt evaluation in the place of its own.

use std::cell::RefCell;

use crate::learning::{Cursor, Network, Sight};
use crate::model::{self, Model, Rng, Searchable, Turn};

/// Between two opposed sides an estimate stays within this, and a win is worth 1 less so much for each move.
const SUREST: f64 = 0.98;
const DELAY: f64 = 1e-6;

thread_local! {
    static LAST_SEEN: RefCell<(Sight, Cursor)> = RefCell::default();
}

#[derive(Clone)]
pub(super) struct Learnt<'n, M> {
    state: M,
    network: &'n Network,
    last_mover: usize,
    /// Since the search began.
    moves: u32,
}

impl<'n, M: Searchable> Learnt<'n, M> {
    pub fn new(state: M, network: &'n Network) -> Self {
        Self { last_mover: model::mover(&state), state, network, moves: 0 }
    }

    fn is_opposed(&self) -> bool {
        self.network.shape.rules.is_opposed
    }

    fn head(&self, head: usize) -> f64 {
        LAST_SEEN.with_borrow_mut(|(sight, cursor)| {
            sight.look(&self.state, self.network);
            self.network.value(cursor, sight, self.last_mover, head).into()
        })
    }

    /// What the earliest win is worth.
    fn win(&self) -> f64 {
        1.0 - DELAY * f64::from(self.moves + u32::from(!self.is_over()))
    }
}

impl<M: Searchable> Model for Learnt<'_, M> {
    type Action = M::Action;

    fn step(&mut self, action: M::Action) {
        if !self.is_over() {
            (self.last_mover, self.moves) = (model::mover(&self.state), self.moves + 1);
            self.state.step(action);
        }
    }

    fn is_over(&self) -> bool {
        self.state.is_over()
    }
}

impl<M: Searchable> Searchable for Learnt<'_, M> {
    const SIDES: u32 = M::SIDES;

    fn seats(&self) -> usize {
        self.state.seats()
    }

    fn turn(&self) -> Turn {
        self.state.turn()
    }

    fn actions(&self) -> impl Iterator<Item = M::Action> {
        self.state.actions()
    }

    fn default_action(&self) -> M::Action {
        self.state.default_action()
    }

    fn value(&self) -> f64 {
        self.head(0)
            * match (self.is_opposed(), self.is_over()) {
                (true, true) => self.win(),
                (true, false) => SUREST,
                (false, _) => 1.0,
            }
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        (self.seats() > 1 && !self.is_opposed()).then(|| self.head(seat))
    }

    fn return_for(&self, seat: usize) -> f64 {
        match self.is_opposed() && self.is_over() {
            true => self.head(0) * [1.0, -1.0][seat],
            false => self.state.return_for(seat),
        }
    }

    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        self.state.outcomes()
    }

    fn sample(&self, rng: &mut Rng) -> u64 {
        self.state.sample(rng)
    }

    fn resolve(&mut self, outcome: u64) {
        self.state.resolve(outcome);
    }

    fn upper_bound(&self, _steps: u32) -> f64 {
        if self.is_opposed() { self.win() } else { f64::INFINITY }
    }

    fn lower_bound(&self, steps: u32) -> f64 {
        -self.upper_bound(steps)
    }

    fn action_key(&self, action: M::Action) -> Option<usize> {
        self.state.action_key(action)
    }

    /// What a win is worth depends on the moves that have led to it.
    fn merge_key(&self) -> Option<u128> {
        const SPREAD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        Some(
            self.state.merge_key()?
                ^ SPREAD.wrapping_mul(u128::from(self.moves) << 3 | self.last_mover as u128),
        )
    }
}
