//! The screen on which a person plays a platformer, or watches an agent play it.

mod bars;
mod controls;
mod params;
mod thinker;

use std::sync::Arc;

use egui::{Event, Key, RichText, Ui, vec2};
use plyground::episode::{AnyEnvironment, AnyEpisode, Pilot};
use plyground::scene::{Align2, Canvas, Font};
use plyground::{Effort, Recording, Replay, Result, Trial};
use serde_json::{Value, json};

use crate::recorded::Recorded;
use crate::shell::{self, Screen, Shell};
use crate::theme;
use crate::values::{Explanation, Values};
use crate::worker::Job;
pub use controls::Controls;
pub use params::LiveParams;
use thinker::{Decision, Thinker};

const FRAMES_A_SECOND: f64 = 30.0;

/// A person's run starts at this share of the full speed, and reaches that after so many frames.
const FIRST_SPEED: f64 = 0.3;
const WARM_UP_FRAMES: f64 = 90.0;

/// A search that has taken this many seconds is said to be thinking.
const NOTICEABLE: f64 = 0.3;

/// Who has played a run that no one agent would play again.
const SEVERAL: &str = "several agents";

pub struct Live<Keys> {
    /// With its agent, `d` and `k` filled in.
    params: LiveParams,
    title: String,
    is_watching: bool,
    trial: Trial,
    game: Arc<dyn AnyEnvironment>,
    episode: Box<dyn AnyEpisode>,
    /// What the runner sees in it.
    seen: Value,
    thinker: Thinker,
    /// The agent's decision in the present state, and the seconds that it has taken so far.
    decision: Option<Decision>,
    thinking_for: f64,
    values: Values,
    /// Who has played so far, if an agent has, and what that cost.
    played_by: Option<(Pilot, Effort)>,
    shows_futures: bool,
    is_slow: bool,
    /// How far the picture is from the last frame but one to the last.
    share: f64,
    is_paused: bool,
    keys: Keys,
}

impl<Keys: Controls> Live<Keys> {
    pub fn open(params: LiveParams, is_watching: bool, shell: &Shell) -> Result<Box<dyn Screen>> {
        Ok(Box::new(Self::of_trial(params, is_watching, shell, 0)?))
    }

    /// Paused after so many `steps` of `replay`. Its agent is to go on, if this program has it.
    pub fn continuing(replay: &Replay, steps: usize, shell: &Shell) -> Result<Box<dyn Screen>> {
        let agent = replay.recording().agents::<Vec<Pilot>>()?.first().and_then(Pilot::params);
        let own = agent.and_then(|agent| Self::of_trial(LiveParams::of(agent), true, shell, 0).ok());
        let mut live = own.map_or_else(|| Self::of_trial(LiveParams::showcase(), true, shell, 0), Ok)?;
        live.played_by = Some((Pilot::named(SEVERAL), Effort::default()));
        live.go_to(replay.recording(), steps)?;
        Ok(Box::new(live))
    }

    /// Pauses after so many `steps` of `recording`, with a fresh agent.
    fn go_to(&mut self, recording: &Recording, steps: usize) -> Result<()> {
        self.episode = Recorded::of(self.game.as_ref(), recording)?.after(steps)?.0;
        self.played_by =
            self.played_by.take().filter(|_| steps > 0).map(|(_, effort)| (Pilot::named(SEVERAL), effort));
        self.thinker = Thinker::start(Arc::clone(&self.thinker.setup), &self.trial);
        (self.seen, self.share, self.is_paused) = (self.episode.observe(0), 1.0, true);
        self.forget_decision();
        Ok(())
    }

    fn go_back_to(&mut self, steps: u64, shell: &mut Shell) {
        shell.report(self.episode.recording(&[]).and_then(|own| self.go_to(&own, steps as usize)));
    }

