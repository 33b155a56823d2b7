//! The standings and the bracket. Only the rows in view are drawn, since a field can be thousands.

use egui::{Align2, Painter, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use plyground::games::rps::{Pairing, Tournament};

use crate::{paint, shell, theme};

const ROW: f32 = 30.0;
const CARD: f32 = 62.0;

fn panel(ui: &mut Ui, area: Rect, title: &str, content: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(area, 12.0, theme::PANEL);
    shell::column(ui, title, area.shrink(14.0), |ui| {
        ui.label(RichText::new(title).font(theme::bold(15.0)));
        ui.spacing_mut().item_spacing.y = 0.0;
        content(ui);
    });
}

fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).0
}

pub fn standings(ui: &mut Ui, area: Rect, tournament: &Tournament, playing: Option<[usize; 2]>) {
    let width = area.width() - 44.0;
    let line = |painter: &Painter, row: Rect, [rank, name, figures @ ..]: [String; 6], colour| {
        let at = |x: f32| row.left_center() + vec2(x, 0.0);
        painter.text(at(34.0), Align2::RIGHT_CENTER, rank, theme::plain(13.0), theme::MUTED);
        paint::fitted(
            painter,
            (at(46.0), Align2::LEFT_CENTER),
            &name,
            theme::plain(14.0),
            colour,
            width - 270.0,
        );
        for (figure, from_right) in figures.into_iter().zip([175.0, 122.0, 69.0, 4.0]) {
            painter.text(at(width - from_right), Align2::RIGHT_CENTER, figure, theme::plain(13.0), colour);
        }
    };
    panel(ui, area, "Standings", |ui| {
        let heading = strip(ui, 24.0);
        line(
            ui.painter(),
            heading,
            ["", "", "won", "lost", "tied", "score"].map(str::to_owned),
            theme::MUTED,
        );
        let standings = tournament.standings();
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, standings.len(), |ui, visible| {
            for (standing, rank) in standings[visible.clone()].iter().zip(visible.start + 1..) {
                let (row, record) = (strip(ui, ROW), standing.round_robin);
                if playing.is_some_and(|seats| seats.contains(&standing.seat)) {
                    ui.painter().rect_filled(row.shrink(1.0), 6.0, theme::RAISED);
                }
                let fields = [
                    rank.to_string(),
                    standing.entrant.name().to_owned(),
                    record.wins().to_string(),
                    record.losses().to_string(),
                    record.ties().to_string(),
                    format!("{:.2}", record.score()),
                ];
                line(
                    ui.painter(),
                    row,
                    fields,
                    if standing.has_forfeited { theme::MUTED } else { theme::INK },
                );
            }
        });
    });
}

fn round_count(tournament: &Tournament) -> usize {
    tournament.entrants().len().next_power_of_two().ilog2() as usize
}

/// Elimination rounds count from 1.
pub fn round_name(tournament: &Tournament, round: usize) -> String {
    match round {
        0 => "ROUND ROBIN".to_owned(),
        _ if round == round_count(tournament) => "FINAL".to_owned(),
        _ => format!("ROUND {round}"),
    }
}

pub fn bracket(ui: &mut Ui, area: Rect, tournament: &Tournament) {
    panel(ui, area, "Elimination", |ui| {
        let area = strip(ui, 44.0).shrink2(vec2(0.0, 4.0));
        headline(ui.painter(), area, tournament);
        // Of a long bracket, the latest rounds are shown.
        let all = round_count(tournament);
        let (columns, rounds) = (all.clamp(1, 4), tournament.rounds());
        let first = rounds.len().saturating_sub(columns);
        let (heading, width) = (strip(ui, 24.0), (ui.available_width() - 8.0) / columns as f32);
        for column in 0..columns.min(all) {
            let name = round_name(tournament, first + column + 1);
            ui.painter().text(
                heading.left_center() + vec2(column as f32 * width + 2.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                theme::plain(11.0),
                theme::MUTED,
            );
        }
        let ranks = tournament.ranks();
        let tallest = rounds.get(first).map_or(0, Vec::len);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let sheet = strip(ui, tallest as f32 * CARD);
            for (column, round) in rounds[first..].iter().enumerate() {
                let pitch = (sheet.height() / round.len() as f32).min(4.0 * CARD);
                for (pairing, row) in round.iter().zip(0_u16..) {
                    let corner =
                        sheet.min + vec2(column as f32 * width, (f32::from(row) + 0.5) * pitch - CARD / 2.0);
                    let place = Rect::from_min_size(corner, vec2(width - 10.0, CARD - 8.0));
                    if ui.is_rect_visible(place) {
                        card(ui.painter(), place, pairing, tournament, &ranks);
                    }
                }
            }
        });
    });
}

/// The winner, or else how one will be found.
fn headline(painter: &Painter, banner: Rect, tournament: &Tournament) {
    if let Some(winner) = tournament.winner() {
        painter.rect_filled(banner, 8.0, theme::GOLD);
        let text = format!("★  {} takes the title", winner.entrant.name());
        paint::fitted(
            painter,
            (banner.center(), Align2::CENTER_CENTER),
            &text,
            theme::bold(16.0),
            theme::BACKDROP,
            banner.width() - 16.0,
        );
    } else {
        let text = if tournament.rounds().is_empty() {
            "It starts after the round robin: best against worst."
        } else {
            "The first to win a throw goes through."
        };
        painter.text(banner.left_center(), Align2::LEFT_CENTER, text, theme::plain(13.0), theme::MUTED);
    }
}

/// The rank comes first, and tells long names apart.
fn card(painter: &Painter, area: Rect, pairing: &Pairing, tournament: &Tournament, ranks: &[usize]) {
    let is_live =
        pairing.winner.is_none() && tournament.pairing().is_some_and(|seats| seats[0] == pairing.first);
    painter.rect(
        area,
        7.0,
        theme::RAISED,
        if is_live { Stroke::new(1.5, theme::GOLD) } else { Stroke::NONE },
        StrokeKind::Inside,
    );
    for (seat, down) in [(Some(pairing.first), 0.28), (pairing.second, 0.72)] {
        let name = &seat.map_or_else(
            || "bye".to_owned(),
            |seat| format!("{}  {}", ranks[seat], tournament.entrants()[seat].name()),
        );
        let (font, colour) = match pairing.winner {
            Some(_) if pairing.winner == seat => (theme::bold(13.0), theme::GOLD),
            Some(_) => (theme::plain(13.0), theme::MUTED),
            None => (theme::plain(13.0), theme::INK),
        };
        paint::fitted(
            painter,
            (area.lerp_inside(vec2(0.0, down)) + vec2(10.0, 0.0), Align2::LEFT_CENTER),
            name,
            font,
            colour,
            area.width() - 20.0,
        );
    }
}
