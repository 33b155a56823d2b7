//! A tournament as a model: it says who plays next, and is told what they threw.

mod forfeits;

use std::cmp::Ordering;
use std::sync::Arc;

use super::bracket::Bracket;
use super::duel::Length;
use super::points::{ExtraPoints, Pay};
use super::roster::check_size;
use super::{Entrant, Pairing, Record, Standing, Throw};
use plyground_core::error::in_range;
use plyground_core::{Model, Result, limits};

/// A round robin of this many games takes a quarter of an hour with the fastest players.
const MAX_GAMES: f64 = 1e11;

/// How long pairings last, and what they pay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The games of each pair in the round robin.
    pub throws: u32,
    /// After this many ties in a row, the better rank goes through an elimination pairing.
    pub max_ties: u32,
    /// Without elimination rounds, the leader of the round robin takes the title.
    pub elimination: bool,
    pub(super) pay: Option<Pay>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { throws: 5, max_ties: 100, elimination: true, pay: None }
    }
}

impl Rules {
    pub(super) fn check(self, players: usize) -> Result<()> {
        check_size(players as u64)?;
        in_range("max_ties", self.max_ties, 1..=1_000_000)?;
        limits::at_most(MAX_GAMES, "the round robin would have", self.round_robin_games(players), "games")
            .map_err(|error| error.in_param("throws"))
    }

    pub(super) fn round_robin_games(self, players: usize) -> f64 {
        (players * (players - 1) / 2) as f64 * f64::from(self.throws)
    }
}

#[derive(Debug, Clone)]
struct Seat {
    /// Its place among the tournament's kinds.
    kind: usize,
    record: Record,
    /// Set when the round robin ends.
    round_robin: Option<Record>,
    has_forfeited: bool,
}

#[derive(Debug, Clone)]
enum Stage {
    RoundRobin { seats: [usize; 2], throws_left: u32 },
    Elimination(Bracket),
}

/// A tournament at some moment. Its action is the [`Throw`] of the next pairing.
#[derive(Debug, Clone)]
pub struct Tournament {
    entrants: Arc<[Entrant]>,
    /// The first seat of each kind.
    kinds: Vec<usize>,
    rules: Rules,
    seats: Vec<Seat>,
    stage: Stage,
    /// The round robin's games, as the first player's kind had them against the second's.
    by_kinds: Vec<Record>,
    throws: u64,
    /// For each seat that may yet forfeit, its round-robin games against each other seat. It is empty
    /// under rules 1, where a forfeit loses only the games to come.
    head_to_head: Vec<Option<Vec<Record>>>,
}

impl Tournament {
    /// Fails without entrants, or beyond the limits on players and games.
    pub fn new(entrants: impl Into<Arc<[Entrant]>>, rules: Rules) -> Result<Self> {
        let entrants = entrants.into();
        rules.check(entrants.len())?;
        let mut kinds = Vec::<usize>::new();
        let seat = |(seat, entrant): (usize, &Entrant)| {
            let known = kinds.iter().position(|&first| entrants[first].kind() == entrant.kind());
            let kind = known.unwrap_or(kinds.len());
            if known.is_none() {
                kinds.push(seat);
            }
            Seat { kind, record: Record::default(), round_robin: None, has_forfeited: false }
        };
        let seats = entrants.iter().enumerate().map(seat).collect();
        let (stage, by_kinds) = (
            Stage::RoundRobin { seats: [0, 1], throws_left: rules.throws },
            vec![Record::default(); kinds.len().pow(2)],
        );
        let mut tournament =
            Self { entrants, kinds, rules, seats, stage, by_kinds, throws: 0, head_to_head: Vec::new() };
        if rules.throws == 0 || tournament.seats.len() == 1 {
            tournament.start_elimination();
        }
        Ok(tournament)
    }

    /// By seat.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// How long pairings last.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The games thrown so far.
    pub fn throws(&self) -> u64 {
        self.throws
    }

    /// The seats that throw next, until the tournament is over.
    #[inline]
    pub fn pairing(&self) -> Option<[usize; 2]> {
        match &self.stage {
            Stage::RoundRobin { seats, .. } => Some(*seats),
            Stage::Elimination(bracket) => bracket.seats(),
        }
    }