    /// A person's run starts at their first key.
    fn of_trial(mut params: LiveParams, is_watching: bool, shell: &Shell, number: u32) -> Result<Self> {
        let (game, mut trial) =
            (shell.registry.environment(Keys::GAME)?, Trial::new(shell.seed, number).recorded());
        let setup = params.setup(game.as_ref())?;
        if let Some(agent) = setup.pilots(&trial)[0].params() {
            (params.agent, params.d, params.k) = (Some(agent.kind), agent.d, Some(agent.k));
        }
        let episode = setup.start(&mut trial)?;
        Ok(Self {
            params,
            title: game.described().full_name().to_owned(),
            is_watching,
            game,
            seen: episode.observe(0),
            episode,
            thinker: Thinker::start(setup, &trial),
            trial,
            decision: None,
            thinking_for: 0.0,
            values: Values::default(),
            played_by: None,
            shows_futures: true,
            is_slow: false,
            share: 1.0,
            is_paused: !is_watching,
            keys: Keys::default(),
        })
    }

    fn restart(&mut self, shell: &mut Shell) {
        self.go_back_to(0, shell);
        (self.is_paused, self.keys) = (!self.is_watching, Keys::default());
    }

    fn next_level(&mut self, shell: &mut Shell) {
        if !std::path::Path::new(&self.params.level).is_dir() {
            self.params.level = "generated".to_owned();
        }
        let fresh =
            Self::of_trial(self.params.clone(), self.is_watching, shell, self.trial.number().wrapping_add(1));
        if let Some(fresh) = shell.report(fresh) {
            *self = Self { shows_futures: self.shows_futures, is_slow: self.is_slow, ..fresh };
        }
    }

    fn is_thinking(&self) -> bool {
        self.is_watching && self.decision.is_none() && self.episode.ending().is_none()
    }

    fn think(&mut self, shell: &mut Shell) {
        let Some(answer) = self.is_thinking().then(|| self.thinker.about(self.episode.as_ref())).flatten()
        else {
            return;
        };
        self.decision = shell.report(answer);
        if self.decision.is_none() {
            // The agent has failed, so the run goes to the person.
            (self.is_watching, self.is_paused) = (false, true);
        }
    }

    fn forget_decision(&mut self) {
        (self.decision, self.thinking_for) = (None, 0.0);
        self.values.forget();
    }

    /// Returns whether a frame was played.
    fn step(&mut self, shell: &mut Shell) -> bool {
        let action = match self.decision.take() {
            _ if self.episode.ending().is_some() => return false,
            None if self.is_watching => return false,
            None => {
                self.played_by.iter_mut().for_each(|(pilot, _)| *pilot = Pilot::named(SEVERAL));
                self.keys.action(&self.seen)
            }
            Some(Decision { action, effort, .. }) => {
                let pilot = &self.thinker.pilot;
                let is_alone = self.played_by.as_ref().is_none_or(|(earlier, _)| earlier == pilot);
                self.played_by = Some((if is_alone { pilot.clone() } else { Pilot::named(SEVERAL) }, effort));
                action
            }
        };
        self.is_paused |= shell.report(self.episode.step(&[action])).is_none();
        self.seen = self.episode.observe(0);
        if self.is_watching && self.episode.ending().is_some() {
            self.thinker.tell_end(self.episode.as_ref());
        }
        self.forget_decision();
        self.think(shell);
        true
    }

    fn advance(&mut self, seconds: f64, shell: &mut Shell) {
        let speed =
            if self.is_watching { 1.0 } else { FIRST_SPEED + self.episode.steps() as f64 / WARM_UP_FRAMES };
        self.share +=
            seconds.min(0.25) * FRAMES_A_SECOND * speed.min(1.0) * if self.is_slow { 0.5 } else { 1.0 };
        while self.share > 1.0 && !self.is_paused && self.step(shell) {
            self.share -= 1.0;
        }
        // What a search weighed starts from the end of the frame.
        self.share = if self.is_paused && self.is_watching { 1.0 } else { self.share.min(1.0) };
    }

    fn replay(&self) -> Result<Replay> {
        let (pilot, effort) = self.played_by.clone().unzip();
        Replay::of_episode(
            &self.game.described(),
            self.episode.as_ref(),
            pilot.as_slice(),
            &[effort.unwrap_or_default()],
        )
    }

