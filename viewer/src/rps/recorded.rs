//! A recorded tournament: the throw, the live standings and the bracket. A step is a throw.

use egui::{Align2, Painter, Rect, Ui, vec2};
use plyground::games::rps::{Run, Tournament};
use plyground::{Recording, Result};

use super::{gestures, tables};
use crate::player::Film;
use crate::shell::Shell;
use crate::{paint, theme};

const GAP: f32 = 14.0;

/// The seconds that a throw is shown for.
const ROUND_ROBIN_PACE: f64 = 0.3;

const ELIMINATION_PACE: f64 = 0.9;

pub struct Recorded {
    run: Run,
    /// The throws of the round robin.
    round_robin: usize,
    now: Tournament,
    /// The seats of the last throw, and the elimination round that it was in, or 0.
    last: Option<([usize; 2], usize)>,
}

impl Recorded {
    pub fn new(recording: &Recording) -> Result<Self> {
        let run = Run::read(recording)?;
        let mut end = run.start();
        run.advance(&mut end, run.throws().len());
        let round_robin = run
            .throws()
            .len()
            .saturating_sub(end.rounds().iter().flatten().map(|pairing| pairing.throws as usize).sum());
        Ok(Self { now: run.start(), run, round_robin, last: None })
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

    /// The two players of the last throw, with their gestures.
    fn duel(&self, painter: &Painter, area: Rect, pop: f32) {
        painter.rect_filled(area, 12.0, theme::PANEL);
        let throw = (self.now.throws() as usize).checked_sub(1).map(|last| self.run.throws()[last]);
        let Some((seats, round)) = self.last.or(self.now.pairing().map(|seats| (seats, 0))) else { return };
        let results = throw.map(|(first, second)| [first.against(second), second.against(first)]);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let (entrant, centre) =
                (&self.now.entrants()[seats[side]], area.center() + vec2(sign * 150.0, 0.0));
            let has_won = results.is_some_and(|results| results[side].is_gt());
            painter.circle(
                centre,
                62.0,
                theme::RAISED,
                egui::Stroke::new(4.0, if has_won { theme::GOLD } else { theme::RAISED }),
            );
            if let Some(throw) = throw {
                gestures::draw(painter, centre, 46.0 * pop, [throw.0, throw.1][side]);
            }
            let (place, anchor) =
                (centre + vec2(sign * 84.0, 0.0), [Align2::RIGHT_CENTER, Align2::LEFT_CENTER][side]);
            let room = area.width() / 2.0 - 250.0;
            paint::fitted(
                painter,
                (place - vec2(0.0, 12.0), anchor),
                entrant.name(),
                theme::bold(24.0),
                if has_won { theme::GOLD } else { theme::INK },
                room,
            );
            paint::fitted(
                painter,
                (place + vec2(0.0, 16.0), anchor),
                entrant.kind(),
                theme::plain(13.0),
                theme::MUTED,
                room,
            );
        }
        let stage = tables::round_name(&self.now, round);
        let verdict =
            results.map_or("ready", |results| ["loses to", "ties", "beats"][(results[0] as i8 + 1) as usize]);
        painter.text(
            area.center() - vec2(0.0, 26.0),
            Align2::CENTER_CENTER,
            stage,
            theme::plain(11.0),
            theme::MUTED,
        );
        painter.text(area.center(), Align2::CENTER_CENTER, verdict, theme::bold(22.0), theme::INK);
    }
}

impl Film for Recorded {
    fn title(&self) -> String {
        format!("Rock-paper-scissors: a field of {}", self.now.entrants().len())
    }

    fn unit(&self) -> &'static str {
        "throw"
    }

    fn steps(&self) -> usize {
        self.run.throws().len()
    }

    /// A long run of ties would be dull at the usual pace.
    fn seconds(&self, step: usize) -> f64 {
        let is_stalemate = step >= self.round_robin + 3
            && self.run.throws()[step - 3..=step].iter().all(|(first, second)| first == second);
        if is_stalemate {
            0.05
        } else if step < self.round_robin {
            ROUND_ROBIN_PACE
        } else {
            ELIMINATION_PACE
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, position: f64, _shell: &mut Shell, _wait: bool) {
        self.seek(position.ceil() as usize);
        let page = Rect::from_center_size(area.center(), area.size().min(vec2(1400.0, 1000.0))).shrink(GAP);
        let (duel, rest) = page.split_top_bottom_at_y(page.top() + 156.0);
        let (standings, bracket) = rest.with_min_y(rest.top() + GAP).split_left_right_at_fraction(0.46);
        let since = (position + 1.0 - position.ceil()) as f32;
        self.duel(ui.painter(), duel, 0.7 + 0.3 * (4.0 * since).min(1.0));
        tables::standings(
            ui,
            standings.with_max_x(standings.right() - GAP),
            &self.now,
            self.last.map(|(seats, _)| seats),
        );
        tables::bracket(ui, bracket, &self.now);
    }
}
