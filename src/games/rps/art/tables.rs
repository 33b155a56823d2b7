//! The standings and the bracket. Only the rows in view are drawn, since a field can be thousands.

use std::ops::Range;

use crate::games::rps::{Pairing, Tournament};
use crate::scene::palette::{BACKDROP, GOLD, INK, MUTED, PANEL, RAISED};
use crate::scene::{Align2, Canvas, Color32, Font, Placement, Rect, Stroke, pos2, vec2};

const ROW: f32 = 30.0;
const CARD: f32 = 62.0;

/// Returns the space below the title.
fn panel(canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
    canvas.rect(area, 12.0, PANEL);
    let inside = area.shrink(14.0);
    canvas.text((inside.min, Align2::LEFT_TOP), title, Font::bold(15.0), INK);
    inside.with_min_y(inside.top() + 24.0)
}

/// Of `count` rows that are `pitch` apart, those that show in `area` when it is scrolled.
fn in_view(area: Rect, scroll: f32, pitch: f32, count: usize) -> Range<usize> {
    (scroll / pitch) as usize..(((scroll + area.height()) / pitch).ceil() as usize).min(count)
}

/// Says that a list of `count` goes on below its panel.
fn more(canvas: &mut Canvas, area: Rect, scroll: f32, pitch: f32, count: usize) {
    let hidden = count.saturating_sub(((scroll + area.height() + 1.0) / pitch) as usize);
    if hidden > 0 {
        let text = format!("and {hidden} more");
        canvas.tag(
            (area.center_bottom() + vec2(0.0, 10.0), Align2::CENTER_BOTTOM),
            &text,
            Font::plain(11.0),
            MUTED,
        );
    }
}

/// `top` is where the row lies in `area`. Its cells move with it, so that a page stores them once.
fn row(canvas: &mut Canvas, area: Rect, top: f32, [rank, name, figures @ ..]: [String; 6], colour: Color32) {
    let (width, font) = (area.width() - 8.0, Font::plain(14.0));
    canvas.group(Placement::new(area.min + vec2(0.0, top + ROW / 2.0), 1.0), |canvas| {
        canvas.text((pos2(34.0, 0.0), Align2::RIGHT_CENTER), rank, Font::plain(13.0), MUTED);
        canvas.text((pos2(46.0, 0.0), Align2::LEFT_CENTER), font.fit(&name, width - 246.0), font, colour);
        for (figure, from_right) in figures.into_iter().zip([153.0, 104.0, 55.0, 0.0]) {
            canvas.text(
                (pos2(width - from_right, 0.0), Align2::RIGHT_CENTER),
                figure,
                Font::plain(13.0),
                colour,
            );
        }
    });
}

pub fn standings(canvas: &mut Canvas, area: Rect, tournament: &Tournament, playing: Option<[usize; 2]>) {
    let inside = panel(canvas, area, "Standings");
    row(canvas, inside, -3.0, ["", "", "won", "lost", "tied", "score"].map(str::to_owned), MUTED);
    let (list, standings) = (inside.with_min_y(inside.top() + 24.0), tournament.standings());
    let scroll = canvas.scroll(standings.len() as f32 * ROW - list.height());
    canvas.clipped(list, |canvas| {
        for place in in_view(list, scroll, ROW, standings.len()) {
            let (standing, top) = (&standings[place], place as f32 * ROW - scroll);
            if playing.is_some_and(|seats| seats.contains(&standing.seat)) {
                canvas.rect(
                    Rect::from_min_size(list.min + vec2(0.0, top), vec2(list.width(), ROW)).shrink(1.0),
                    6.0,
                    RAISED,
                );
            }
            let record = standing.round_robin;
            let [wins, losses, ties] =
                [record.wins(), record.losses(), record.ties()].map(|count| count.to_string());
            let (rank, name) = ((place + 1).to_string(), standing.entrant.name().to_owned());
            let cells = [rank, name, wins, losses, ties, format!("{:.2}", record.score())];
            row(canvas, list, top, cells, if standing.has_forfeited { MUTED } else { INK });
        }
    });
    more(canvas, list, scroll, ROW, standings.len());
}

fn round_count(tournament: &Tournament) -> usize {
    let qualified = (0..tournament.entrants().len()).filter(|&seat| !tournament.is_disqualified(seat));
    if !tournament.rules().elimination {
        return 0;
    }
    qualified.count().next_power_of_two().ilog2() as usize
}