    /// By round-robin score, best first, and equal scores in roster order.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        self.ranking().map(|seat| self.standing(seat)).collect()
    }

    /// The seats, in the order of the standings.
    fn ranking(&self) -> impl Iterator<Item = usize> + use<> {
        let score = |seat: &Seat| seat.round_robin.unwrap_or(seat.record).exact_score();
        let mut ranking = Vec::from_iter(self.seats.iter().map(score).enumerate());
        ranking.sort_by(|&(one, own), &(other, theirs)| {
            theirs.compare(own).then_with(|| self.is_disqualified(one).cmp(&self.is_disqualified(other)))
        });
        ranking.into_iter().map(|(seat, _)| seat)
    }

    /// Each seat's place in the [standings](Self::standings), from 1.
    pub fn ranks(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.seats.len()];
        for (seat, rank) in self.ranking().zip(1..) {
            ranks[seat] = rank;
        }
        ranks
    }

    /// The elimination rounds that have begun.
    pub fn rounds(&self) -> &[Vec<Pairing>] {
        match &self.stage {
            Stage::RoundRobin { .. } => &[],
            Stage::Elimination(bracket) => &bracket.rounds,
        }
    }

    /// Who took the title, once the tournament is over.
    pub fn winner(&self) -> Option<Standing<'_>> {
        let Stage::Elimination(bracket) = &self.stage else { return None };
        Some(self.standing(bracket.champion?))
    }

    /// The games that the present pairing has left whatever their results.
    fn certain_throws(&self) -> u32 {
        if let Stage::RoundRobin { throws_left, .. } = self.stage { throws_left } else { 1 }
    }

    /// The rest of the present pairing.
    #[inline]
    pub(super) fn length_left(&self) -> Length {
        match &self.stage {
            Stage::RoundRobin { throws_left, .. } => Length { throws: *throws_left, sudden_death: false },
            Stage::Elimination(bracket) => {
                Length { throws: self.rules.max_ties - bracket.ties(), sudden_death: true }
            }
        }
    }

    /// As a step for each game in `record`, which is the first seat's. They must all belong to the present
    /// pairing, so in an elimination the ties come first. Its extra points are those for the gestures alone.
    pub(super) fn step_many(&mut self, record: Record) {
        let Some(seats) = self.pairing() else { return };
        if record.extra_points != [0; 2] {
            self.credit(seats, record.extra_points);
        }
        if matches!(self.stage, Stage::RoundRobin { .. })
            && self.rules.pay.is_none()
            && self.head_to_head.is_empty()
        {
            self.count_at_once(seats, record);
        } else {
            self.count_by_result(seats, record);
        }
        self.throws += record.games();
        self.award_forfeits();
    }

    /// Counts the games of `record` under any rules.
    fn count_by_result(&mut self, seats: [usize; 2], record: Record) {
        let results = [
            (Ordering::Equal, record.ties()),
            (Ordering::Less, record.losses()),
            (Ordering::Greater, record.wins()),
        ];
        for (result, games) in results.into_iter().filter(|&(_, games)| games > 0) {
            self.count(seats, [result, result.reverse()], games as u32);
        }
    }

    fn standing(&self, seat: usize) -> Standing<'_> {
        let Seat { record, round_robin, has_forfeited, .. } = self.seats[seat];
        Standing {
            seat,
            entrant: &self.entrants[seat],
            round_robin: round_robin.unwrap_or(record),
            total: record,
            has_forfeited,
        }
    }

    /// The names of its kinds, in the order that numbers them.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|&seat| self.entrants[seat].kind())
    }

    pub(super) fn kind_of(&self, seat: usize) -> usize {
        self.seats[seat].kind
    }

    /// For each round-robin game of the kind `own` against the kind `other`: its points if the rules have any of their own,
    /// and otherwise its wins minus losses.
    pub(super) fn payoff(&self, own: usize, other: usize) -> Option<f64> {
        let between = |first: usize, second: usize| self.by_kinds[first * self.kinds.len() + second];
        let records = [between(own, other), between(other, own).reversed()];
        let [first, second] =
            records.map(if self.rules.pay.is_some() { Record::points } else { Record::net });
        let games = records[0].games() + records[1].games();
        (games > 0).then(|| (first + second) / games as f64)
    }

    #[cold]
    fn credit(&mut self, [first, second]: [usize; 2], [own, theirs]: ExtraPoints) {
        let is_round_robin = matches!(self.stage, Stage::RoundRobin { .. });
        for (seat, other, extra_points) in [(first, second, [own, theirs]), (second, first, [theirs, own])] {
            self.seats[seat].record.credit(extra_points);
            if let Some(Some(records)) = self.head_to_head.get_mut(seat).filter(|_| is_round_robin) {
                records[other].credit(extra_points);
            }
        }
        if is_round_robin {
            self.between_kinds([first, second]).credit([own, theirs]);
        }
    }

    /// Counts `games` of the present pairing, each with these `results` for its two seats.
    #[inline]
    fn count(&mut self, [first, second]: [usize; 2], results: [Ordering; 2], games: u32) {
        self.seats[first].record.add(results[0], games.into(), &self.rules.pay);
        self.seats[second].record.add(results[1], games.into(), &self.rules.pay);
        let result = results[0].cmp(&results[1]);
        match &mut self.stage {
            Stage::RoundRobin { .. } => {
                let pay = self.rules.pay;
                self.between_kinds([first, second]).add(result, games.into(), &pay);
                if !self.head_to_head.is_empty() {
                    for (own, other, result) in [(first, second, results[0]), (second, first, results[1])] {
                        if let Some(records) = &mut self.head_to_head[own] {
                            records[other].add(result, games.into(), &self.rules.pay);
                        }
                    }
                }
                self.advance_round_robin(games);
            }
            // Two who have both forfeited do not go on losing.
            Stage::Elimination(bracket) => {
                let max_ties = if results == [Ordering::Less; 2] { 0 } else { self.rules.max_ties };
                bracket.count(result, games, max_ties);
            }
        }
    }

    /// The fast path of [`count_by_result`](Self::count_by_result), for round-robin games at the usual points
    /// that no forfeit can annul.
    #[inline]
    fn count_at_once(&mut self, [first, second]: [usize; 2], record: Record) {
        self.seats[first].record.add_all(record);
        self.seats[second].record.add_all(record.reversed());
        self.between_kinds([first, second]).add_all(record);
        self.advance_round_robin(record.games() as u32);
    }

    /// The round-robin games of the first seat's kind against the second's.
    #[inline]
    fn between_kinds(&mut self, [first, second]: [usize; 2]) -> &mut Record {
        &mut self.by_kinds[self.seats[first].kind * self.kinds.len() + self.seats[second].kind]
    }

    /// Takes `games` off the present pairing, and goes on to the next if none are left.
    #[inline]
    fn advance_round_robin(&mut self, games: u32) {
        if let Stage::RoundRobin { seats, throws_left } = &mut self.stage {
            *throws_left -= games;
            if *throws_left == 0 {
                let seats = *seats;
                self.next_pair(seats);
            }
        }
    }

    fn next_pair(&mut self, [first, second]: [usize; 2]) {
        let seats = if second + 1 < self.seats.len() { [first, second + 1] } else { [first + 1, first + 2] };
        if seats[1] < self.seats.len() {
            self.stage = Stage::RoundRobin { seats, throws_left: self.rules.throws };
        } else {
            self.start_elimination();
        }
    }

    fn start_elimination(&mut self) {
        for seat in &mut self.seats {
            seat.round_robin = Some(seat.record);
        }
        let qualified = self.ranking().filter(|&seat| !self.is_disqualified(seat));
        let places = if self.rules.elimination { self.seats.len() } else { 1 };
        self.stage = Stage::Elimination(Bracket::new(qualified.take(places).collect()));
    }
}

