//! A finite population, simulated: the Moran process with pairwise comparison by the Fermi rule.

use rand::RngExt;

use super::{Payoffs, Selection};
use plyground_core::error::in_range;
use plyground_core::{Result, Rng, Seed, limits};

/// The first 1/`BURN_IN` of a run still depends on the start, and is discarded.
const BURN_IN: u64 = 10;

/// Progress is told after about so many steps.
const STEPS_A_TICK: u64 = 1 << 20;

struct Population {
    /// The kind of each individual.
    members: Vec<usize>,
    /// By kind.
    counts: Vec<u32>,
    /// The kinds that have members.
    present: Vec<usize>,
    /// By kind: its count summed over the steps so far, and the step up to which that sum runs.
    occupancy: Vec<(f64, u64)>,
}

impl Population {
    fn new(mix: &[f64], size: u32) -> Self {
        let (mut members, mut counts, mut so_far) = (Vec::new(), Vec::new(), 0.0);
        for (kind, share) in mix.iter().enumerate() {
            so_far += share;
            let before = members.len();
            members.resize((so_far * f64::from(size)).round() as usize, kind);
            counts.push((members.len() - before) as u32);
        }
        let present = (0..mix.len()).filter(|&kind| counts[kind] > 0).collect();
        Self { members, counts, present, occupancy: vec![(0.0, 0); mix.len()] }
    }

    fn update_occupancy(&mut self, step: u64, kind: usize) {
        let (occupancy, since) = self.occupancy[kind];
        self.occupancy[kind] = (occupancy + f64::from(self.counts[kind]) * (step - since) as f64, step);
    }

    fn convert(&mut self, member: usize, kind: usize, step: u64) {
        let former = std::mem::replace(&mut self.members[member], kind);
        self.update_occupancy(step, former);
        self.update_occupancy(step, kind);
        self.counts[former] -= 1;
        self.counts[kind] += 1;
        if self.counts[former] == 0 {
            self.present.retain(|&other| other != former);
        }
        if self.counts[kind] == 1 {
            self.present.push(kind);
        }
    }

    /// The fitness of the kind `model` minus that of the kind `own`. Nobody plays against itself.
    fn fitness_difference(&self, game: &Payoffs, model: usize, own: usize) -> f64 {
        let against =
            |&other: &usize| f64::from(self.counts[other]) * (game.get(model, other) - game.get(own, other));
        let total =
            self.present.iter().map(against).sum::<f64>() - game.get(model, model) + game.get(own, own);
        total / (self.members.len() - 1) as f64
    }

    /// Returns the mean shares over these `steps`. `advance` is told of them as they pass.
    fn evolve(
        &mut self,
        game: &Payoffs,
        alpha: f64,
        mutation: f64,
        steps: u64,
        rng: &mut Rng,
        advance: impl Fn(u64),
    ) -> Vec<f64> {
        // The steps until a mutation are geometric. Drawing them at once lets a uniform population skip to its next.
        let ln_no_mutation = libm::log1p(-mutation);
        let steps_to_mutation = |rng: &mut Rng| {
            if mutation > 0.0 {
                (libm::log(1.0 - rng.random::<f64>()) / ln_no_mutation) as u64
            } else {
                u64::MAX
            }
        };
        let (size, mut step, mut told) = (self.members.len() as u32, 0, 0);
        self.occupancy.fill((0.0, 0));
        while step < steps {
            let next_mutation = step.saturating_add(steps_to_mutation(rng)).min(steps);
            while step < next_mutation && self.present.len() > 1 {
                step += 1;
                if step - told >= STEPS_A_TICK {
                    advance(step - std::mem::replace(&mut told, step));
                }
                let (member, other) = (rng.random_range(0..size), rng.random_range(0..size - 1));
                let [own, model] =
                    [member, other + u32::from(other >= member)].map(|one| self.members[one as usize]);
                if own != model && imitates(alpha * self.fitness_difference(game, model, own), rng.random()) {
                    self.convert(member as usize, model, step);
                }
            }
            step = next_mutation + 1;
            if step <= steps {
                let (member, other) =
                    (rng.random_range(0..size) as usize, rng.random_range(0..game.kinds as u32 - 1) as usize);
                self.convert(member, other + usize::from(other >= self.members[member]), step);
            }
        }
        advance(steps - told);
        let share = |kind: usize| {
            self.update_occupancy(steps, kind);
            self.occupancy[kind].0 / (steps as f64 * f64::from(size))
        };
        (0..game.kinds).map(share).collect()
    }
}

/// The Fermi rule, for a `draw` from 0 to 1. The chance is a half at no `advantage`, which settles half of the draws
/// without an exponential.
fn imitates(advantage: f64, draw: f64) -> bool {
    let is_low = draw < 0.5;
    if is_low == (advantage >= 0.0) { is_low } else { draw * (1.0 + libm::exp(-advantage)) < 1.0 }
}

impl Payoffs {
    /// The long-run mean share of each kind. In a step one individual turns into any other kind with the chance
    /// `mutation`, or else may imitate another individual. A generation has a step for each, and the first tenth of
    /// the `generations` is not counted. Everyone meets everyone, even if the selection is local.
    pub fn moran(
        &self,
        start: &[f64],
        selection: Selection,
        mutation: f64,
        generations: u64,
        seed: Seed,
    ) -> Result<Vec<f64>> {
        self.watched_moran(start, selection, mutation, generations, seed, |_| {})
    }

    /// `advance` is told of the generations as they pass.
    #[doc(hidden)]
    pub fn watched_moran(
        &self,
        start: &[f64],
        selection: Selection,
        mutation: f64,
        generations: u64,
        seed: Seed,
        advance: impl Fn(f64),
    ) -> Result<Vec<f64>> {
        let (Selection { alpha, population, .. }, mutation) =
            (selection, in_range("mutation", mutation, 0.0..=1.0)?);
        let steps = in_range("generations", generations, 1..=u64::MAX)?.saturating_mul(population.into());
        limits::at_most(1e11, "with this population, that makes", steps as f64, "steps")
            .map_err(|error| error.in_param("generations"))?;
        let advance = |steps| advance(steps as f64 / f64::from(population));
        let (mut population, mut rng) = (Population::new(&self.mix(start)?, population), seed.rng());
        population.evolve(self, alpha, mutation, steps / BURN_IN, &mut rng, advance);
        Ok(population.evolve(self, alpha, mutation, steps - steps / BURN_IN, &mut rng, advance))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_fermi_rule() {
        for advantage in [-800.0, -2.0, -1e-20, -0.0, 0.0, 1e-20, 0.3, 800.0] {
            for draw in [1e-9, 0.1, 0.5_f64.next_down(), 0.5, 0.55, 0.99] {
                assert_eq!(imitates(advantage, draw), draw * (1.0 + libm::exp(-advantage)) < 1.0);
            }
        }
    }
}
