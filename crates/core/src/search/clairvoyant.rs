//! A search that sees the truth: nothing is hidden, and chance steps come out as they will in the real episode.
//!
//! It searches every game through one erased model, since a copy of each search for each game would double their build.

use super::{AnySearch, Kind, Options, Settings};
use crate::model::{self, Chance, Effort, MAX_SEATS, Model, Searchable, Seed, Turn};

/// An action by its place among the legal ones, or else the default action.
type Place = Option<u32>;

pub(crate) struct Clairvoyant {
    search: AnySearch<Place>,
    pub effort: Effort,
}

impl Clairvoyant {
    pub fn new(kind: Kind, settings: Settings, options: Options, seed: Seed) -> Self {
        Self {
            search: AnySearch::new(kind, settings, options, seed, |_, _| false),
            effort: Effort::default(),
        }
    }

    pub fn act<M: Searchable>(&mut self, model: M, chance: Chance) -> M::Action {
        let place = self.choose(Box::new((model.clone(), chance)), M::SIDES == 1);
        action_at(&model, place)
    }

    fn choose<'m>(&mut self, future: Box<dyn Future<'m> + 'm>, is_alone: bool) -> Place {
        if is_alone {
            self.search.act_counting(&Foreseen::<1>(future), &mut self.effort)
        } else {
            self.search.act_counting(&Foreseen::<{ MAX_SEATS as u32 }>(future), &mut self.effort)
        }
    }
}

fn action_at<M: Searchable>(model: &M, place: Place) -> M::Action {
    place.and_then(|place| model.actions().nth(place as usize)).unwrap_or_else(|| model.default_action())
}

/// A model with the chance to come.
trait Future<'m>: Send {
    fn copy(&self) -> Box<dyn Future<'m> + 'm>;
    fn step(&mut self, place: Place);
    fn is_over(&self) -> bool;
    fn seats(&self) -> usize;
    fn mover(&self) -> usize;
    fn action_count(&self) -> usize;
    fn value(&self) -> f64;
    fn value_for(&self, seat: usize) -> Option<f64>;
    fn return_for(&self, seat: usize) -> f64;
}

impl<'m, M: Searchable + 'm> Future<'m> for (M, Chance) {
    fn copy(&self) -> Box<dyn Future<'m> + 'm> {
        Box::new(self.clone())
    }

    fn step(&mut self, place: Place) {
        self.0.step(action_at(&self.0, place));
        // The real episode reports a game whose chance never ends.
        self.1.resolve(&mut self.0).ok();
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn mover(&self) -> usize {
        model::mover(&self.0)
    }

    fn action_count(&self) -> usize {
        self.0.actions().count()
    }

    fn value(&self) -> f64 {
        self.0.value()
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        self.0.value_for(seat)
    }

    fn return_for(&self, seat: usize) -> f64 {
        self.0.return_for(seat)
    }
}

struct Foreseen<'m, const SIDES: u32>(Box<dyn Future<'m> + 'm>);

impl<const SIDES: u32> Clone for Foreseen<'_, SIDES> {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }
}

impl<const SIDES: u32> Model for Foreseen<'_, SIDES> {
    type Action = Place;

    fn step(&mut self, place: Place) {
        self.0.step(place);
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }
}

impl<const SIDES: u32> Searchable for Foreseen<'_, SIDES> {
    const SIDES: u32 = SIDES;

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn turn(&self) -> Turn {
        Turn::Seat(self.0.mover())
    }

    fn actions(&self) -> impl Iterator<Item = Place> {
        (0..self.0.action_count() as u32).map(Some)
    }

    fn default_action(&self) -> Place {
        None
    }

    fn value(&self) -> f64 {
        self.0.value()
    }

    fn value_for(&self, seat: usize) -> Option<f64> {
        self.0.value_for(seat)
    }

    fn return_for(&self, seat: usize) -> f64 {
        self.0.return_for(seat)
    }
}
