//! The standings. Only the rows in view are drawn, since a field can be thousands.

use std::ops::Range;

use crate::rps::Tournament;
use plyground_core::scene::palette::{INK, MUTED, PANEL, RAISED};
use plyground_core::scene::{Align2, Canvas, Color32, Font, Placement, Rect, pos2, vec2};

const ROW: f32 = 30.0;

/// Returns the space below the title.
pub fn panel(canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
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
fn row(
    canvas: &mut Canvas,
    area: Rect,
    top: f32,
    [rank, name, kind, figures @ ..]: [String; 7],
    colour: Color32,
) {
    let (width, font) = (area.width() - 8.0, Font::plain(14.0));
    let room = width - 246.0;
    canvas.group(Placement::new(area.min + vec2(0.0, top + ROW / 2.0), 1.0), |canvas| {
        canvas.text((pos2(34.0, 0.0), Align2::RIGHT_CENTER), rank, Font::plain(13.0), MUTED);
        canvas.text((pos2(46.0, 0.0), Align2::LEFT_CENTER), font.fit(&name, room), font, colour);
        let (taken, small) = (font.width(&name) + 8.0, Font::plain(11.0));
        if taken + small.width(&kind) <= room {
            canvas.text((pos2(46.0 + taken, 1.0), Align2::LEFT_CENTER), kind, small, MUTED);
        }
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
    row(canvas, inside, -3.0, ["", "", "", "won", "lost", "tied", "score"].map(str::to_owned), MUTED);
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
            let score =
                if standing.has_forfeited { "forfeit".to_owned() } else { format!("{:.2}", record.score()) };
            let cells = [rank, name, standing.entrant.kind().to_owned(), wins, losses, ties, score];
            row(canvas, list, top, cells, if standing.has_forfeited { MUTED } else { INK });
        }
    });
    more(canvas, list, scroll, ROW, standings.len());
}
