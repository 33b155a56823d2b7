//! The points of each round.

use egui::{Align2, Painter, Rect, vec2};
use plyground::games::shuffleboard::art::Board;
use plyground::games::shuffleboard::{Score, Team};

use crate::theme;

pub const HEIGHT: f32 = 76.0;
const COLUMN: f32 = 28.0;

/// A column for each round, and of a long game for the latest. It lies at the top of `area`.
pub fn draw(painter: &Painter, area: Rect, rounds: &[Score], board: &Board) {
    let card = area.with_max_y(area.top() + HEIGHT);
    painter.rect_filled(card, 10.0, theme::PANEL);
    let at =
        |column: usize, row: u8| card.min + vec2(66.0 + COLUMN * column as f32, 16.0 + 22.0 * f32::from(row));
    painter.text(at(0, 0) - vec2(56.0, 0.0), Align2::LEFT_CENTER, "Round", theme::plain(11.0), theme::MUTED);
    let columns = (((card.width() - 56.0) / COLUMN) as usize).max(1);
    let first = rounds.len().saturating_sub(columns);
    for column in 0..columns {
        painter.text(
            at(column, 0),
            Align2::CENTER_CENTER,
            first + column + 1,
            theme::plain(11.0),
            theme::MUTED,
        );
    }
    for (team, row) in Team::BOTH.into_iter().zip(1..) {
        painter.circle_filled(at(0, row) - vec2(40.0, 0.0), 7.0, board.colour(team));
        for (column, score) in rounds[first..].iter().enumerate() {
            let (text, colour) = if score.team == Some(team) {
                (score.points.to_string(), theme::INK)
            } else {
                ("–".to_owned(), theme::MUTED)
            };
            painter.text(at(column, row), Align2::CENTER_CENTER, text, theme::bold(13.0), colour);
        }
    }
}
