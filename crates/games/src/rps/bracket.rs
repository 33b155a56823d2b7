//! The elimination rounds.

use std::cmp::Ordering;

/// Two players who meet in an elimination round, or one who has a bye.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairing {
    /// The seat of the better-ranked player.
    pub first: usize,
    /// The seat of the other, unless this is a bye.
    pub second: Option<usize>,
    /// The seat that goes through, once that is known.
    pub winner: Option<usize>,
    /// The games played.
    pub throws: u32,
}

impl Pairing {
    pub(super) fn new(first: usize, second: Option<usize>) -> Self {
        Self { first, second, winner: second.is_none().then_some(first), throws: 0 }
    }

    /// Counts a game with this `result` for the first player, who also goes through after `max_ties` ties.
    pub(super) fn count(&mut self, result: Ordering, max_ties: u32) {
        self.throws += 1;
        self.winner = match result {
            Ordering::Less => self.second,
            Ordering::Equal if self.throws < max_ties => None,
            _ => Some(self.first),
        };
    }
}

#[derive(Debug, Clone)]
pub(super) struct Bracket {
    /// By seat, from 0.
    ranks: Vec<usize>,
    pub rounds: Vec<Vec<Pairing>>,
    /// The place in the last round of the pairing being played.
    current: usize,
    pub champion: Option<usize>,
}

impl Bracket {
    /// `ranking` has the seats, best first.
    pub fn new(ranking: Vec<usize>) -> Self {
        let mut ranks = vec![0; ranking.iter().max().map_or(0, |last| last + 1)];
        for (rank, &seat) in ranking.iter().enumerate() {
            ranks[seat] = rank;
        }
        let mut bracket = Self { ranks, rounds: Vec::new(), current: 0, champion: None };
        bracket.pair(&ranking);
        bracket
    }

    /// The seats that play next.
    pub fn seats(&self) -> Option<[usize; 2]> {
        let pairing = self.rounds.last()?.get(self.current)?;
        Some([pairing.first, pairing.second?])
    }

    /// The games that the present pairing has had.
    pub fn ties(&self) -> u32 {
        self.rounds.last().and_then(|round| round.get(self.current)).map_or(0, |pairing| pairing.throws)
    }

    /// Counts `games` of the present pairing, which all have this `result`. Only ties can be several.
    pub fn count(&mut self, result: Ordering, games: u32, max_ties: u32) {
        let Some(round) = self.rounds.last_mut() else { return };
        round[self.current].throws += games - 1;
        round[self.current].count(result, max_ties);
        self.current += usize::from(round[self.current].winner.is_some());
        if self.current == round.len() {
            let mut survivors: Vec<usize> = round.iter().filter_map(|pairing| pairing.winner).collect();
            survivors.sort_by_key(|&seat| self.ranks[seat]);
            self.pair(&survivors);
        }
    }

    /// Best against worst, after a bye for the best in an odd round.
    fn pair(&mut self, survivors: &[usize]) {
        if survivors.len() < 2 {
            self.champion = survivors.first().copied();
            return;
        }
        let (byes, paired) = survivors.split_at(survivors.len() % 2);
        let (better, worse) = paired.split_at(paired.len() / 2);
        let pairings =
            better.iter().zip(worse.iter().rev()).map(|(&first, &second)| Pairing::new(first, Some(second)));
        self.rounds.push(byes.iter().map(|&seat| Pairing::new(seat, None)).chain(pairings).collect());
        self.current = byes.len();
    }
}
