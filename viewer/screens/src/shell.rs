//! What a screen is, and what it can ask of the program around it.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, Rect, RichText, Ui, UiBuilder, vec2};
use plyground::{Registry, Replay, Result};
use serde_json::Value;

use crate::landmarks::Landmark;
use crate::preferences::Preferences;
use crate::scenes::Scenes;
use crate::{paint, theme};

pub const BAR_HEIGHT: f32 = 36.0;

/// Where replays are saved, below the working folder.
pub const REPLAYS: &str = "replays";

pub trait Screen {
    /// Lets time pass, takes the input, and draws.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// For `--json`.
    fn state(&self) -> Value;
}

pub enum Go {
    To(Box<dyn Screen>),
    /// To the choice of a file.
    Pick,
    /// To a replay file or a results folder, once it is read.
    Read(PathBuf),
    Back,
    Exit,
}

/// How a person plays on from so many steps into a replay.
pub type Continuation = Box<dyn Fn(usize, &Shell) -> Result<Box<dyn Screen>>>;

pub struct Shell {
    pub registry: Registry,
    pub seed: u64,
    /// The seconds since the last frame.
    pub elapsed: f64,
    pub go: Option<Go>,
    /// To be shown for a few seconds.
    pub message: Option<String>,
    pub scenes: Scenes,
    /// Whether a file or folder is being read.
    pub is_reading: bool,
    pub continuation: fn(&Replay, &Registry) -> Option<Continuation>,
    pub preferences: Preferences,
}

impl Shell {
    pub fn new(
        registry: Registry,
        seed: u64,
        continuation: fn(&Replay, &Registry) -> Option<Continuation>,
    ) -> Self {
        Self {
            registry,
            seed,
            elapsed: 0.0,
            go: None,
            message: None,
            scenes: Scenes::default(),
            is_reading: false,
            continuation,
            preferences: Preferences::default(),
        }
    }

    /// Shows an error, and passes anything else on.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.message = Some(error.to_string().replace('`', ""))).ok()
    }

    pub fn open(&mut self, screen: Result<Box<dyn Screen>>) {
        self.go = self.report(screen).map(Go::To);
    }

    pub fn open_button(&mut self, ui: &mut Ui) {
        let response = ui.button("Open…").landmark("Open");
        response.surrender_focus();
        if response.clicked() || pressed(ui, Modifiers::COMMAND, Key::O) {
            self.go = Some(Go::Pick);
        }
    }

    pub fn save_button(&mut self, ui: &mut Ui, replay: impl FnOnce() -> Result<Replay>) {
        if ui.button("Save replay").landmark("Save replay").clicked()
            || pressed(ui, Modifiers::COMMAND, Key::S)
        {
            self.save(replay());
        }
    }

    /// Saves under a name that is not taken, and returns whether that worked.
    pub fn save(&mut self, replay: Result<Replay>) -> bool {
        let saved = replay.and_then(|replay| {
            let path = free_name(REPLAYS, replay.game(), "json");
            replay.save(&path).map(|()| path)
        });
        let Some(path) = self.report(saved) else { return false };
        self.message = Some(format!("Saved as {}", path.display()));
        true
    }

    /// A bar across the top with a way back, a title, and `controls`. Returns the space below it.
    pub fn bar(&mut self, ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui, &mut Self)) -> Rect {
        self.plain_bar(ui, |ui, shell| {
            shell.back_button(ui);
            ui.label(RichText::new(title).font(theme::bold(14.0)));
            ui.add_space(12.0);
            controls(ui, shell);
        })
    }

    /// As [`bar`](Self::bar), for a title that may be long. The `controls` run from right to left, and it gets what they leave.
    pub fn bar_with_controls_at_right(
        &mut self,
        ui: &mut Ui,
        title: &str,
        controls: impl FnOnce(&mut Ui, &mut Self),
    ) -> Rect {
        self.plain_bar(ui, |ui, shell| {
            shell.back_button(ui);
            let start = ui.cursor().left_center();
            let taken = ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                controls(ui, shell);
                ui.cursor().right()
            });
            let place = (start, egui::Align2::LEFT_CENTER);
            paint::fitted(ui.painter(), place, title, theme::bold(14.0), theme::INK, taken.inner - start.x);
        })
    }

    fn back_button(&mut self, ui: &mut Ui) {
        // While a list is open, Escape only closes that.
        let is_escaping = pressed(ui, Modifiers::NONE, Key::Escape) && !egui::Popup::is_any_open(ui.ctx());
        if ui.add(egui::Button::new("‹ Back").frame_when_inactive(false)).landmark("Back").clicked()
            || is_escaping
        {
            self.go = Some(Go::Back);
        }
    }

    pub fn plain_bar(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui, &mut Self)) -> Rect {
        let (bar, rest) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + BAR_HEIGHT);
        ui.painter().rect_filled(bar, 0.0, theme::PANEL);
        row(ui, bar.shrink2(vec2(8.0, 4.0)), |ui| content(ui, self));
        rest
    }
}

/// `FOLDER/STEM-N.ENDING`, with the first number that is not taken.
pub fn free_name(folder: &str, stem: &str, ending: &str) -> PathBuf {
    // A replay file from anyone names its own game.
    let stem = stem.replace(|symbol: char| !symbol.is_alphanumeric(), "-");
    let mut names = (1_u32..).map(|number| Path::new(folder).join(format!("{stem}-{number}.{ending}")));
    names.find(|path| !path.exists()).unwrap_or_default()
}

/// Widgets side by side in `area`.
pub fn row<R>(ui: &mut Ui, area: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    content(
        &mut ui.new_child(
            UiBuilder::new().max_rect(area).layout(egui::Layout::left_to_right(egui::Align::Center)),
        ),
    )
}

/// A strip of widgets across the foot of `area`. Returns the space above it.
pub fn footer(ui: &mut Ui, area: Rect, height: f32, content: impl FnOnce(&mut Ui)) -> Rect {
    let (rest, strip) = area.split_top_bottom_at_y(area.bottom() - height);
    ui.painter().rect_filled(strip, 0.0, theme::PANEL);
    row(ui, strip.shrink2(vec2(12.0, 8.0)), content);
    rest
}

/// Widgets from the top down in `area`. `name` tells its scroll position from others'.
pub fn column<R>(ui: &mut Ui, name: &str, area: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    content(&mut ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(area).layout(egui::Layout::top_down(egui::Align::Min)),
    ))
}

/// Whether this key went down with these modifiers since the last frame.
pub fn pressed(ui: &Ui, held: Modifiers, wanted: Key) -> bool {
    let is_it = |event: &Event| match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            *key == wanted && modifiers.command == held.command
        }
        _ => false,
    };
    ui.input(|input| input.events.iter().any(is_it))
}
