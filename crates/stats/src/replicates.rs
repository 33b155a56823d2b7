//! Other means that the same seeds might have given, for figures that are functions of many means.

use std::collections::BTreeMap;

use rand::RngExt;

use super::distributions::{ALPHA, Z, critical_value};
use super::{Estimate, Observations, UnitId};
use plyground_core::{Rng, Seed};

/// The multiplier bootstrap. Each seed gets one random weight in all the means, which keeps their correlations,
/// and each mean's error is scaled to its own interval, which allows for few units, skew and rare losses.
pub struct Replicates {
    means: Vec<Mean>,
    seeds: usize,
}

struct Mean {
    value: f64,
    margins: [f64; 2],
    /// By seed, with squares that add up to 1. There are none if the values are all equal.
    deviations: Vec<(usize, f64)>,
}

impl Replicates {
    /// `None` unless every mean has an interval.
    pub fn of<'o>(all: impl Iterator<Item = &'o Observations>) -> Option<Self> {
        let mut seeds = BTreeMap::new();
        let mut place = |UnitId { series, index }| {
            let next = seeds.len();
            *seeds.entry((series, index)).or_insert(next)
        };
        let mean = |observations: &Observations| {
            let (sample, spread) = observations.spread()?;
            spread.estimate(1).interval()?;
            let length = (sample.variance() * (sample.count() - 1) as f64).sqrt();
            let units = observations.by_unit().filter(|_| sample.exceptions() > 0);
            Some(Mean {
                value: sample.mean(),
                margins: spread.margins(critical_value(ALPHA, spread.degrees_of_freedom())),
                deviations: units
                    .map(|(unit, own)| (place(unit), (own.value - sample.mean()) / length))
                    .collect(),
            })
        };
        let means = all.map(mean).collect::<Option<Vec<_>>>()?;
        Some(Self { means, seeds: seeds.len() })
    }

    /// A value for each mean.
    pub fn draw(&self, seed: Seed) -> Vec<f64> {
        let mut rng = seed.rng();
        let weights = Vec::from_iter((0..self.seeds).map(|_| normal(&mut rng)));
        let draw = |Mean { value, margins, deviations }: &Mean| {
            let error = if deviations.is_empty() {
                normal(&mut rng)
            } else {
                deviations.iter().map(|&(seed, deviation)| weights[seed] * deviation).sum()
            };
            value + error / Z * margins[usize::from(error > 0.0)]
        };
        self.means.iter().map(draw).collect()
    }
}

/// By the Box–Muller transform.
fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt()
        * libm::cos(std::f64::consts::TAU * rng.random::<f64>())
}

impl Estimate {
    /// With the middle 95% of the `replicates` as its interval, stretched if need be to hold `value` and `rival`.
    pub fn by_percentiles(value: f64, rival: f64, mut replicates: Vec<f64>) -> Self {
        let Some(last) = replicates.len().checked_sub(1) else { return Self::bare(value) };
        replicates.sort_unstable_by(f64::total_cmp);
        let tail = (ALPHA / 2.0 * last as f64) as usize;
        Self::between(
            replicates[tail].min(value).min(rival),
            value,
            replicates[last - tail].max(value).max(rival),
        )
    }
}
