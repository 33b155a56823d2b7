//! The plain d/k recursion for a game of any kind: expectimax over chance, maxⁿ over the seats, and the mean over
//! determinisations of what the mover cannot know.

use super::{Decision, Horizon, Sampling, descend};
use crate::model::{self, Effort, MAX_SEATS, Searchable, Seed};

/// Chance can lead to chance for ever, as when a roll is repeated. After so many steps in a row the state is valued.
pub(super) const MAX_CHANCE_IN_A_ROW: u32 = 32;

/// By seat.
pub(super) type Values = [f64; MAX_SEATS];

pub(super) fn values_of(state: &impl Searchable) -> Values {
    std::array::from_fn(|seat| if seat < state.seats() { model::value_of(state, seat) } else { 0.0 })
}

/// Whether `state` is of a game that minimax does not fit, whether or not chance is to come.
pub(super) fn is_needed<M: Searchable>(state: &M) -> bool {
    state.value_for(0).is_some() || state.hides()
}

/// The outcomes of a chance step, each with its weight and the seed of the draws below it. All the lines of a search
/// share those draws, so luck favours none.
pub(super) fn weighted_outcomes(
    state: &impl Searchable,
    samples: u32,
    seed: Seed,
) -> impl Iterator<Item = (u64, f64, Seed)> {
    let listed = model::possible_outcomes(state).map(move |(outcome, chance)| (outcome, chance, seed));
    let sampled = (0..if state.outcomes().next().is_none() { samples } else { 0 }).map(move |sample| {
        let seed = seed.nth(sample.into());
        (state.sample(&mut seed.rng()), f64::from(samples).recip(), seed)
    });
    listed.chain(sampled)
}

/// A weighted mean that rounding never takes beyond its terms, so that a game's bounds hold for it too.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mean {
    pub sum: f64,
    least: f64,
    most: f64,
}

impl Mean {
    pub const EMPTY: Self = Self { sum: 0.0, least: f64::INFINITY, most: f64::NEG_INFINITY };

    #[inline]
    pub fn add(&mut self, value: f64, weight: f64) {
        *self =
            Self { sum: self.sum + weight * value, least: self.least.min(value), most: self.most.max(value) };
    }

    #[inline]
    pub fn value(self) -> f64 {
        self.sum.max(self.least).min(self.most)
    }
}

/// The mean of what `value` gives in each determinisation of `state`, with the seed of its draws. Where nothing is
/// hidden there is only one.
pub(super) fn over_worlds<M: Searchable>(
    state: &M,
    Sampling { samples, seed }: Sampling,
    mut value: impl FnMut(&M, Seed) -> Option<f64>,
) -> Option<f64> {
    if !state.hides() {
        return value(state, seed.nth(0));
    }
    let mut sum = 0.0;
    for seed in (0..samples).map(|sample| seed.nth(sample.into())) {
        let world = state.resample(model::mover(state), &mut seed.named("world").rng());
        sum += value(world.as_ref().unwrap_or(state), seed)?;
    }
    Some(sum / f64::from(samples))
}

pub(super) struct Expectimax {
    horizon: Horizon,
    sampling: Sampling,
    pub effort: Effort,
}

impl Expectimax {
    pub fn new(horizon: Horizon, sampling: Sampling) -> Self {
        Self { horizon, sampling, effort: Effort::default() }
    }

    /// The best action; the earliest of equals.
    pub fn decide<M: Searchable>(&mut self, state: &M) -> Option<Decision<M::Action>> {
        let (mover, mut best) = (model::mover(state), None);
        for action in model::choices(state) {
            let value = over_worlds(state, self.sampling, |world, seed| {
                Some(self.after(world, action, 0, seed)[mover])
            })?;
            best = best.filter(|&(_, best)| best >= value).or(Some((action, value)));
        }
        let (action, value) = best?;
        // With two opposed sides, values are the first one's.
        let value = if mover == 1 && state.value_for(0).is_none() { 0.0 - value } else { value };
        Some(Decision { action, value, effort: self.effort })
    }

    /// Of taking `action` in `state`, which lies `depth` moves into the search.
    fn after<M: Searchable>(&mut self, state: &M, action: M::Action, depth: u32, seed: Seed) -> Values {
        let mut next = state.clone();
        next.step(action);
        self.effort.updates += 1;
        self.values(&next, depth + 1, seed, 0)
    }

    pub fn values<M: Searchable>(&mut self, state: &M, depth: u32, seed: Seed, in_a_row: u32) -> Values {
        if state.is_over() || depth >= self.horizon.depth() || in_a_row >= MAX_CHANCE_IN_A_ROW {
            self.effort.leaves += 1;
            return values_of(state);
        }
        descend(|| {
            if model::is_chance(state) {
                return self.expectation(state, depth, seed, in_a_row);
            }
            if !self.horizon.branches_among(depth - 1, state.seats() as u32) {
                return self.after(state, state.default_action(), depth, seed);
            }
            let mover = model::mover(state);
            let all = model::choices(state).map(|action| self.after(state, action, depth, seed));
            all.reduce(|best, next| if next[mover] > best[mover] { next } else { best }).unwrap_or_default()
        })
    }

    fn expectation<M: Searchable>(&mut self, state: &M, depth: u32, seed: Seed, in_a_row: u32) -> Values {
        let mut means = [Mean::EMPTY; MAX_SEATS];
        for (outcome, chance, seed) in weighted_outcomes(state, self.sampling.samples, seed) {
            let mut next = state.clone();
            next.resolve(outcome);
            self.effort.updates += 1;
            let values = self.values(&next, depth, seed, in_a_row + 1);
            means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value, chance));
        }
        means.map(Mean::value)
    }
}
