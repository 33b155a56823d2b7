//! Kuhn poker: each player antes a chip and is dealt one card, from a deck with one to spare. Once somebody has
//! bet a chip, each of the others may call it or fold. The highest card that is left takes the pot.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use serde_json::json;

use plyground_core::episode::TurnBased;
use plyground_core::scene::palette::{BACKDROP, GOLD, INK, SEATS, lit};
use plyground_core::scene::{Align2, Canvas, Color32, Font, Nameplate, Rect, Stroke, pos2, vec2};
use plyground_core::{Description, Error, Metric, Model, Result, Rng, Searchable, Turn};

const MAX_PLAYERS: usize = 4;

/// What an experiment can set.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Params {
    players: usize,
}

impl Default for Params {
    fn default() -> Self {
        Self { players: 2 }
    }
}

/// A decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wager {
    /// A check, or after a bet a fold.
    Pass,
    /// A bet, or after one a call.
    Bet,
}

/// A hand.
#[derive(Debug, Clone, Serialize)]
pub struct Kuhn {
    players: usize,
    /// The first are the players', as far as they are dealt.
    deck: [u8; MAX_PLAYERS + 1],
    dealt: usize,
    moves: usize,
    /// A bit for each move that was a bet.
    bets: u8,
}

impl Kuhn {
    fn history(&self) -> impl Iterator<Item = Wager> {
        (0..self.moves).map(|place| if self.bets >> place & 1 == 1 { Wager::Bet } else { Wager::Pass })
    }

    fn first_bet(&self) -> Option<usize> {
        self.history().position(|wager| wager == Wager::Bet)
    }

    /// Its ante, and any bet.
    fn stake(&self, seat: usize) -> u8 {
        1 + ((self.bets >> seat | self.bets >> (seat + self.players)) & 1)
    }

    fn has_folded(&self, seat: usize) -> bool {
        let has_answered = |first: usize| (first..self.moves).any(|place| place % self.players == seat);
        self.stake(seat) == 1 && self.first_bet().is_some_and(has_answered)
    }
}

impl Model for Kuhn {
    type Action = Wager;

    fn step(&mut self, wager: Wager) {
        if !self.is_over() {
            self.bets |= u8::from(wager == Wager::Bet) << self.moves;
            self.moves += 1;
        }
    }

    fn is_over(&self) -> bool {
        self.moves == self.players + self.first_bet().unwrap_or(0)
    }
}

impl Searchable for Kuhn {
    const SIDES: u32 = MAX_PLAYERS as u32;

    fn seats(&self) -> usize {
        self.players
    }

    fn turn(&self) -> Turn {
        if self.dealt < self.players { Turn::Chance } else { Turn::Seat(self.moves % self.players) }
    }

    fn actions(&self) -> impl Iterator<Item = Wager> {
        [Wager::Pass, Wager::Bet].into_iter()
    }

    /// What a showdown now would bring.
    fn value_for(&self, seat: usize) -> Option<f64> {
        let winner =
            (0..self.players).filter(|&seat| !self.has_folded(seat)).max_by_key(|&seat| self.deck[seat]);
        let pot = if winner == Some(seat) { (0..self.players).map(|seat| self.stake(seat)).sum() } else { 0 };
        Some(f64::from(pot) - f64::from(self.stake(seat)))
    }

    /// Each card that is left.
    fn outcomes(&self) -> impl Iterator<Item = (u64, f64)> {
        let left = (0..=self.players as u8).filter(|card| !self.deck[..self.dealt].contains(card));
        left.map(|card| (card.into(), 1.0 / (self.players + 1 - self.dealt) as f64))
    }

    fn resolve(&mut self, card: u64) {
        let place = self.deck.iter().position(|&own| u64::from(own) == card).unwrap_or(self.dealt);
        self.deck.swap(self.dealt, place);
        self.dealt += 1;
    }

    fn resample(&self, seat: usize, rng: &mut Rng) -> Option<Self> {
        let mut other = self.clone();
        other.deck.swap(0, seat);
        other.deck[1..=self.players].sort_unstable();
        other.deck[1..=self.players].shuffle(rng);
        other.deck.swap(0, seat);
        Some(other)
    }
}

impl TurnBased for Kuhn {
    type Params = Params;

    fn describe() -> Description {
        Description::new("kuhn", "The smallest poker: one card each, and one bet")
            .title("Kuhn poker")
            .param("players", "how many play, from 2 to 4", "")
            .conditions(["players"])
            .depths([1, 2, 3])
            .ladder("budget", &[16, 64, 256, 1024, 4096], 15_000)
            .ladder_of("mcts")
            .metric(
                Metric::mean("payoff", "winnings of a", "chips a hand")
                    .at_least(-2.0)
                    .at_most(6.0)
                    .smooth()
                    .objective(),
            )
    }

