//! Payoffs that come from trials: which of their differences are clear, and what else they might have been.

use indexmap::IndexMap;

use crate::report::meetings::Meeting;
use crate::report::payoffs::PayoffTable;
use crate::summary::Summary;
use crate::sweep::Results;
use crate::{Result, Seed};
use plyground_stats::dynamics::Payoffs;
use plyground_stats::{Comparison, Contrast, Domain, Goal, Observations, Replicates, UnitId, Verdict};

/// Every figure and verdict is built on the clear advantages, so one false one spoils them all. They are
/// therefore tested at a level this many times stricter than 5%.
const STRICTNESS: usize = 5;

pub(super) struct Measured {
    kinds: usize,
    is_zero_sum: bool,
    meetings: IndexMap<[usize; 2], Meeting>,
    /// `None` if the trials are too few.
    replicates: Option<Replicates>,
    /// By resident and then by mutant: what the mutant earns more against the residents than they do.
    advantages: Vec<Option<Comparison>>,
}

impl Measured {
    /// `table` is one of so many `settings`.
    pub fn read(table: &PayoffTable, settings: usize, results: &Results, summary: &Summary) -> Result<Self> {
        let (kinds, is_zero_sum, mut meetings) =
            (table.kinds.len(), table.is_zero_sum(), table.meetings(results, summary)?);
        // Zeros that have no bounds have no scale of their own, so the table's other payoffs lend them one.
        let extremes = meetings.values().flat_map(|meeting| meeting.by_seed.values());
        let [low, high] =
            extremes.fold([0.0; 2], |[low, high]: [f64; 2], value| [low.min(value), high.max(value)]);
        for meeting in
            meetings.values_mut().filter(|meeting| meeting.by_seed.values().all(|value| value == 0.0))
        {
            meeting.by_seed.bound_if_open([low, high]);
        }
        let mut zero = Observations::new(Domain::UNBOUNDED.known_if(true), 1);
        zero.add(UnitId { series: 0, index: 0 }, 0.0, None);
        let tests = STRICTNESS * settings * kinds * (kinds - 1) / if is_zero_sum { 2 } else { 1 };
        let advantage = |place: usize| {
            let (resident, mutant) = (place / kinds, place % kinds);
            let of = |pair: [usize; 2]| Some(&meetings.get(&pair)?.by_seed);
            let sides = match of([mutant, resident]) {
                _ if resident == mutant => return None,
                Some(own) if is_zero_sum => [own, &zero],
                Some(own) => [own, of([resident; 2])?],
                None => [&zero, of([resident, mutant])?],
            };
            Some(Contrast::of(sides, Goal::Maximise)?.bonferroni(tests))
        };
        let advantages = (0..kinds * kinds).map(advantage).collect();
        let replicates = Replicates::of(meetings.values().map(|meeting| &meeting.by_seed));
        Ok(Self { kinds, is_zero_sum, meetings, replicates, advantages })
    }

    /// The seeds of the pair that has the fewest.
    pub fn seeds(&self) -> u64 {
        self.meetings.values().map(|meeting| meeting.by_seed.units()).min().unwrap_or(0)
    }

    pub fn has_intervals(&self) -> bool {
        self.replicates.is_some()
    }

    pub fn advantage(&self, resident: usize, mutant: usize) -> Option<&Comparison> {
        self.advantages[resident * self.kinds + mutant].as_ref()
    }

    /// Whether `mutant` clearly earns more or less against `resident` than that does against itself.
    pub fn is_clear(&self, resident: usize, mutant: usize) -> bool {
        self.advantage(resident, mutant).is_some_and(|found| found.verdict != Verdict::Inconclusive)
    }

    pub fn payoffs(&self) -> Result<Payoffs> {
        Payoffs::new(&self.rows(self.meetings.values().map(|meeting| meeting.mean)))
    }

    /// With every advantage that is not clear taken as none. Selection magnifies the least advantage, so these
    /// payoffs, and not the means, say what the trials show.
    pub fn clear_payoffs(&self) -> Result<Payoffs> {
        let mut rows = self.rows(self.meetings.values().map(|meeting| meeting.mean));
        for (resident, mutant) in
            (0..self.kinds * self.kinds).map(|place| (place / self.kinds, place % self.kinds))
        {
            if !self.is_clear(resident, mutant) {
                rows[mutant][resident] = rows[resident][resident];
            }
        }
        Payoffs::new(&rows)
    }

    /// `None` if the trials are too few.
    pub fn resampled(&self, seed: Seed) -> Option<Result<Payoffs>> {
        Some(Payoffs::new(&self.rows(self.replicates.as_ref()?.draw(seed).into_iter())))
    }

    /// `means` has one for each meeting.
    fn rows(&self, means: impl Iterator<Item = f64>) -> Vec<Vec<f64>> {
        let mut rows = vec![vec![0.0; self.kinds]; self.kinds];
        for (&[own, other], mean) in self.meetings.keys().zip(means) {
            rows[own][other] = mean;
            if self.is_zero_sum {
                rows[other][own] = 0.0 - mean;
            }
        }
        rows
    }
}
