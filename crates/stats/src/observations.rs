//! One metric's value in each independent unit, which is a trial or a world.

use std::collections::{BTreeMap, BTreeSet};

use super::spread::Spread;
use super::{Domain, Estimate, Sample, Shape};

/// Units with equal ids are the same trial or world, in whichever cell they are met.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnitId {
    /// A hash of what the numbering belongs to, such as a seed or a folder of levels.
    pub series: u64,
    /// From 0, with few gaps.
    pub index: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Total {
    sum: f64,
    /// NaN if the game has no wins, which keeps this at 16 bytes.
    wins: f32,
    count: u32,
}

impl Total {
    fn add(&mut self, Observed { value, win }: Observed) {
        self.sum += value;
        self.wins += win.unwrap_or(f64::NAN) as f32;
        self.count += 1;
    }

    fn mean(self) -> Observed {
        let count = f64::from(self.count);
        Observed { value: self.sum / count, win: (!self.wins.is_nan()).then(|| f64::from(self.wins) / count) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Observed {
    pub value: f64,
    /// The share of it that was won, if the game has wins.
    pub win: Option<f64>,
}

/// One metric's values by unit. Several values in one unit are averaged.
#[derive(Debug, Clone)]
pub struct Observations {
    domain: Domain,
    /// Hashes of the sets of worlds that were met. Trials of one number pair only if these agree.
    world_sets: BTreeSet<u64>,
    totals: BTreeMap<u64, Vec<Total>>,
}

impl Observations {
    pub fn new(domain: Domain, world_set: u64) -> Self {
        Self { domain, world_sets: [world_set].into(), totals: BTreeMap::new() }
    }

    /// `win` says whether the trial was won, if the game has wins.
    pub fn add(&mut self, UnitId { series, index }: UnitId, value: f64, win: Option<f64>) {
        let totals = self.totals.entry(series).or_default();
        if totals.len() <= index as usize {
            totals.resize(index as usize + 1, Total::default());
        }
        totals[index as usize].add(Observed { value, win });
    }

    /// The same observations, reflected about `centre`.
    pub(super) fn mirrored(&self, centre: f64) -> Self {
        let mut mirrored = self.clone();
        [mirrored.domain.high, mirrored.domain.low] = self.domain.ends().map(|end| 2.0 * centre - end);
        if let Shape::Jumping(goal) = &mut mirrored.domain.shape {
            *goal = None;
        }
        for total in mirrored.totals.values_mut().flatten() {
            total.sum = 2.0 * centre * f64::from(total.count) - total.sum;
        }
        mirrored
    }

    pub(super) fn by_unit(&self) -> impl Iterator<Item = (UnitId, Observed)> {
        self.totals.iter().flat_map(|(&series, totals)| {
            let seen = totals.iter().zip(0..).filter(|(total, _)| total.count > 0);
            seen.map(move |(total, index)| (UnitId { series, index }, total.mean()))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.by_unit().map(|(_, observed)| observed.value)
    }

    pub fn units(&self) -> u64 {
        self.values().count() as u64
    }

    pub(super) fn domain(&self) -> Domain {
        self.domain
    }

    /// The same observations, as those of a metric of this shape.
    pub fn with_shape(mut self, shape: Shape) -> Self {
        self.domain.shape = shape;
        self
    }

    /// Gives the domain these `ends` where it has none.
    pub fn bound_if_open(&mut self, ends: [f64; 2]) {
        let own = self.domain.ends();
        [self.domain.low, self.domain.high] =
            [0, 1].map(|end| if own[end].is_finite() { own[end] } else { ends[end] });
    }

    /// Whether both met exactly the same worlds.
    pub(super) fn pairs_with(&self, other: &Self) -> bool {
        self.world_sets == other.world_sets
            && self.by_unit().map(|(unit, _)| unit).eq(other.by_unit().map(|(unit, _)| unit))
    }

    /// `None` if there are no units.
    pub(super) fn spread(&self) -> Option<(Sample, Spread)> {
        let sample = Some(self.values().collect::<Sample>()).filter(|sample| sample.count() > 0)?;
        let wins: Option<f64> = self.by_unit().map(|(_, observed)| observed.win).sum();
        Some((sample, Spread::of(&sample, self.domain, wins.map(|wins| wins / sample.count() as f64))))
    }

    /// The mean of the units, or `None` if there are none.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate_among(1)
    }

    /// With an interval that still holds if it was picked as the best of so many `rivals`.
    pub fn estimate_among(&self, rivals: usize) -> Option<Estimate> {
        Some(self.spread()?.1.estimate(rivals))
    }
}

/// Averages several cells within each unit. There each cell weighs the same, however many trials it has.
#[derive(Debug, Default)]
pub struct Pool {
    pooled: Option<Observations>,
    /// How many cells have results in each series.
    cells: BTreeMap<u64, u32>,
}

impl Pool {
    pub fn add(&mut self, cell: &Observations) {
        if cell.totals.is_empty() {
            return;
        }
        let pooled = self.admit(cell);
        for (unit, Observed { value, win }) in cell.by_unit() {
            pooled.add(unit, value, win);
        }
        for &series in cell.totals.keys() {
            *self.cells.entry(series).or_default() += 1;
        }
    }

    /// Adds a deterministic cell whose values repeat every `period` trials, so that they are known
    /// for all the trials of the cells before it: those of its own series, or of `any_series`.
    pub fn add_repeating(&mut self, cell: &Observations, period: u32, any_series: bool) {
        let is_joined = |series: &u64| any_series || cell.totals.contains_key(series);
        if cell.totals.is_empty() || !self.cells.keys().any(is_joined) {
            return self.add(cell);
        }
        let values: BTreeMap<u32, Observed> =
            cell.by_unit().map(|(unit, value)| (unit.index % period, value)).collect();
        for (_, totals) in self.admit(cell).totals.iter_mut().filter(|(series, _)| is_joined(series)) {
            for (total, index) in totals.iter_mut().zip(0..).filter(|(total, _)| total.count > 0) {
                if let Some(&value) = values.get(&(index % period)) {
                    total.add(value);
                }
            }
        }
        for (_, count) in self.cells.iter_mut().filter(|(series, _)| is_joined(series)) {
            *count += 1;
        }
    }

    fn admit(&mut self, cell: &Observations) -> &mut Observations {
        let empty =
            || Observations { domain: cell.domain, world_sets: BTreeSet::new(), totals: BTreeMap::new() };
        let pooled = self.pooled.get_or_insert_with(empty);
        // An average is known only if all its parts are.
        if pooled.domain.shape == Shape::Known {
            pooled.domain.shape = cell.domain.shape;
        }
        pooled.domain.low = pooled.domain.low.min(cell.domain.low);
        pooled.domain.high = pooled.domain.high.max(cell.domain.high);
        pooled.world_sets.extend(&cell.world_sets);
        pooled
    }

    /// Keeps only the units that every cell has, since the others would average over different cells. Also
    /// returns how many were dropped.
    pub fn finish(self) -> (Option<Observations>, u64) {
        let Some(mut pooled) = self.pooled else { return (None, 0) };
        let before = pooled.units();
        for (series, totals) in &mut pooled.totals {
            for total in totals.iter_mut().filter(|total| total.count < self.cells[series]) {
                *total = Total::default();
            }
        }
        let kept = pooled.units();
        ((kept > 0).then_some(pooled), before - kept)
    }
}
