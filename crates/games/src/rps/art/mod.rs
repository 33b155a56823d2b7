//! Pairings and tournaments as they are shown.

mod bracket;
mod film;
mod gestures;
mod tables;

pub(super) use film::TournamentFilm;

use super::{PairingEnv, Throw};
use plyground_core::episode::Moment;
use plyground_core::scene::palette::{GOLD, INK, MUTED, PANEL, RAISED};
use plyground_core::scene::{Align2, Canvas, Font, Pace, Placement, Rect, Stroke, vec2};
use plyground_core::wording::format::grouped;

const GAP: f32 = 14.0;

/// In a narrower area, what would stand side by side is stacked.
const NARROW: f32 = 700.0;

/// The gestures pop up in the first quarter of a throw.
const POP: f64 = 0.25;

const fn pace(seconds: f64) -> Pace {
    Pace { seconds, moving: POP * seconds }
}

pub(super) const QUICK_PACE: Pace = pace(0.3);

/// Two players and their last throw.
struct Encounter<'e> {
    /// Each one's name, and a line below it.
    players: [[&'e str; 2]; 2],
    throw: Option<Throw>,
    /// The throws that each has won, if the pairing is over. They take the place of its last throw.
    result: Option<[u64; 2]>,
    stage: &'e str,
    /// Lines below the verdict.
    notes: &'e [String],
    /// How much of the throw has been shown.
    share: f32,
}

impl Encounter<'_> {
    /// Draws at the top of `page`, and returns the space below.
    fn draw(&self, canvas: &mut Canvas, page: Rect) -> Rect {
        let is_narrow = page.width() < NARROW;
        let (area, rest) = top_panel(canvas, page);
        let (apart, radius) = if is_narrow { (0.29 * area.width(), 50.0) } else { (150.0, 62.0) };
        let middle = area.center() - vec2(0.0, if is_narrow { 24.0 } else { 0.0 });
        let of_throw = self.throw.map(|(first, second)| first.against(second));
        let results = self
            .result
            .map(|[first, second]| first.cmp(&second))
            .or(of_throw)
            .map(|own| [own, own.reverse()]);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let (centre, has_won) =
                (middle + vec2(sign * apart, 0.0), results.is_some_and(|results| results[side].is_gt()));
            canvas.circle(centre, radius + 4.0, RAISED);
            if has_won {
                canvas.ring(centre, radius + 2.0, Stroke::new(4.0, GOLD));
            }
            if let Some(wins) = self.result {
                let font = Font::bold(if wins[side] < 10_000 { 30.0 } else { 18.0 });
                canvas.text((centre, Align2::CENTER_CENTER), grouped(wins[side]), font, INK);
            } else if let Some(throw) = self.throw {
                let size = 0.74 * radius * (0.7 + 0.3 * (self.share / POP as f32).min(1.0));
                canvas.place([throw.0, throw.1][side].sprite(), Placement::new(centre, size));
            }
            let (place, anchor, room, name_font) = if is_narrow {
                (
                    centre + vec2(0.0, radius + 31.0),
                    Align2::CENTER_CENTER,
                    0.4 * area.width(),
                    Font::bold(18.0),
                )
            } else {
                let anchor = [Align2::RIGHT_CENTER, Align2::LEFT_CENTER][side];
                (centre + vec2(sign * 84.0, 0.0), anchor, area.width() / 2.0 - 250.0, Font::bold(24.0))
            };
            let ([name, below], small) = (self.players[side], Font::plain(13.0));
            canvas.text(
                (place - vec2(0.0, 11.0), anchor),
                name_font.fit(name, room),
                name_font,
                if has_won { GOLD } else { INK },
            );
            canvas.text((place + vec2(0.0, 14.0), anchor), small.fit(below, room), small, MUTED);
        }
        let verdict =
            results.map_or("ready", |results| ["loses to", "ties", "beats"][(results[0] as i8 + 1) as usize]);
        canvas.text((middle - vec2(0.0, 26.0), Align2::CENTER_CENTER), self.stage, Font::plain(11.0), MUTED);
        canvas.text(
            (middle, Align2::CENTER_CENTER),
            verdict,
            Font::bold(if is_narrow { 19.0 } else { 22.0 }),
            INK,
        );
        for (note, line) in self.notes.iter().zip(0_u8..) {
            let place = middle + vec2(0.0, 26.0 + 15.0 * f32::from(line));
            canvas.text(
                (place, Align2::CENTER_CENTER),
                note,
                Font::plain(if is_narrow { 9.0 } else { 12.0 }),
                GOLD,
            );
        }
        rest
    }
}

