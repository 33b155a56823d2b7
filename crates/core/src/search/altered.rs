//! A search of a model that is not quite the game's own: one that foresees chance, has a learnt evaluation, or both.
//!
//! It searches every game through one erased model, since a copy of each search for each game would triple their build.

use std::sync::Arc;

use super::erased::{self, AnyModel, Erased, Place};
use super::learnt::Learnt;
use super::{AnySearch, Horizon, Kind, Options, Settings, action_values};
use crate::learning::Network;
use crate::model::{self, Chance, Effort, MAX_SEATS, Model, Searchable, Seed, Turn};

#[derive(Clone)]
pub(crate) struct Alteration {
    pub kind: Kind,
    pub options: Options,
    pub network: Option<Arc<Network>>,
}

pub(crate) struct AlteredSearch {
    search: AnySearch<Place>,
    alteration: Alteration,
    pub effort: Effort,
}

impl Alteration {
    /// As [`action_values`], by any learnt evaluation. They never foresee.
    pub fn action_values<M: Searchable>(
        own: Option<&Self>,
        model: &M,
        horizon: Horizon,
        budget: u64,
    ) -> Vec<(M::Action, Option<f64>)> {
        fn of_erased(model: AnyModel, horizon: Horizon, budget: u64) -> Vec<(Place, Option<f64>)> {
            match model.seats() {
                1 => action_values(&Erased::<1>(model), horizon, budget),
                _ => action_values(&Erased::<{ MAX_SEATS as u32 }>(model), horizon, budget),
            }
        }
        let Some(network) = own.and_then(|own| own.network.as_deref()) else {
            return action_values(model, horizon, budget);
        };
        let values = of_erased(Box::new(Learnt::new(model.clone(), network)), horizon, budget).into_iter();
        values.map(|(place, value)| (erased::action_at(model, place), value)).collect()
    }
}

impl AlteredSearch {
    pub fn new(alteration: Alteration, settings: Settings, seed: Seed) -> Self {
        let search = AnySearch::new(alteration.kind, settings, alteration.options, seed, |_, _| false);
        Self { search, alteration, effort: Effort::default() }
    }

    /// `chance` is that of the real episode.
    pub fn act<M: Searchable>(&mut self, model: &M, chance: &Chance) -> M::Action {
        fn choose(
            search: &mut AnySearch<Place>,
            model: AnyModel,
            is_alone: bool,
            effort: &mut Effort,
        ) -> Place {
            match is_alone {
                true => search.act_counting(&Erased::<1>(model), effort),
                false => search.act_counting(&Erased::<{ MAX_SEATS as u32 }>(model), effort),
            }
        }
        let (own, Alteration { options, network, .. }) = (model.clone(), &self.alteration);
        let altered: AnyModel = match network.as_deref() {
            Some(network) if options.clairvoyant => {
                Box::new(Foreseen(Learnt::new(own, network), chance.unrecorded()))
            }
            Some(network) => Box::new(Learnt::new(own, network)),
            None => Box::new(Foreseen(own, chance.unrecorded())),
        };
        erased::action_at(model, choose(&mut self.search, altered, M::SIDES == 1, &mut self.effort))
    }
}

/// Nothing is hidden, and chance steps come out as they will in the real episode.
#[derive(Clone)]
struct Foreseen<M>(M, Chance);

impl<M: Searchable> Model for Foreseen<M> {
    type Action = M::Action;

    fn step(&mut self, action: M::Action) {
        self.0.step(action);
        // The real episode reports a game whose chance never ends.
        self.1.resolve(&mut self.0).ok();
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }
}

impl<M: Searchable> Searchable for Foreseen<M> {
    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn turn(&self) -> Turn {
        Turn::Seat(model::mover(&self.0))
    }

    fn actions(&self) -> impl Iterator<Item = M::Action> {
        self.0.actions()
    }

    fn default_action(&self) -> M::Action {
        self.0.default_action()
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
