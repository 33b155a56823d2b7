//! Cells against the best of their group, which the same trials chose.
//!
//! Any pair might have turned out as the best and the worst, so the correction is for all pairs. Two things keep
//! the power. A cell that is clearly worse leaves the field, with all its pairs. And a pair of rates that seldom
//! disagree counts only by its exact chance of looking as different, which is often none.

use std::sync::LazyLock;

use fixedbitset::FixedBitSet;

use super::comparison::{Family, step_down};
use super::distributions::binomial_p;
use super::paired_rates::PairedOutcomes;
use super::{Comparison, Contrast, Goal, Method, Observations};

/// A pair with more discordant units than this counts as one whole comparison.
const MAX_DISCORDANT: usize = 64;

/// Finding the discordant units of all pairs is quadratic in the cells of a group.
const MAX_WEIGHED_CELLS: usize = 1000;

/// For each number of discordant units, the score test's p-values from the least up, each with the exact chance of
/// one so small.
static TAILS: LazyLock<Vec<Vec<[f64; 2]>>> = LazyLock::new(|| {
    let split = |discordant: [u64; 2]| {
        let outcomes =
            PairedOutcomes { discordant: discordant.map(|count| count as f64), pairs: f64::INFINITY };
        [outcomes.score_p(), binomial_p(discordant)]
    };
    let tails = |count: u64| (0..=count / 2).map(|fewer| split([fewer, count - fewer])).collect();
    (0..=MAX_DISCORDANT as u64).map(tails).collect()
});

/// The contrasts of a whole table, for one objective.
#[derive(Default)]
pub struct Field {
    contrasts: Vec<Contrast>,
    pairs: Pairs,
}

#[derive(Default)]
struct Pairs {
    /// For each contrast, its group and its place there.
    places: Vec<[usize; 2]>,
    groups: Vec<Group>,
    /// The pairs in the field, by their number of discordant units. The last entry has all the others.
    counts: Vec<u64>,
}

#[derive(Default)]
struct Group {
    /// The cells in the field.
    size: u64,
    /// By place: the units in which a cell of the field disagrees with the best, if both are paired rates.
    disagreements: Vec<Option<FixedBitSet>>,
}

impl Field {
    /// Begins a group of `cells`, whose best is not added.
    pub fn begin_group(&mut self, cells: usize) {
        let best = (cells <= MAX_WEIGHED_CELLS).then(FixedBitSet::new);
        self.pairs.groups.push(Group { size: 1, disagreements: Vec::from_iter(best.map(Some)) });
        self.pairs.counts.resize(MAX_DISCORDANT + 2, 0);
    }

    /// Adds the contrast of a cell with its group's best. Returns whether it could, which takes results on both sides.
    pub fn add(&mut self, sides: [&Observations; 2], goal: Goal) -> bool {
        let Some(contrast) = Contrast::of(sides, goal) else { return false };
        let number = self.pairs.groups.len() - 1;
        let group = &mut self.pairs.groups[number];
        let place = group.disagreements.len();
        let disagreements = (place > 0 && contrast.method == Method::McNemar).then(|| {
            let pairs = sides[0].values().zip(sides[1].values()).enumerate();
            pairs.filter(|&(_, (own, best))| own as f32 != best as f32).map(|(unit, _)| unit).collect()
        });
        group.each_pair(disagreements.as_ref(), |bucket, pairs| self.pairs.counts[bucket] += pairs);
        group.size += 1;
        if place > 0 {
            group.disagreements.push(disagreements);
        }
        self.pairs.places.push([number, place]);
        self.contrasts.push(contrast);
        true
    }

    /// In the order that they were added. Any verdict at all is false at most 5% of the time.
    pub fn against_the_best(self) -> Vec<Comparison> {
        step_down(&self.contrasts, self.pairs, |_| f64::INFINITY)
    }

    /// The same, if each group's reference was named beforehand. Only the contrasts themselves then count.
    pub fn against_baselines(self) -> Vec<Comparison> {
        self.contrasts.iter().map(|contrast| contrast.bonferroni(self.contrasts.len())).collect()
    }
}

impl Group {
    /// Calls `count` with an entry of [`Pairs::counts`] and a number of pairs, for a cell outside the field.
    fn each_pair(&self, own: Option<&FixedBitSet>, mut count: impl FnMut(usize, u64)) {
        let mut others = self.size;
        for (own, other) in
            own.iter().flat_map(|own| self.disagreements.iter().flatten().map(move |other| (own, other)))
        {
            count(own.symmetric_difference_count(other).min(MAX_DISCORDANT + 1), 1);
            others -= 1;
        }
        count(MAX_DISCORDANT + 1, others);
    }
}

impl Family for Pairs {
    fn comparisons(&self, p: f64) -> f64 {
        let chance =
            |tails: &Vec<[f64; 2]>| tails.iter().rfind(|tail| tail[0] <= p).map_or(0.0, |tail| tail[1]);
        let weights = TAILS.iter().map(|tails| chance(tails) / p.max(f64::MIN_POSITIVE)).chain([1.0]);
        let pairs: f64 = self.counts.iter().zip(weights).map(|(&count, weight)| count as f64 * weight).sum();
        // With no fewer than the contrasts, the intervals hold together too.
        pairs.max(self.places.len() as f64)
    }

    fn reject(&mut self, index: usize) {
        let [number, place] = self.places[index];
        let group = &mut self.groups[number];
        let own = group.disagreements.get_mut(place).and_then(Option::take);
        group.size -= 1;
        group.each_pair(own.as_ref(), |bucket, pairs| self.counts[bucket] -= pairs);
    }
}
