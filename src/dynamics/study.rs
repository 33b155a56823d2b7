//! All the dynamics of one table, with intervals if it comes from trials.

use rayon::prelude::*;

use super::DynamicsOptions;
use super::measured::Measured;
use crate::{Result, Seed};
use plyground_core::input::tree::Table;
use plyground_stats::Estimate;
use plyground_stats::dynamics::{Invasions, LongRun, Payoffs, stationary};

pub(super) const RESAMPLES: u64 = 200;

/// A resample's Moran process is this many times shorter.
const RESAMPLE_MORAN_DIVISOR: u64 = 10;

/// An advantage this small, as a share of the spread of the payoffs, is as good as none.
const NEGLIGIBLE: f64 = 0.05;

/// The long run of a table is tried at this many round times, each about twice the last.
const MAX_STAGES: usize = 8;

/// And that of trials at this many, since every resample runs as long.
const MAX_RESAMPLED_STAGES: usize = 4;

/// Its last time, in units of the spread, times the square of the kinds is at most this.
const MAX_LONG_RUN_WORK: f64 = 1e8;

/// The steps in the curve of shares over time.
const CURVE_STEPS: u32 = 200;

/// Is told each further share of the work that has been done. The Moran process is most of it.
pub(super) type Advance<'a> = &'a (dyn Fn(f64) + Sync);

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
    /// At the end of the long run.
    pub outcome: Vec<T>,
    /// These two are empty unless the payoffs have a constant sum.
    pub nash_mixture: Vec<T>,
    pub nash_averages: Vec<T>,
    pub moran: Vec<T>,
}

/// The start, times and values of α at which the dynamics are evaluated, the same for every resample.
pub(super) struct EvaluationPoints {
    pub start: Vec<f64>,
    pub times: Vec<f64>,
    /// When the long run shows its outcome.
    horizon: f64,
    /// These two are empty if no plot needs them.
    pub curve_times: Vec<f64>,
    pub alphas: Vec<f64>,
}

/// Where the payoffs come from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Basis {
    Exact,
    Trials,
    /// So many trials, which are too few for an interval or a verdict.
    TooFew(u64),
}

pub(super) struct Study {
    pub basis: Basis,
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
    /// Whether each kind is left in the long run. If the payoffs come from trials, only their clear differences count.
    pub survives: Vec<bool>,
    pub resamples: Vec<Payoffs>,
}

impl EvaluationPoints {
    fn of(
        payoffs: &Payoffs,
        start: Vec<f64>,
        horizon: f64,
        options: &DynamicsOptions,
        is_plotted: bool,
    ) -> Self {
        let end = options.times.last().copied().filter(|&end| end > 0.0).unwrap_or(horizon);
        let evenly =
            |steps: u32| Vec::from_iter((0..=steps).map(|step| end * f64::from(step) / f64::from(steps)));
        let times = if options.times.is_empty() { evenly(CURVE_STEPS / 2) } else { options.times.clone() };
        // Six decades of α, starting from nearly neutral drift.
        let weakest = libm::log10(0.1 / (f64::from(options.population) * payoffs.spread())).round().min(9.0);
        let in_decade = if start.len() <= 60 { 5 } else { 2 };
        let alphas = (0..=6 * in_decade)
            .filter(|_| is_plotted)
            .map(|step| libm::exp10(weakest + f64::from(step) / f64::from(in_decade)));
        let curve_times = if is_plotted { evenly(CURVE_STEPS) } else { Vec::new() };
        Self { start, times, curve_times, horizon, alphas: alphas.collect() }
    }

