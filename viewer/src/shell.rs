//! What a screen is, and what it can ask of the program around it.

use std::path::Path;

use egui::{Event, Key, Modifiers, Rect, RichText, Ui, UiBuilder, vec2};
use plyground::{Registry, Replay, Result};
use serde_json::Value;

use crate::landmarks::Landmark;
use crate::scenes::Scenes;
use crate::theme;

const BAR_HEIGHT: f32 = 36.0;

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
    Back,
    Exit,
}

pub struct Shell {
    pub registry: Registry,
    pub seed: u64,
    /// The seconds since the last frame.
    pub elapsed: f64,
    pub go: Option<Go>,
    /// To be shown for a few seconds.
    pub message: Option<String>,
    pub scenes: Scenes,
}

impl Shell {
    pub fn new(registry: Registry, seed: u64) -> Self {
        Self { registry, seed, elapsed: 0.0, go: None, message: None, scenes: Scenes::default() }
    }

    /// Shows an error, and passes anything else on.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.message = Some(error.to_string().replace('`', ""))).ok()
    }

    pub fn open(&mut self, screen: Result<Box<dyn Screen>>) {
        self.go = self.report(screen).map(Go::To);
    }

    /// Saves under a name that is not taken.
    pub fn save(&mut self, replay: Result<Replay>) {
        let Some(replay) = self.report(replay) else { return };
        let mut names =
            (1_u32..).map(|number| Path::new(REPLAYS).join(format!("{}-{number}.json", replay.game())));
        let path = names.find(|path| !path.exists()).unwrap_or_default();
        if self.report(replay.save(&path)).is_some() {
            self.message = Some(format!("Saved as {}", path.display()));
        }
    }

    /// A bar across the top with a way back, a title, and `controls`. Returns the space below it.
    pub fn bar(&mut self, ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui, &mut Self)) -> Rect {
        self.plain_bar(ui, |ui, shell| {
            // While a list is open, Escape only closes that.
            let is_escaping =
                pressed(ui, Modifiers::NONE, Key::Escape) && !egui::Popup::is_any_open(ui.ctx());
            if ui.add(egui::Button::new("‹ Back").frame_when_inactive(false)).landmark("Back").clicked()
                || is_escaping
            {
                shell.go = Some(Go::Back);
            }
            ui.label(RichText::new(title).font(theme::bold(14.0)));
            ui.add_space(12.0);
            controls(ui, shell);
        })
    }

    pub fn plain_bar(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui, &mut Self)) -> Rect {
        let (bar, rest) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + BAR_HEIGHT);
        ui.painter().rect_filled(bar, 0.0, theme::PANEL);
        row(ui, bar.shrink2(vec2(8.0, 4.0)), |ui| content(ui, self));
        rest
    }
}

/// Widgets side by side in `area`.
pub fn row<R>(ui: &mut Ui, area: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    content(
        &mut ui.new_child(
            UiBuilder::new().max_rect(area).layout(egui::Layout::left_to_right(egui::Align::Center)),
        ),
    )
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
