//! Two runs as one film, each under its name.

use plyground::scene::palette::{GOLD, PANEL};
use plyground::scene::{Align2, Canvas, Film, Font, Futures, Pace, Rect, Searcher, vec2};

/// The strip above a run that names it.
const CAPTION: f32 = 26.0;

pub struct Pair {
    pub title: String,
    /// Each with its name, and with what finds its futures if those are drawn.
    pub runs: Vec<(String, Box<dyn Film>, Option<Searcher>)>,
}

/// Writes each of the `names` above its share of `canvas`, and returns the room that is left for each run.
pub fn share_out(canvas: &mut Canvas, names: &[String]) -> Vec<Rect> {
    let (area, font) = (canvas.area(), Font::bold(12.0));
    let along = if area.width() > area.height() { vec2(1.0, 0.0) } else { vec2(0.0, 1.0) };
    let pitch = along * (area.size() + vec2(4.0, 4.0)) / names.len() as f32;
    let share = |(name, place): (&String, u8)| {
        let own = Rect::from_min_size(
            area.min + pitch * f32::from(place),
            area.size() - pitch * (names.len() - 1) as f32,
        );
        let (strip, rest) = own.split_top_bottom_at_y(own.top() + CAPTION);
        canvas.rect(strip, 0.0, PANEL);
        canvas.text((strip.center(), Align2::CENTER_CENTER), font.fit(name, strip.width()), font, GOLD);
        rest
    };
    names.iter().zip(0..).map(share).collect()
}

impl Pair {
    /// It sets the pace.
    fn longest(&self) -> &dyn Film {
        self.runs.iter().max_by_key(|run| run.1.steps()).unwrap_or(&self.runs[0]).1.as_ref()
    }
}

impl Film for Pair {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn unit(&self) -> String {
        self.longest().unit()
    }

    fn steps(&self) -> usize {
        self.longest().steps()
    }

    fn pace(&self, step: usize) -> Pace {
        self.longest().pace(step)
    }

    fn draw(&mut self, position: f64, _futures: Option<&Futures>, canvas: &mut Canvas) {
        let areas = share_out(canvas, &Vec::from_iter(self.runs.iter().map(|run| run.0.clone())));
        for ((_, film, searcher), area) in self.runs.iter_mut().zip(areas) {
            let position = position.min(film.steps() as f64);
            let futures = searcher
                .as_mut()
                .filter(|_| (position as usize) < film.steps())
                .map(|search| search(position as usize));
            canvas.clipped(area, |canvas| {
                canvas.fit_in(area, area.size(), |canvas| film.draw(position, futures.as_ref(), canvas))
            });
        }
    }
}
