//! What each pair of a payoff table earned, seed by seed. Cells share their seeds, so the seed is the unit.

use indexmap::IndexMap;

use super::payoffs::PayoffTable;
use crate::Result;
use crate::summary::Summary;
use crate::sweep::Results;
use plyground_stats::{Domain, HeadToHead, Observations, Shape, UnitId};

/// All the cells in which one pair has met.
pub(crate) struct Meeting {
    /// Each cell weighs the same, however many trials it has.
    pub mean: f64,
    /// The trials that do not repeat a run.
    pub games: f64,
    /// Their mean is `mean`. Where every cell has every seed, each is simply the seed's mean over the cells.
    pub by_seed: Observations,
}

#[derive(Clone, Copy, Default)]
struct Weighted {
    sum: f64,
    weight: f64,
}

impl PayoffTable {
    /// Where the sum is zero, a pair is there in one order only.
    pub fn meetings(&self, results: &Results, summary: &Summary) -> Result<IndexMap<[usize; 2], Meeting>> {
        let (is_zero_sum, mut trials) = (self.is_zero_sum(), results.trials());
        let mut pairs = IndexMap::<_, (f64, Vec<Weighted>)>::new();
        for entries in self.entries.chunk_by(|one, other| one.position == other.position) {
            let cell = &summary.cells[entries[0].position];
            let planned = &results.manifest.cells[cell.number as usize];
            // Trials that come round to one world are no more independent than those on one seed.
            let by_world = planned.cycles_worlds() && results.manifest.experiment.counts_worlds(planned);
            let period = planned.fixed_worlds().filter(|_| by_world).unwrap_or(u32::MAX);
            for line in trials.of(cell.number) {
                let (line, weight) = (line?, 1.0 / f64::from(cell.trials));
                for entry in entries {
                    let in_trial = |metrics| self.payoff_in(entry, summary, metrics);
                    let (Some(payoff), [own, other]) = (line.metrics.as_ref().and_then(in_trial), entry.pair)
                    else {
                        continue;
                    };
                    let (pair, payoff) = if is_zero_sum && own > other {
                        ([other, own], -payoff)
                    } else {
                        (entry.pair, payoff)
                    };
                    let ((games, by_seed), seed) =
                        (pairs.entry(pair).or_default(), (line.trial % period) as usize);
                    *games += weight * f64::from(cell.units());
                    by_seed.resize(by_seed.len().max(seed + 1), Weighted::default());
                    by_seed[seed].sum += weight * payoff;
                    by_seed[seed].weight += weight;
                }
            }
        }
        let domain = Domain { shape: Shape::Smooth, ..self.domain(summary) };
        Ok(pairs
            .into_iter()
            .map(|(pair, (games, by_seed))| (pair, Meeting::of(games, &by_seed, domain)))
            .collect())
    }
}

impl Meeting {
    pub fn between(&self, players: [usize; 2]) -> HeadToHead<'_> {
        HeadToHead { players, games: self.games, lead: self.mean, by_seed: &self.by_seed }
    }

    fn of(games: f64, totals: &[Weighted], domain: Domain) -> Self {
        let played = || totals.iter().zip(0..).filter(|(total, _)| total.weight > 0.0);
        let weight: f64 = totals.iter().map(|total| total.weight).sum();
        let (mean, seeds) =
            (totals.iter().map(|total| total.sum).sum::<f64>() / weight + 0.0, played().count() as f64);
        let mut by_seed = Observations::new(domain, 0);
        for (total, index) in played() {
            let influence = (total.sum / total.weight - mean) * total.weight * seeds / weight;
            by_seed.add(UnitId { series: 0, index }, mean + influence, None);
        }
        Self { mean, games, by_seed }
    }
}
