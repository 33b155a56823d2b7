//! The panel that gives each action's value while a run is paused.

use std::sync::Arc;

use egui::{Align2, Painter, Rect, vec2};
use plyground::episode::{AnyEpisode, AnySetup};
use serde_json::Value;

use crate::theme;
use crate::worker::Job;

const WIDTH: f32 = 330.0;
const ROW: f32 = 24.0;

/// Each action, and its value in words.
type Rows = Vec<(Value, String)>;

/// Finding them takes a search for each action, so only one such job runs at a time.
#[derive(Default)]
pub struct Values {
    job: Option<Job<Rows>>,
    /// Whether the job is for a state or an agent that has gone.
    is_outdated: bool,
    pub rows: Option<Rows>,
}

impl Values {
    pub fn forget(&mut self) {
        (self.rows, self.is_outdated) = (None, true);
    }

    pub fn find(&mut self, setup: &Arc<dyn AnySetup>, episode: &dyn AnyEpisode) {
        if let Some(rows) = self.job.as_ref().and_then(Job::poll) {
            (self.job, self.rows) = (None, Some(rows).filter(|_| !self.is_outdated));
        }
        if self.job.is_none() && self.rows.is_none() {
            let (setup, episode) = (Arc::clone(setup), episode.imagine());
            self.job = Some(Job::start(move || setup.explain(episode.as_ref()).unwrap_or_default()));
            self.is_outdated = false;
        }
    }

    /// At the upper left of `scene`, below the game's counters.
    pub fn draw(
        &self,
        painter: &Painter,
        scene: Rect,
        depth: u32,
        chosen: &Value,
        name_of: fn(&Value) -> String,
    ) {
        let (heading, rows) = match &self.rows {
            None => ("Working out each action's value…".to_owned(), &[][..]),
            Some(rows) if rows.is_empty() => return,
            Some(rows) => (format!("Each action's best outcome within {depth} frames"), &rows[..]),
        };
        let panel = Rect::from_min_size(
            scene.min + vec2(12.0, 84.0),
            vec2(WIDTH, ROW * (rows.len() + 1) as f32 + 14.0),
        );
        painter.rect_filled(panel, 10.0, theme::BACKDROP.gamma_multiply(0.88));
        let line =
            |number: usize| panel.shrink2(vec2(12.0, 7.0)).translate(vec2(0.0, ROW * (number as f32 + 0.5)));
        painter.text(line(0).left_top(), Align2::LEFT_CENTER, heading, theme::plain(12.0), theme::MUTED);
        for ((action, value), number) in rows.iter().zip(1..) {
            let (mark, font, colour) = if action == chosen {
                ("  ◀ chosen", theme::bold(14.0), theme::GOLD)
            } else {
                ("", theme::plain(14.0), theme::INK)
            };
            painter.text(
                line(number).left_top(),
                Align2::LEFT_CENTER,
                name_of(action) + mark,
                font.clone(),
                colour,
            );
            painter.text(line(number).right_top(), Align2::RIGHT_CENTER, value, font, colour);
        }
    }
}
