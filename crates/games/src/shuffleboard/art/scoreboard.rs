//! The totals, the turn, the hammer, what the position counts, and the winner.

use super::{Board, disc};
use crate::shuffleboard::{Round, Shuffleboard, Size, State, Table, Team};
use plyground_core::Model;
use plyground_core::scene::palette::{GOLD, INK, MUTED, PANEL, lit};
use plyground_core::scene::{Align2, Canvas, Font, Placement, Rect, Stroke, vec2};

/// The frictions that have names.
pub const SPEEDS: [(&str, f64); 3] = [("Fast", 0.04), ("Regular", 0.06), ("Slow", 0.08)];

struct Scoreboard<'s> {
    game: &'s Shuffleboard,
    /// The game once a finished round is banked, but not before its last weight rests.
    settled: Shuffleboard,
    board: &'s Board,
    players: [String; 2],
}

impl Board {
    /// Draws the scoreboard of `game`, which has any shot in flight already counted, from the top of
    /// `area`. Returns the space left below.
    pub fn scoreboard(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        game: &Shuffleboard,
        players: [String; 2],
    ) -> Rect {
        let mut settled = game.clone();
        if !self.is_moving {
            settled.bank();
        }
        let scoreboard = Scoreboard { game, settled, board: self, players };
        let card = |place: u8| {
            Rect::from_min_size(
                area.min + vec2(0.0, 56.0 + 84.0 * f32::from(place)),
                vec2(area.width(), 76.0),
            )
        };
        canvas.group(Placement::HERE, |canvas| {
            scoreboard.heading(canvas, area);
            for team in Team::BOTH {
                scoreboard.team_card(canvas, card(team as u8), team);
            }
            scoreboard.position_card(canvas, card(2));
        });
        area.with_min_y(card(2).bottom() + 14.0)
    }
}

impl Scoreboard<'_> {
    fn name(&self, team: Team) -> &'static str {
        disc::COLOURS[self.board.colour_number(team)].0
    }

    fn heading(&self, canvas: &mut Canvas, area: Rect) {
        let table = &self.board.table;
        let size = if table.size == Size::Home { "Home" } else { "Tournament" };
        let number = self.game.rounds() + u32::from(!self.game.is_over());
        canvas.text(
            (area.min + vec2(2.0, 0.0), Align2::LEFT_TOP),
            format!("Round {number}"),
            Font::bold(20.0),
            INK,
        );
        let about = format!("First to {}  ·  {size}  ·  {}", self.game.rules().target, speed_name(table));
        let font = Font::plain(12.0);
        canvas.text(
            (area.min + vec2(2.0, 28.0), Align2::LEFT_TOP),
            font.fit(&about, area.width()),
            font,
            MUTED,
        );
    }

    fn in_turn(&self) -> Option<Team> {
        let round = self.game.round();
        if self.board.is_moving {
            self.board.weights.last().map(|weight| weight.team)
        } else {
            Some(round.turn()).filter(|_| !round.is_over() && !self.game.is_over())
        }
    }

    fn team_card(&self, canvas: &mut Canvas, card: Rect, team: Team) {
        let (colour, small) = (self.board.colour(team), Font::plain(12.0));
        canvas.rect(card, 10.0, PANEL);
        disc::draw(
            canvas,
            card.left_center() + vec2(32.0, 0.0),
            19.0,
            self.board.colour_number(team),
            false,
            0.0,
        );
        let name = canvas.text(
            (card.min + vec2(62.0, 10.0), Align2::LEFT_TOP),
            self.name(team),
            Font::bold(17.0),
            INK,
        );
        if self.in_turn() == Some(team) {
            canvas.frame(card, 10.0, Stroke::new(2.0, lit(colour, 0.2)));
            canvas.text(
                (name.right_bottom() + vec2(8.0, -2.0), Align2::LEFT_BOTTOM),
                "shoots",
                small,
                lit(colour, 0.55),
            );
        }
        let player = small.fit(&self.players[team as usize], card.width() - 130.0);
        canvas.text((card.min + vec2(62.0, 33.0), Align2::LEFT_TOP), player, small, MUTED);
        if self.game.round().hammer() == team && !self.game.is_over() {
            let head = card.min + vec2(62.0, 54.0);
            canvas.rect(Rect::from_min_size(head, vec2(12.0, 5.0)), 1.0, GOLD);
            canvas.rect(Rect::from_min_size(head + vec2(4.5, 4.0), vec2(3.0, 9.0)), 1.0, GOLD);
            canvas.text((head + vec2(18.0, 6.0), Align2::LEFT_CENTER), "hammer", small, GOLD);
        }
        canvas.text(
            (card.right_center() - vec2(16.0, 0.0), Align2::RIGHT_CENTER),
            self.settled.total(team).to_string(),
            Font::bold(36.0),
            INK,
        );
    }

    fn position_card(&self, canvas: &mut Canvas, card: Rect) {
        let (Board { table, weights, is_moving, .. }, settled) = (self.board, &self.settled);
        let (score, shots) = (table.score(weights), weights.len());
        let is_final = !is_moving && (shots == Round::SHOTS || settled.is_over());
        let counts = match (score.team, is_final) {
            (None, true) => "Nobody scores".to_owned(),
            (None, false) => "No score yet".to_owned(),
            (Some(team), true) => format!("{} scores {}", self.name(team), score.points),
            (Some(team), false) => format!("{} would score {}", self.name(team), score.points),
        };
        let totals = |team: Team| {
            format!("{} wins {}–{}", self.name(team), settled.total(team), settled.total(team.other()))
        };
        let (heading, text, team) = match settled.winner() {
            _ if *is_moving => (format!("SHOT {shots} OF {}", Round::SHOTS), counts, score.team),
            Some(winner) if shots == 0 => ("GAME OVER".to_owned(), totals(winner), Some(winner)),
            Some(winner) => (counts.to_uppercase(), totals(winner), Some(winner)),
            None if settled.is_over() => ("GAME OVER".to_owned(), "A draw".to_owned(), None),
            None if shots == Round::SHOTS => ("THE ROUND IS OVER".to_owned(), counts, score.team),
            None if weights.last().is_some_and(|last| last.state == State::Foul) => {
                (format!("SHOT {shots} OF {} WAS A FOUL", Round::SHOTS), counts, score.team)
            }
            None => (format!("AFTER {shots} OF {} SHOTS", Round::SHOTS), counts, score.team),
        };
        canvas.rect(card, 10.0, team.map_or(PANEL, |team| lit(self.board.colour(team), -0.42)));
        let middle = |down: f32| (card.center() + vec2(0.0, down), Align2::CENTER_CENTER);
        canvas.text(middle(-16.0), heading, Font::plain(11.0), INK.gamma_multiply(0.8));
        let (largest, room) = (21.0, card.width() - 12.0);
        let font =
            Font::bold((largest * room / Font::bold(largest).width(&text)).floor().clamp(12.0, largest));
        canvas.text(middle(9.0), font.fit(&text, room), font, if settled.is_over() { GOLD } else { INK });
    }
}

/// `Regular`, or the number for a surface that has no name.
fn speed_name(table: &Table) -> String {
    let named = SPEEDS.iter().find(|&&(_, friction)| friction == table.friction);
    named.map_or_else(|| format!("friction {}", table.friction), |(name, _)| (*name).to_owned())
}
