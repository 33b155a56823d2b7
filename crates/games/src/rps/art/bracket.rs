//! The whole bracket, with lines from each pairing to the one that its winner plays next.

use rustc_hash::FxHashMap;

use super::tables::panel;
use crate::rps::{Pairing, Tournament};
use plyground_core::scene::palette::{BACKDROP, GOLD, INK, MUTED, RAISED};
use plyground_core::scene::{Align2, Canvas, Font, Placement, Rect, Stroke, pos2, vec2};
use plyground_core::wording::format::counted;

const CARD_HEIGHT: f32 = 44.0;
const LEAST_CARD_WIDTH: f32 = 92.0;

/// The room for the lines between two rounds.
const LINK: f32 = 14.0;

/// A round whose cards do not fit is drawn as strokes, in a column this wide.
const SLIM: f32 = 26.0;

/// Pairings are drawn afresh in each round, so only a finished tournament shows how to lay them out
/// with no lines crossing.
pub struct BracketLayout {
    rounds: Vec<Vec<Node>>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// From 0 at the top of the bracket to 1 at its bottom.
    height: f32,
    /// The place in the next round of the pairing that its winner goes on to.
    next: Option<usize>,
}

impl BracketLayout {
    pub fn of(end: &Tournament) -> Self {
        let mut rounds: Vec<_> =
            end.rounds().iter().map(|round| vec![Node::default(); round.len()]).collect();
        for (number, round) in end.rounds().iter().enumerate().rev() {
            let later = end.rounds().get(number + 1).into_iter().flatten().enumerate();
            let seats = |(place, pairing): (usize, &Pairing)| {
                [(Some(pairing.first), (place, 0)), (pairing.second, (place, 1))]
            };
            let next: FxHashMap<Option<usize>, (usize, u8)> = later.flat_map(seats).collect();
            let next_of = |place: usize| next.get(&Some(round[place].winner?)).copied();
            let mut order = Vec::from_iter(0..round.len());
            order.sort_by_key(|&place| {
                next_of(place).map(|(next, side)| (rounds[number + 1][next].height.to_bits(), side))
            });
            for (row, place) in order.into_iter().enumerate() {
                let height = (row as f32 + 0.5) / round.len() as f32;
                rounds[number][place] = Node { height, next: next_of(place).map(|(next, _)| next) };
            }
        }
        Self { rounds }
    }

    /// Rounds count from 1, and 0 is the round robin.
    pub fn round_name(&self, round: usize) -> String {
        match round {
            0 => "Round robin".to_owned(),
            _ if round == self.rounds.len() && self.rounds[round - 1].len() == 1 => "Final".to_owned(),
            _ => format!("Round {round}"),
        }
    }

    /// The left edge and the width of each round's column, and whether it has cards.
    fn columns(&self, sheet: Rect) -> Vec<(f32, f32, bool)> {
        let count = self.rounds.len();
        let fits = |&slim: &usize| {
            self.rounds[slim].len() as f32 * (CARD_HEIGHT + 2.0) <= sheet.height()
                && slim as f32 * SLIM + (count - slim) as f32 * LEAST_CARD_WIDTH <= sheet.width() + LINK
        };
        let slim = (0..count).find(fits).unwrap_or(count.saturating_sub(1));
        let narrow = SLIM.min((sheet.width() - LEAST_CARD_WIDTH) / slim.max(1) as f32);
        let wide = ((sheet.width() + LINK - slim as f32 * narrow) / (count - slim).max(1) as f32).min(260.0);
        let column = |round: usize| {
            let left =
                sheet.left() + round.min(slim) as f32 * narrow + round.saturating_sub(slim) as f32 * wide;
            (left, if round < slim { narrow } else { wide } - LINK, round >= slim)
        };
        (0..count).map(column).collect()
    }