    fn take_keys(&mut self, ui: &Ui, shell: &mut Shell) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Space, pressed: true, .. } if self.episode.ending().is_some() => {
                    self.restart(shell)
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
        if self.is_paused {
            self.keys.forget_presses();
        }
    }

    /// Any headline beside the game's own verdict, and what to do next.
    fn prompt(&self) -> (Option<&'static str>, Vec<String>) {
        let (headline, lines): (_, &[&str]) =
            match self.episode.ending().map(|_| self.episode.metrics(&[]).get("win")) {
                Some(Some(1.0)) => (None, &["Space runs it again, and N gives another level"]),
                Some(_) => (None, &["Press Space to try again"]),
                None if self.is_thinking() && self.thinking_for > NOTICEABLE => {
                    return (
                        None,
                        vec![format!("Thinking for {:.0} s. Moving a slider cancels it.", self.thinking_for)],
                    );
                }
                None if !self.is_paused || self.is_watching => (None, &[]),
                None if self.episode.steps() == 0 => (
                    Some("Ready?"),
                    &[Keys::GOAL, "Press Space to begin. The game speeds up over the first few seconds."],
                ),
                None => (Some("Paused"), &["Press Space to go on"]),
            };
        (headline, lines.iter().map(|&line| line.to_owned()).collect())
    }
}

impl<Keys: Controls> Screen for Live<Keys> {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let was_running = !self.is_paused;
        self.take_keys(ui, shell);
        self.think(shell);
        if self.is_thinking() {
            self.thinking_for += shell.elapsed.min(0.25);
        }
        self.advance(if was_running { shell.elapsed } else { 0.0 }, shell);
        let area = shell.bar(ui, &self.title.clone(), |ui, shell| self.bar(ui, shell));
        let scene = shell::footer(ui, area, 48.0, |ui| {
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
        let ((headline, advice), mut canvas) = (self.prompt(), Canvas::new(scene.size().max(vec2(1.0, 1.0))));
        let futures = self.decision.as_ref().filter(|_| self.shows_futures).map(|decision| &decision.futures);
        self.episode.draw(self.share as f32, &[], futures, &mut canvas);
        if let Some(headline) = headline {
            canvas.banner(headline);
        }
        for (line, number) in advice.iter().zip(0_u8..) {
            let below =
                canvas.area().lerp_inside(vec2(0.5, 0.3)) + vec2(0.0, 46.0 + 30.0 * f32::from(number));
            canvas.tag((below, Align2::CENTER_TOP), line, Font::plain(14.0), theme::INK);
        }
        shell.scenes.paint(ui.painter(), scene, &canvas);
        if let Some(decision) = self.decision.as_ref().filter(|_| self.is_paused) {
            self.values.find(ui.ctx(), || {
                let (setup, episode) = (Arc::clone(&self.thinker.setup), self.episode.imagine());
                let (taken, depth) = (decision.action.clone(), self.params.d.unwrap_or(1));
                Job::start(move || Explanation {
                    choices: setup.explain(0, episode.as_ref()).unwrap_or_default(),
                    taken,
                    depth,
                })
            });
            self.values.draw(ui.painter(), scene, canvas.fitted(), "frame");
        }
        let is_running = !self.is_paused && (self.episode.ending().is_none() || self.share < 1.0);
        if is_running || self.is_thinking() {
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
        state["agent"] = json!(self.params.agent);
        state["d"] = json!(self.params.d);
        state["k"] = json!(self.params.k);
        state["futures"] = json!(self.decision.as_ref().map_or(0, |decision| decision.futures.weighed.len()));
        state["thinking"] = json!(self.is_thinking());
        state["advice"] = json!(self.prompt().1);
        state["budget_ran_out"] =
            json!(self.decision.as_ref().is_some_and(|decision| decision.futures.is_cut_short));
        state["values"] = self.values.state();
        state["played_by"] = json!(self.played_by.as_ref().map(|(pilot, _)| pilot.name()));
        state
    }
}
