//! A recorded tournament: the throw, the live standings and the bracket. A step is a throw.

use std::ops::Range;

use super::bracket::BracketLayout;
use super::{Encounter, GAP, NARROW, QUICK_PACE, champion, pace, page, tables};
use crate::rps::{Entrant, Run, Tournament};
use plyground_core::scene::{Canvas, Film, Futures, Pace};
use plyground_core::wording::format::counted;

const ELIMINATION_PACE: Pace = pace(0.9);

/// A run of ties is skipped through after this many, and takes half a second more however long it is.
const TIES_SHOWN: usize = 3;
const SKIP_SECONDS: f64 = 0.5;

/// Long enough to read why the pairing has ended.
const TIE_RULE_PACE: Pace = pace(2.5);

pub struct TournamentFilm {
    run: Run,
    /// The throws before each elimination round.
    round_starts: Vec<usize>,
    /// The throws of each elimination pairing, in order.
    pairings: Vec<Range<usize>>,
    layout: BracketLayout,
    now: Tournament,
    /// The seats of the last throw, and the elimination round that it was in, or 0.
    last: Option<([usize; 2], usize)>,
}

impl TournamentFilm {
    pub fn new(run: Run) -> Self {
        let mut end = run.start();
        run.advance(&mut end, run.throws().len());
        let in_elimination: usize =
            end.rounds().iter().flatten().map(|pairing| pairing.throws as usize).sum();
        let (mut round_starts, mut pairings) = (Vec::new(), Vec::new());
        let mut thrown = run.throws().len().saturating_sub(in_elimination);
        for round in end.rounds() {
            round_starts.push(thrown);
            for pairing in round {
                pairings.push(thrown..thrown + pairing.throws as usize);
                thrown += pairing.throws as usize;
            }
        }
        Self { now: run.start(), run, round_starts, pairings, layout: BracketLayout::of(&end), last: None }
    }

    /// If the throw at `index` is a tie in an elimination pairing: how many that makes, and the pairing's throws.
    fn ties(&self, index: usize) -> Option<(usize, usize)> {
        let pairing = self.pairings.get(self.pairings.partition_point(|throws| throws.end <= index))?;
        let (first, second) = self.run.throws().get(index)?;
        (pairing.contains(&index) && first == second).then(|| (index + 1 - pairing.start, pairing.len()))
    }

    fn is_tie_rule(&self, ties: usize) -> bool {
        ties == self.now.rules().max_ties as usize
    }

    /// About the throw at `index`.
    fn notes(&self, index: usize) -> Vec<String> {
        let Some((ties, _)) = self.ties(index) else { return Vec::new() };
        let mut notes = vec![format!("{} in a row", counted(ties as u64, "tie"))];
        if self.is_tie_rule(ties) {
            notes.extend(["Tie rule: the better", "rank goes through"].map(str::to_owned));
        }
        notes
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
        match self.ties(step) {
            Some((ties, _)) if self.is_tie_rule(ties) => TIE_RULE_PACE,
            Some((ties, throws)) if ties > TIES_SHOWN => {
                Pace::still(SKIP_SECONDS / (throws - TIES_SHOWN) as f64)
            }
            _ if self.round_starts.first().is_some_and(|&start| step >= start) => ELIMINATION_PACE,
            _ => QUICK_PACE,
        }
    }

    fn chapters(&self) -> Vec<(usize, String)> {
        let starts = [0].into_iter().chain(self.round_starts.iter().map(|&start| start.min(self.steps())));
        starts.enumerate().map(|(round, start)| (start, self.layout.round_name(round))).collect()
    }

