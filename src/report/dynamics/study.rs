//! All the dynamics of one table, with intervals if it comes from trials.

use rayon::prelude::*;

use super::DynamicsOptions;
use super::trials::TrialPayoffs;
use crate::dynamics::{Invasions, Payoffs, stationary};
use crate::error::Result;
use crate::input::tree::Table;
use crate::model::Seed;
use crate::stats::{Estimate, Sample, bonferroni_margin, resample};

pub(super) const RESAMPLES: u64 = 200;

/// A resample's Moran process is this many times shorter.
const RESAMPLE_MORAN_DIVISOR: u64 = 10;

/// An advantage this small, as a share of the spread of the payoffs, is as good as none.
const NEGLIGIBLE: f64 = 0.05;

/// The steps in the curve of shares over time.
const CURVE_STEPS: u32 = 200;

/// Matrices are row by row, and lists of mixes one after the other.
pub(super) struct Outputs<T> {
    pub payoff: Vec<T>,
    pub log_fixation: Vec<T>,
    pub alpha_rank: Vec<T>,
    /// At each of the study's `alphas`.
    pub by_alpha: Vec<T>,
    /// At each of its `times`.
    pub states: Vec<T>,
    /// At each of its `curve_times`.
    pub curve: Vec<T>,
    /// These two are empty unless the payoffs are antisymmetric.
    pub nash_mixture: Vec<T>,
    pub nash_averages: Vec<T>,
    pub moran: Vec<T>,
}

/// The start, times and values of α at which the dynamics are evaluated, the same for every resample.
pub(super) struct EvaluationPoints {
    pub start: Vec<f64>,
    pub times: Vec<f64>,
    pub curve_times: Vec<f64>,
    /// There are none if no plot needs them.
    pub alphas: Vec<f64>,
}

pub(super) struct Study {
    pub setting: Table,
    pub kinds: Vec<String>,
    pub payoffs: Payoffs,
    pub points: EvaluationPoints,
    pub figures: Outputs<Estimate>,
    /// The kinds from the highest α-rank down.
    pub ranking: Vec<usize>,
    /// If the payoffs come from trials, only the significant invasions.
    pub invasions: Invasions,
    /// For each kind, whether the trials leave room for a mutant with more than a negligible advantage.
    pub may_be_invaded: Vec<bool>,
    /// Each resample's payoffs, and the kind that it ranks first.
    pub resamples: Vec<(Payoffs, usize)>,
}

impl EvaluationPoints {
    fn of(payoffs: &Payoffs, kinds: usize, options: &DynamicsOptions, is_plotted: bool) -> Result<Self> {
        let start =
            payoffs.mix(&if options.start.is_empty() { vec![1.0; kinds] } else { options.start.clone() })?;
        // A round end time, by which a payoff advantage of a twentieth of the spread has taken effect.
        let decade = libm::exp10(libm::log10(100.0 / payoffs.spread()).floor());
        let usual = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * decade)
            .find(|&end| end * payoffs.spread() >= 100.0 - 1e-9);
        let end = options.times.last().copied().filter(|&end| end > 0.0).or(usual).unwrap_or(10.0 * decade);
        let evenly =
            |steps: u32| Vec::from_iter((0..=steps).map(|step| end * f64::from(step) / f64::from(steps)));
        let times = if options.times.is_empty() { evenly(CURVE_STEPS / 2) } else { options.times.clone() };
        // Six decades of α, starting from nearly neutral drift.
        let weakest = libm::log10(0.1 / (f64::from(options.population) * payoffs.spread())).round().min(9.0);
        let in_decade = if kinds <= 60 { 5 } else { 2 };
        let alphas = (0..=6 * in_decade)
            .filter(|_| is_plotted)
            .map(|step| libm::exp10(weakest + f64::from(step) / f64::from(in_decade)));
        Ok(Self { start, times, curve_times: evenly(CURVE_STEPS), alphas: alphas.collect() })
    }

    fn figures(
        &self,
        payoffs: &Payoffs,
        options: &DynamicsOptions,
        generations: u64,
        seed: Seed,
    ) -> Result<Outputs<f64>> {
        let selection = options.selection_at(options.alpha)?;
        let states = payoffs.replicator(&self.start, &self.times)?.concat();
        let moran = payoffs.moran(&self.start, selection, options.mutation, generations, seed)?;
        let log_fixation = payoffs.log_fixation(selection)?;
        let by_alpha = self.alphas.par_iter().map(|&alpha| payoffs.alpha_rank(options.selection_at(alpha)?));
        let (nash_mixture, nash_averages) = payoffs.nash().unwrap_or_default();
        Ok(Outputs {
            payoff: payoffs.values().to_vec(),
            alpha_rank: stationary(log_fixation.clone()),
            log_fixation,
            by_alpha: by_alpha.collect::<Result<Vec<_>>>()?.concat(),
            states,
            curve: payoffs.replicator(&self.start, &self.curve_times)?.concat(),
            nash_mixture,
            nash_averages,
            moran,
        })
    }
}