/// Draws who has won a tournament in the place of an [`Encounter`], and returns the space below.
fn champion(canvas: &mut Canvas, page: Rect, [name, kind]: [&str; 2]) -> Rect {
    let (area, rest) = top_panel(canvas, page);
    for (down, text, font, colour) in [
        (-36.0, "CHAMPION", Font::plain(11.0), MUTED),
        (0.0, name, Font::bold(30.0), GOLD),
        (34.0, kind, Font::plain(13.0), MUTED),
    ] {
        canvas.text(
            (area.center() + vec2(0.0, down), Align2::CENTER_CENTER),
            font.fit(text, area.width() - 2.0 * GAP),
            font,
            colour,
        );
    }
    rest
}

/// Returns its area, and the space below.
fn top_panel(canvas: &mut Canvas, page: Rect) -> (Rect, Rect) {
    let (area, rest) =
        page.split_top_bottom_at_y(page.top() + if page.width() < NARROW { 176.0 } else { 156.0 });
    canvas.rect(area, 12.0, PANEL);
    (area, rest.with_min_y(rest.top() + GAP))
}

fn page(canvas: &Canvas) -> Rect {
    Rect::from_center_size(canvas.area().center(), canvas.area().size().min(vec2(1400.0, 1000.0))).shrink(GAP)
}

pub(super) fn draw(moment: &Moment<'_, PairingEnv>, canvas: &mut Canvas) {
    let (duel, page) = (moment.state(), page(canvas));
    let (record, players) =
        (duel.record(0), [0, 1].map(|seat| [moment.pilots[seat].name(), ["player a", "player b"][seat]]));
    let [a, b] = players.map(|[name, seat]| if players[0][0] == players[1][0] { seat } else { name });
    let result = (moment.ending.is_some() && moment.share >= 1.0).then(|| [record.wins(), record.losses()]);
    let stage = &if result.is_some() { "RESULT".to_owned() } else { format!("THROW {}", record.games()) };
    let rest = Encounter { players, throw: duel.last(0), result, stage, notes: &[], share: moment.share }
        .draw(canvas, page);
    let (totals, history) = rest.split_top_bottom_at_y(rest.top() + 110.0);
    canvas.rect(totals, 12.0, PANEL);
    for (across, count, name) in [
        (0.21, record.wins(), format!("won by {a}")),
        (0.5, record.ties(), "tied".to_owned()),
        (0.79, record.losses(), format!("won by {b}")),
    ] {
        let at = |down: f32| (totals.lerp_inside(vec2(across, down)), Align2::CENTER_CENTER);
        canvas.text(at(0.4), count.to_string(), Font::bold(30.0), INK);
        canvas.text(at(0.74), Font::plain(13.0).fit(&name, 0.36 * totals.width()), Font::plain(13.0), MUTED);
    }
    let history = history.with_min_y(history.top() + GAP);
    canvas.rect(history, 12.0, PANEL);
    canvas.text(
        (history.min + vec2(14.0, 14.0), Align2::LEFT_TOP),
        Font::bold(15.0)
            .fit(&format!("Earlier throws, latest first: {a} above, {b} below"), history.width() - 28.0),
        Font::bold(15.0),
        INK,
    );
    let columns = (((history.width() - 28.0) / 60.0) as usize).min(Moment::<PairingEnv>::MEMORY);
    for (column, (first, second)) in (0..columns)
        .map_while(|back| Some((back, moment.earlier(back + usize::from(result.is_none()))?.last(0)?)))
    {
        for (own, other, down) in [(first, second, -32.0), (second, first, 32.0)] {
            let centre = history.left_center() + vec2(44.0 + 60.0 * column as f32, 14.0 + down);
            canvas.circle(centre, 26.0, RAISED);
            if own.against(other).is_gt() {
                canvas.ring(centre, 25.0, Stroke::new(2.0, GOLD));
            }
            canvas.place(own.sprite(), Placement::new(centre, 18.0));
        }
    }
}
