//! The screen on which a person plays a platformer, or watches an agent play it.

mod choice;
mod controls;
mod engine;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{Event, Key, Modifiers, RichText, Slider, Ui, vec2};
use plyground::episode::{AnyEnvironment, AnyEpisode};
use plyground::scene::{Align2, Canvas, Font, Futures};
use plyground::{Replay, Result, Trial};
use serde_json::{Value, json};

use crate::landmarks::Landmark;
use crate::shell::{self, Screen, Shell, pressed};
use crate::theme;
pub use choice::Choice;
pub use controls::Controls;
use engine::{Engine, Request};

const FRAMES_A_SECOND: f64 = 30.0;

/// How long the window waits for a frame before it draws without it.
const PATIENCE: Duration = Duration::from_millis(8);

pub struct Live<Keys> {
    /// With its agent, `d` and `k` filled in.
    params: Choice,
    title: String,
    is_watching: bool,
    trial: u32,
    game: Arc<dyn AnyEnvironment>,
    engine: Engine,
    /// A copy of the engine's, and what the runner sees in it.
    episode: Box<dyn AnyEpisode>,
    seen: Value,
    futures: Futures,
    shows_futures: bool,
    is_slow: bool,
    /// How far the picture is from the last frame but one to the last.
    share: f64,
    is_waiting: bool,
    is_paused: bool,
    keys: Keys,
    saving: Option<Receiver<Result<Replay>>>,
}

impl<Keys: Controls> Live<Keys> {
    pub fn open(params: Choice, is_watching: bool, shell: &Shell) -> Result<Box<dyn Screen>> {
        Ok(Box::new(Self::of_trial(params, is_watching, shell, 0)?))
    }

    /// A person's run starts at their first key.
    fn of_trial(mut params: Choice, is_watching: bool, shell: &Shell, number: u32) -> Result<Self> {
        let (game, mut trial) =
            (shell.registry.environment(Keys::GAME)?, Trial::new(shell.seed, number).recorded());
        let setup = params.setup(game.as_ref())?;
        if let Some(agent) = setup.pilots(&trial)[0].params() {
            (params.agent, params.d, params.k) = (Some(agent.kind), Some(agent.d), Some(agent.k));
        }
        let episode = setup.start(&mut trial)?;
        let (engine, futures, keys) =
            (Engine::start(episode.duplicate(), setup, trial), Futures::default(), Keys::default());
        Ok(Self {
            params,
            title: game.described().full_name().to_owned(),
            is_watching,
            trial: number,
            game,
            engine,
            seen: episode.observe(0),
            episode,
            futures,
            shows_futures: true,
            is_slow: false,
            share: 1.0,
            is_waiting: false,
            is_paused: !is_watching,
            keys,
            saving: None,
        })
    }

    fn restart(&mut self, trial: u32, shell: &mut Shell) {
        let fresh = Self::of_trial(self.params.clone(), self.is_watching, shell, trial);
        if let Some(fresh) = shell.report(fresh) {
            *self = Self { shows_futures: self.shows_futures, is_slow: self.is_slow, ..fresh };
        }
    }

    fn advance(&mut self, seconds: f64, shell: &mut Shell) {
        if self.is_paused {
            return;
        }
        self.share += seconds.min(0.25) * FRAMES_A_SECOND * if self.is_slow { 0.5 } else { 1.0 };
        while self.share > 1.0 && self.episode.ending().is_none() {
            if !std::mem::replace(&mut self.is_waiting, true) {
                self.engine.ask(if self.is_watching {
                    Request::Decide
                } else {
                    Request::Step(self.keys.action(&self.seen))
                });
            }
            let Ok(frame) = self.engine.frames.recv_timeout(PATIENCE) else { break };
            self.is_waiting = false;
            let Some((episode, futures)) = shell.report(frame) else {
                self.is_paused = true;
                break;
            };
            (self.seen, self.episode) = (episode.observe(0), episode);
            (self.futures, self.share) = (futures, self.share - 1.0);
        }
        self.share = self.share.min(1.0);
    }

