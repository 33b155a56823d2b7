//! A recorded tournament: the throw, the live standings and the bracket. A step is a throw.

use super::{Encounter, GAP, NARROW, QUICK_PACE, pace, page, tables};
use crate::games::rps::{Run, Tournament};
use crate::scene::{Canvas, Film, Futures, Pace};

const ELIMINATION_PACE: Pace = pace(0.9);

/// A long run of ties would be dull at the usual pace.
const STALEMATE_PACE: Pace = pace(0.05);

pub struct TournamentFilm {
    run: Run,
    /// The throws of the round robin.
    round_robin: usize,
    now: Tournament,
    /// The seats of the last throw, and the elimination round that it was in, or 0.
    last: Option<([usize; 2], usize)>,
}

impl TournamentFilm {
    pub fn new(run: Run) -> Self {
        let mut end = run.start();
        run.advance(&mut end, run.throws().len());
        let round_robin = run
            .throws()
            .len()
            .saturating_sub(end.rounds().iter().flatten().map(|pairing| pairing.throws as usize).sum());
        Self { now: run.start(), run, round_robin, last: None }
    }

    fn seek(&mut self, throws: usize) {
        if throws as u64 == self.now.throws() {
            return;
        }
        if (throws as u64) < self.now.throws() {
            self.now = self.run.start();
        }
        self.run.advance(&mut self.now, throws.saturating_sub(1));
        self.last = self.now.pairing().filter(|_| throws > 0).map(|seats| (seats, self.now.rounds().len()));
        self.run.advance(&mut self.now, throws);
    }
}

impl Film for TournamentFilm {
    fn title(&self) -> String {
        format!("Rock-paper-scissors: a field of {}", self.now.entrants().len())
    }

    fn unit(&self) -> String {
        "throw".to_owned()
    }

    fn steps(&self) -> usize {
        self.run.throws().len()
    }

    fn pace(&self, step: usize) -> Pace {
        let is_stalemate = step >= self.round_robin + 3
            && self.run.throws()[step - 3..=step].iter().all(|(first, second)| first == second);
        if is_stalemate {
            STALEMATE_PACE
        } else if step < self.round_robin {
            QUICK_PACE
        } else {
            ELIMINATION_PACE
        }
    }

    fn draw(&mut self, position: f64, _futures: Option<&Futures>, canvas: &mut Canvas) {
        self.seek(position.ceil() as usize);
        let (now, mut rest) = (&self.now, page(canvas));
        if let Some((seats, round)) = self.last.or(now.pairing().map(|seats| (seats, 0))) {
            let encounter = Encounter {
                players: seats
                    .map(|seat| &now.entrants()[seat])
                    .map(|entrant| [entrant.name(), entrant.kind()]),
                throw: (now.throws() as usize).checked_sub(1).map(|last| self.run.throws()[last]),
                stage: &tables::round_name(now, round),
                share: (position + 1.0 - position.ceil()) as f32,
            };
            rest = encounter.draw(canvas, rest);
        }
        let playing = self.last.map(|(seats, _)| seats);
        if rest.width() >= NARROW {
            let (standings, bracket) = rest.split_left_right_at_fraction(0.46);
            tables::standings(canvas, standings.with_max_x(standings.right() - GAP), now, playing);
            tables::bracket(canvas, bracket, now);
        } else if self.last.is_some_and(|(_, round)| round > 0) {
            tables::bracket(canvas, rest, now);
        } else {
            tables::standings(canvas, rest, now, playing);
        }
    }
}
