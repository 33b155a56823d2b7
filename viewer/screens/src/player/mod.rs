//! Watching replays of any game, one or two at a time: play, pause, step, speed, and a timeline.

mod export;
mod futures;
mod pair;
mod pane;
mod trials;

use std::cell::OnceCell;

use egui::{Key, Modifiers, Rect, RichText, Slider, Ui, vec2};
use plyground::scene::{Canvas, Cut, Film, Font};
use plyground::{Registry, Replay, Result};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Continuation, Screen, Shell, pressed};
use crate::theme;
use crate::worker::Job;
use export::{Export, Stage};
use pane::{Extras, Pane};
pub use trials::{Replaying, Selection};

const SPEEDS: [f64; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0];
const NORMAL: usize = 3;

pub struct Player {
    /// There is at least one.
    panes: Vec<Pane>,
    title: String,
    chapters: Vec<(usize, String)>,
    /// The steps after which two runs in one world first act differently.
    parting: Option<usize>,
    position: f64,
    is_playing: bool,
    speed: usize,
    /// In points, down any list that is too long.
    scroll: f32,
    shows_futures: bool,
    /// It is looked for when it is first shown.
    continuation: OnceCell<Option<Continuation>>,
    selection: Option<Selection>,
    replaying: Option<Replaying>,
    export: Export,
}

impl Player {
    /// It plays from the start.
    pub fn new(replay: Replay, registry: &Registry) -> Result<Self> {
        Self::of(vec![replay], None, registry)
    }

    pub fn of_trial((selection, replays): (Selection, Vec<Replay>), registry: &Registry) -> Result<Self> {
        Self::of(replays, Some(selection), registry)
    }

    fn of(replays: Vec<Replay>, selection: Option<Selection>, registry: &Registry) -> Result<Self> {
        let panes =
            replays.into_iter().map(|replay| Pane::new(replay, registry)).collect::<Result<Vec<_>>>()?;
        let parting = match &Vec::from_iter(panes.iter().flat_map(|pane| &pane.episode))[..] {
            [(_, one), (_, other)] if selection.as_ref().is_some_and(Selection::has_one_world) => {
                one.parting(other)
            }
            _ => None,
        };
        let alone = panes.first().filter(|_| panes.len() == 1);
        let titles =
            alone.map(|pane| pane.film.title()).into_iter().chain(selection.as_ref().map(Selection::title));
        Ok(Self {
            title: Vec::from_iter(titles).join("  ·  "),
            chapters: panes.first().map(|pane| pane.film.chapters()).unwrap_or_default(),
            continuation: OnceCell::new(),
            panes,
            parting,
            position: 0.0,
            is_playing: true,
            speed: NORMAL,
            scroll: 0.0,
            shows_futures: false,
            selection,
            replaying: None,
            export: Export::default(),
        })
    }

    /// Paused at the step of `cut`, if it has one.
    pub fn cut(self, cut: Cut) -> Result<Self> {
        cut.check(self.longest())?;
        Ok(Self {
            position: cut.at.unwrap_or(0.0),
            is_playing: cut.at.is_none(),
            shows_futures: cut.futures,
            ..self
        })
    }

    /// It sets the pace.
    fn longest(&self) -> &dyn Film {
        let longest = self.panes.iter().max_by_key(|pane| pane.film.steps());
        longest.unwrap_or(&self.panes[0]).film.as_ref()
    }

    /// From right to left.
    fn extras(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.export.menu(ui, shell, || Stage {
            title: self.title.clone(),
            replays: self.panes.iter().map(|pane| pane.replay.clone()).collect(),
            captions: self.selection.iter().flat_map(Selection::captions).collect(),
            position: self.position,
            shows_futures: self.shows_futures || !self.is_playing,
        });
        shell.open_button(ui);
        if let Some(selection) = &self.selection {
            for (text, name, key, by) in
                [("Trial ›", "Next trial", Key::N, 1), ("‹ Trial", "Previous trial", Key::B, -1)]
            {
                let trial = selection.shifted(by).filter(|_| self.replaying.is_none());
                let response = ui.add_enabled(trial.is_some(), egui::Button::new(text)).landmark(name);
                response.surrender_focus();
                let is_asked = response.on_hover_text(format!("{name} ({})", key.name())).clicked()
                    || pressed(ui, Modifiers::NONE, key);
                if let Some(trial) = trial.filter(|_| is_asked) {
                    let next = Selection { trial, ..selection.clone() };
                    self.replaying = Some(Job::start(move || next.replays()));
                }
            }
        }
        self.chapter_menu(ui);
        if let Some(steps) = self.parting {
            let response = ui.button("Where they part").landmark("Where they part");
            response.surrender_focus();
            if response.on_hover_text("To the first step in which they differ (D)").clicked()
                || pressed(ui, Modifiers::NONE, Key::D)
            {
                (self.position, self.is_playing) = (steps as f64, false);
            }
        }
        if self.panes.iter().any(|pane| pane.finder.is_some()) {
            ui.checkbox(&mut self.shows_futures, "Search while playing")
                .landmark("Futures")
                .surrender_focus();
        }
        let find = || {
            if let [pane] = &self.panes[..] {
                (shell.continuation)(&pane.replay, &shell.registry)
            } else {
                None
            }
        };
        if let Some(open) = self.continuation.get_or_init(find)
            && ui.button("Play on from here").landmark("Play on from here").clicked()
        {
            shell.open(open(self.panes[0].recorded_step(self.position.ceil() as usize), shell));
        }
    }