    fn take_keys(&mut self, ui: &Ui, shell: &mut Shell) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Space, pressed: true, .. } if self.episode.ending().is_some() => {
                    self.restart(self.trial, shell)
                }
                Event::Key { key: Key::Space, pressed: true, .. } if self.is_watching || self.is_paused => {
                    self.is_paused = !self.is_paused
                }
                Event::Key { key: Key::P, pressed: true, .. } => self.is_paused = !self.is_paused,
                Event::Key { key, pressed, modifiers, .. } if !(pressed && modifiers.command) => {
                    self.keys.take(key, pressed)
                }
                Event::WindowFocused(false) if !self.is_watching => {
                    (self.is_paused, self.keys) = (true, Keys::default())
                }
                _ => {}
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        for (name, is_watching) in [("Play", false), ("Watch", true)] {
            if ui.selectable_label(self.is_watching == is_watching, name).landmark(name).clicked() {
                self.is_watching = is_watching;
                self.restart(self.trial, shell);
            }
        }
        ui.separator();
        self.is_paused ^= ui.selectable_label(self.is_paused, "Pause (P)").landmark("Pause").clicked();
        self.is_slow ^= ui.selectable_label(self.is_slow, "Half speed (H)").landmark("Half speed").clicked()
            || pressed(ui, Modifiers::NONE, Key::H);
        if ui.button("Restart (R)").landmark("Restart").clicked() || pressed(ui, Modifiers::NONE, Key::R) {
            self.restart(self.trial, shell);
        }
        if ui.button("Next level (N)").landmark("Next level").clicked()
            || pressed(ui, Modifiers::NONE, Key::N)
        {
            if !std::path::Path::new(&self.params.level).is_dir() {
                self.params.level = "generated".to_owned();
            }
            self.restart(self.trial.wrapping_add(1), shell);
        }
        if ui.button("Save replay").landmark("Save replay").clicked()
            || pressed(ui, Modifiers::COMMAND, Key::S)
        {
            let (answer, saving) = mpsc::channel();
            self.engine.ask(Request::Record(answer));
            self.saving = Some(saving);
        }
    }

    fn agent_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut params = self.params.clone();
        egui::ComboBox::from_id_salt("agent")
            .selected_text(params.agent.clone().unwrap_or_default())
            .show_ui(ui, |ui| {
                for name in self.game.agent_names() {
                    ui.selectable_value(&mut params.agent, Some(name.to_owned()), name).landmark(name);
                }
            })
            .response
            .landmark("Agent");
        ui.spacing_mut().slider_width = 150.0;
        for (name, value, most) in [
            ("look ahead d", params.d.get_or_insert(1), Keys::DEEPEST),
            ("branch every k", params.k.get_or_insert(1), 12),
        ] {
            ui.label(RichText::new(name).color(theme::MUTED));
            ui.add(Slider::new(value, 1..=most).clamping(egui::SliderClamping::Edits).show_value(false))
                .landmark(name);
            ui.add_sized(
                [32.0, 24.0],
                egui::Label::new(RichText::new(value.to_string()).font(theme::bold(14.0))),
            );
        }
        ui.checkbox(&mut self.shows_futures, "Futures").landmark("Futures");
        if let Some(setup) =
            (params != self.params).then(|| shell.report(params.setup(self.game.as_ref()))).flatten()
        {
            self.engine.ask(Request::Change(setup));
            self.params = params;
        }
    }

    /// Any headline beside the game's own verdict, and what to do next.
    fn prompt(&self) -> Option<(Option<&'static str>, &'static str)> {
        match self.episode.ending().map(|_| self.episode.metrics(&[]).get("win") == Some(1.0)) {
            Some(true) => Some((None, "Space runs it again, and N gives another level")),
            Some(false) => Some((None, "Press Space to try again")),
            None if self.is_paused && self.seen["frame"] == 0 => {
                Some((Some("Ready?"), "Press Space to start running"))
            }
            None => self.is_paused.then_some((Some("Paused"), "Press Space to go on")),
        }
    }
}

impl<Keys: Controls> Screen for Live<Keys> {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let was_running = !self.is_paused;
        self.take_keys(ui, shell);
        self.advance(if was_running { shell.elapsed } else { 0.0 }, shell);
        let area = shell.bar(ui, &self.title.clone(), |ui, shell| self.bar(ui, shell));
        let (scene, strip) = area.split_top_bottom_at_y(area.bottom() - 48.0);
        ui.painter().rect_filled(strip, 0.0, theme::PANEL);
        shell::row(ui, strip.shrink2(vec2(12.0, 8.0)), |ui| {
            if self.is_watching {
                return self.agent_controls(ui, shell);
            }
            for &(keys, meaning) in Keys::HINTS {
                ui.label(RichText::new(keys).font(theme::bold(14.0)));
                ui.label(RichText::new(format!("{meaning}      ")).color(theme::MUTED));
            }
        });
        // A widget with the focus would take the space bar.
        ui.ctx().memory_mut(|memory| {
            if let Some(id) = memory.focused() {
                memory.surrender_focus(id);
            }
        });
        if let Some(replay) = self.saving.as_ref().and_then(|saving| saving.try_recv().ok()) {
            self.saving = None;
            shell.save(replay);
        }
        let (prompt, mut canvas) = (self.prompt(), Canvas::new(scene.size().max(vec2(1.0, 1.0))));
        let futures = Some(&self.futures).filter(|_| self.is_watching && self.shows_futures);
        self.episode.draw(self.share as f32, &[], futures, &mut canvas);
        if let Some((headline, advice)) = prompt {
            if let Some(headline) = headline {
                canvas.banner(headline);
            }
            let below = canvas.area().lerp_inside(vec2(0.5, 0.3)) + vec2(0.0, 46.0);
            canvas.tag((below, Align2::CENTER_TOP), advice, Font::plain(14.0), theme::INK);
        }
        shell.scenes.paint(ui.painter(), scene, &canvas);
        if prompt.is_none() || self.share < 1.0 && !self.is_paused || self.saving.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn state(&self) -> Value {
        let metrics = self.episode.ending().map(|_| self.episode.metrics(&[]));
        let mut state = Keys::state(&self.seen, metrics.as_ref());
        state["screen"] = json!(Keys::GAME);
        state["watching"] = json!(self.is_watching);
        state["paused"] = json!(self.is_paused);
        state["frame"] = self.seen["frame"].clone();
        state["d"] = json!(self.params.d);
        state["k"] = json!(self.params.k);
        state["futures"] = json!(self.futures.weighed.len());
        state
    }
}