    fn figures(
        &self,
        payoffs: &Payoffs,
        options: &DynamicsOptions,
        generations: u64,
        seed: Seed,
        advance: impl Fn(f64),
    ) -> Result<Outputs<f64>> {
        let selection = options.selection_at(options.alpha)?;
        let mixes = |times: &[f64]| payoffs.replicator(&self.start, times).map(|mixes| mixes.concat());
        let states = mixes(&self.times)?;
        let outcome = if self.times.last() == Some(&self.horizon) {
            states[states.len() - self.start.len()..].to_vec()
        } else {
            mixes(&[self.horizon])?
        };
        let moran =
            payoffs.watched_moran(&self.start, selection, options.mutation, generations, seed, advance)?;
        let log_fixation = payoffs.log_fixation(selection)?;
        let by_alpha = self.alphas.par_iter().map(|&alpha| payoffs.alpha_rank(options.selection_at(alpha)?));
        let (nash_mixture, nash_averages) = payoffs.nash().unwrap_or_default();
        Ok(Outputs {
            payoff: payoffs.values().to_vec(),
            alpha_rank: stationary(log_fixation.clone()),
            log_fixation,
            by_alpha: by_alpha.collect::<Result<Vec<_>>>()?.concat(),
            states,
            curve: mixes(&self.curve_times)?,
            outcome,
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

/// Which mutants invade each resident, and whether the trials leave room for one with more than a negligible advantage.
fn invasions(payoffs: &Payoffs, kinds: usize, measured: Option<&Measured>) -> (Invasions, Vec<bool>) {
    let spread = payoffs.spread();
    let invasions = Invasions::new(kinds, |resident, mutant| {
        // The second condition is the resident's own advantage as a mutant, reversed.
        let conditions =
            payoffs.advantages(resident, mutant).into_iter().zip([[resident, mutant], [mutant, resident]]);
        conditions.into_iter().find(|(gain, _)| gain.abs() > 1e-9 * spread).is_some_and(
            |(gain, [host, guest])| {
                gain > 0.0 && measured.is_none_or(|measured| measured.is_clear(host, guest))
            },
        )
    });
    let may_be_invaded = |resident: usize| {
        let mut advantages = (0..kinds).filter_map(|mutant| measured?.advantage(resident, mutant));
        advantages.any(|found| found.difference.high.is_none_or(|most| most > NEGLIGIBLE * spread))
    };
    (invasions, (0..kinds).map(may_be_invaded).collect())
}

impl Study {
    pub fn new(
        setting: Table,
        kinds: Vec<String>,
        payoffs: Payoffs,
        measured: Option<&Measured>,
        options: &DynamicsOptions,
        is_plotted: bool,
        advance: Advance,
    ) -> Result<Self> {
        let (count, seed) = (kinds.len(), Seed::new(options.seed));
        let (basis, stages, clear) = match measured {
            None => (Basis::Exact, MAX_STAGES, payoffs.clone()),
            Some(own) if own.has_intervals() => (Basis::Trials, MAX_RESAMPLED_STAGES, own.clear_payoffs()?),
            Some(own) => (Basis::TooFew(own.seeds()), 1, payoffs.clone()),
        };
        let (invasions, may_be_invaded) = invasions(&payoffs, count, measured);
        let start =
            payoffs.mix(&if options.start.is_empty() { vec![1.0; count] } else { options.start.clone() })?;
        let is_affordable = |end: f64| end * payoffs.spread() * (count * count) as f64 <= MAX_LONG_RUN_WORK;
        let ends =
            payoffs.round_times().enumerate().take_while(|&(stage, end)| stage == 0 || is_affordable(end));
        let LongRun { survives, end } =
            clear.long_run(&start, &Vec::from_iter(ends.take(stages).map(|(_, end)| end)), &invasions)?;
        let points = EvaluationPoints::of(&payoffs, start, end, options, is_plotted);

        let shorter = options.generations.div_ceil(RESAMPLE_MORAN_DIVISOR);
        let again = if basis == Basis::Trials {
            options.generations as f64 + RESAMPLES as f64 * shorter as f64
        } else {
            0.0
        };
        let advance = |generations| advance(generations / (options.generations as f64 + again));
        let figures_of = |payoffs, generations, seed: Seed| {
            points.figures(payoffs, options, generations, seed.named("moran"), advance)
        };
        let mut found = figures_of(&payoffs, options.generations, seed)?;
        let drawn = (0..RESAMPLES)
            .into_par_iter()
            .filter_map(|number| measured?.resampled(seed.named("bootstrap").nth(number)));
        let resamples = drawn.collect::<Result<Vec<_>>>()?;
        let resampled = resamples
            .par_iter()
            .enumerate()
            .map(|(number, payoffs)| figures_of(payoffs, shorter, seed.nth(number as u64)));
        let resampled = resampled.collect::<Result<Vec<_>>>()?;
        let of_clear =
            (basis == Basis::Trials).then(|| figures_of(&clear, options.generations, seed)).transpose()?;
        // An equilibrium leaps with the least advantage, so only the clear ones may decide it.
        if basis != Basis::Exact {
            let nash = of_clear.as_ref().filter(|_| payoffs.is_constant_sum());
            (found.nash_mixture, found.nash_averages) =
                nash.map(|own| (own.nash_mixture.clone(), own.nash_averages.clone())).unwrap_or_default();
        }
        // No resample has exact ties, so an interval must also reach what the clear advantages alone would give.
        let estimates = |part: fn(&Outputs<f64>) -> &Vec<f64>| {
            let estimate = |(place, &value)| {
                let at = |own| part(own).get(place).copied();
                let rival = of_clear.as_ref().and_then(at).unwrap_or(value);
                Estimate::by_percentiles(value, rival, resampled.iter().filter_map(at).collect())
            };
            part(&found).iter().enumerate().map(estimate).collect()
        };
        let figures = Outputs {
            payoff: estimates(|own| &own.payoff),
            log_fixation: estimates(|own| &own.log_fixation),
            alpha_rank: estimates(|own| &own.alpha_rank),
            by_alpha: estimates(|own| &own.by_alpha),
            states: estimates(|own| &own.states),
            curve: estimates(|own| &own.curve),
            outcome: estimates(|own| &own.outcome),
            nash_mixture: estimates(|own| &own.nash_mixture),
            nash_averages: estimates(|own| &own.nash_averages),
            moran: estimates(|own| &own.moran),
        };
        let ranking = ranking(&found.alpha_rank);
        Ok(Self {
            basis,
            setting,
            kinds,
            payoffs,
            points,
            figures,
            ranking,
            invasions,
            may_be_invaded,
            survives,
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

    /// The mix at its [`end`](Self::end).
    pub fn last_mix(&self) -> &[Estimate] {
        let mixes =
            if self.end() == self.points.horizon { &self.figures.outcome } else { &self.figures.states };
        &mixes[mixes.len() - self.kinds.len()..]
    }

    /// Whether the infinite population starts at a rest point.
    pub fn starts_at_rest(&self) -> bool {
        self.last_mix().iter().zip(&self.points.start).all(|(last, first)| (last.mean - first).abs() < 1e-9)
    }

    pub fn end(&self) -> f64 {
        self.points.times.last().copied().filter(|&end| end > 0.0).unwrap_or(self.points.horizon)
    }
}
