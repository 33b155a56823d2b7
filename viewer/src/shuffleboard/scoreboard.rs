//! The totals, the turn, the hammer, what the position counts, and the winner.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, vec2};
use plyground::Model;
use plyground::games::shuffleboard::{Round, Shuffleboard, Size, Table, Team};

use super::board::Scene;
use super::{disc, session};
use crate::{paint, theme};

pub struct Scoreboard<'s> {
    /// With any shot in flight already counted.
    pub game: &'s Shuffleboard,
    pub scene: &'s Scene,
    /// Who plays each team.
    pub players: [String; 2],
    pub is_moving: bool,
}

impl Scoreboard<'_> {
    pub fn name(&self, team: Team) -> &'static str {
        disc::COLOURS[self.scene.colours[team as usize]].0
    }

    /// The game once a finished round is banked, but not before its last weight rests.
    fn settled(&self) -> Shuffleboard {
        let mut settled = self.game.clone();
        if !self.is_moving {
            settled.bank();
        }
        settled
    }

    /// Returns the space left below.
    pub fn draw(&self, painter: &Painter, area: Rect) -> Rect {
        let (round, table) = (self.game.round(), &self.scene.table);
        let size = if table.size == Size::Home { "Home" } else { "Tournament" };
        let number = self.game.rounds() + u32::from(!self.game.is_over());
        painter.text(
            area.min + vec2(2.0, 0.0),
            Align2::LEFT_TOP,
            format!("Round {number}"),
            theme::bold(20.0),
            theme::INK,
        );
        let about = format!("First to {}  ·  {size}  ·  {}", self.game.rules().target, speed_name(table));
        paint::fitted(
            painter,
            (area.min + vec2(2.0, 28.0), Align2::LEFT_TOP),
            &about,
            theme::plain(12.0),
            theme::MUTED,
            area.width(),
        );

        let in_turn = if self.is_moving {
            self.scene.weights.last().map(|weight| weight.team)
        } else {
            Some(round.turn()).filter(|_| !round.is_over() && !self.game.is_over())
        };
        let mut card = Rect::from_min_size(area.min + vec2(0.0, 56.0), vec2(area.width(), 76.0));
        for team in Team::BOTH {
            self.team_card(painter, card, team, in_turn == Some(team));
            card = card.translate(vec2(0.0, 84.0));
        }
        self.position_card(painter, card);
        area.with_min_y(card.bottom() + 14.0)
    }

    fn team_card(&self, painter: &Painter, card: Rect, team: Team, is_in_turn: bool) {
        let (colour, settled) = (self.scene.colour(team), self.settled());
        // A round that ends the game needs no Reset to count.
        let total = if settled.is_over() { settled.total(team) } else { self.game.total(team) };
        painter.rect(
            card,
            10.0,
            theme::PANEL,
            if is_in_turn { Stroke::new(2.0, theme::lit(colour, 0.2)) } else { Stroke::NONE },
            StrokeKind::Inside,
        );
        disc::draw(painter, card.left_center() + vec2(32.0, 0.0), 19.0, Some(colour), 0.0);
        let name = painter.text(
            card.min + vec2(62.0, 10.0),
            Align2::LEFT_TOP,
            self.name(team),
            theme::bold(17.0),
            theme::INK,
        );
        if is_in_turn {
            painter.text(
                name.right_bottom() + vec2(8.0, -2.0),
                Align2::LEFT_BOTTOM,
                "shoots",
                theme::plain(12.0),
                theme::lit(colour, 0.55),
            );
        }
        paint::fitted(
            painter,
            (card.min + vec2(62.0, 33.0), Align2::LEFT_TOP),
            &self.players[team as usize],
            theme::plain(12.0),
            theme::MUTED,
            card.width() - 130.0,
        );
        if self.game.round().hammer() == team && !self.game.is_over() {
            let head = card.min + vec2(62.0, 54.0);
            painter.rect_filled(Rect::from_min_size(head, vec2(12.0, 5.0)), 1.0, theme::GOLD);
            painter.rect_filled(Rect::from_min_size(head + vec2(4.5, 4.0), vec2(3.0, 9.0)), 1.0, theme::GOLD);
            painter.text(
                head + vec2(18.0, 6.0),
                Align2::LEFT_CENTER,
                "hammer",
                theme::plain(12.0),
                theme::GOLD,
            );
        }
        painter.text(
            card.right_center() - vec2(16.0, 0.0),
            Align2::RIGHT_CENTER,
            total,
            theme::bold(36.0),
            theme::INK,
        );
    }

    fn position_card(&self, painter: &Painter, card: Rect) {
        let (score, settled, shots) =
            (self.scene.table.score(&self.scene.weights), self.settled(), self.scene.weights.len());
        let counts = score.team.map_or_else(
            || "Nobody counts".to_owned(),
            |team| format!("{} counts {}", self.name(team), score.points),
        );
        let totals = |team: Team| {
            format!("{} wins {}–{}", self.name(team), settled.total(team), settled.total(team.other()))
        };
        let (heading, text, team) = match settled.winner() {
            Some(winner) if !self.is_moving => (
                if shots == 0 { "GAME OVER".to_owned() } else { counts.to_uppercase() },
                totals(winner),
                Some(winner),
            ),
            _ if settled.is_over() && !self.is_moving => ("GAME OVER".to_owned(), "A draw".to_owned(), None),
            _ if shots == Round::SHOTS && !self.is_moving => {
                ("THE ROUND IS OVER".to_owned(), counts, score.team)
            }
            _ if self.is_moving => (format!("SHOT {shots} OF {}", Round::SHOTS), counts, score.team),
            _ => (format!("AFTER {shots} OF {} SHOTS", Round::SHOTS), counts, score.team),
        };
        painter.rect_filled(
            card,
            10.0,
            team.map_or(theme::PANEL, |team| theme::lit(self.scene.colour(team), -0.42)),
        );
        painter.text(
            card.center() - vec2(0.0, 16.0),
            Align2::CENTER_CENTER,
            heading,
            theme::plain(11.0),
            theme::INK.gamma_multiply(0.8),
        );
        let ink = if settled.is_over() { theme::GOLD } else { theme::INK };
        paint::fitted(
            painter,
            (card.center() + vec2(0.0, 9.0), Align2::CENTER_CENTER),
            &text,
            theme::bold(21.0),
            ink,
            card.width() - 12.0,
        );
    }
}

/// `Regular`, or the number for a surface that the menu does not have.
fn speed_name(table: &Table) -> String {
    session::SPEEDS
        .iter()
        .find(|&&(_, friction)| friction == table.friction)
        .map_or_else(|| format!("friction {}", table.friction), |(name, _)| (*name).to_owned())
}