    fn chapter_menu(&mut self, ui: &mut Ui) {
        if self.chapters.len() < 2 {
            return;
        }
        let now =
            self.chapters.partition_point(|&(start, _)| (start as f64) < self.position).saturating_sub(1);
        let mut chosen = None;
        let menu = ui.menu_button("Jump to", |ui| {
            for (place, (_, name)) in self.chapters.iter().enumerate() {
                if ui.selectable_label(place == now, name).landmark(name).clicked() {
                    chosen = Some(place);
                }
            }
        });
        menu.response.landmark("Jump to").surrender_focus();
        for (key, place) in [(Key::PageUp, now.saturating_sub(1)), (Key::PageDown, now + 1)] {
            if pressed(ui, Modifiers::NONE, key) {
                chosen = Some(place);
            }
        }
        if let Some(place) = chosen {
            // Just inside the chapter's first step. After the last chapter comes the end.
            let start = self.chapters.get(place).map_or(f64::MAX, |&(start, _)| start as f64 + 0.01);
            self.position = start.min(self.longest().steps() as f64);
        }
    }

    fn take_next_trial(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(job) = &self.replaying else { return };
        ui.ctx().request_repaint_after_secs(0.03);
        let Some(replayed) = job.poll() else { return };
        self.replaying = None;
        let next = replayed.and_then(|replayed| Self::of_trial(replayed, &shell.registry));
        if let Some(next) = shell.report(next) {
            *self = Self {
                speed: self.speed,
                shows_futures: self.shows_futures,
                export: std::mem::take(&mut self.export),
                ..next
            };
        }
    }

    fn stage(&mut self, ui: &Ui, area: Rect, shell: &mut Shell) {
        self.scroll = (self.scroll - ui.input(|input| input.smooth_scroll_delta.y)).max(0.0);
        let captions = Vec::from_iter(self.selection.iter().flat_map(Selection::captions));
        let (mut canvas, mut overflow) = (Canvas::new(area.size().max(vec2(1.0, 1.0))), 0.0_f32);
        let shares =
            if captions.is_empty() { vec![canvas.area()] } else { pair::share_out(&mut canvas, &captions) };
        shell.scenes.paint(ui.painter(), area, &canvas);
        let extras = Extras { futures: self.shows_futures, values: !self.is_playing, scroll: self.scroll };
        for (pane, share) in self.panes.iter_mut().zip(shares) {
            let own = share.translate(area.min.to_vec2());
            overflow = overflow.max(pane.draw(ui, own, self.position, extras, &mut shell.scenes));
        }
        self.scroll = self.scroll.min(overflow);
    }

    fn transport(&mut self, ui: &mut Ui) {
        let (end, unit) = (self.longest().steps() as f64, self.longest().unit());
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
        let counter = |step: f64| format!("{unit} {step} of {end}");
        let counter_width = Font::plain(14.0).width(&counter(end)) + 8.0;
        ui.spacing_mut().slider_width = (ui.available_width() - counter_width - 160.0).max(40.0);
        let timeline = ui
            .add(Slider::new(&mut self.position, 0.0..=end.max(1.0)).show_value(false).smart_aim(false))
            .landmark("Timeline");
        timeline.surrender_focus();
        self.is_playing &= !timeline.dragged();
        self.position = self.position.min(end);
        let count = RichText::new(counter(self.position.ceil())).color(theme::MUTED);
        ui.add_sized([counter_width, 30.0], egui::Label::new(count).truncate());
        self.speed -= usize::from(button(ui, "−", "Slower", Key::ArrowDown, 30.0) && self.speed > 0);
        ui.add_sized([56.0, 30.0], egui::Label::new(format!("{}×", SPEEDS[self.speed])));
        self.speed +=
            usize::from(button(ui, "+", "Faster", Key::ArrowUp, 30.0) && self.speed + 1 < SPEEDS.len());
    }
}

impl Screen for Player {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.is_playing {
            self.position = self.longest().after(self.position, shell.elapsed * SPEEDS[self.speed]);
            self.is_playing = self.position < self.longest().steps() as f64;
        }
        self.take_next_trial(ui, shell);
        let area =
            shell.bar_with_controls_at_right(ui, &self.title.clone(), |ui, shell| self.extras(ui, shell));
        let stage = shell::footer(ui, area, 48.0, |ui| self.transport(ui));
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
            "steps": self.longest().steps(),
            "runs": self.panes.len(),
            "values": Value::from_iter(self.panes.iter().map(|pane| pane.values.state())),
            "scroll": self.scroll,
            "playing": self.is_playing,
            "speed": SPEEDS[self.speed],
        })
    }
}
