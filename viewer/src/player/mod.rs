//! Watching a replay of any game: play, pause, step, speed, and a timeline.

mod futures;

use egui::{Key, Modifiers, Rect, RichText, Slider, Ui, vec2};
use plyground::Result;
use plyground::scene::{Canvas, Cut, Film};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Screen, Shell, pressed};
use crate::theme;
use futures::Finder;

const SPEEDS: [f64; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0];
const NORMAL: usize = 3;

/// Opens a screen on which a person plays on after so many steps.
pub type Continuation = Box<dyn Fn(usize, &Shell) -> Result<Box<dyn Screen>>>;

pub struct Player {
    film: Box<dyn Film>,
    title: String,
    position: f64,
    is_playing: bool,
    speed: usize,
    /// In points, down any list that is too long.
    scroll: f32,
    finder: Option<Finder>,
    shows_futures: bool,
    continuation: Option<Continuation>,
}

impl Player {
    /// It plays from the start.
    pub fn new(film: Box<dyn Film>) -> Self {
        Self {
            title: film.title(),
            finder: film.searcher().map(Finder::start),
            film,
            position: 0.0,
            is_playing: true,
            speed: NORMAL,
            scroll: 0.0,
            shows_futures: false,
            continuation: None,
        }
    }

    pub fn continued_by(self, continuation: Option<Continuation>) -> Self {
        Self { continuation, ..self }
    }

    /// Paused at the step of `cut`, if it has one.
    pub fn cut(self, cut: Cut) -> Result<Self> {
        cut.check(self.film.as_ref())?;
        Ok(Self {
            position: cut.at.unwrap_or(0.0),
            is_playing: cut.at.is_none(),
            shows_futures: cut.futures,
            ..self
        })
    }

    /// Names the cell and trial of a results folder that the film is of, if any.
    pub fn of_trial(mut self, run: Option<(u32, u32)>) -> Self {
        self.title.extend(run.map(|(cell, trial)| format!("  ·  cell {cell}, trial {trial}")));
        self
    }

    fn extras(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.finder.is_some() {
            ui.checkbox(&mut self.shows_futures, "Show the futures it weighed")
                .landmark("Futures")
                .surrender_focus();
        }
        if let Some(open) = &self.continuation
            && ui.button("Play on from here").landmark("Play on from here").clicked()
        {
            shell.open(open(self.position.ceil() as usize, shell));
        }
    }

    fn stage(&mut self, ui: &Ui, area: Rect, shell: &mut Shell) {
        let deciding =
            Some(self.position as usize).filter(|&step| self.shows_futures && step < self.film.steps());
        let futures =
            self.finder.as_mut().zip(deciding).and_then(|(finder, step)| finder.near(step, ui.ctx()));
        self.scroll = (self.scroll - ui.input(|input| input.smooth_scroll_delta.y)).max(0.0);
        let mut canvas = Canvas::new(area.size().max(vec2(1.0, 1.0))).scrolled(self.scroll);
        self.film.draw(self.position, futures, &mut canvas);
        self.scroll = self.scroll.min(canvas.overflow());
        shell.scenes.paint(ui.painter(), area, &canvas);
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
        let area = shell.bar(ui, &self.title.clone(), |ui, shell| self.extras(ui, shell));
        let (stage, strip) = area.split_top_bottom_at_y(area.bottom() - 48.0);
        ui.painter().rect_filled(strip, 0.0, theme::PANEL);
        shell::row(ui, strip.shrink2(vec2(12.0, 8.0)), |ui| self.transport(ui));
        self.stage(ui, stage, shell);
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
