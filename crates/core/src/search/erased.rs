//! Any model with nothing hidden, as one type that can be searched.

use crate::model::{Model, Rng, Searchable, Turn};

/// An action by its place among the legal ones, or else the default action.
pub(super) type Place = Option<u32>;

pub(super) type AnyModel<'m> = Box<dyn Dynamic<'m> + 'm>;

pub(super) fn action_at<M: Searchable>(model: &M, place: Place) -> M::Action {
    place.and_then(|place| model.actions().nth(place as usize)).unwrap_or_else(|| model.default_action())
}

pub(super) struct Erased<'m, const SIDES: u32>(pub AnyModel<'m>);

/// Declares [`Dynamic`] with these methods of [`Searchable`], and passes them through it both ways.
macro_rules! erase {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $result:ty;)*) => {
        pub(super) trait Dynamic<'m>: Send {
            fn copy(&self) -> AnyModel<'m>;
            fn step_to(&mut self, place: Place);
            fn take_outcome(&mut self, outcome: u64);
            fn has_ended(&self) -> bool;
            fn action_count(&self) -> usize;
            fn key_at(&self, place: Place) -> Option<usize>;
            fn listed_outcomes(&self) -> Vec<(u64, f64)>;
            $(fn $name(&self $(, $argument: $type)*) -> $result;)*
        }

        impl<'m, M: Searchable + 'm> Dynamic<'m> for M {
            fn copy(&self) -> AnyModel<'m> {
                Box::new(self.clone())
            }

            fn step_to(&mut self, place: Place) {
                self.step(action_at(self, place));
            }

            fn take_outcome(&mut self, outcome: u64) {
                self.resolve(outcome);
            }

            fn has_ended(&self) -> bool {
                self.is_over()
            }

            fn action_count(&self) -> usize {
                self.actions().count()
            }

            fn key_at(&self, place: Place) -> Option<usize> {
                self.action_key(action_at(self, place))
            }

            fn listed_outcomes(&self) -> Vec<(u64, f64)> {
                self.outcomes().collect()
            }

            $(fn $name(&self $(, $argument: $type)*) -> $result {
                Searchable::$name(self $(, $argument)*)
            })*
        }

        impl<const SIDES: u32> Searchable for Erased<'_, SIDES> {
            const SIDES: u32 = SIDES;

            fn actions(&self) -> impl Iterator<Item = Place> {
                (0..self.0.action_count() as u32).map(Some)
            }

            fn default_action(&self) -> Place {
                None
            }

            fn resolve(&mut self, outcome: u64) {
                self.0.take_outcome(outcome);
            }

            fn action_key(&self, place: Place) -> Option<usize> {
                self.0.key_at(place)
            }

            fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
                self.0.listed_outcomes().into_iter()
            }

            $(fn $name(&self $(, $argument: $type)*) -> $result {
                self.0.$name($($argument),*)
            })*
        }
    };
}

erase! {
    fn seats(&self) -> usize;
    fn turn(&self) -> Turn;
    fn value(&self) -> f64;
    fn value_for(&self, seat: usize) -> Option<f64>;
    fn return_for(&self, seat: usize) -> f64;
    fn sample(&self, rng: &mut Rng) -> u64;
    fn upper_bound(&self, steps: u32) -> f64;
    fn lower_bound(&self, steps: u32) -> f64;
    fn merge_key(&self) -> Option<u128>;
}

impl<const SIDES: u32> Clone for Erased<'_, SIDES> {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }
}

impl<const SIDES: u32> Model for Erased<'_, SIDES> {
    type Action = Place;

    fn step(&mut self, place: Place) {
        self.0.step_to(place);
    }

    fn is_over(&self) -> bool {
        self.0.has_ended()
    }
}