    fn start(&Params { players }: &Params, _rng: &mut Rng) -> Result<Self> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(Error::param("players", "it must be from 2 to 4"));
        }
        Ok(Self { players, deck: [0, 1, 2, 3, 4], dealt: 0, moves: 0, bets: 0 })
    }

    fn observe(&self, seat: usize) -> impl Serialize {
        json!({"card": (seat < self.dealt).then(|| self.deck[seat]), "history": Vec::from_iter(self.history())})
    }

    /// One of each: the seat, its card, and a pass or a bet for each move.
    fn features_for(&self, seat: usize, out: &mut Vec<f32>) {
        let mut one_of = |count: usize, own: Option<usize>| {
            out.extend((0..count).map(|place| f32::from(own == Some(place))))
        };
        one_of(self.players, Some(seat));
        one_of(self.players + 1, Some(self.deck[seat].into()));
        for place in 0..2 * self.players - 1 {
            one_of(2, self.history().nth(place).map(|wager| wager as usize));
        }
    }

    /// As a spectator sees it, with every card face up.
    fn draw(&self, players: &[String], canvas: &mut Canvas) {
        self.paint(None, players, canvas);
    }

    fn draw_for(&self, seat: usize, players: &[String], canvas: &mut Canvas) -> bool {
        self.paint(Some(seat), players, canvas);
        true
    }

    fn action_in_words(&self, wager: Self::Action) -> Option<String> {
        Some(
            [["check", "bet"], ["fold", "call"]][usize::from(self.first_bet().is_some())][wager as usize]
                .to_owned(),
        )
    }
}

impl Kuhn {
    /// Whether the card of `seat` is turned up in a showdown.
    fn is_shown(&self, seat: usize) -> bool {
        self.is_over()
            && !self.has_folded(seat)
            && (0..self.players).any(|other| other != seat && !self.has_folded(other))
    }

    /// A `viewer` sees the backs of the other cards, until they are shown.
    fn paint(&self, viewer: Option<usize>, players: &[String], canvas: &mut Canvas) {
        let plates = Vec::from_iter(players.iter().enumerate().map(|(seat, name)| {
            let figure = if self.is_over() {
                format!("{:+}", self.return_for(seat)).replace('-', "−")
            } else {
                String::new()
            };
            Nameplate { name, colour: SEATS[seat], figure, status: self.status(seat) }
        }));
        let baize = Color32::from_rgb(30, 92, 70);
        canvas.board(&plates, vec2(600.0, 470.0), |canvas| {
            canvas.rect(canvas.area(), 70.0, Color32::from_rgb(92, 62, 40));
            canvas.rect(canvas.area().shrink(14.0), 58.0, baize);
            let pot: u8 = (0..self.players).map(|seat| self.stake(seat)).sum();
            canvas.text(
                (pos2(300.0, 62.0), Align2::CENTER_CENTER),
                format!("The pot has {pot} chips"),
                Font::bold(24.0),
                INK,
            );
            for (seat, &colour) in SEATS.iter().enumerate().take(self.players) {
                let x = 40.0 + 520.0 * (seat as f32 + 0.5) / self.players as f32;
                for chip in 0..self.stake(seat) {
                    let centre =
                        pos2(x + 30.0 * f32::from(chip) - 15.0 * f32::from(self.stake(seat) - 1), 132.0);
                    canvas.circle(centre, 22.0, lit(colour, -0.3));
                    canvas.circle(centre, 19.0, colour);
                    canvas.ring(centre, 12.0, Stroke::new(2.5, INK));
                }
                let (card, dimming) = (
                    Rect::from_center_size(pos2(x, 262.0), vec2(110.0, 156.0)),
                    if self.has_folded(seat) { -0.5 } else { 0.0 },
                );
                let rank = ["10", "J", "Q", "K", "A"]
                    [usize::from(self.deck[seat]) + usize::from(self.players < MAX_PLAYERS)];
                canvas.rect(card.translate(vec2(0.0, 5.0)), 12.0, lit(baize, -0.45));
                canvas.rect(card, 12.0, lit(INK, dimming));
                canvas.frame(card.shrink(7.0), 7.0, Stroke::new(3.0, lit(colour, dimming)));
                if viewer.is_some_and(|viewer| viewer != seat && !self.is_shown(seat)) {
                    canvas.rect(card.shrink(13.0), 4.0, lit(colour, dimming - 0.3));
                } else {
                    canvas.text((card.center(), Align2::CENTER_CENTER), rank, Font::bold(60.0), BACKDROP);
                }
                for (line, (place, wager)) in
                    self.history().enumerate().skip(seat).step_by(self.players).enumerate()
                {
                    let is_answer = self.first_bet().is_some_and(|first| place > first);
                    let word =
                        [["checks", "bets"], ["folds", "calls"]][usize::from(is_answer)][wager as usize];
                    let at = (pos2(x, 374.0 + 32.0 * line as f32), Align2::CENTER_CENTER);
                    canvas.text(at, word, Font::bold(22.0), if place + 1 == self.moves { GOLD } else { INK });
                }
            }
        });
    }
}
