//! Wins, losses and ties.

use std::cmp::Ordering;

use super::Entrant;
use super::points::{ExtraPoints, PARTS, Pay};

/// The games that a player has played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Record {
    /// Losses, ties and wins. An index, unlike a branch, costs nothing when results are random.
    counts: [u64; 3],
    /// The points beyond the usual ones: the player's, and its opponents'.
    pub(super) extra_points: ExtraPoints,
}

impl Record {
    #[inline]
    pub(super) fn add(&mut self, result: Ordering, games: u64, pay: &Option<Pay>) {
        self.counts[(result as i8 + 1) as usize] += games;
        if let Some(pay) = pay {
            self.credit(pay.for_result(result, games));
        }
    }

    /// Adds the results of `other`, without its extra points.
    #[inline]
    pub(super) fn add_all(&mut self, other: Self) {
        self.counts = [0, 1, 2].map(|result| self.counts[result] + other.counts[result]);
    }

    pub(super) fn credit(&mut self, extra_points: ExtraPoints) {
        self.extra_points = [0, 1].map(|side| self.extra_points[side].saturating_add(extra_points[side]));
    }

    /// Adds one game. With no index, a pairing's counts can stay in registers.
    #[inline]
    pub(super) fn add_one(&mut self, result: Ordering) {
        self.counts[0] += u64::from(result.is_lt());
        self.counts[1] += u64::from(result.is_eq());
        self.counts[2] += u64::from(result.is_gt());
    }

    /// Has the games of `part`, which are among these, end with `result` instead.
    pub(super) fn overrule(&mut self, part: Self, result: Ordering, pay: &Option<Pay>) {
        for (count, overruled) in self.counts.iter_mut().zip(part.counts) {
            *count -= overruled;
        }
        self.credit(part.extra_points.map(i64::saturating_neg));
        self.add(result, part.games(), pay);
    }

    /// The same games as the opponent has had them.
    pub(super) fn reversed(self) -> Self {
        Self {
            counts: [self.wins(), self.ties(), self.losses()],
            extra_points: [self.extra_points[1], self.extra_points[0]],
        }
    }

    /// Games won.
    pub fn wins(self) -> u64 {
        self.counts[2]
    }

    /// Games lost.
    pub fn losses(self) -> u64 {
        self.counts[0]
    }

    /// Games tied.
    pub fn ties(self) -> u64 {
        self.counts[1]
    }

    /// Points a game, usually (3 × wins + ties) ÷ games, and 0 with no games.
    pub fn score(self) -> f64 {
        self.points() / self.games().max(1) as f64
    }

    pub(super) fn games(self) -> u64 {
        self.counts.iter().sum()
    }

    pub(super) fn net(self) -> f64 {
        self.wins() as f64 - self.losses() as f64
    }

    pub(super) fn points(self) -> f64 {
        self.parts() as f64 / PARTS as f64
    }

    fn parts(self) -> i64 {
        (PARTS * (3 * self.wins() + self.ties()) as i64).saturating_add(self.extra_points[0])
    }

    pub(super) fn exact_score(self) -> Fraction {
        Fraction { parts: self.parts(), games: self.games().max(1) }
    }
}

/// A score that is compared without rounding.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fraction {
    parts: i64,
    games: u64,
}

impl Fraction {
    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        let cross = |one: Self, other: Self| i128::from(one.parts) * i128::from(other.games);
        cross(self, other).cmp(&cross(other, self))
    }
}

/// How one player stands in a tournament.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Standing<'t> {
    /// The player's place in the roster, from 0.
    pub seat: usize,
    /// Who it is.
    pub entrant: &'t Entrant,
    /// The games of the round robin.
    pub round_robin: Record,
    /// The games of the round robin and of the elimination rounds.
    pub total: Record,
    /// Whether it failed, and so has lost all its games.
    pub has_forfeited: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_that_no_float_tells_apart_compare_exactly() {
        let of = |counts| Record { counts, extra_points: [0; 2] };
        let (close, closer) = (of([1, 0, 1 << 36]), of([1, 0, (1 << 36) + 1]));
        assert_eq!(close.score(), closer.score());
        let compare = |one: Record, other: Record| one.exact_score().compare(other.exact_score());
        assert_eq!(compare(close, closer), Ordering::Less);
        assert_eq!(compare(of([2, 0, 1]), of([0, 7, 0])), Ordering::Equal);
        assert_eq!(compare(Record::default(), of([4, 1, 0])), Ordering::Less);
    }
}
