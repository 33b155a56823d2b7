//! Watching a replay of any game: play, pause, step, speed, and a timeline.

use egui::{Key, Modifiers, Rect, RichText, Slider, Ui, vec2};
use plyground::{Error, Replay, Result};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Screen, Shell, pressed};
use crate::{platformer, rps, shuffleboard, theme};

const SPEEDS: [f64; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0];
const NORMAL: usize = 3;

/// A recorded run that can be drawn at any moment. A position is a number of steps, whole or not.
pub trait Film {
    fn title(&self) -> String;

    /// What a step is called.
    fn unit(&self) -> &'static str;

    fn steps(&self) -> usize;

    /// How long the step after this many takes at normal speed.
    fn seconds(&self, step: usize) -> f64;

    /// With `wait`, it does not return before the picture is whole.
    fn draw(&mut self, ui: &mut Ui, area: Rect, position: f64, shell: &mut Shell, wait: bool);

    /// Controls of its own, for the bar.
    fn controls(&mut self, _ui: &mut Ui, _position: f64, _shell: &mut Shell) {}

    /// The position after `seconds` more.
    fn after(&self, mut position: f64, mut seconds: f64) -> f64 {
        while position < self.steps() as f64 {
            let (next, length) = (position.floor() + 1.0, self.seconds(position as usize));
            if seconds < (next - position) * length {
                return position + seconds / length;
            }
            (position, seconds) = (next, seconds - (next - position) * length);
        }
        self.steps() as f64
    }
}

pub fn film(replay: &Replay, with_futures: bool) -> Result<Box<dyn Film>> {
    Ok(match replay.game() {
        "platformer" => Box::new(platformer::Recorded::new(replay.recording(), with_futures)?),
        "rps" => Box::new(rps::Recorded::new(replay.recording())?),
        "shuffleboard" => Box::new(shuffleboard::Recorded::new(replay.recording())?),
        other => return Err(Error::input(format!("the viewer cannot draw the game `{other}`"))),
    })
}

pub struct Player {
    film: Box<dyn Film>,
    title: String,
    position: f64,
    is_playing: bool,
    speed: usize,
}

impl Player {
    /// Plays from the start, or is paused `at` a step.
    pub fn new(film: Box<dyn Film>, at: Option<f64>) -> Self {
        Self {
            title: film.title(),
            film,
            position: at.unwrap_or(0.0),
            is_playing: at.is_none(),
            speed: NORMAL,
        }
    }

    /// Names the cell and trial of a results folder that the film is of, if any.
    pub fn of_trial(mut self, run: Option<(u32, u32)>) -> Self {
        self.title.extend(run.map(|(cell, trial)| format!("  ·  cell {cell}, trial {trial}")));
        self
    }

    pub fn screen(replay: &Replay) -> Result<Box<dyn Screen>> {
        Ok(Box::new(Self::new(film(replay, false)?, None)))
    }

    fn transport(&mut self, ui: &mut Ui) {
        let end = self.film.steps() as f64;
        let button = |ui: &mut Ui, text: &str, name: &str, key: Key, width: f32| {
            let response = ui
                .add(egui::Button::new(text).min_size(vec2(width, 30.0)))
                .landmark(name)
                .on_hover_text(format!("{name} ({})", key.name()));
            // Or the space bar would press it again.
            response.surrender_focus();
            response.clicked() || pressed(ui, Modifiers::NONE, key)
        };
        if button(ui, "|◀", "Rewind", Key::R, 36.0) {
            self.position = 0.0;
        }
        if button(ui, "‹", "Step back", Key::ArrowLeft, 36.0) {
            (self.position, self.is_playing) = ((self.position.ceil() - 1.0).max(0.0), false);
        }
        if button(ui, if self.is_playing { "Pause" } else { "Play" }, "Play", Key::Space, 68.0) {
            self.is_playing = !self.is_playing;
            self.position = if self.position >= end && self.is_playing { 0.0 } else { self.position };
        }
        if button(ui, "›", "Step on", Key::ArrowRight, 36.0) {
            (self.position, self.is_playing) = ((self.position.floor() + 1.0).min(end), false);
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 320.0).max(40.0);
        let timeline = ui
            .add(Slider::new(&mut self.position, 0.0..=end.max(1.0)).show_value(false).smart_aim(false))
            .landmark("Timeline");
        timeline.surrender_focus();
        self.is_playing &= !timeline.dragged();
        self.position = self.position.min(end);
        let count = RichText::new(format!("{} {} of {end}", self.film.unit(), self.position.ceil()))
            .color(theme::MUTED);
        ui.add_sized([160.0, 30.0], egui::Label::new(count).truncate());
        self.speed -= usize::from(button(ui, "−", "Slower", Key::ArrowDown, 30.0) && self.speed > 0);
        ui.add_sized([56.0, 30.0], egui::Label::new(format!("{}×", SPEEDS[self.speed])));
        self.speed +=
            usize::from(button(ui, "+", "Faster", Key::ArrowUp, 30.0) && self.speed + 1 < SPEEDS.len());
    }
}

impl Screen for Player {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.is_playing {
            self.position = self.film.after(self.position, shell.elapsed * SPEEDS[self.speed]);
            self.is_playing = self.position < self.film.steps() as f64;
        }
        let area = shell.bar(ui, &self.title, |ui, shell| self.film.controls(ui, self.position, shell));
        let (stage, strip) = area.split_top_bottom_at_y(area.bottom() - 48.0);
        ui.painter().rect_filled(strip, 0.0, theme::PANEL);
        shell::row(ui, strip.shrink2(vec2(12.0, 8.0)), |ui| self.transport(ui));
        self.film.draw(ui, stage, self.position, shell, false);
        if self.is_playing {
            ui.ctx().request_repaint();
        }
    }

    fn state(&self) -> Value {
        json!({
            "screen": "replay",
            "title": self.title,
            "step": self.position.ceil() as u64,
            "steps": self.film.steps(),
            "playing": self.is_playing,
            "speed": SPEEDS[self.speed],
        })
    }
}
