//! The d/k recursion for a game of any kind: expectimax over chance, maxⁿ over the seats, and the mean over
//! determinisations of what the mover cannot know. Nothing is pruned.

use super::{Decision, Horizon, Sampling, descend};
use crate::model::{self, Effort, MAX_SEATS, Searchable, Seed};

/// Chance can lead to chance for ever, as when a roll is repeated. After so many steps in a row the state is valued.
const MAX_CHANCE_IN_A_ROW: u32 = 32;

/// By seat.
type Values = [f64; MAX_SEATS];

/// One search, which gives up once it has taken its budget of steps.
pub(super) struct Expectimax {
    horizon: Horizon,
    sampling: Sampling,
    budget: u64,
    pub effort: Effort,
    /// Whether some line has reached the horizon before its end.
    has_met_horizon: bool,
}

/// Whether `state` is of a game that minimax does not fit, whether or not chance is to come.
pub(super) fn is_needed<M: Searchable>(state: &M) -> bool {
    state.value_for(0).is_some() || model::hides(state)
}

impl Expectimax {
    pub fn new(horizon: Horizon, sampling: Sampling, budget: u64) -> Self {
        Self { horizon, sampling, budget, effort: Effort::default(), has_met_horizon: false }
    }

    /// The best action, the earliest of equals, at the horizon's whole depth. `None` if the budget runs out.
    pub fn decide<M: Searchable>(&mut self, state: &M) -> Option<Decision<M::Action>> {
        let (mover, mut best) = (model::mover(state), None::<(M::Action, Values)>);
        for action in model::choices(state) {
            let values = self.root_values(state, action)?;
            if best.is_none_or(|(_, best)| values[mover] > best[mover]) {
                best = Some((action, values));
            }
        }
        let (action, values) = best?;
        // With two opposed sides, values are the first one's.
        let value = values[if state.value_for(0).is_some() { mover } else { 0 }];
        Some(Decision { action, value, effort: self.effort })
    }

    /// As [`decide`](Self::decide), one depth after another, so that a spent budget leaves the deepest that finished.
    pub fn deepen<M: Searchable>(&mut self, state: &M) -> Decision<M::Action> {
        let (horizon, mut found) = (self.horizon, None);
        for depth in 1..=horizon.depth() {
            (self.horizon, self.has_met_horizon) = (horizon.shortened_to(depth), false);
            let Some(decision) = self.decide(state) else {
                self.effort.budget_hits = 1;
                break;
            };
            found = Some(decision);
            if !self.has_met_horizon {
                break;
            }
        }
        let (action, value) = found
            .map_or_else(|| (state.default_action(), state.value()), |found| (found.action, found.value));
        Decision { action, value, effort: self.effort }
    }

    /// What `action` is worth to each seat, as far as the mover can know.
    pub fn root_values<M: Searchable>(&mut self, state: &M, action: M::Action) -> Option<Values> {
        let Sampling { samples, seed } = self.sampling;
        let mut sum = Values::default();
        for sample in 0..samples {
            let seed = seed.nth(sample.into());
            let Some(world) = state.resample(model::mover(state), &mut seed.named("world").rng()) else {
                return self.after(state, action, 0, seed);
            };
            add(&mut sum, self.after(&world, action, 0, seed)?, 1.0);
        }
        Some(sum.map(|sum| sum / f64::from(samples)))
    }

    /// Of taking `action` in `state`, which lies `depth` moves into the search. All the lines share the draws
    /// that follow from `seed`, so luck favours none.
    fn after<M: Searchable>(
        &mut self,
        state: &M,
        action: M::Action,
        depth: u32,
        seed: Seed,
    ) -> Option<Values> {
        let mut next = self.copy(state)?;
        next.step(action);
        self.values(&next, depth + 1, seed, 0)
    }

    pub fn values<M: Searchable>(
        &mut self,
        state: &M,
        depth: u32,
        seed: Seed,
        in_a_row: u32,
    ) -> Option<Values> {
        if state.is_over() || depth >= self.horizon.depth() || in_a_row >= MAX_CHANCE_IN_A_ROW {
            self.effort.leaves += 1;
            self.has_met_horizon |= !state.is_over();
            let value = |seat| if seat < state.seats() { model::value_of(state, seat) } else { 0.0 };
            return Some(std::array::from_fn(value));
        }
        descend(|| {
            if model::is_chance(state) {
                return self.expectation(state, depth, seed, in_a_row);
            }
            if !self.horizon.branches_among(depth - 1, state.seats() as u32) {
                return self.after(state, state.default_action(), depth, seed);
            }
            let (mover, mut best) = (model::mover(state), None::<Values>);
            for action in model::choices(state) {
                let values = self.after(state, action, depth, seed)?;
                best = best.filter(|best| best[mover] >= values[mover]).or(Some(values));
            }
            best
        })
    }

    fn expectation<M: Searchable>(
        &mut self,
        state: &M,
        depth: u32,
        seed: Seed,
        in_a_row: u32,
    ) -> Option<Values> {
        let (mut mean, samples) = (Values::default(), self.sampling.samples);
        let listed = model::possible_outcomes(state).map(|(outcome, chance)| (outcome, chance, seed));
        let sampled = (0..if state.outcomes().next().is_none() { samples } else { 0 }).map(|sample| {
            let seed = seed.nth(sample.into());
            (state.sample(&mut seed.rng()), f64::from(samples).recip(), seed)
        });
        for (outcome, chance, seed) in listed.chain(sampled) {
            let mut next = self.copy(state)?;
            next.resolve(outcome);
            add(&mut mean, self.values(&next, depth, seed, in_a_row + 1)?, chance);
        }
        Some(mean)
    }

    /// A state to step, if the budget has room for that.
    fn copy<M: Searchable>(&mut self, state: &M) -> Option<M> {
        (self.effort.updates < self.budget).then(|| {
            self.effort.updates += 1;
            state.clone()
        })
    }
}

fn add(sum: &mut Values, values: Values, weight: f64) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}