impl Model for Tournament {
    type Action = Throw;

    fn step(&mut self, (first, second): Throw) {
        let mut game = Record::default();
        game.add_one(first.against(second));
        game.credit(self.rules.pay.map_or([0; 2], |pay| pay.for_gestures((first, second))));
        self.step_many(game);
    }

    fn is_over(&self) -> bool {
        self.pairing().is_none()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::rps::Gesture;
    use plyground_core::Seed;

    #[test]
    fn counting_games_at_once_agrees_with_counting_them_by_result() {
        for seed in 0..200 {
            let mut rng = Seed::new(seed).rng();
            let players = rng.random_range(2..8);
            let entrants: Vec<_> = (0..players)
                .map(|id| Entrant::new("", id, ["x", "y", "z"][rng.random_range(0..3)]))
                .collect();
            let rules = Rules { throws: rng.random_range(1..10), ..Rules::default() };
            let mut fast = Tournament::new(entrants, rules).unwrap();
            let mut plain = fast.clone();
            while let Stage::RoundRobin { seats, throws_left } = plain.stage {
                let mut record = Record::default();
                for _ in 0..rng.random_range(0..=throws_left) {
                    record.add_one(Gesture::random(&mut rng).against(Gesture::Rock));
                }
                fast.count_at_once(seats, record);
                plain.count_by_result(seats, record);
                assert_eq!(fast.pairing(), plain.pairing());
                assert_eq!(fast.length_left(), plain.length_left());
                assert_eq!(fast.standings(), plain.standings());
                assert_eq!(fast.by_kinds, plain.by_kinds);
            }
            assert_eq!(fast.rounds(), plain.rounds());
        }
    }
}
