//! A stack of screens that turns input into triangles. It knows of no window.

use std::time::Duration;

use egui::epaint::{ImageDelta, Primitive};
use egui::{
    Align2, ClippedPrimitive, Context, Event, Mesh, Order, Pos2, RawInput, Rect, TextureId, TexturesDelta,
    Vec2, ViewportId, vec2,
};
use serde_json::{Value, json};

use crate::fonts::Fonts;
use crate::picker::Picker;
use crate::reading::Reading;
use crate::shell::{BAR_HEIGHT, Go, Screen, Shell};
use crate::{landmarks, paint, theme};

const TOAST_SECONDS: f64 = 5.0;
const TOAST_WIDTH: f32 = 440.0;

/// Everything that the window shows.
pub struct App {
    context: Context,
    fonts: Fonts,
    screens: Vec<Box<dyn Screen>>,
    shell: Shell,
    reading: Option<Reading>,
    time: f64,
    /// A message, and when it came.
    toast: Option<(String, f64)>,
}

/// One picture, ready for a back end.
pub struct Frame {
    pub(crate) triangles: Vec<ClippedPrimitive>,
    pub(crate) textures: TexturesDelta,
    /// Pixels for a point.
    pub scale: f32,
    /// How long the picture stays right if there is no input.
    pub lasts: Duration,
}

impl Frame {
    /// The textures that no later frame needs.
    pub fn freed_textures(&self) -> impl Iterator<Item = TextureId> {
        self.textures.free.iter().copied()
    }

    /// The parts of textures that are new in it.
    pub fn texture_changes(&self) -> impl Iterator<Item = (TextureId, &ImageDelta)> {
        self.textures.set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (*id, change)))
    }

    /// Each mesh with the pixels it may cover, as left, top, right and bottom, within `size`.
    pub fn meshes(&self, size: [u32; 2]) -> impl Iterator<Item = (&Mesh, [u32; 4])> {
        self.triangles.iter().filter_map(move |clipped| {
            let Primitive::Mesh(mesh) = &clipped.primitive else { return None };
            let Rect { min, max } = clipped.clip_rect * self.scale;
            let [left, top, right, bottom] = [(min.x, 0), (min.y, 1), (max.x, 0), (max.y, 1)]
                .map(|(edge, axis)| (edge.round() as u32).min(size[axis]));
            (left < right && top < bottom).then_some((mesh, [left, top, right, bottom]))
        })
    }
}

/// egui checks that every change of a texture was seen.
impl Drop for Frame {
    fn drop(&mut self) {
        self.textures.clear();
    }
}

impl App {
    pub(crate) fn new(screens: Vec<Box<dyn Screen>>, shell: Shell) -> Self {
        let context = Context::default();
        theme::install(&context);
        Self {
            fonts: Fonts::install(&context),
            context,
            screens,
            shell,
            reading: None,
            time: 0.0,
            toast: None,
        }
    }

    /// Takes the `events` up to `time`, in seconds, and draws `size` points at `scale` pixels each.
    pub fn frame(&mut self, events: Vec<Event>, time: f64, size: Vec2, scale: f32) -> Frame {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
        let mut input = RawInput {
            events,
            time: Some(time),
            screen_rect,
            max_texture_side: Some(4096),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        self.shell.elapsed = (time - std::mem::replace(&mut self.time, time)).max(0.0);
        let output = self.context.clone().run_ui(input, |ui| self.show(ui));
        let lasts = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        let needs_redraw = self.fonts.provide_for(&output.shapes, &self.context);
        Frame {
            triangles: self.context.tessellate(output.shapes, scale),
            textures: output.textures_delta,
            scale,
            lasts: if needs_redraw { Duration::ZERO } else { lasts },
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        landmarks::clear(ui.ctx());
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme::BACKDROP);
        if let Some(screen) = self.screens.last_mut() {
            screen.show(ui, &mut self.shell);
        }
        // egui may lay a frame out twice, and time must pass only once.
        self.shell.elapsed = 0.0;
        let below_bar = ui.max_rect().center_top() + vec2(0.0, BAR_HEIGHT + 8.0);
        if let Some(screen) = self.reading.as_ref().and_then(|reading| reading.poll(&self.shell.registry)) {
            (self.reading, self.shell.is_reading) = (None, false);
            self.shell.open(screen);
        }
        if self.shell.is_reading {
            paint::tag(
                ui.painter(),
                (below_bar, Align2::CENTER_TOP),
                "Reading…",
                theme::bold(14.0),
                theme::GOLD,
            );
            ui.ctx().request_repaint_after_secs(0.05);
        }
        if let Some(go) = self.shell.go.take() {
            // It was about the screen that is being left.
            self.toast = None;
            match go {
                Go::To(screen) => self.screens.push(screen),
                Go::Pick => self
                    .screens
                    .push(Box::new(Picker::in_folder(std::env::current_dir().unwrap_or_default()))),
                Go::Read(path) => self.open(&path),
                Go::Back => self.screens.truncate((self.screens.len() - 1).max(1)),
                Go::Exit => self.screens.clear(),
            }
            ui.ctx().request_repaint();
        }
        self.toast = self.shell.message.take().map(|message| (message, self.time)).or(self.toast.take());
        self.toast.take_if(|(_, since)| self.time - *since >= TOAST_SECONDS);
        if let Some((message, since)) = &self.toast {
            let area = egui::Area::new(egui::Id::unique("toast")).order(Order::Tooltip).interactable(false);
            area.anchor(Align2::CENTER_TOP, vec2(0.0, below_bar.y)).show(ui.ctx(), |ui| {
                ui.set_max_width(TOAST_WIDTH);
                egui::Frame::popup(ui.style())
                    .fill(theme::RAISED)
                    .show(ui, |ui| ui.add(egui::Label::new(message).wrap_mode(egui::TextWrapMode::Wrap)));
            });
            ui.ctx().request_repaint_after_secs((since + TOAST_SECONDS - self.time) as f32);
        }
    }

    /// Whether the user has left the last screen.
    pub fn has_exited(&self) -> bool {
        self.screens.is_empty()
    }

    /// Opens a file or folder that was dropped on the window.
    pub fn open(&mut self, path: &std::path::Path) {
        self.reading = Some(Reading::start(path.to_owned(), self.shell.registry.clone()));
        self.shell.is_reading = true;
    }

    /// What is on screen, and where its controls are.
    pub fn state(&self) -> Value {
        let mut state =
            self.screens.last().map_or_else(|| json!({"screen": "none"}), |screen| screen.state());
        state["message"] = json!(self.toast.as_ref().map(|(message, _)| message));
        state["controls"] = landmarks::all(&self.context);
        state
    }
}
