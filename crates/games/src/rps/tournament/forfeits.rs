//! What a forfeit does to a tournament.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::{Record, Stage, Tournament};

impl Tournament {
    /// The same tournament, not yet begun, in which a forfeit of one of these `seats` loses the games
    /// that it has played too. All its opponents then gain alike, whenever they met it.
    pub(in crate::rps) fn annulling(mut self, seats: impl IntoIterator<Item = usize>) -> Self {
        self.head_to_head = vec![None; self.seats.len()];
        for seat in seats {
            self.head_to_head[seat] = Some(vec![Record::default(); self.seats.len()]);
        }
        self
    }

    pub(in crate::rps) fn annuls(&self) -> bool {
        !self.head_to_head.is_empty()
    }

    /// Whether `seat` has forfeited, and so has no place in the elimination rounds.
    pub(in crate::rps) fn is_disqualified(&self, seat: usize) -> bool {
        self.annuls() && self.seats[seat].has_forfeited
    }

    /// Has the player in `seat` lose its games. Any elimination rounds start again without it.
    pub(in crate::rps) fn forfeit(&mut self, seat: usize) {
        if self.seats.get(seat).is_none_or(|seat| seat.has_forfeited) {
            return;
        }
        self.seats[seat].has_forfeited = true;
        if let Some(records) = self.head_to_head.get_mut(seat).and_then(Option::take) {
            for seat in &mut self.seats {
                seat.record = seat.round_robin.take().unwrap_or(seat.record);
            }
            for (other, played) in records.into_iter().enumerate() {
                self.annul([seat, other], played);
            }
            if matches!(self.stage, Stage::Elimination(_)) {
                self.start_elimination();
            }
        }
        self.award_forfeits();
    }

    /// `played` are the games between the two, as the `loser` has had them.
    fn annul(&mut self, [loser, other]: [usize; 2], played: Record) {
        self.seats[loser].record.overrule(played, Less, &self.rules.pay);
        let both_lose = self.seats[other].has_forfeited;
        if !both_lose {
            self.seats[other].record.overrule(played.reversed(), Greater, &self.rules.pay);
            if let Some(records) = &mut self.head_to_head[other] {
                records[loser].overrule(played.reversed(), Greater, &self.rules.pay);
            }
        }
        let (result, pay) = (if both_lose { Equal } else { Less }, self.rules.pay);
        if loser < other {
            self.between_kinds([loser, other]).overrule(played, result, &pay);
        } else {
            self.between_kinds([other, loser]).overrule(played.reversed(), result.reverse(), &pay);
        }
    }

    /// Counts the pairings that are due and have a player who has forfeited.
    #[inline]
    pub(super) fn award_forfeits(&mut self) {
        while let Some(seats) =
            self.pairing().filter(|seats| seats.iter().any(|&seat| self.seats[seat].has_forfeited))
        {
            let results: [Ordering; 2] =
                seats.map(|seat| if self.seats[seat].has_forfeited { Less } else { Greater });
            self.count(seats, results, self.certain_throws());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rps::Gesture::{self, Rock, Scissors};
    use crate::rps::{Entrant, Points, Rules};
    use plyground_core::{Model, Seed};
    use rand::RngExt;

    #[test]
    fn under_rules_1_a_forfeit_loses_every_remaining_game_and_a_clone_does_not_share_it() {
        let entrants: Vec<_> = (0..3).map(|id| Entrant::new("", id, "")).collect();
        let mut tournament = Tournament::new(entrants, Rules::default()).unwrap();
        for _ in 0..2 {
            tournament.step((Rock, Scissors));
        }
        let before = tournament.clone();
        tournament.forfeit(0);
        assert_eq!((before.pairing(), tournament.pairing()), (Some([0, 1]), Some([1, 2])));
        while !tournament.is_over() {
            tournament.step((Rock, Rock));
        }
        // Seat 0 won 2 games and forfeits 3 + 5, and then one in the first round.
        let totals: Vec<_> = tournament
            .standings()
            .iter()
            .map(|standing| {
                (standing.seat, [standing.total.wins(), standing.total.losses(), standing.total.ties()])
            })
            .collect();
        assert_eq!(totals, [(2, [5, 0, 105]), (1, [4, 2, 105]), (0, [2, 9, 0])]);
    }

    /// Each seat always throws the same against each other, so that the order of events cannot matter.
    fn play(seed: u64, forfeits: &[(u64, usize)]) -> Tournament {
        let entrants: Vec<_> =
            (0..5).map(|id| Entrant::new("", id, ["x", "y", "z"][id as usize % 3])).collect();
        let points =
            serde_json::from_str::<Points>(r#"{"win": 2, "tie": 0.5, "rock": {"win": 7, "loss": -3}}"#)
                .unwrap();
        let pay = points.check().ok().filter(|_| seed % 2 == 1);
        let mut tournament =
            Tournament::new(entrants, Rules { throws: 3, max_ties: 2, elimination: true, pay })
                .unwrap()
                .annulling(0..5);
        let gesture = |own: usize, other: usize| {
            Gesture::random(&mut Seed::new(seed).nth((5 * own + other) as u64).rng())
        };
        for &(after, seat) in forfeits.iter().chain(&[(u64::MAX, usize::MAX)]) {
            while let Some([first, second]) = tournament.pairing().filter(|_| tournament.throws() < after) {
                tournament.step((gesture(first, second), gesture(second, first)));
            }
            tournament.forfeit(seat);
        }
        tournament
    }

    #[test]
    fn a_forfeit_at_any_moment_ends_as_one_before_the_first_game_does() {
        for seed in 0..300 {
            let mut rng = Seed::new(seed).rng();
            let mut late: Vec<_> = (0..rng.random_range(1..8))
                .map(|_| (rng.random_range(0..45), rng.random_range(0..5)))
                .collect();
            late.sort_unstable();
            let (found, expected) =
                (play(seed, &late), play(seed, &Vec::from_iter(late.iter().map(|&(_, seat)| (0, seat)))));
            assert_eq!(found.standings(), expected.standings());
            assert_eq!(found.rounds(), expected.rounds());
            assert_eq!(found.by_kinds, expected.by_kinds);
            assert!(found.winner().is_none_or(|winner| !winner.has_forfeited));
            assert!(
                found
                    .standings()
                    .iter()
                    .all(|standing| !standing.has_forfeited || standing.total.score() == 0.0)
            );
        }
    }
}