    /// `shown` has the seats of the throw on screen, and its round.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        now: &Tournament,
        shown: Option<([usize; 2], usize)>,
    ) {
        let inside = panel(canvas, area, if now.rules().elimination { "Elimination" } else { "Title" });
        headline(canvas, inside.with_max_y(inside.top() + 44.0).shrink2(vec2(0.0, 4.0)), now);
        let sheet = inside.with_min_y(inside.top() + 66.0);
        let columns = self.columns(sheet);
        canvas.group(Placement::HERE, |canvas| self.lines(canvas, sheet, &columns));
        let ranks = if now.rounds().is_empty() { Vec::new() } else { now.ranks() };
        for (number, (round, nodes)) in now.rounds().iter().zip(&self.rounds).enumerate() {
            let (left, width, has_cards) = columns[number];
            for (pairing, node) in round.iter().zip(nodes) {
                let middle = pos2(left, sheet.top() + node.height * sheet.height());
                let is_playing =
                    shown.is_some_and(|(seats, round)| round == number + 1 && seats[0] == pairing.first);
                if has_cards {
                    canvas.group(Placement::new(middle - vec2(0.0, CARD_HEIGHT / 2.0), 1.0), |canvas| {
                        let area = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, CARD_HEIGHT));
                        card(canvas, area, pairing, now, &ranks);
                        if is_playing {
                            canvas.frame(area, 7.0, Stroke::new(1.5, GOLD));
                        }
                    });
                } else if is_playing {
                    canvas.circle(middle + vec2(width / 2.0, 0.0), 4.0, GOLD);
                }
            }
        }
    }

    /// What does not change as the tournament goes on: the headings, the lines and the empty cards.
    fn lines(&self, canvas: &mut Canvas, sheet: Rect, columns: &[(f32, f32, bool)]) {
        let level = |node: &Node| sheet.top() + node.height * sheet.height();
        for (number, (nodes, &(left, width, has_cards))) in self.rounds.iter().zip(columns).enumerate() {
            let name =
                if has_cards { self.round_name(number + 1).to_uppercase() } else { (number + 1).to_string() };
            canvas.text(
                (pos2(left + 2.0, sheet.top() - 10.0), Align2::LEFT_CENTER),
                name,
                Font::plain(11.0),
                MUTED,
            );
            // Of lines that are less than two points apart, only some are drawn.
            let every = (2.0 * nodes.len() as f32 / sheet.height().max(1.0)).ceil() as usize;
            for node in nodes.iter().step_by(every.max(1)) {
                let start = pos2(left, level(node));
                if let Some(next) = node.next {
                    let (bend, end) = (left + width + LINK / 2.0, level(&self.rounds[number + 1][next]));
                    let points = [start, pos2(bend, start.y), pos2(bend, end), pos2(bend + LINK / 2.0, end)];
                    canvas.line(points, Stroke::new(1.0, MUTED.gamma_multiply(0.7)));
                }
                if has_cards {
                    canvas.rect(
                        Rect::from_min_size(start - vec2(0.0, CARD_HEIGHT / 2.0), vec2(width, CARD_HEIGHT)),
                        7.0,
                        RAISED,
                    );
                }
            }
        }
    }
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
            let ties = counted(tournament.rules().max_ties.into(), "tie");
            &format!("The first to win a throw goes through, or after {ties} the better rank.")
        };
        let font = Font::plain(13.0);
        canvas.text((banner.left_center(), Align2::LEFT_CENTER), font.fit(text, banner.width()), font, MUTED);
    }
}

/// The rank comes first, and tells long names apart.
fn card(canvas: &mut Canvas, area: Rect, pairing: &Pairing, tournament: &Tournament, ranks: &[usize]) {
    for (seat, down) in [(Some(pairing.first), 0.28), (pairing.second, 0.72)] {
        let name = seat.map_or_else(
            || "bye".to_owned(),
            |seat| format!("{}  {}", ranks[seat], tournament.entrants()[seat].name()),
        );
        let (font, colour) = match pairing.winner {
            Some(_) if pairing.winner == seat => (Font::bold(12.0), GOLD),
            Some(_) => (Font::plain(12.0), MUTED),
            None => (Font::plain(12.0), INK),
        };
        let place = (area.lerp_inside(vec2(0.0, down)) + vec2(7.0, 0.0), Align2::LEFT_CENTER);
        canvas.text(place, font.fit(&name, area.width() - 12.0), font, colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rps::{Entrant, Gesture, Rules};
    use plyground_core::{Model, Seed};

    #[test]
    fn every_round_of_a_large_field_has_a_column_and_no_lines_cross() {
        let entrants: Vec<_> = (0..200).map(|id| Entrant::new("", id, "")).collect();
        let mut end = Tournament::new(entrants, Rules { throws: 0, ..Rules::default() }).unwrap();
        let mut rng = Seed::new(1).rng();
        while !end.is_over() {
            end.step((Gesture::random(&mut rng), Gesture::Rock));
        }
        let (layout, sheet) =
            (BracketLayout::of(&end), Rect::from_min_size(pos2(0.0, 0.0), vec2(500.0, 260.0)));
        let columns = layout.columns(sheet);
        assert_eq!(columns.len(), 8);
        for &(left, width, _) in &columns {
            assert!(width > 0.0, "{columns:?}");
            assert!(left + width <= 500.1, "{columns:?}");
        }
        for pair in layout.rounds.windows(2) {
            let mut lines =
                Vec::from_iter(pair[0].iter().map(|node| (node.height, pair[1][node.next.unwrap()].height)));
            lines.sort_by(|one, other| one.0.total_cmp(&other.0));
            assert!(lines.is_sorted_by_key(|&(_, end)| end));
        }
    }
}