/// Elimination rounds count from 1.
pub fn round_name(tournament: &Tournament, round: usize) -> String {
    match round {
        0 => "ROUND ROBIN".to_owned(),
        _ if round == round_count(tournament) => "FINAL".to_owned(),
        _ => format!("ROUND {round}"),
    }
}

pub fn bracket(canvas: &mut Canvas, area: Rect, tournament: &Tournament) {
    let inside = panel(canvas, area, if tournament.rules().elimination { "Elimination" } else { "Title" });
    headline(canvas, inside.with_max_y(inside.top() + 44.0).shrink2(vec2(0.0, 4.0)), tournament);
    // Of a long bracket, the latest rounds are shown.
    let (all, rounds) = (round_count(tournament), tournament.rounds());
    let columns = all.clamp(1, ((inside.width() / 120.0) as usize).clamp(1, 4));
    let (first, width) = (rounds.len().saturating_sub(columns), (inside.width() + 10.0) / columns as f32);
    for column in 0..columns.min(all) {
        let place = (inside.min + vec2(column as f32 * width + 2.0, 56.0), Align2::LEFT_CENTER);
        canvas.text(place, round_name(tournament, first + column + 1), Font::plain(11.0), MUTED);
    }
    let Some(tallest) = rounds.get(first).map(Vec::len) else { return };
    let (sheet, ranks, height) =
        (inside.with_min_y(inside.top() + 68.0), tournament.ranks(), tallest as f32 * CARD);
    let scroll = canvas.scroll(height - sheet.height());
    canvas.clipped(sheet, |canvas| {
        for (column, round) in rounds[first..].iter().enumerate() {
            let pitch = (height / round.len() as f32).min(4.0 * CARD);
            for place in in_view(sheet, scroll, pitch, round.len()) {
                let corner = sheet.min
                    + vec2(column as f32 * width, (place as f32 + 0.5) * pitch - CARD / 2.0 - scroll);
                canvas.group(Placement::new(corner, 1.0), |canvas| {
                    let area = Rect::from_min_size(pos2(0.0, 0.0), vec2(width - 10.0, CARD - 8.0));
                    card(canvas, area, &round[place], tournament, &ranks);
                });
            }
        }
    });
    more(canvas, sheet, scroll, CARD, tallest);
}

/// The winner, or else how one will be found.
fn headline(canvas: &mut Canvas, banner: Rect, tournament: &Tournament) {
    if let Some(winner) = tournament.winner() {
        canvas.rect(banner, 8.0, GOLD);
        let font = Font::bold(16.0);
        let name = font.fit(winner.entrant.name(), banner.width() - 16.0 - font.width("★   takes the title"));
        canvas.text(
            (banner.center(), Align2::CENTER_CENTER),
            format!("★  {name} takes the title"),
            font,
            BACKDROP,
        );
    } else {
        let text = if tournament.pairing().is_none() {
            "All have forfeited, so nobody takes the title."
        } else if tournament.rounds().is_empty() {
            "It starts after the round robin: best against worst."
        } else {
            "The first to win a throw goes through."
        };
        canvas.text((banner.left_center(), Align2::LEFT_CENTER), text, Font::plain(13.0), MUTED);
    }
}

/// The rank comes first, and tells long names apart.
fn card(canvas: &mut Canvas, area: Rect, pairing: &Pairing, tournament: &Tournament, ranks: &[usize]) {
    canvas.rect(area, 7.0, RAISED);
    if pairing.winner.is_none() && tournament.pairing().is_some_and(|seats| seats[0] == pairing.first) {
        canvas.frame(area, 7.0, Stroke::new(1.5, GOLD));
    }
    for (seat, down) in [(Some(pairing.first), 0.28), (pairing.second, 0.72)] {
        let name = seat.map_or_else(
            || "bye".to_owned(),
            |seat| format!("{}  {}", ranks[seat], tournament.entrants()[seat].name()),
        );
        let (font, colour) = match pairing.winner {
            Some(_) if pairing.winner == seat => (Font::bold(13.0), GOLD),
            Some(_) => (Font::plain(13.0), MUTED),
            None => (Font::plain(13.0), INK),
        };
        let place = (area.lerp_inside(vec2(0.0, down)) + vec2(10.0, 0.0), Align2::LEFT_CENTER);
        canvas.text(place, font.fit(&name, area.width() - 20.0), font, colour);
    }
}
