//! A game as a clairvoyant sees it.

use crate::model::{Chance, Model, Searchable, Turn};

/// It hides nothing, and its chance steps come out as they will in the real episode.
#[derive(Clone)]
pub(crate) struct Foreseen<M> {
    pub model: M,
    pub chance: Chance,
}

impl<M: Searchable> Model for Foreseen<M> {
    type Action = M::Action;

    fn step(&mut self, action: M::Action) {
        self.model.step(action);
        // The real episode reports a game whose chance never ends.
        self.chance.resolve(&mut self.model).ok();
    }

    fn is_over(&self) -> bool {
        self.model.is_over()
    }
}

impl<M: Searchable> Searchable for Foreseen<M> {
    const SIDES: u32 = M::SIDES;

    fn seats(&self) -> usize {
        self.model.seats()
    }

    fn turn(&self) -> Turn {
        self.model.turn()
    }

    fn actions(&self) -> impl Iterator<Item = M::Action> {
        self.model.actions()
    }

    fn default_action(&self) -> M::Action {
        self.model.default_action()
    }

    fn value(&self) -> f64 {
        self.model.value()
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        self.model.value_for(seat)
    }
}
