//! Wins, losses and ties.

use std::cmp::Ordering;

use super::Entrant;

/// The games that a player has played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Record {
    /// Losses, ties and wins. An index, unlike a branch, costs nothing when results are random.
    counts: [u64; 3],
}

impl Record {
    #[inline]
    pub(super) fn add(&mut self, result: Ordering, games: u64) {
        self.counts[(result as i8 + 1) as usize] += games;
    }

    /// With no index, a pairing's counts can stay in registers.
    #[inline]
    pub(super) fn add_one(&mut self, result: Ordering) {
        self.counts[0] += u64::from(result.is_lt());
        self.counts[1] += u64::from(result.is_eq());
        self.counts[2] += u64::from(result.is_gt());
    }

    /// Has the games of `part`, which are among these, end with `result` instead.
    pub(super) fn overrule(&mut self, part: Self, result: Ordering) {
        for (count, overruled) in self.counts.iter_mut().zip(part.counts) {
            *count -= overruled;
        }
        self.add(result, part.games());
    }

    /// The same games as the opponent has had them.
    pub(super) fn reversed(self) -> Self {
        Self { counts: [self.wins(), self.ties(), self.losses()] }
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

    /// (3 × wins + ties) ÷ games, and 0 with no games.
    pub fn score(self) -> f64 {
        self.points() as f64 / self.games().max(1) as f64
    }

    pub(super) fn games(self) -> u64 {
        self.counts.iter().sum()
    }

    pub(super) fn net(self) -> f64 {
        self.wins() as f64 - self.losses() as f64
    }

    fn points(self) -> u64 {
        3 * self.wins() + self.ties()
    }

    /// Compares scores as exact fractions.
    pub(super) fn compare(self, other: Self) -> Ordering {
        let cross = |one: Self, other: Self| u128::from(one.points()) * u128::from(other.games().max(1));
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
    /// Those and the elimination games.
    pub total: Record,
    /// Whether it failed, and so has lost all its games.
    pub has_forfeited: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_that_no_float_tells_apart_compare_exactly() {
        let (close, closer) = (Record { counts: [1, 0, 1 << 60] }, Record { counts: [1, 0, (1 << 60) + 1] });
        assert_eq!(close.score(), closer.score());
        assert_eq!(close.compare(closer), Ordering::Less);
        assert_eq!(Record { counts: [2, 0, 1] }.compare(Record { counts: [0, 7, 0] }), Ordering::Equal);
        assert_eq!(Record::default().compare(Record { counts: [4, 1, 0] }), Ordering::Less);
    }
}