    fn draw(&mut self, position: f64, _futures: Option<&Futures>, canvas: &mut Canvas) {
        self.seek(position.ceil() as usize);
        let (now, mut rest) = (&self.now, page(canvas));
        // The last throw need not be the final's winning one, as after a forfeit, the tie rule or a round robin alone.
        let is_won_final = |winner: &Entrant| {
            self.last.zip(self.run.throws().last()).is_some_and(|((seats, round), &(first, second))| {
                let seat = seats[usize::from(first.against(second).is_lt())];
                round == now.rounds().len()
                    && round > 0
                    && first != second
                    && now.entrants()[seat].id() == winner.id()
            })
        };
        let winner = now.winner().filter(|_| position >= self.steps() as f64);
        if let Some(winner) = winner.filter(|winner| !is_won_final(winner.entrant)) {
            rest = champion(canvas, rest, [winner.entrant.name(), winner.entrant.kind()]);
        } else if let Some((seats, round)) = self.last.or(now.pairing().map(|seats| (seats, 0))) {
            let encounter = Encounter {
                players: seats
                    .map(|seat| &now.entrants()[seat])
                    .map(|entrant| [entrant.name(), entrant.kind()]),
                throw: (now.throws() as usize).checked_sub(1).map(|last| self.run.throws()[last]),
                result: None,
                stage: &self.layout.round_name(round).to_uppercase(),
                notes: &(now.throws() as usize)
                    .checked_sub(1)
                    .map(|last| self.notes(last))
                    .unwrap_or_default(),
                share: (position + 1.0 - position.ceil()) as f32,
            };
            rest = encounter.draw(canvas, rest);
        }
        let playing = self.last.map(|(seats, _)| seats);
        if rest.width() >= NARROW {
            let (standings, bracket) = rest.split_left_right_at_fraction(0.46);
            tables::standings(canvas, standings.with_max_x(standings.right() - GAP), now, playing);
            self.layout.draw(canvas, bracket, now, self.last);
        } else if self.last.is_some_and(|(_, round)| round > 0) {
            self.layout.draw(canvas, rest, now, self.last);
        } else {
            tables::standings(canvas, rest, now, playing);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rps::{Params, RpsGame};
    use plyground_core::episode::Pilot;
    use plyground_core::scene::{Mark, Shape, vec2};
    use plyground_core::{Game, Inputs, Recording, Trial};

    fn recording(game: &RpsGame, setup: &crate::rps::Setup) -> Recording {
        let mut trial = Trial::new(1, 0).recorded();
        game.play(setup, &mut trial).unwrap();
        trial.recording.unwrap()
    }

    fn last_words(film: &mut dyn Film) -> Vec<String> {
        let mut canvas = Canvas::new(vec2(960.0, 540.0));
        film.draw(film.steps() as f64, None, &mut canvas);
        words(canvas.shapes())
    }

    fn words(shapes: &[Shape]) -> Vec<String> {
        let own = |shape: &Shape| match shape {
            Shape::Mark(Mark::Text { text, .. }) => vec![text.clone()],
            Shape::Clipped(sprite, _) | Shape::Placed(sprite, _) => words(sprite.shapes()),
            _ => Vec::new(),
        };
        shapes.iter().flat_map(own).collect()
    }

    #[test]
    fn the_last_frame_gives_the_result_and_not_the_last_throw() {
        let players = [Pilot::named("ann"), Pilot::named("bo")];
        let pairing =
            Recording::new(&serde_json::json!({"throws": 3, "sudden_death": false}), &players, &"rprppr")
                .unwrap();
        let mut film = RpsGame::default().pairing.film(&pairing).unwrap().unwrap();
        let words = last_words(film.as_mut());
        assert!(["RESULT", "loses to"].iter().all(|word| words.iter().any(|own| own == word)), "{words:?}");

        let (game, mix) =
            (RpsGame::default(), Some([("paper".to_owned(), 1), ("rock".to_owned(), 3)].into()));
        let setup = game
            .prepare(Params { mix, elimination: false, ..Params::default() }, &mut Inputs::default())
            .unwrap();
        let mut film = game.film(&recording(&game, &setup)).unwrap().unwrap();
        let words = last_words(film.as_mut());
        assert_eq!([&words[0], &words[2]], ["CHAMPION", "paper"]);

        let mut recording = recording(&game, &setup);
        let id = recording.start::<serde_json::Value>().unwrap()["roster"][0]["id"].clone();
        recording.actions["forfeits"] = serde_json::json!([{"after": 0, "id": id, "cause": "it exited"}]);
        let words = last_words(&mut TournamentFilm::new(Run::read(&recording).unwrap()));
        assert!(words.contains(&"forfeit".to_owned()), "{words:?}");
    }

    #[test]
    fn a_run_of_ties_is_counted_and_skipped_through_and_the_tie_rule_is_named() {
        let (game, mix) = (RpsGame::default(), Some([("rock".to_owned(), 4)].into()));
        let setup = game.prepare(Params { mix, ..Params::default() }, &mut Inputs::default()).unwrap();
        let film = TournamentFilm::new(Run::read(&recording(&game, &setup)).unwrap());
        let chapters = [(0, "Round robin"), (30, "Round 1"), (230, "Final")];
        assert_eq!(film.chapters(), chapters.map(|(start, name)| (start, name.to_owned())));
        assert_eq!(film.notes(236), ["7 ties in a row"]);
        assert_eq!(film.notes(329).join(" "), "100 ties in a row Tie rule: the better rank goes through");
        assert!((233..329).map(|step| film.pace(step).seconds).sum::<f64>() < 0.6);
    }
}