/// From the highest down. Shares that differ only by rounding keep their order.
fn ranking(shares: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..shares.len());
    order.sort_by(|&one, &other| (shares[other] as f32).total_cmp(&(shares[one] as f32)));
    order
}

impl Study {
    /// Cells share their seeds, so a resample draws whole trial numbers.
    pub fn new(
        setting: Table,
        kinds: Vec<String>,
        payoffs: Payoffs,
        trials: Option<&TrialPayoffs>,
        options: &DynamicsOptions,
        is_plotted: bool,
    ) -> Result<Self> {
        let (points, seed) =
            (EvaluationPoints::of(&payoffs, kinds.len(), options, is_plotted)?, Seed::new(options.seed));
        let found = points.figures(&payoffs, options, options.generations, seed.named("moran"))?;
        let (units, mut resampled) = (trials.map_or(0, TrialPayoffs::count), Vec::new());
        if let Some(trials) = trials.filter(|_| units > 1) {
            let again = |number: u64| {
                let seed = seed.named("bootstrap").nth(number);
                let payoffs = trials.payoffs(&resample(units, seed))?;
                let generations = options.generations.div_ceil(RESAMPLE_MORAN_DIVISOR);
                Ok((points.figures(&payoffs, options, generations, seed.named("moran"))?, payoffs))
            };
            resampled = (0..RESAMPLES).into_par_iter().map(again).collect::<Result<_>>()?;
        }
        let replicates = |part: fn(&Outputs<f64>) -> &Vec<f64>, place: usize| {
            resampled.iter().filter_map(move |(own, _)| part(own).get(place).copied())
        };
        let estimates = |part: fn(&Outputs<f64>) -> &Vec<f64>| {
            let estimate =
                |(place, &value)| Estimate::by_percentiles(value, replicates(part, place).collect());
            part(&found).iter().enumerate().map(estimate).collect()
        };
        let figures = Outputs {
            payoff: estimates(|own| &own.payoff),
            log_fixation: estimates(|own| &own.log_fixation),
            alpha_rank: estimates(|own| &own.alpha_rank),
            by_alpha: estimates(|own| &own.by_alpha),
            states: estimates(|own| &own.states),
            curve: estimates(|own| &own.curve),
            nash_mixture: estimates(|own| &own.nash_mixture),
            nash_averages: estimates(|own| &own.nash_averages),
            moran: estimates(|own| &own.moran),
        };
        let (count, spread) = (kinds.len(), payoffs.spread());
        let advantage = |resident: usize, mutant: usize| {
            let with_margin = |condition: usize| {
                let of = |payoffs: &Payoffs| payoffs.advantages(resident, mutant)[condition];
                let replicates = Sample::from_iter(resampled.iter().map(|(_, payoffs)| of(payoffs)));
                (of(&payoffs), bonferroni_margin(&replicates, units, count * (count - 1) / 2))
            };
            (0..2).map(with_margin).find(|(gain, margin)| gain.abs() + margin > 1e-9 * spread)
        };
        let invasions = Invasions::new(count, |resident, mutant| {
            advantage(resident, mutant).is_some_and(|(gain, margin)| gain > margin)
        });
        let may_be_invaded = |resident: usize| {
            let mut advantages = (0..count).filter_map(|mutant| advantage(resident, mutant));
            advantages.any(|(gain, margin)| gain + margin > NEGLIGIBLE * spread)
        };
        let may_be_invaded = (0..count).map(may_be_invaded).collect();
        let resamples =
            resampled.into_iter().map(|(own, payoffs)| (payoffs, ranking(&own.alpha_rank)[0])).collect();
        Ok(Self {
            setting,
            kinds,
            payoffs,
            points,
            figures,
            ranking: ranking(&found.alpha_rank),
            invasions,
            may_be_invaded,
            resamples,
        })
    }

    /// One kind's figure in each of a list of mixes.
    pub fn of_kind<'f>(
        &self,
        mixes: &'f [Estimate],
        kind: usize,
    ) -> impl Iterator<Item = Estimate> + Clone + use<'f> {
        mixes.iter().skip(kind).step_by(self.kinds.len()).copied()
    }

    /// The mix at the end of the curve.
    pub fn last_mix(&self) -> &[Estimate] {
        &self.figures.curve[self.figures.curve.len() - self.kinds.len()..]
    }

    /// Whether the infinite population starts at a rest point.
    pub fn starts_at_rest(&self) -> bool {
        self.last_mix().iter().zip(&self.points.start).all(|(last, first)| (last.mean - first).abs() < 1e-9)
    }

    pub fn end(&self) -> f64 {
        self.points.curve_times[self.points.curve_times.len() - 1]
    }
}
