//! Each action's value, while a run is paused.

use egui::{Align2, Painter, Rect, vec2};
use plyground::episode::{Choice, Control};
use plyground::scene::Placement;
use serde_json::{Value, json};

use crate::worker::Job;
use crate::{paint, theme};

const WIDTH: f32 = 340.0;
const ROW: f32 = 22.0;

/// Of more than this, only the first are listed.
const MAX_ROWS: usize = 10;

/// Deeper than any look-ahead that could finish, as `mcts` is that plays to the end.
pub const MAX_DEPTH: u32 = 1000;

/// Why an action was taken.
#[derive(Default)]
pub struct Explanation {
    pub choices: Vec<Choice>,
    pub taken: Value,
    pub depth: u32,
}

/// Finding them takes a search for each action, so only one such job runs at a time.
#[derive(Default)]
pub struct Values {
    job: Option<Job<Explanation>>,
    /// Whether the job is for a state or an agent that has gone.
    is_outdated: bool,
    found: Option<Explanation>,
}

pub fn in_words(choice: &Choice) -> &str {
    choice.value.as_ref().map_or("over budget", |(_, words)| words)
}

/// On the board, in the `area` that is clicked for it.
pub fn tag(painter: &Painter, area: Rect, choice: &Choice, is_taken: bool) {
    let place = (area.center_top() + vec2(0.0, area.size().min_elem() / 2.0), Align2::CENTER_CENTER);
    paint::tag(
        painter,
        place,
        in_words(choice),
        theme::bold(12.0),
        if is_taken { theme::GOLD } else { theme::INK },
    );
}

impl Explanation {
    /// In words, if other actions are worth just what the one that was taken is.
    fn tie(&self) -> Option<String> {
        let value = self.choices.iter().find(|own| own.action == self.taken)?.value.as_ref()?;
        let level = Vec::from_iter(self.choices.iter().filter(|own| own.value.as_ref() == Some(value)));
        let tied = match &level[..] {
            [] | [_] => return None,
            [one, other] => format!("{} and {} tie", one.name, other.name),
            all => format!("{} actions tie", all.len()),
        };
        Some(if level[0].action == self.taken {
            format!("{tied}, and the first listed is taken")
        } else {
            tied
        })
    }
}

impl Values {
    pub fn forget(&mut self) {
        (self.found, self.is_outdated) = (None, true);
    }

    /// It calls `start` if it has no answer and no job.
    pub fn find(&mut self, context: &egui::Context, start: impl FnOnce() -> Job<Explanation>) {
        if let Some(found) = self.job.as_ref().and_then(Job::poll) {
            (self.job, self.found) = (None, Some(found).filter(|_| !self.is_outdated));
        }
        if self.job.is_none() && self.found.is_none() {
            (self.job, self.is_outdated) = (Some(start()), false);
        }
        if self.job.is_some() {
            context.request_repaint();
        }
    }

    /// For `--json`.
    pub fn state(&self) -> Value {
        json!(self.found.as_ref().map(|found| {
            let rows = found.choices.iter().map(|own| json!([own.action, in_words(own)]));
            json!({"rows": Value::from_iter(rows), "tie": found.tie()})
        }))
    }

    /// Those of clicks lie on the game's `board`. The rest are listed at the upper left of `scene`, below any counters.
    pub fn draw(&self, painter: &Painter, scene: Rect, board: Placement, unit: &str) {
        let Some(found) = self.found.as_ref().filter(|found| !found.choices.is_empty()) else { return };
        let (small, plural) = (theme::plain(12.0), if found.depth == 1 { "" } else { "s" });
        let heading = format!("Each action's value, {} {unit}{plural} ahead", found.depth);
        let mut lines = vec![(heading, "", small.clone(), theme::MUTED)];
        for choice in &found.choices {
            let (is_taken, name) = (choice.action == found.taken, &choice.name);
            match choice.control {
                Some(Control::Click(area)) => {
                    tag(painter, board.bounds(area).translate(scene.min.to_vec2()), choice, is_taken)
                }
                _ if is_taken => {
                    lines.push((format!("▶ {name}"), in_words(choice), theme::bold(13.0), theme::GOLD))
                }
                _ if lines.len() > MAX_ROWS => {}
                _ => lines.push((name.clone(), in_words(choice), theme::plain(13.0), theme::INK)),
            }
        }
        lines.extend(found.tie().map(|tie| (tie, "", small, theme::GOLD)));
        let panel = Rect::from_min_size(
            scene.min + vec2(12.0, if scene.width() < 900.0 { 110.0 } else { 84.0 }),
            vec2(WIDTH, ROW * lines.len() as f32 + 12.0),
        );
        painter.rect_filled(panel, 10.0, theme::BACKDROP.gamma_multiply(0.88));
        for ((words, value, font, colour), number) in lines.into_iter().zip(0_u8..) {
            let line = panel.shrink2(vec2(12.0, 6.0)).translate(vec2(0.0, ROW * (f32::from(number) + 0.5)));
            let right = painter.text(line.right_top(), Align2::RIGHT_CENTER, value, font.clone(), colour);
            paint::fitted(
                painter,
                (line.left_top(), Align2::LEFT_CENTER),
                &words,
                font,
                colour,
                right.left() - line.left(),
            );
        }
    }
}
