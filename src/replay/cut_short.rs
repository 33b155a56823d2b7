//! The film of a run that a fault cut short. The play up to there may suggest another result than the one that counted.

use crate::scene::palette::{BACKDROP, GOLD, INK, PANEL};
use crate::scene::{Align2, Canvas, Film, Font, Futures, Pace, Rect, Searcher, Stroke, vec2};
use plyground_core::bots::Fault;
use plyground_core::wording::format::{capitalised, listed};

use crate::episode::Pilot;

pub(super) struct CutShort {
    film: Box<dyn Film>,
    /// What happened, and what follows from it.
    verdict: [String; 2],
    causes: Vec<String>,
}

impl CutShort {
    pub fn by_forfeit(film: Box<dyn Film>, pilots: &[Pilot], faults: &[Fault]) -> Self {
        let name = |seat: usize| match pilots.get(seat).map(Pilot::name) {
            Some(name) if pilots.iter().filter(|other| other.name() == name).count() == 1 => name.to_owned(),
            _ => format!("player {}", char::from(b'a' + (seat % 26) as u8)),
        };
        let (losers, others): (Vec<_>, Vec<_>) =
            (0..pilots.len()).partition(|&seat| faults.iter().any(|fault| fault.seat == seat));
        let [losers, others] = [losers, others].map(|seats| Vec::from_iter(seats.into_iter().map(name)));
        let result = match (&losers[..], &others[..]) {
            (_, [_, ..]) if pilots.len() > 2 => "random moves stand in, for last place".to_owned(),
            (_, [winner]) => format!("{winner} wins"),
            ([_], []) => "the run counts as lost".to_owned(),
            _ => "nobody wins".to_owned(),
        };
        let verdict = [
            format!("{} {}", listed(&losers), if losers.len() == 1 { "forfeits" } else { "forfeit" }),
            result,
        ];
        Self { film, verdict, causes: faults.iter().map(|fault| fault.cause.clone()).collect() }
    }

    pub fn by_failure(film: Box<dyn Film>, cause: &str) -> Self {
        Self {
            film,
            verdict: ["the trial fails", "it is not counted"].map(str::to_owned),
            causes: vec![cause.to_owned()],
        }
    }
}

impl Film for CutShort {
    fn title(&self) -> String {
        format!("{} ({})", self.film.title(), self.verdict.join(", so "))
    }

    fn unit(&self) -> String {
        self.film.unit()
    }

    fn steps(&self) -> usize {
        self.film.steps()
    }

    fn pace(&self, step: usize) -> Pace {
        self.film.pace(step)
    }

    fn draw(&mut self, position: f64, futures: Option<&Futures>, canvas: &mut Canvas) {
        self.film.draw(position, futures, canvas);
        let (area, small) = (canvas.area(), Font::plain(14.0));
        let room = (area.width() - 56.0).min(640.0);
        if position < self.steps() as f64 {
            let notice = small.fit(&format!("In the end {}", self.verdict.join(", so ")), room);
            return canvas.tag(
                (area.center_bottom() - vec2(0.0, 20.0), Align2::CENTER_BOTTOM),
                &notice,
                small,
                GOLD,
            );
        }
        let [event, result] = &self.verdict;
        let headlines =
            [(event.clone(), Font::bold(30.0), GOLD), (format!("so {result}"), Font::bold(20.0), INK)];
        let wrapping = (room / small.width("n")) as usize;
        let causes = self.causes.iter().flat_map(|cause| {
            Vec::from_iter(
                textwrap::wrap(&capitalised(&cause.replace('`', "")), wrapping)
                    .into_iter()
                    .take(3)
                    .map(String::from),
            )
        });
        let lines = Vec::from_iter(headlines.into_iter().chain(causes.map(|line| (line, small, INK))));
        let height: f32 = lines.iter().map(|(_, font, _)| 1.6 * font.size).sum();
        canvas.rect(area, 0.0, BACKDROP.gamma_multiply(0.78));
        let panel = Rect::from_center_size(area.center(), vec2(room + 32.0, height + 32.0));
        canvas.rect(panel, 14.0, PANEL);
        canvas.frame(panel, 14.0, Stroke::new(2.0, GOLD));
        let mut top = area.center() - vec2(0.0, height / 2.0);
        for (line, font, colour) in lines {
            canvas.text(
                (top + vec2(0.0, 0.8 * font.size), Align2::CENTER_CENTER),
                font.fit(&line, room),
                font,
                colour,
            );
            top.y += 1.6 * font.size;
        }
    }

    fn searcher(&self) -> Option<Searcher> {
        self.film.searcher()
    }

    fn chapters(&self) -> Vec<(usize, String)> {
        self.film.chapters()
    }
}
